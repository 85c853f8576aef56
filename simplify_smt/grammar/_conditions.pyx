"""Tests the `if` and `unless` lines of a rule against the words around a match."""

cimport cython

from simplify_smt.text cimport _tokens
from simplify_smt.text._keys cimport Key, KeyTable
from simplify_smt.text._tokens cimport word_key

import functools

from simplify_smt.english.articles import is_letter
from simplify_smt.grammar import rule
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger

cdef enum:
    REACH = 61

cdef uint32_t EDGE = rule.EDGE, YEAR = rule.YEAR, WORD = rule.WORD, MARK = rule.MARK, PARTS_OF_SPEECH = tags.ALL
cdef Key A = word_key("a"), AN = word_key("an"), THE = word_key("the")
cdef uint64_t ANY_WORD = ~<uint64_t>0
cdef object START = rule.Item(tags=rule.EDGE)


@functools.lru_cache(1 << 15)
def _word_set(words):
    """Their keys and their signature. Many rules share the same long lists."""
    cdef KeyTable keys = KeyTable()
    cdef uint64_t signature = 0
    cdef Key key
    for word in words:
        key = word_key(word or "")
        keys.put(key, 0)
        signature |= signature_bit(key)
    return keys, signature


@cython.final
cdef class Conditions:
    def __init__(self, clauses):
        cdef int left, right, first
        cdef bint anchored
        self.tagger, self.word_sets = load_tagger(), []
        for veto, patterns, _ in clauses:
            first = self.patterns.size()
            for before, after in patterns:
                anchored = len(before) > 0 and before[len(before) - 1] == START
                left = self.items.size()
                right = self._add_items(reversed(before[:len(before) - 1]) if anchored else before)
                self.patterns.push_back(Pattern(left, right, self._add_items(after), anchored))
            self.clauses.push_back(Clause(veto, first, self.patterns.size()))
        self.first_words = self._first_words()

    cdef int _add_items(self, items) except -1:
        """Returns where they end."""
        for words, tag_bits, negated, repeat in items:
            keys, signature = _word_set(words)
            self.word_sets.append(keys)
            self.items.push_back(Item(signature, <PyObject*>keys, tag_bits, negated, repeat != "", repeat == "*"))
        return self.items.size()

    cdef uint64_t _first_words(self) noexcept:
        """The many rules on "and" and "but" each want their own subject, so one test turns most of them away."""
        cdef uint64_t signature = 0
        cdef int place
        cdef const Pattern* pattern
        cdef const Item* item
        if self.clauses.empty() or self.clauses[0].veto:
            return ANY_WORD
        for place in range(self.clauses[0].last_pattern):
            pattern = &self.patterns[place]
            if not pattern.anchored or pattern.left == pattern.right:
                return ANY_WORD
            item = &self.items[pattern.left]
            signature |= ANY_WORD if item.tags or item.negated or item.optional else item.signature
        return signature

    cpdef int failed_clause(self, Sentence sentence, int start, int end) noexcept:
        """The number of the first clause that forbids the rule on these tokens, or -1."""
        cdef size_t number
        cdef int place
        cdef bint matched
        cdef Clause clause
        if sentence.length and not self.first_words & signature_bit(sentence.tokens[0].key):
            return 0
        for number in range(self.clauses.size()):
            clause = self.clauses[number]
            matched = False
            for place in range(clause.first_pattern, clause.last_pattern):
                if self._matches(self.patterns[place], sentence, start, end, clause.veto):
                    matched = True
                    break
            if matched == clause.veto:
                return number
        return -1

    cdef inline bint _matches(self, Pattern pattern, Sentence sentence, int start, int end, bint veto) noexcept:
        cdef int origin = 0 if pattern.anchored else start - 1, step = 1 if pattern.anchored else -1
        if not (
            self._may_match(pattern.right, pattern.end, sentence, end, 1)
            and self._may_match(pattern.left, pattern.right, sentence, origin, step)
            and self._covered(pattern.right, pattern.end, sentence, end, 1, REACH, veto)
        ):
            return False
        if pattern.anchored:
            return start < REACH and self._covered(pattern.left, pattern.right, sentence, 0, 1, start, veto) >> start != 0
        return self._covered(pattern.left, pattern.right, sentence, origin, step, REACH, veto) != 0

    cdef inline bint _may_match(self, int first, int last, Sentence sentence, int origin, int step) noexcept:
        """Tries the items that have a fixed place and need no tag. Most patterns fail on one of them."""
        cdef int place
        cdef const Item* item
        for place in range(first, last):
            item = &self.items[place]
            if item.optional:
                break
            if not item.tags & PARTS_OF_SPEECH and not self._item_matches(item, sentence, origin, False):
                return False
            origin += step
        return True

    cdef uint64_t _covered(
        self, int first, int last, Sentence sentence, int origin, int step, int reach, bint veto
    ) noexcept:
        """Bit d is set if the items can cover exactly d tokens. Nothing backtracks, so no pattern is slow."""
        cdef uint64_t covered = 1, after
        cdef int place, distance, nearest = 0
        cdef const Item* item
        for place in range(first, last):
            item = &self.items[place]
            after = covered if item.optional else 0
            while not covered >> nearest & 1:
                nearest += 1
            distance = nearest
            while distance < reach and covered >> distance:
                if covered >> distance & 1 and self._item_matches(item, sentence, origin + step * distance, veto):
                    after |= <uint64_t>2 << distance
                    if item.repeated:
                        covered = after
                distance += 1
            covered = after
            if not covered:
                break
        return covered

    cdef inline bint _item_matches(self, const Item* item, Sentence sentence, int index, bint veto) noexcept:
        if not 0 <= index < sentence.length:
            return (index == -1 or index == sentence.length) and item.tags & EDGE and not item.negated
        cdef const _tokens.Token* token = &sentence.tokens[index]
        cdef uint32_t seen = (MARK if token.shape & _tokens.MARK else WORD) | (YEAR if token.shape & _tokens.YEAR else 0)
        if item.tags & seen or lists(item, token.key) and (token.key != A or means_this_a(item, sentence, index)):
            return not item.negated
        if item.tags & PARTS_OF_SPEECH:
            if not token.tag:
                self.tagger.tag(sentence, index)
            # Doubt about a tag counts against the rule.
            seen = token.plausible_tags if veto != item.negated else token.tag
        return (item.tags & seen != 0) != item.negated


cdef inline uint64_t signature_bit(Key key) noexcept:
    return <uint64_t>1 << (key >> 58)


cdef inline bint lists(const Item* item, Key key) noexcept:
    return item.signature & signature_bit(key) and (<KeyTable>item.words).get(key) >= 0


cdef bint means_this_a(const Item* item, Sentence sentence, int index) noexcept:
    """Beside another article, "a" does not stand for the letter of "plan A"."""
    if sentence.tokens[index].shape & _tokens.CAPITAL and (lists(item, AN) or lists(item, THE)):
        return not is_letter(sentence, index)
    return True
