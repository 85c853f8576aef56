from libc.stdint cimport int32_t, uint32_t
from libcpp.vector cimport vector

from simplify_smt.text._keys cimport Key, KeyTable

cdef extern from "_kenlm.h":
    cdef cppclass KenLMInterface:
        float BaseScore(const void*, unsigned int, void*) const

ctypedef int32_t State
ctypedef uint32_t WordId

cdef struct Step:
    float score
    State state

cdef struct CacheEntry:
    State state
    WordId word
    Step step

cdef enum:
    NO_CONTEXT = 0


cdef class Scorer:
    cdef readonly object model
    cdef readonly int order
    cdef const KenLMInterface* kenlm
    cdef object blank_state, start_state, scratch_state
    cdef size_t state_size, state_words
    cdef vector[char] states
    cdef vector[CacheEntry] cache
    cdef KeyTable state_ids, word_ids
    cdef State sentence_start
    cdef WordId sentence_end
    cdef Step advance(self, State state, WordId word) except *
    cdef State _intern(self, const char* state) except -1
    cdef int32_t known_word(self, Key key) noexcept
    cpdef int32_t word_id(self, str word) except -1
    cdef void trim(self) except *
