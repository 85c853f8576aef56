from libcpp.vector cimport vector

from simplify_smt.text._keys cimport Key, KeyTable
from simplify_smt.text._tagger cimport Tagger
from simplify_smt.text._tokens cimport MARK, Sentence

cdef struct Place:
    int classes   # a bit for each word list that the token is in
    int lock      # the number of the objection to touching it, or 0
    int kept      # 2 if the user keeps it, 1 if it is in a fixed phrase, or 0


cdef class Protection:
    cdef readonly Sentence sentence
    cdef Tagger tagger
    cdef vector[Place] places
    cpdef void keep(self, int start, int end, bint own) noexcept
    cdef void _lock(self, int start, int end, int objection) noexcept
    cdef int _class(self, int index) noexcept
    cdef void _lock_tokens(self) noexcept
    cdef int _token_lock(self, int index, bint capitals_are_names) noexcept
    cdef bint _is_name(self, int index) noexcept
    cdef void _lock_name_links(self) noexcept
    cdef void _lock_shouted_names(self) noexcept
    cdef bint _may_be_in_name(self, int index) noexcept
    cdef void _lock_quotations(self) except *
    cdef void _lock_definitions(self) noexcept


cdef inline int shape_at(Sentence sentence, int index) noexcept:
    return sentence.tokens[index].shape if 0 <= index < sentence.length else MARK


cdef inline Key key_at(Sentence sentence, int index) noexcept:
    return sentence.tokens[index].key if 0 <= index < sentence.length else 0
