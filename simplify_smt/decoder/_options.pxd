from libcpp.vector cimport vector

from simplify_smt.decoder._search cimport Term
from simplify_smt.decoder._table cimport Option
from simplify_smt.text._tokens cimport Sentence

# Why an option may not be used, if it may not. One that is REFUSED has the guards' objection.
cpdef enum Verdict:
    ALLOWED, PART_OF_SPEECH, CONDITION, KEPT, OUTRANKED, REFUSED, UNCHECKED

# An option at one place in a sentence. Its terms are in Options.terms.
cdef struct Match:
    Option option
    int table      # or -1 for a change that an engine added
    bint overrides
    int start
    int end
    int gaps
    int[2] gap_start
    int[2] gap_end
    Verdict verdict
    int objection
    bint swaps_article


cdef class Options:
    cdef readonly Sentence sentence
    cdef list tables, added
    cdef vector[Match] matches
    cdef vector[Term] terms
    cdef Match* _checked(self, size_t label) except NULL
