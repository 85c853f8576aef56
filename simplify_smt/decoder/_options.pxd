from libcpp.vector cimport vector

from simplify_smt.decoder._search cimport Term
from simplify_smt.decoder._table cimport Option
from simplify_smt.text._tokens cimport Sentence

# Why an option may not be used, if it may not.
cpdef enum Verdict:
    ALLOWED, PART_OF_SPEECH, CONDITION, KEPT, OUTRANKED, NAME, NUMBER, CODE, COMPOUND, QUOTED, DEFINED, MEANING
    MODIFIER, PARTICLE, REPEAT, UNCHECKED, GRAMMAR

# An option at one place in a sentence. Its terms are in Options.terms.
cdef struct Match:
    Option option
    int table
    bint overrides
    int start
    int end
    int gaps
    int[2] gap_start
    int[2] gap_end
    Verdict verdict
    bint swaps_article


cdef class Options:
    cdef readonly Sentence sentence
    cdef list tables
    cdef vector[Match] matches
    cdef vector[Term] terms
    cdef Match* _checked(self, size_t label) except NULL
