from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from simplify_smt.decoder._rates cimport ReferenceRates
from simplify_smt.decoder._search cimport Term
from simplify_smt.grammar._buffer cimport Record
from simplify_smt.grammar._index cimport IndexArrays
from simplify_smt.language_model._scorer cimport Scorer
from simplify_smt.text._keys cimport Key, KeyTable

cdef enum:
    # A target's term with this number is a gap, and its key says which gap of the source, counted from the left.
    GAP_TERM = 0x7FFFFFFF
    # What takes Python to work out waits until a match needs it.
    UNREAD = -2

cdef struct GapShape:
    uint32_t first
    uint32_t inner
    uint32_t last
    uint32_t not_next
    int longest

# A rule, ready for the search.
cdef struct Option:
    double score
    double estimate      # the score with the language model's opinion of the words out of context
    Py_ssize_t rule
    int kind
    int traits           # what the guards made of its words, or UNREAD
    int source_length
    int gaps
    int first_term
    int length
    int same_before      # words at each end that the rule leaves as they are
    int same_after
    int head
    uint32_t tags
    int conditions       # a place in the table's list, -1 for none, or UNREAD
    int first_gap        # a place in the table's list, or -1
    bint keeps
    bint capitals        # its rules file writes a word of its source with a capital

cdef struct Phrase:
    int first_option
    int last_option
    int continuations


cdef class OptionTable:
    cdef readonly IndexArrays index
    cdef readonly bint overrides
    cdef Scorer scorer
    cdef vector[vector[double]] weights
    cdef double lm_weight, margin
    cdef int kinds
    cdef size_t limit
    cdef object traits_of
    cdef frozenset disabled
    cdef KeyTable phrase_numbers
    cdef vector[Phrase] phrases
    cdef vector[Option] options
    cdef vector[Term] terms
    cdef vector[GapShape] gap_shapes
    cdef list conditions
    cdef vector[float] row
    cdef bint starts_with_gaps
    cdef ReferenceRates references
    cdef void trim(self) except *
    cdef const Phrase* phrase(self, Key key, bint remember_absence) except NULL
    cdef Phrase _load(self, Py_ssize_t number) except *
    cdef void _complete(self, Option* option) except *
    cdef void read_conditions(self, Option* option) except *
    cdef void read_traits(self, Option* option) except *
    cdef Term _term(self, uint32_t word) except *
    cdef int _measure(self, const uint32_t* words, int length, float* measures) except -1
    cdef bint _fill_row(self, const Record* record, bint same_source) except -1
