"""Tests the `if` and `unless` lines of a rule against the words around a match."""

cimport cython
from libc.stdint cimport uint64_t
from libcpp.algorithm cimport binary_search, sort

from simplify_smt.text cimport _tokens
from simplify_smt.text._tokens cimport word_key

from simplify_smt.english.articles import is_letter
from simplify_smt.grammar import rule
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger

cdef enum:
    REACH = 61

cdef uint32_t EDGE = rule.EDGE, YEAR = rule.YEAR, WORD = rule.WORD, MARK = rule.MARK, PARTS_OF_SPEECH = tags.ALL
cdef uint64_t A = word_key("a"), AN = word_key("an"), THE = word_key("the")


@cython.final
cdef class Conditions:
    def __init__(self, clauses):
        cdef int left, right, first
        self.tagger = load_tagger()
        for clause in clauses:
            first = self.patterns.size()
            for pattern in clause.patterns:
                left = self.items.size()
                right = left + len(pattern.left)
                for item in pattern.left + pattern.right:
                    self._add_item(item)
                self.patterns.push_back(Pattern(left, right, self.items.size()))
            self.clauses.push_back(Clause(clause.veto, first, self.patterns.size()))

    def _add_item(self, item):
        cdef int first = self.words.size()
        for word in item.words:
            self.words.push_back(word_key(word or ""))
        sort(self.words.begin() + first, self.words.end())
        self.items.push_back(
            Item(first, self.words.size(), item.tags, item.negated, item.repeat != "", item.repeat == "*")
        )

    cpdef int failed_clause(self, Sentence sentence, int start, int end) noexcept:
        """The number of the first clause that forbids the rule on these tokens, or -1."""
        cdef size_t number
        cdef int place
        cdef bint matched
        cdef Clause clause
        cdef Pattern pattern
        for number in range(self.clauses.size()):
            clause = self.clauses[number]
            matched = False
            for place in range(clause.first_pattern, clause.last_pattern):
                pattern = self.patterns[place]
                if (self._side_matches(pattern.right, pattern.end, sentence, end, 1, clause.veto)
                        and self._side_matches(pattern.left, pattern.right, sentence, start - 1, -1, clause.veto)):
                    matched = True
                    break
            if matched == clause.veto:
                return number
        return -1

    cdef bint _side_matches(self, int first, int last, Sentence sentence, int origin, int step, bint veto) noexcept:
        # Bit d is set if the items so far can cover exactly d tokens. Nothing backtracks, so no pattern is slow.
        cdef uint64_t covered = 1, after
        cdef int place, distance
        cdef const Item* item
        for place in range(first, last):
            item = &self.items[place]
            after = covered if item.optional else 0
            distance = 0
            while distance < REACH and covered >> distance:
                if covered >> distance & 1 and self._item_matches(item, sentence, origin + step * distance, veto):
                    after |= <uint64_t>2 << distance
                    if item.repeated:
                        covered = after
                distance += 1
            covered = after
            if not covered:
                return False
        return True

    cdef bint _item_matches(self, const Item* item, Sentence sentence, int index, bint veto) noexcept:
        if not 0 <= index < sentence.length:
            return (index == -1 or index == sentence.length) and item.tags & EDGE and not item.negated
        cdef int shape = sentence.tokens[index].shape
        cdef uint32_t seen = (MARK if shape & _tokens.MARK else WORD) | (YEAR if shape & _tokens.YEAR else 0)
        cdef uint64_t key = sentence.tokens[index].key
        cdef bint listed = lists(self, item, key)
        # Beside another article, "a" does not stand for the letter of "plan A".
        if listed and key == A and shape & _tokens.CAPITAL and (lists(self, item, AN) or lists(self, item, THE)):
            listed = not is_letter(sentence, index)
        if item.tags & seen or listed:
            return not item.negated
        if item.tags & PARTS_OF_SPEECH:
            # Doubt about a tag counts against the rule.
            seen = self.tagger.plausible(sentence, index) if veto != item.negated else self.tagger.tag(sentence, index)
        return (item.tags & seen != 0) != item.negated


cdef inline bint lists(Conditions conditions, const Item* item, uint64_t key) noexcept:
    return binary_search(conditions.words.begin() + item.first_word, conditions.words.begin() + item.last_word, key)
