from cpython.object cimport PyObject
from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from simplify_smt.text._tagger cimport Tagger
from simplify_smt.text._tokens cimport Sentence

cdef struct Item:
    uint64_t signature   # a bit for each of its words, so that most other words need no lookup
    PyObject* words      # a KeyTable
    uint32_t tags
    bint negated
    bint optional
    bint repeated

cdef struct Pattern:
    int left     # where its items on each side start, and where they end
    int right
    int end
    bint anchored    # its left side reaches the start of the sentence, and is stored from there on

cdef struct Clause:
    bint veto
    int first_pattern
    int last_pattern


cdef class Conditions:
    cdef uint64_t first_words    # the signature of those that the first clause lets a sentence start with
    cdef list word_sets
    cdef vector[Item] items
    cdef vector[Pattern] patterns
    cdef vector[Clause] clauses
    cdef Tagger tagger
    cdef int _add_items(self, items) except -1
    cdef uint64_t _first_words(self) noexcept
    cpdef int failed_clause(self, Sentence sentence, int start, int end) noexcept
    cdef bint _matches(self, Pattern pattern, Sentence sentence, int start, int end, bint veto) noexcept
    cdef bint _may_match(self, int first, int last, Sentence sentence, int origin, int step) noexcept
    cdef uint64_t _covered(
        self, int first, int last, Sentence sentence, int origin, int step, int reach, bint veto
    ) noexcept
    cdef bint _item_matches(self, const Item* item, Sentence sentence, int index, bint veto) noexcept
