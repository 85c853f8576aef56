from libcpp.vector cimport vector

from simplify_smt.language_model._scorer cimport Scorer, State, WordId
from simplify_smt.text._keys cimport Key

cdef struct Term:
    Key key        # tells apart words that the language model does not know
    WordId id


cdef struct Arc:
    int start
    int end
    int first_word
    int length
    int label      # what the caller knows the arc by; -1 for one that it need not hear of
    double score


cdef class Lattice:
    cdef public int nodes
    cdef vector[Arc] arcs
    cdef vector[Term] words
    cdef void add(self, int start, int end, const Term* words, int length, double score, int label) except *
    cdef void clear(self) noexcept


cdef struct Hypothesis:
    double score
    State state
    int best_edge
    int last_edge


cdef struct Edge:
    int previous   # the hypothesis that it extends
    int arc
    int earlier    # another edge into the same hypothesis, or -1
    double fluency


cdef class Search:
    cdef Scorer scorer
    cdef double lm_weight, threshold
    cdef size_t beam
    cdef vector[Hypothesis] hypotheses
    cdef vector[Edge] edges
    cdef vector[int] first_hypothesis, first_arc, arcs_by_end, plain_until, spanning
    cdef void _sort_arcs(self, Lattice lattice) except *
    cdef void _forward(self, Lattice lattice, bint best_only) except *
    cdef void _extend(self, Lattice lattice, int node, bint best_only) except *
    cdef void _keep(self, size_t first, double score, State state, Edge edge, bint best_only) except *
    cpdef list best(self, Lattice lattice)
