from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from simplify_smt.text._keys cimport Key
from simplify_smt.text._tagger cimport Tagger
from simplify_smt.text._tokens cimport Sentence

cdef struct Item:
    int first_word
    int last_word
    uint32_t tags
    bint negated
    bint optional
    bint repeated

cdef struct Pattern:
    int left     # where its items on each side start, and where they end
    int right
    int end

cdef struct Clause:
    bint veto
    int first_pattern
    int last_pattern


cdef class Conditions:
    cdef vector[Key] words
    cdef vector[Item] items
    cdef vector[Pattern] patterns
    cdef vector[Clause] clauses
    cdef Tagger tagger
    cpdef int failed_clause(self, Sentence sentence, int start, int end) noexcept
    cdef bint _side_matches(self, int first, int last, Sentence sentence, int origin, int step, bint veto) noexcept
    cdef bint _item_matches(self, const Item* item, Sentence sentence, int index, bint veto) noexcept
