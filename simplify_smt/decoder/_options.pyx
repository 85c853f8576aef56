"""Finds the places in a sentence where rules match."""

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset
from libcpp.algorithm cimport stable_sort

from simplify_smt.decoder._table cimport UNREAD, GapShape, OptionTable, Phrase
from simplify_smt.grammar._buffer cimport GAP_KEY, MORE_GAPS, MORE_WORDS
from simplify_smt.grammar._conditions cimport Conditions
from simplify_smt.language_model._scorer cimport NO_CONTEXT, Scorer, Step
from simplify_smt.text._keys cimport Key, extend
from simplify_smt.text._prefetch cimport prefetch_key
from simplify_smt.text._tagger cimport Tagger
from simplify_smt.text._tokens cimport MARK, word_key

from simplify_smt.decoder import gaps
from simplify_smt.grammar.rule import Kind, Rule
from simplify_smt.guards.objections import numbered
from simplify_smt.guards.traits import article_trait
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger

cdef uint32_t ANY_TAG = tags.ALL
cdef int MAX_GAP = gaps.MAX_GAP, MAX_REMARK = gaps.MAX_REMARK


@cython.final
cdef class Options:
    """A sentence's options, in the order of their starts. Each is known by its place in that order, its label."""

    def __len__(self):
        return self.matches.size()

    cdef Match* _checked(self, size_t label) except NULL:
        if label >= self.matches.size():
            raise IndexError(label)
        return &self.matches[label]

    def match(self, size_t label):
        """The first and last-plus-one tokens that change, their new words, the rule, and the tokens of its gaps."""
        cdef Match* match = self._checked(label)
        if match.table < 0:
            rule = self.added[match.option.rule]
        else:
            rule = (<OptionTable>self.tables[match.table]).index.rule(match.option.rule)
        words = rule.target[match.option.same_before:len(rule.target) - match.option.same_after]
        spans = [(match.gap_start[gap], match.gap_end[gap]) for gap in range(match.gaps)] if match.gaps else ()
        return match.start + match.option.same_before, match.end - match.option.same_after, words, rule, spans

    def span(self, size_t label):
        cdef Match* match = self._checked(label)
        return match.start, match.end

    def features(self, size_t label):
        cdef Match* match = self._checked(label)
        if match.table < 0:
            raise ValueError("an added change has no features")
        return (<OptionTable>self.tables[match.table]).features(match.option.rule)

    def verdict(self, size_t label):
        return self._checked(label).verdict

    def objection(self, size_t label):
        """What the guards hold against an option, or None."""
        cdef Match* match = self._checked(label)
        return numbered(match.objection) if match.verdict == REFUSED else None

    def add(self, changes, Scorer scorer not None, double bias):
        """Makes allowed options of changes from outside the grammar, each (start, end, words, note). Labels change.

        A change may fit the sentence worse than its source did by `bias`, in log10 of the language model.
        """
        cdef Match match
        cdef int start, end
        cdef float gain
        if self.added is None:
            self.added = []
        for start, end, words, note in changes:
            if not 0 <= start < end <= self.sentence.length:
                raise IndexError((start, end))
            source = tuple([self.sentence.word(index) for index in range(start, end)])
            gain = fluency(scorer, words) - fluency(scorer, source)
            memset(&match, 0, sizeof(Match))
            match.table, match.start, match.end, match.verdict = -1, start, end, ALLOWED
            match.option.score, match.option.estimate = bias - gain, bias
            match.option.rule, match.option.kind, match.option.tags = len(self.added), Kind.UNREVIEWED, ANY_TAG
            match.option.first_term, match.option.length = self.terms.size(), len(words)
            match.option.traits = article_trait(source, words)
            for word in words:
                self.terms.push_back(Term(word_key(word), scorer.word_id(word)))
            # The writer reads a change's reason and origin from this record.
            self.added.append(Rule(source, words, note=note))
            self.matches.push_back(match)
        stable_sort(self.matches.begin(), self.matches.end(), starts_earlier)

    def judge(self, size_t label, Verdict verdict, double score):
        cdef Match* match = self._checked(label)
        match.verdict, match.option.score = verdict, score

    def labels(self, Verdict verdict):
        return [label for label in range(self.matches.size()) if self.matches[label].verdict == verdict]

    def rivals(self, size_t label):
        """The other allowed options that change the same tokens, best first."""
        cdef Match* chosen = self._checked(label)
        cdef Match* match
        cdef size_t other = label
        cdef list found = []
        while other and self.matches[other - 1].start + 2 >= chosen.start:
            other -= 1
        while other < self.matches.size() and self.matches[other].start <= chosen.start + chosen.option.same_before:
            match = &self.matches[other]
            if (other != label and match.verdict == ALLOWED and not match.gaps
                    and match.start + match.option.same_before == chosen.start + chosen.option.same_before
                    and match.end - match.option.same_after == chosen.end - chosen.option.same_after):
                found.append((-match.option.estimate, other))
            other += 1
        return [rival for _, rival in sorted(found)] if found else found


@cython.final
cdef class Finder:
    cdef list tables
    cdef Tagger tagger
    cdef bint explains
    cdef size_t usual_options    # room for which is made at once

    def __init__(self, list tables, bint explains=False):
        """With `explains`, matches that fail their rule's own conditions are listed too."""
        self.tables, self.tagger, self.explains = tables, load_tagger(), explains

    def leave_out(self, counts):
        for table in self.tables:
            table.leave_out(counts)

    def find(self, Sentence sentence not None):
        cdef Options options = Options.__new__(Options)
        cdef OptionTable table
        cdef Match match
        cdef Key key
        cdef int start, number
        options.sentence, options.tables = sentence, self.tables
        for table in self.tables:
            table.trim()
            for start in range(sentence.length):
                key = extend(0, sentence.tokens[start].key)
                table.index.expect(key)
                prefetch_key(table.phrase_numbers, key)
                if start + 1 < sentence.length:
                    table.index.expect(extend(key, sentence.tokens[start + 1].key))
        for start in range(sentence.length):
            for number in range(len(self.tables)):
                table = <OptionTable>self.tables[number]
                match.table, match.overrides, match.swaps_article = number, table.overrides, False
                match.start, match.end, match.gaps = start, start, 0
                self._grow(options, table, &match, 0, MORE_WORDS | (MORE_GAPS if table.starts_with_gaps else 0))
        self.usual_options = min((3 * self.usual_options + 2 * options.matches.size()) // 4, 256)
        return options

    cdef int _grow(self, Options options, OptionTable table, Match* match, Key key, int continuations) except -1:
        """Follows every source that goes on from the tokens matched so far, whose key is given."""
        cdef Sentence sentence = options.sentence
        cdef int start = match.end, end, gap = match.gaps
        cdef Key longer
        cdef Phrase phrase
        if start == sentence.length:
            return 0
        if continuations & MORE_WORDS:
            longer = extend(key, sentence.tokens[start].key)
            phrase = table.phrase(longer, key == 0)[0]
            match.end = start + 1
            if phrase.first_option < phrase.last_option:
                self._add(options, table, match, phrase)
            if phrase.continuations:
                self._grow(options, table, match, longer, phrase.continuations)
        if continuations & MORE_GAPS and gap < 2:
            longer = extend(key, GAP_KEY)
            phrase = table.phrase(longer, False)[0]
            for end in range(start + 1, gap_limit(sentence, start, key != 0) + 1):
                match.end, match.gaps, match.gap_start[gap], match.gap_end[gap] = end, gap + 1, start, end
                self._add(options, table, match, phrase)
                self._grow(options, table, match, longer, phrase.continuations)
        match.end, match.gaps = start, gap

    cdef int _add(self, Options options, OptionTable table, Match* match, Phrase phrase) except -1:
        cdef int place
        cdef Option* option
        cdef const Term* terms
        for place in range(phrase.first_option, phrase.last_option):
            option = &table.options[place]
            if option.gaps != match.gaps or option.source_length > match.end - match.start:
                raise table.index.damaged()
            if match.gaps and not self._gaps_fit(options.sentence, table, option, match):
                continue
            match.verdict = <Verdict>self._verdict(options.sentence, table, option, match)
            if match.verdict in (ALLOWED, KEPT) or self.explains:
                if option.traits == UNREAD:
                    table.read_traits(option)
                if options.matches.empty():
                    options.matches.reserve(self.usual_options)
                    options.terms.reserve(2 * self.usual_options)
                match.option, terms = option[0], table.terms.data() + option.first_term
                match.option.first_term = options.terms.size()
                options.terms.insert(options.terms.end(), terms, terms + option.length)
                options.matches.push_back(match[0])

    cdef int _verdict(self, Sentence sentence, OptionTable table, Option* option, const Match* match) except -1:
        cdef int gap, head = match.start + option.head
        for gap in range(match.gaps):
            if match.gap_start[gap] < head:
                head += match.gap_end[gap] - match.gap_start[gap] - 1
        if option.tags != ANY_TAG and not option.keeps:
            if self.tagger.plausible(sentence, min(head, match.end - 1)) & ~option.tags:
                return PART_OF_SPEECH
        if option.conditions == UNREAD:
            table.read_conditions(option)
        if option.conditions >= 0:
            if (<Conditions>table.conditions[option.conditions]).failed_clause(sentence, match.start, match.end) >= 0:
                return CONDITION
        return KEPT if option.keeps else ALLOWED

    cdef bint _gaps_fit(self, Sentence sentence, OptionTable table, const Option* option, const Match* match) noexcept:
        cdef int gap, start, end, place
        cdef GapShape shape
        for gap in range(match.gaps):
            shape, start, end = table.gap_shapes[option.first_gap + gap], match.gap_start[gap], match.gap_end[gap]
            if end - start > shape.longest or not self._has_tag(sentence, start, shape.first):
                return False
            if not self._has_tag(sentence, end - 1, shape.last):
                return False
            for place in range(start + 1, end - 1):
                if not self._has_tag(sentence, place, shape.inner):
                    return False
            if shape.not_next and end == match.end < sentence.length and self.tagger.tag(sentence, end) & shape.not_next:
                return False
        return True

    cdef inline bint _has_tag(self, Sentence sentence, int index, uint32_t allowed) noexcept:
        return allowed == ANY_TAG or self.tagger.tag(sentence, index) & allowed


cdef bint starts_earlier(const Match& one, const Match& other) noexcept:
    return one.start < other.start


cdef float fluency(Scorer scorer, words) except? 1:
    """The language model's score for words out of context."""
    cdef Step step = Step(0, NO_CONTEXT)
    cdef float total = 0
    for word in words:
        step = scorer.advance(step.state, scorer.word_id(word))
        total += step.score
    return total


cdef int gap_limit(Sentence sentence, int start, bint inside_rule) noexcept:
    """A gap stops at punctuation, unless it fills a bracket that the rule has opened."""
    cdef int end = start
    cdef bint remark = inside_rule and sentence.mark(start - 1) == "("
    while end < min(sentence.length, start + (MAX_REMARK if remark else MAX_GAP)):
        if sentence.mark(end) in "()" if remark else sentence.tokens[end].shape & MARK:
            break
        end += 1
    return end
