from libc.stdint cimport int32_t, uint32_t, uint64_t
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

# The result of one of KenLM's lookups. After it in the cache come the next state's words, each with its back-off.
cdef struct CacheEntry:
    Key question
    float score
    uint32_t length

cdef enum:
    NO_CONTEXT = 0


cdef class Scorer:
    cdef readonly object model
    cdef readonly int order
    cdef const KenLMInterface* kenlm
    cdef object blank_state, start_state, scratch_state
    cdef size_t state_size, state_words
    cdef vector[char] states
    cdef vector[Key] state_keys
    cdef vector[uint64_t] cache
    cdef size_t entry_size
    cdef KeyTable state_ids, word_ids
    cdef State sentence_start
    cdef WordId sentence_end
    cdef void expect(self, State state, WordId word) noexcept
    cdef Step advance(self, State state, WordId word) except *
    cdef void _pack(self, const char* state, CacheEntry* entry) noexcept
    cdef State _intern(self, const CacheEntry* entry) except -1
    cdef int32_t known_word(self, Key key) noexcept
    cpdef int32_t word_id(self, str word) except -1
    cdef void trim(self) except *
