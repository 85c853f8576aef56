"""Measures a sentence's tokens, and the distinct changes that its options make, in terms of SARI's n-grams."""

cimport cython
from libc.string cimport memcpy
from libcpp.algorithm cimport find
from libcpp.vector cimport vector

from simplify_smt.decoder._options cimport Match, Options
from simplify_smt.decoder._rates cimport Usage
from simplify_smt.decoder._search cimport Term
from simplify_smt.decoder._table cimport GAP_TERM, OptionTable
from simplify_smt.language_model._scorer cimport NO_CONTEXT, Scorer, State, Step
from simplify_smt.text._keys cimport Key, KeyTable, extend, find_sorted
from simplify_smt.text._tagger cimport Tagger
from simplify_smt.text._tokens cimport Entry, Sentence, word_key

import numpy as np

from simplify_smt.english import articles, wordlists

cpdef enum Size:
    ORDERS = 4

cdef enum:
    EDGE = 1    # the key of what lies beyond either end of a sentence

cdef Key FULL_STOP = word_key("."), OPENING = word_key("("), CLOSING = word_key(")")
cdef Key A = word_key(articles.A), AN = word_key(articles.AN)
cdef vector[Key] QUOTES = [word_key(mark) for mark in "\"'"]
cdef vector[Key] CLITICS = [word_key(word) for word in wordlists.words("clitics")]

cdef struct Token:
    Key key
    Key tag
    Key shape
    double rank
    double characters
    double fluency           # in the language model's log10, after the words before it
    double frequency         # likewise, alone
    double[4] uses           # for the n-gram of each order that starts here
    double[4] drops
    Key[4] ngrams            # 0 if the sentence ends too soon

cdef struct Change:
    Py_ssize_t label         # the option that writes it
    Py_ssize_t start
    Py_ssize_t end
    Py_ssize_t first_term
    Py_ssize_t length
    Py_ssize_t context       # how many tokens before its start that option matches
    Key first                # the new words at each end, and their usual tags
    Key last
    Key first_tag
    Key last_tag
    Key possible_tags        # of the last
    double fluency           # what the sentence gains in the language model
    double frequency         # what its words gain, each taken alone
    double rank              # of its rarest word
    double uses              # of its last word, where the tuning sentences have it
    double drops

cdef struct Ngram:
    Py_ssize_t change
    Py_ssize_t order         # counted from 0
    Key key                  # or for one of the source's, its start

TOKEN = np.dtype(
    [(name, "u8") for name in ("key", "tag", "shape")]
    + [(name, "f8") for name in ("rank", "characters", "fluency", "frequency")]
    + [("uses", "f8", ORDERS), ("drops", "f8", ORDERS), ("ngrams", "u8", ORDERS)]
)
CHANGE = np.dtype(
    [(name, np.intp) for name in ("label", "start", "end", "first_term", "length", "context")]
    + [(name, "u8") for name in ("first", "last", "first_tag", "last_tag", "possible_tags")]
    + [(name, "f8") for name in ("fluency", "frequency", "rank", "uses", "drops")]
)
NGRAM = np.dtype([("change", np.intp), ("order", np.intp), ("key", "u8")])


cdef array(const void* items, size_t count, dtype):
    return np.frombuffer((<const char*>items)[:count * dtype.itemsize] if count else b"", dtype)


def ngram_keys(Sentence sentence not None):
    """The key of each n-gram, as often as it occurs, and of the two bigrams that take in an edge."""
    cdef vector[Key] keys
    cdef int start, end
    for start in range(sentence.length):
        for end in range(start, min(start + ORDERS, sentence.length)):
            keys.push_back(extend(keys.back() if end > start else 0, sentence.tokens[end].key))
    if sentence.length:
        keys.push_back(bigram(EDGE, sentence.tokens[0].key))
        keys.push_back(bigram(sentence.tokens[sentence.length - 1].key, EDGE))
    return array(keys.data(), keys.size(), np.dtype("u8"))


cdef inline Key bigram(Key one, Key other) noexcept:
    return extend(extend(0, one), other)


cdef inline bint is_among(Key key, vector[Key]& keys) noexcept:
    return find(keys.begin(), keys.end(), key) != keys.end()


@cython.final
cdef class Changes:
    """Options that give the same words in the same place make one change."""

    cdef readonly Options options
    cdef readonly object tokens, changes
    # The source's n-grams that each change destroys, the new ones that it adds, and the bigrams from the word
    # before it to the word after.
    cdef readonly object lost, added, seams
    # For each option of a rule: its features, its change, and 1 for context on its left plus 2 for any on its right.
    cdef readonly object rows, owners, sides
    # For each option from outside the grammar, in the order in which they were added: its change, or -1.
    cdef readonly object outsiders
    cdef Scorer scorer
    cdef Tagger tagger
    cdef vector[Term] source, terms
    cdef vector[Token] _tokens
    cdef vector[Change] _changes
    cdef vector[Ngram] _lost, _added, _seams
    cdef vector[State] states
    cdef KeyTable in_source

    def __init__(self, Options options not None, OptionTable table not None, Tagger tagger not None):
        self.options, self.scorer, self.tagger, self.in_source = options, table.scorer, tagger, KeyTable()
        self._measure_tokens(options.sentence, table)
        self._merge_options(table)
        self.tokens = array(self._tokens.data(), self._tokens.size(), TOKEN)
        self.changes = array(self._changes.data(), self._changes.size(), CHANGE)
        self.lost = array(self._lost.data(), self._lost.size(), NGRAM)
        self.added = array(self._added.data(), self._added.size(), NGRAM)
        self.seams = array(self._seams.data(), self._seams.size(), NGRAM)

    cdef void _measure_tokens(self, Sentence sentence, OptionTable table) except *:
        cdef Token token
        cdef Usage usage
        cdef Step step = Step(0, self.scorer.sentence_start)
        cdef int place, order
        cdef Key key
        self.scorer.trim()
        for place in range(sentence.length):
            token.key, token.shape = sentence.tokens[place].key, sentence.tokens[place].shape
            token.tag, token.rank = self.tagger.tag(sentence, place), self.tagger.entry(sentence, place).rank
            token.characters = sentence.tokens[place].end - sentence.tokens[place].start
            self.source.push_back(Term(token.key, self.scorer.word_id(sentence.word(place))))
            self.states.push_back(step.state)
            step = self.scorer.advance(step.state, self.source.back().id)
            token.fluency, token.frequency = step.score, self.scorer.advance(NO_CONTEXT, self.source.back().id).score
            key = 0
            for order in range(ORDERS):
                key = extend(key, sentence.tokens[place + order].key) if place + order < sentence.length else 0
                usage = table.references._usage(key) if key else Usage(0, 0)
                token.ngrams[order], token.uses[order], token.drops[order] = key, usage.uses, usage.drops
                if key:
                    self.in_source.put(key, 0)
            self._tokens.push_back(token)
        self.states.push_back(step.state)

    cdef void _merge_options(self, OptionTable table) except *:
        cdef KeyTable numbers = KeyTable()
        cdef Change change
        cdef const Match* match
        cdef Py_ssize_t label, place, number, count = 0, width = table.weights[0].size()
        cdef Key key
        rows = np.empty((self.options.matches.size(), width), np.float32)
        links = np.empty((2, self.options.matches.size()), np.intp)
        self.outsiders = np.full(len(self.options.added or ()), -1, np.intp)
        cdef float[:, ::1] row_view = rows
        cdef Py_ssize_t[:, ::1] link_view = links
        for label in range(<Py_ssize_t>self.options.matches.size()):
            match = &self.options.matches[label]
            if match.option.keeps:
                continue
            change.label = label
            self._spell(match, &change)
            if not self._is_whole(&change):
                continue
            self._agree_article(&change)
            key = extend(extend(0, change.start), change.end)
            for place in range(change.first_term, change.first_term + change.length):
                key = extend(key, self.terms[place].key)
            number = numbers.get(key)
            if number < 0:
                number = self._changes.size()
                numbers.put(key, number)
                self._count_ngrams(&change, number)
                self._measure(&change, table)
                self._changes.push_back(change)
            elif change.context < self._changes[number].context:
                self._changes[number].label, self._changes[number].context = label, change.context
            if match.table < 0:
                self.outsiders[match.option.rule] = number
            else:
                table._fill_row(table.index.record(match.option.rule), False)
                memcpy(&row_view[count, 0], table.row.data(), width * sizeof(float))
                link_view[0, count] = number
                link_view[1, count] = (match.option.same_before > 0) + 2 * (match.option.same_after > 0)
                count += 1
        self.rows, self.owners, self.sides = rows[:count], links[0, :count], links[1, :count]

    cdef void _spell(self, const Match* match, Change* change) except *:
        """Finds the tokens that an option replaces, and stores the words that it puts in their place."""
        cdef Term term
        cdef int place, before = min(match.option.same_before, ORDERS - 1)
        change.start, change.end, change.context = match.start + before, match.end - match.option.same_after, before
        change.first_term = self.terms.size()
        for place in range(before, match.option.length):
            term = self.options.terms[match.option.first_term + place]
            if term.id == GAP_TERM:
                self.terms.insert(
                    self.terms.end(),
                    self.source.begin() + match.gap_start[term.key],
                    self.source.begin() + match.gap_end[term.key],
                )
            elif term.key:
                self.terms.push_back(term)
        self.terms.resize(self.terms.size() - match.option.same_after)
        change.length = self.terms.size() - change.first_term

    cdef void _agree_article(self, Change* change) except *:
        """Takes in an "a" or "an" that the writer will have to change, so that it is judged with the rest."""
        cdef Sentence sentence = self.options.sentence
        if not change.start or change.end == sentence.length or self.source[change.start - 1].key not in (A, AN):
            return
        words = self.options.match(change.label)[2]
        following = words[0] if words else sentence.written(change.end)
        article = articles.AN if articles.takes_an(following) else articles.A
        if following[0].isalnum() and article != sentence.word(change.start - 1):
            self.terms.insert(self.terms.begin() + change.first_term, Term(word_key(article), self.scorer.word_id(article)))
            change.start, change.length, change.context = change.start - 1, change.length + 1, max(change.context - 1, 0)

    cdef bint _is_whole(self, const Change* change) noexcept:
        """Whether it keeps brackets and quotation marks in pairs, and leaves no word with a stray clitic."""
        cdef Py_ssize_t place, old = change.end - change.start, depth = 0, quotes = 0
        cdef Key key
        for place in range(old + change.length):
            key = self.source[change.start + place].key if place < old else self.terms[change.first_term + place - old].key
            depth += ((key == OPENING) - (key == CLOSING)) * (1 if place < old else -1)
            quotes += is_among(key, QUOTES)
            if place >= old and is_among(key, CLITICS) and self.options.matches[change.label].gaps == 0:
                return False
        return depth == 0 and quotes % 2 == 0 and not (
            change.length == 0
            and change.end < <Py_ssize_t>self.source.size()
            and is_among(self.source[change.end].key, CLITICS)
        )

    cdef void _count_ngrams(self, const Change* change, Py_ssize_t number) except *:
        cdef Py_ssize_t start, order, size = self.source.size(), first = max(change.start - ORDERS + 1, 0)
        cdef Py_ssize_t before = change.start - first, after = before + change.length
        cdef vector[Key] words, made
        cdef Key key, previous = self.source[change.start - 1].key if change.start else EDGE
        for start in range(first, change.start):
            words.push_back(self.source[start].key)
        for start in range(change.first_term, change.first_term + change.length):
            words.push_back(self.terms[start].key)
        for start in range(change.end, min(change.end + ORDERS - 1, size)):
            words.push_back(self.source[start].key)
        for start in range(before, after + 1):
            key = words[start] if start < <Py_ssize_t>words.size() else EDGE
            self._seams.push_back(Ngram(number, 1, bigram(previous, key)))
            previous = key
        for start in range(after):
            key = 0
            for order in range(min(<Py_ssize_t>ORDERS, <Py_ssize_t>words.size() - start)):
                key = extend(key, words[start + order])
                if start + order >= before:
                    if self.in_source.get(key) < 0:
                        self._added.push_back(Ngram(number, order, key))
                    else:
                        made.push_back(key)
        for start in range(first, change.end):
            for order in range(max(change.start - start, 0), ORDERS):
                key = self._tokens[start].ngrams[order]
                if key and not is_among(key, made):
                    self._lost.push_back(Ngram(number, order, start))

    cdef void _measure(self, Change* change, OptionTable table) except *:
        cdef Py_ssize_t place, size = self.source.size(), last = min(change.end + self.scorer.order - 1, size)
        cdef Step step = Step(0, self.states[change.start])
        cdef vector[Term] words = self._spoken(change)
        change.fluency = change.frequency = 0
        words.insert(words.end(), self.source.begin() + change.end, self.source.begin() + last)
        if last == size:
            words.push_back(Term(0, self.scorer.sentence_end))
            change.fluency -= self.scorer.advance(self.states[size], self.scorer.sentence_end).score
        for term in words:
            step = self.scorer.advance(step.state, term.id)
            change.fluency += step.score
            if term.key:
                change.frequency += self.scorer.advance(NO_CONTEXT, term.id).score
            else:
                step.state = self.scorer.sentence_start
        for place in range(change.start, last):
            change.fluency -= self._tokens[place].fluency
            change.frequency -= self._tokens[place].frequency
        change.first = self.terms[change.first_term].key if change.length else 0
        change.last = self.terms[change.first_term + change.length - 1].key if change.length else 0
        cdef Entry entry = self._entry(change.last)
        change.first_tag, change.last_tag, change.possible_tags = self._entry(change.first).usual, entry.usual, entry.possible
        cdef Usage usage = table.references._usage(extend(0, change.last))
        change.uses, change.drops, change.rank = usage.uses, usage.drops, 0
        for place in range(change.first_term, change.first_term + change.length):
            change.rank = max(change.rank, <double>self._entry(self.terms[place].key).rank)

    cdef Entry _entry(self, Key word) noexcept:
        cdef Py_ssize_t number = find_sorted(self.tagger.keys, word)
        return (<const Entry*>&self.tagger.entries[number, 0])[0] if number >= 0 else Entry(0, 0, 100_000)

    cdef vector[Term] _spoken(self, const Change* change) except *:
        """A change's words as the language model reads them: a full stop with more to come ends a sentence."""
        cdef vector[Term] words
        cdef Py_ssize_t place, last = change.first_term + change.length - 1
        for place in range(change.first_term, last + 1):
            words.push_back(self.terms[place])
            if words.back().key == FULL_STOP and (place < last or change.end < <Py_ssize_t>self.source.size()):
                words.push_back(Term(0, self.scorer.sentence_end))
        return words
