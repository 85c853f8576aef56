from libc.stdint cimport int8_t, uint32_t
from libcpp.vector cimport vector

from simplify_smt.text._keys cimport Key
from simplify_smt.text._tokens cimport Entry, Sentence

cdef struct Recent:
    Key key
    Entry entry


cdef class Tagger:
    cdef const Key[::1] keys
    cdef const uint32_t[:, ::1] entries
    cdef const int8_t[:, ::1] embeddings
    cdef vector[float] output
    cdef vector[Recent] recent
    cdef uint32_t tag(self, Sentence sentence, int index) noexcept
    cdef uint32_t plausible(self, Sentence sentence, int index) noexcept
    cdef Entry entry(self, Sentence sentence, int index) noexcept
    cdef void _look_up(self, Sentence sentence, int index) noexcept
    cdef void _features(self, Sentence sentence, int index, Key* features) noexcept
