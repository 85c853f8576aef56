"""Turns a source's rules into options on its first lookup: one score each, the best few, and none that cannot win."""

cimport cython
from libc.math cimport INFINITY, fabs
from libcpp.algorithm cimport stable_sort

from simplify_smt.grammar._buffer cimport GAP_KEY, MORE_GAPS, MORE_WORDS
from simplify_smt.grammar._index cimport Word
from simplify_smt.language_model._scorer cimport NO_CONTEXT, Step
from simplify_smt.text._keys cimport extend, find_sorted
from simplify_smt.text._tokens cimport word_key

from simplify_smt.decoder.gaps import gap_shape
from simplify_smt.grammar import features
from simplify_smt.grammar.rule import Kind

# Places in a row of features.RULE_FEATURES.
cdef enum:
    CHARACTERS, LENGTH, SYLLABLES, FLUENCY, COMMON
    TARGET = 5
    DIFFERENCE = 10
    EDITS = 15
    DELETIONS, GAPS, RATES
    STORED = RATES + 10

cdef enum:
    MAX_CACHED = 1 << 20

cdef int UNREVIEWED = Kind.UNREVIEWED
cdef Key FULL_STOP = word_key(".")


cdef bint more_promising(const Option& one, const Option& other) noexcept:
    return one.estimate > other.estimate


@cython.final
cdef class OptionTable:
    def __init__(
        self, IndexArrays index not None, Scorer scorer not None, weights, double lm_weight, kinds,
        size_t limit, double margin=INFINITY, traits_of=None, bint overrides=False, disabled=(),
    ):
        """`weights` has a row for each kind of rule.

        A source keeps `limit` unreviewed options, and none that context would have to favour by more than `margin`
        (log10) to win. `traits_of` sums up a rule for the guards. Rules with a `disabled` name give no options.
        """
        self.weights = weights
        if [len(row) for row in weights] != [len(features.RULE_FEATURES)] * len(Kind) or len(features.COMPUTED) != STORED:
            raise ValueError("expected a weight for each kind of rule and each feature")
        self.index, self.scorer, self.lm_weight = index, scorer, lm_weight
        self.kinds = sum([1 << kind for kind in set(kinds)])
        self.limit, self.margin, self.traits_of, self.overrides = limit, margin, traits_of, overrides
        self.disabled = frozenset(disabled)
        self.row.resize(STORED + len(features.STORED))
        self.references = ReferenceRates(index)
        self.starts_with_gaps = find_sorted(index.phrases, extend(0, GAP_KEY)) >= 0
        self.phrase_numbers = KeyTable()
        self._forget()

    def leave_out(self, counts):
        """From now on, scores rules as if one sentence's references, which gave these counts, had not been learned."""
        self.references.leave_out(counts)
        self._forget()

    def _forget(self):
        self.phrase_numbers.clear()
        # All the phrases that have no options share these.
        self.phrases.clear()
        for continuations in range((MORE_WORDS | MORE_GAPS) + 1):
            self.phrases.push_back(Phrase(0, 0, continuations))
        self.options.clear()
        self.terms.clear()
        self.gap_shapes.clear()
        self.conditions = []

    cdef void trim(self) except *:
        """Keeps memory bounded. Call it between sentences."""
        if self.options.size() + self.phrase_numbers.size > MAX_CACHED:
            self._forget()

    cdef const Phrase* phrase(self, Key key, bint remember_absence) except NULL:
        """The result is valid until the next call."""
        cdef Py_ssize_t number = self.phrase_numbers.get(key) if self.index.may_have(key) else 0
        cdef Phrase loaded
        if number >= 0:
            return &self.phrases[number]
        number = find_sorted(self.index.phrases, key)
        if number < 0:
            if remember_absence:
                self.phrase_numbers.put(key, 0)
            return &self.phrases[0]
        loaded = self._load(number)
        if loaded.first_option == loaded.last_option:
            number = loaded.continuations & (MORE_WORDS | MORE_GAPS)
        else:
            number = self.phrases.size()
            self.phrases.push_back(loaded)
        self.phrase_numbers.put(key, number)
        return &self.phrases[number]

    cdef Phrase _load(self, Py_ssize_t number) except *:
        cdef Py_ssize_t first, last, rule
        cdef size_t place, unreviewed = 0, first_option = self.options.size()
        cdef const Record* record
        cdef vector[Option] found
        cdef Option option
        cdef bint usable, measured = False
        first, last = self.index.rule_range(number)
        for rule in range(first, last):
            record = self.index.record(rule)
            if self.kinds >> record.kind & 1 and not (self.disabled and self.index.name_of(rule) in self.disabled):
                usable, measured = self._fill_row(record, measured), True
                if not usable:
                    continue
                option.rule, option.kind, option.score = rule, record.kind, 0
                for place in range(self.weights[record.kind].size()):
                    option.score += self.weights[record.kind][place] * self.row[place]
                option.estimate = option.score + self.lm_weight * self.row[DIFFERENCE + FLUENCY]
                if record.kind != UNREVIEWED or not option.estimate < -fabs(self.lm_weight) * self.margin:
                    found.push_back(option)
        stable_sort(found.begin(), found.end(), more_promising)
        for place in range(found.size()):
            # Rules with gaps share a source whatever their labels, so the best few might all be for other labels.
            if found[place].kind != UNREVIEWED or unreviewed < self.limit * (10 if self.row[GAPS] else 1):
                unreviewed += found[place].kind == UNREVIEWED
                self._complete(&found[place])
                self.options.push_back(found[place])
        return Phrase(first_option, self.options.size(), self.index.continuations[number])

    cdef void _complete(self, Option* option) except *:
        cdef const Record* record = self.index.record(option.rule)
        cdef const uint32_t* source = self.index.word_ids(record)
        cdef const uint32_t* target = source + record.source_length
        cdef int place, gap, gaps = 0, shorter = min(record.source_length, record.target_length)
        cdef int[3] gap_order = [-1, -1, -1]
        cdef bint splits = record.kind != UNREVIEWED
        option.head, option.tags, option.first_term = record.head, record.tags, self.terms.size()
        option.first_gap, option.same_before, option.same_after = -1, 0, 0
        for place in range(record.source_length):
            splits &= self.index.words[source[place]].key != FULL_STOP
            gap = self.index.words[source[place]].gap
            if gap:
                gap_order[gap], option.first_gap = gaps, self.gap_shapes.size() - gaps
                self.gap_shapes.push_back(gap_shape(self.index.word(source[place]))._asdict())
                gaps += 1
        for place in range(record.target_length):
            gap = self.index.words[target[place]].gap
            if gaps > 2 or gap and gap_order[gap] < 0:
                raise self.index.damaged()
            self.terms.push_back(Term(gap_order[gap], GAP_TERM) if gap else self._term(target[place]))
            if splits and self.terms.back().key == FULL_STOP:
                self.terms.push_back(Term(0, self.scorer.sentence_end))
        option.source_length, option.gaps = record.source_length, gaps
        option.length = self.terms.size() - option.first_term
        while not gaps and option.same_before < shorter and source[option.same_before] == target[option.same_before]:
            option.same_before += 1
        while not gaps and option.same_before + option.same_after < shorter and (
            source[record.source_length - 1 - option.same_after] == target[record.target_length - 1 - option.same_after]
        ):
            option.same_after += 1
        option.keeps = option.same_before == record.source_length == record.target_length
        option.conditions = UNREAD if record.note >= 0 else -1
        option.traits = UNREAD if self.traits_of else 0
        option.capitals = self.overrides and record.note >= 0 and any(
            [word.lower() in self.index.fields(option.rule)[0] for word in self.index.note(record.note).spellings]
        )

    cdef void read_conditions(self, Option* option) except *:
        conditions = self.index.conditions(self.index.record(option.rule).note)
        option.conditions = -1 if conditions is None else len(self.conditions)
        if conditions is not None:
            self.conditions.append(conditions)

    cdef void read_traits(self, Option* option) except *:
        option.traits = self.traits_of(*self.index.fields(option.rule)[:3])

    cdef Term _term(self, uint32_t word) except *:
        cdef Key key = self.index.words[word].key
        cdef int known = self.scorer.known_word(key)
        return Term(key, known if known >= 0 else self.scorer.word_id(self.index.word(word)))

    cdef int _measure(self, const uint32_t* words, int length, float* measures) except -1:
        """Fills in the paper's five simplification features for one side, and returns its number of gaps."""
        cdef Step step = Step(0, NO_CONTEXT)
        cdef Word word
        cdef int place
        for place in range(TARGET):
            measures[place] = 0
        for place in range(length):
            word = self.index.words[words[place]]
            if word.gap:
                step.state = NO_CONTEXT
                continue
            step = self.scorer.advance(step.state, self._term(words[place]).id)
            measures[CHARACTERS] += word.characters + (measures[LENGTH] > 0)
            measures[LENGTH] += 1
            measures[SYLLABLES] += word.syllables
            measures[FLUENCY] += step.score
            measures[COMMON] += word.common
        measures[COMMON] /= measures[LENGTH] or 1
        return length - <int>measures[LENGTH]

    cdef bint _fill_row(self, const Record* record, bint same_source) except -1:
        """Works out a rule's features, and says whether it is a rule to use."""
        cdef const uint32_t* words = self.index.word_ids(record)
        cdef float* row = self.row.data()
        cdef int place
        if not same_source:
            row[GAPS] = self._measure(words, record.source_length, row)
        self._measure(words + record.source_length, record.target_length, row + TARGET)
        for place in range(TARGET):
            row[DIFFERENCE + place] = row[TARGET + place] - row[place]
        row[EDITS] = 1
        row[DELETIONS] = record.target_length == 0
        self.index.stored_features(record, row + STORED)
        return self.references.fill(record, row + STORED, row[DIFFERENCE + FLUENCY], row + RATES)

    def features(self, Py_ssize_t rule):
        """A rule's values for features.RULE_FEATURES."""
        import numpy as np

        self._fill_row(self.index.record(rule), False)
        return np.frombuffer((<char*>self.row.data())[:self.weights[0].size() * sizeof(float)], np.float32)
