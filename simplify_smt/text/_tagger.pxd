from libc.stdint cimport int8_t, uint32_t

from simplify_smt.text._keys cimport Key
from simplify_smt.text._tokens cimport Sentence

cdef struct Entry:
    uint32_t usual
    uint32_t possible
    uint32_t rank


cdef class Tagger:
    cdef const Key[::1] keys
    cdef const uint32_t[:, ::1] entries
    cdef const int8_t[:, ::1] embeddings
    cdef const float[:, ::1] output
    cdef uint32_t tag(self, Sentence sentence, int index) noexcept
    cdef uint32_t plausible(self, Sentence sentence, int index) noexcept
    cdef Entry entry(self, Sentence sentence, int index) noexcept
    cdef void _features(self, Sentence sentence, int index, Key* features) noexcept
