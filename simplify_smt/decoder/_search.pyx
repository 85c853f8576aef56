"""Beam search from left to right over a lattice. It knows integers and scores, and nothing of English."""

cimport cython
from libc.math cimport INFINITY
from libcpp.algorithm cimport stable_sort
from libcpp.queue cimport priority_queue
from libcpp.utility cimport pair

from simplify_smt.language_model._scorer cimport NO_CONTEXT, Step
from simplify_smt.text._keys cimport KeyTable, extend


@cython.final
cdef class Lattice:
    """Paths run from node 0 to the last node, and every arc leads to a later node."""

    cdef void add(self, int start, int end, const Term* words, int length, double score, int label) except *:
        self.arcs.push_back(Arc(start, end, self.words.size(), length, label, score))
        self.words.insert(self.words.end(), words, words + length)

    cdef void clear(self) noexcept:
        self.arcs.clear()
        self.words.clear()


cdef bint better(const Hypothesis& one, const Hypothesis& other) noexcept:
    return one.score > other.score


cdef inline void sort_best_first(Hypothesis* hypotheses, size_t count) noexcept:
    """Stable. There are nearly always so few that the library's sort would spend its time on allocating."""
    cdef size_t place, to
    cdef Hypothesis moving
    if count > 32:
        stable_sort(hypotheses, hypotheses + count, better)
        return
    for place in range(1, count):
        moving, to = hypotheses[place], place
        while to and better(moving, hypotheses[to - 1]):
            hypotheses[to] = hypotheses[to - 1]
            to -= 1
        hypotheses[to] = moving


cdef struct Suffix:
    # The end of a path, from a hypothesis on.
    int hypothesis
    int arc
    int rest
    Key words
    double score
    double fluency


@cython.final
cdef class Search:
    def __init__(self, Scorer scorer not None, double lm_weight, size_t beam, double threshold=INFINITY):
        """Each node keeps at most `beam` hypotheses, and none that is more than `threshold` behind its best."""
        self.scorer, self.lm_weight, self.beam, self.threshold = scorer, lm_weight, beam or 1, threshold

    cdef void _sort_arcs(self, Lattice lattice) except *:
        """Groups arcs by their end, and finds the stretches in which there is nothing to choose."""
        cdef int node, number, nodes = lattice.nodes, over = 0
        self.first_arc.assign(nodes + 2, 0)
        self.spanning.assign(nodes, 0)
        for arc in lattice.arcs:
            self.first_arc[arc.end + 1] += 1
            # An arc counts once if it only adds the next word, and otherwise spoils every step that it spans.
            number = 1 if arc.label < 0 and arc.length == 1 and arc.end == arc.start + 1 else 2
            self.spanning[arc.start] += number
            self.spanning[arc.end] -= number
        for node in range(nodes):
            self.first_arc[node + 1] += self.first_arc[node]
            over += self.spanning[node]
            self.spanning[node] = over
        self.plain_until.assign(self.first_arc.begin(), self.first_arc.end())
        self.arcs_by_end.resize(lattice.arcs.size())
        for number in range(<int>lattice.arcs.size()):
            node = lattice.arcs[number].end
            self.arcs_by_end[self.plain_until[node]] = number
            self.plain_until[node] += 1
        for node in range(nodes - 1, -1, -1):
            self.plain_until[node] = self.plain_until[node + 1] if self.spanning[node] == 1 else node

    cdef void _forward(self, Lattice lattice, bint best_only) except *:
        cdef int node = 1, resume
        self.scorer.trim()
        self._sort_arcs(lattice)
        self.edges.clear()
        self.hypotheses.assign(1, Hypothesis(0, self.scorer.sentence_start, -1, -1))
        self.first_hypothesis.assign(lattice.nodes + 1, 1)
        self.first_hypothesis[0] = 0
        while node < lattice.nodes:
            resume = self.plain_until[node - 1] - (self.scorer.order - 1)
            if best_only and resume >= node and self.first_hypothesis[node] - self.first_hypothesis[node - 1] == 1:
                # With one hypothesis and no choice ahead, only the last few words before the next choice matter.
                self.hypotheses.back().state = NO_CONTEXT
                self.first_hypothesis[resume] = self.first_hypothesis[node - 1]
                self.first_hypothesis[resume + 1] = self.hypotheses.size()
                node = resume + 1
                if node == lattice.nodes:
                    break
            self._extend(lattice, node, best_only)
            node += 1
            self.first_hypothesis[node] = self.hypotheses.size()

    cdef void _extend(self, Lattice lattice, int node, bint best_only) except *:
        cdef size_t first = self.hypotheses.size()
        cdef int place, previous, word
        cdef double score, fluency, floor = -INFINITY
        cdef Step step
        cdef const Arc* arc
        for place in range(self.first_arc[node], self.first_arc[node + 1]):
            arc = &lattice.arcs[self.arcs_by_end[place]]
            if arc.length:
                for previous in range(self.first_hypothesis[arc.start], self.first_hypothesis[arc.start + 1]):
                    self.scorer.expect(self.hypotheses[previous].state, lattice.words[arc.first_word].id)
        for place in range(self.first_arc[node], self.first_arc[node + 1]):
            arc = &lattice.arcs[self.arcs_by_end[place]]
            for previous in range(self.first_hypothesis[arc.start], self.first_hypothesis[arc.start + 1]):
                score, fluency = self.hypotheses[previous].score + arc.score, 0
                step.state = self.hypotheses[previous].state
                for word in range(arc.first_word, arc.first_word + arc.length):
                    # Each further word can only lower the score.
                    if self.lm_weight >= 0 and score + self.lm_weight * fluency < floor:
                        break
                    step = self.scorer.advance(step.state, lattice.words[word].id)
                    fluency += step.score
                    if lattice.words[word].id == self.scorer.sentence_end:
                        step.state = self.scorer.sentence_start
                score += self.lm_weight * fluency
                if score >= floor:
                    floor = max(floor, score - self.threshold)
                    self._keep(first, score, step.state, Edge(previous, self.arcs_by_end[place], -1, fluency), best_only)
        if self.hypotheses.size() > first + 1:
            sort_best_first(&self.hypotheses[first], self.hypotheses.size() - first)
            while self.hypotheses.size() > first + self.beam or self.hypotheses.back().score < floor:
                self.hypotheses.pop_back()

    cdef void _keep(self, size_t first, double score, State state, Edge edge, bint best_only) except *:
        cdef size_t place
        cdef int number = self.edges.size()
        cdef Hypothesis* rival
        for place in range(first, self.hypotheses.size()):
            rival = &self.hypotheses[place]
            # Two hypotheses that end in the same state score every continuation alike, so only the better one can
            # win. The other's edge is kept for n-best lists.
            if rival.state == state:
                if score > rival.score:
                    rival.score, rival.best_edge = score, number
                elif best_only:
                    return
                edge.earlier, rival.last_edge = rival.last_edge, number
                self.edges.push_back(edge)
                return
        self.hypotheses.push_back(Hypothesis(score, state, number, number))
        self.edges.push_back(edge)

    cpdef list best(self, Lattice lattice):
        """The labels on the best path."""
        cdef int place, edge = -1
        cdef double score, highest = -INFINITY
        cdef list labels = []
        self._forward(lattice, True)
        for place in range(self.first_hypothesis[lattice.nodes - 1], self.first_hypothesis[lattice.nodes]):
            score = self.scorer.advance(self.hypotheses[place].state, self.scorer.sentence_end).score
            score = self.hypotheses[place].score + self.lm_weight * score
            if score > highest:
                highest, edge = score, self.hypotheses[place].best_edge
        while edge >= 0:
            if lattice.arcs[self.edges[edge].arc].label >= 0:
                labels.append(lattice.arcs[self.edges[edge].arc].label)
            edge = self.hypotheses[self.edges[edge].previous].best_edge
        labels.reverse()
        return labels

    def nbest(self, Lattice lattice not None, Py_ssize_t size):
        """The labels, language-model score and total score of the best paths that differ in their words.

        This is A* from right to left. A hypothesis's score is exactly the best that any path can reach it with.
        """
        cdef vector[Suffix] suffixes
        cdef priority_queue[pair[double, int]] agenda
        cdef KeyTable seen = KeyTable()
        cdef Suffix suffix, longer
        cdef Edge edge
        cdef Arc arc
        cdef int place, number, word
        cdef list paths = []
        self._forward(lattice, False)
        for place in range(self.first_hypothesis[lattice.nodes - 1], self.first_hypothesis[lattice.nodes]):
            suffix = Suffix(place, -1, -1, 0, 0, 0)
            suffix.fluency = self.scorer.advance(self.hypotheses[place].state, self.scorer.sentence_end).score
            suffix.score = self.lm_weight * suffix.fluency
            agenda.push(pair[double, int](self.hypotheses[place].score + suffix.score, suffixes.size()))
            suffixes.push_back(suffix)
        while len(paths) < size and not agenda.empty():
            number = agenda.top().second
            suffix = suffixes[number]
            agenda.pop()
            # The same words from the same hypothesis can only repeat a better path.
            if seen.get(extend(suffix.words, suffix.hypothesis)) >= 0:
                continue
            seen.put(extend(suffix.words, suffix.hypothesis), 0)
            if suffix.hypothesis == 0:
                paths.append((labels_of(lattice, suffixes, number), suffix.fluency, suffix.score))
            place = self.hypotheses[suffix.hypothesis].last_edge
            while place >= 0:
                edge = self.edges[place]
                arc = lattice.arcs[edge.arc]
                longer = Suffix(edge.previous, edge.arc, number, suffix.words, suffix.score, suffix.fluency)
                longer.score += arc.score + self.lm_weight * edge.fluency
                longer.fluency += edge.fluency
                for word in range(arc.first_word + arc.length - 1, arc.first_word - 1, -1):
                    longer.words = extend(longer.words, lattice.words[word].key)
                # Rounding turns near ties into ties. The newest suffix wins those, so one path is finished at a time.
                agenda.push(pair[double, int](
                    <float>(self.hypotheses[edge.previous].score + longer.score), suffixes.size()
                ))
                suffixes.push_back(longer)
                place = edge.earlier
        return paths


cdef list labels_of(Lattice lattice, const vector[Suffix]& suffixes, int number):
    cdef list labels = []
    while suffixes[number].arc >= 0:
        if lattice.arcs[suffixes[number].arc].label >= 0:
            labels.append(lattice.arcs[suffixes[number].arc].label)
        number = suffixes[number].rest
    return labels
