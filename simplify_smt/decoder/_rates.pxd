from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from simplify_smt.grammar._buffer cimport Record
from simplify_smt.grammar._index cimport IndexArrays
from simplify_smt.text._keys cimport Key, KeyTable

cdef struct Usage:
    float uses
    float drops


cdef class ReferenceRates:
    cdef IndexArrays index
    cdef bint any_counts
    cdef KeyTable usage_numbers, own_edits, own_uses, own_drops
    cdef vector[Usage] usages
    cdef vector[float] scratch
    cdef bint fill(self, const Record* record, float* stored, float fluency_gain, float* rates) except -1
    cdef Key _key(self, Key key, const uint32_t* words, int length) noexcept
    cdef Usage _usage(self, Key phrase) except *
