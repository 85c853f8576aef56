"""Lays a sentence's allowed options out as the paths of a lattice."""

cimport cython
from libcpp.vector cimport vector

from simplify_smt.decoder._options cimport ALLOWED, Match, Options
from simplify_smt.decoder._search cimport Lattice, Term
from simplify_smt.decoder._table cimport GAP_TERM
from simplify_smt.language_model._scorer cimport Scorer
from simplify_smt.text._prefetch cimport prefetch_key
from simplify_smt.text._tokens cimport Sentence, word_key

from simplify_smt.english.articles import A, AN


@cython.final
cdef class PathBuilder:
    cdef Scorer scorer
    cdef Lattice lattice
    cdef Term a, an
    cdef vector[Term] source, scratch
    cdef vector[int] node_of
    cdef vector[char] matters

    def __init__(self, Scorer scorer not None):
        self.scorer, self.lattice = scorer, Lattice()
        self.a, self.an = Term(word_key(A), scorer.word_id(A)), Term(word_key(AN), scorer.word_id(AN))

    def build(self, Options options not None, bint best_only=False):
        """The lattice is valid until the next call. With `best_only`, its paths keep their ranks but not their scores."""
        cdef Sentence sentence = options.sentence
        cdef int place, node = 0
        cdef size_t label = 0
        self.lattice.clear()
        self.node_of.clear()
        self._read_source(options, best_only)
        for place in range(sentence.length + 1):
            self.node_of.push_back(node)
            node += 1
            # The nodes inside a rule with gaps come straight after the node that it starts at.
            while label < options.matches.size() and options.matches[label].start == place:
                if options.matches[label].gaps and options.matches[label].verdict == ALLOWED:
                    node += inner_nodes(options, &options.matches[label])
                label += 1
        self.lattice.nodes = node
        self._add_span(options, 0, sentence.length, self.node_of.data(), 0, options.matches.size())
        place = -1
        for label in range(options.matches.size()):
            if options.matches[label].gaps and options.matches[label].verdict == ALLOWED:
                if options.matches[label].start != place:
                    place = options.matches[label].start
                    node = self.node_of[place]
                node = self._add_gap_rule(options, label, node)
        return self.lattice

    cdef void _read_source(self, Options options, bint best_only) except *:
        """A word that is too far from every option to share an n-gram with it scores alike on all paths."""
        cdef Sentence sentence = options.sentence
        cdef int place, known, reach = self.scorer.order
        cdef size_t label
        cdef const Match* match
        self.matters.assign(sentence.length, not best_only)
        for label in range(options.matches.size() if best_only else 0):
            match = &options.matches[label]
            if match.verdict == ALLOWED:
                for place in range(max(match.start - reach, 0), min(match.end + reach, sentence.length)):
                    self.matters[place] = True
        self.source.clear()
        for place in range(sentence.length):
            self.source.push_back(Term(sentence.tokens[place].key, 0))
            if self.matters[place]:
                prefetch_key(self.scorer.word_ids, sentence.tokens[place].key)
        for place in range(sentence.length):
            if self.matters[place]:
                known = self.scorer.known_word(sentence.tokens[place].key)
                self.source[place].id = known if known >= 0 else self.scorer.word_id(sentence.word(place))

    cdef void _add_span(self, Options options, int start, int end, const int* nodes, size_t first, size_t last) except *:
        """Adds the source's words from start to end, and the options without gaps among them."""
        cdef int place
        cdef size_t label
        cdef const Match* match
        cdef const Term* target
        # Copying comes first, so that the search has a score to prune against.
        for place in range(end - start):
            self.lattice.add(nodes[place], nodes[place + 1], &self.source[start + place], 1, 0, -1)
        for label in range(first, last):
            match = &options.matches[label]
            if match.start >= end:
                break
            if match.verdict != ALLOWED or match.gaps or match.start < start or match.end > end:
                continue
            target, place = options.terms.data() + match.option.first_term, match.start
            self.scratch.clear()
            if match.swaps_article and place > start:
                place -= 1
                self.scratch.push_back(self.an if self.source[place].key == self.a.key else self.a)
            self.scratch.insert(self.scratch.end(), target, target + match.option.length)
            self.lattice.add(
                nodes[place - start], nodes[match.end - start], self.scratch.data(), self.scratch.size(),
                match.option.score, label,
            )

    cdef int _add_gap_rule(self, Options options, size_t label, int used) except -1:
        """Adds the target's words, with a copy of each gap's own paths in its place. Returns the last node used."""
        cdef const Match* match = &options.matches[label]
        cdef const Term* term
        cdef vector[int] nodes
        cdef int place, token
        cdef size_t first = label
        while first and options.matches[first - 1].start == match.start:
            first -= 1
        used += 1
        self.lattice.add(self.node_of[match.start], used, NULL, 0, match.option.score, label)
        for place in range(match.option.length):
            term = &options.terms[match.option.first_term + place]
            if term.id != GAP_TERM:
                self.lattice.add(used, used + 1, term, 1, 0, -1)
                used += 1
                continue
            nodes.clear()
            for token in range(match.gap_end[term.key] - match.gap_start[term.key] + 1):
                nodes.push_back(used + token)
            self._add_span(
                options, match.gap_start[term.key], match.gap_end[term.key], nodes.data(), first, options.matches.size()
            )
            used = nodes.back()
        self.lattice.add(used, self.node_of[match.end], NULL, 0, 0, -1)
        return used


cdef int inner_nodes(Options options, const Match* match) noexcept:
    cdef int place, count = 1
    cdef const Term* term
    for place in range(match.option.length):
        term = &options.terms[match.option.first_term + place]
        count += match.gap_end[term.key] - match.gap_start[term.key] if term.id == GAP_TERM else 1
    return count
