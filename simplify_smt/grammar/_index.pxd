from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from simplify_smt.grammar._buffer cimport Record
from simplify_smt.text._keys cimport Key

cdef packed struct Word:
    Key key
    uint64_t start
    uint8_t characters
    uint8_t syllables
    uint8_t common
    uint8_t gap


cdef class IndexArrays:
    cdef const Key[::1] phrases
    cdef const uint8_t[::1] continuations
    cdef const uint32_t[::1] rule_ends
    cdef const Record* rules
    cdef const uint32_t[::1] payload
    cdef const Word* words
    cdef const uint8_t[::1] word_text
    cdef const uint8_t[::1] rule_bytes, word_bytes
    cdef size_t rule_count, word_count
    cdef vector[uint8_t] sieve
    cdef vector[int] columns
    cdef vector[float] neutral
    cdef readonly str name
    cdef void expect(self, Key phrase) noexcept
    cdef bint may_have(self, Key phrase) noexcept
    cdef (Py_ssize_t, Py_ssize_t) rule_range(self, Py_ssize_t phrase) except *
    cdef const Record* record(self, Py_ssize_t rule) except NULL
    cdef const uint32_t* word_ids(self, const Record* record) noexcept
    cdef void stored_features(self, const Record* record, float* values) noexcept
    cdef str word(self, uint32_t word)
