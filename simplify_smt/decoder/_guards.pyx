"""Rules options out before the search, where they would touch what must stay or leave a sentence broken."""

cimport cython
from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from simplify_smt.decoder._options cimport Match, Options, Verdict
from simplify_smt.decoder._search cimport Term
from simplify_smt.decoder._table cimport GAP_TERM
from simplify_smt.text._keys cimport Key, KeyTable
from simplify_smt.text._tagger cimport Tagger
from simplify_smt.text._tokens cimport ATTACHED, CAPITAL, CODE, DIGIT, MARK, UPPER, Sentence, word_key

from simplify_smt.decoder import traits, wordlists
from simplify_smt.grammar.rule import Kind
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger

cdef enum:
    NUMBER_WORD = 1
    UNIT = 2
    NEGATIVE = 4
    NAME_LINK = 8
    CLAUSE_WORD = 16
    FUNCTION_WORD = 32
    DETERMINER = 64
    OBJECT_PRONOUN = 128
    NAMING = 256
    NAMING_AS = 512
    DEFINING = 1024
    LIMIT = 2048

cdef KeyTable CLASSES = KeyTable()
for bit, words in enumerate([
    wordlists.NUMBERS, wordlists.UNITS, wordlists.NEGATIVES, wordlists.NAME_LINKS, wordlists.CLAUSE_WORDS,
    wordlists.FUNCTION_WORDS, wordlists.DETERMINERS, wordlists.OBJECT_PRONOUNS, wordlists.NAMING, wordlists.NAMING_AS,
    wordlists.DEFINING, wordlists.LIMITS,
]):
    for word in words:
        CLASSES.put(word_key(word), max(CLASSES.get(word_key(word)), 0) | 1 << bit)

cdef int CHANGES_MEANING = traits.CHANGES_MEANING, TAKES_A = traits.TAKES_A, TAKES_AN = traits.TAKES_AN
cdef int ADDS_PARTICLE = traits.ADDS_PARTICLE, NEEDS_CAPITAL_AFTER = traits.NEEDS_CAPITAL_AFTER
cdef int NO_NOUN = traits.NO_NOUN, NO_VERB = traits.NO_VERB, STRAY = traits.STRAY, ADDS_ARTICLE = traits.ADDS_ARTICLE
cdef int STRONG = Kind.STRONG, UNREVIEWED = Kind.UNREVIEWED
cdef uint32_t NAME_TAG = tags.mask("NAME"), ADVERB = tags.mask("ADV"), NOUN = tags.NOUN, VERB = tags.VERB
cdef uint32_t FINITE = tags.FINITE, PREPOSITION = tags.mask("PREP"), DESCRIBING = tags.mask("ADJ ING PARTICIPLE")
# A first word with one of these tags does not begin the name that follows it.
cdef uint32_t OPENER = tags.VERB | tags.mask("ADV PREP CONJ DET PRON WH MODAL")
cdef Key A = word_key("a"), AN = word_key("an"), AS = word_key("as"), I = word_key("i"), IS = word_key("is")


cdef inline int classes_of(Key key) noexcept:
    return max(CLASSES.get(key), 0)


@cython.final
cdef class Guards:
    cdef bint careful
    cdef int unchecked
    cdef Tagger tagger
    cdef Sentence sentence
    cdef vector[int] classes
    cdef vector[Verdict] locks
    cdef vector[int] claims

    def __init__(self, bint careful, int unchecked=len(Kind)):
        """`careful` also protects quotations and defined terms.

        Options that pass are left for the context check if their kind is `unchecked` or a less trusted one.
        """
        self.careful, self.unchecked, self.tagger = careful, unchecked, load_tagger()

    def apply(self, Options options not None):
        """Gives each option its verdict, and says whether any is still open."""
        cdef size_t label
        cdef Match* match
        cdef bint any_open = False
        if options.matches.empty():
            return False
        self.sentence = options.sentence
        self._lock_tokens()
        self._claim(options, Verdict.KEPT)
        for label in range(options.matches.size()):
            match = &options.matches[label]
            if match.verdict == Verdict.ALLOWED:
                match.verdict = self._verdict(options, match)
        self._claim(options, Verdict.ALLOWED)
        for label in range(options.matches.size()):
            match = &options.matches[label]
            if match.verdict == Verdict.ALLOWED:
                match.verdict = self._against_neighbours(options, label)
            any_open |= match.verdict == Verdict.ALLOWED
        for label in range(options.matches.size() if self.unchecked <= UNREVIEWED else 0):
            match = &options.matches[label]
            if match.verdict == Verdict.ALLOWED and match.option.kind >= self.unchecked and not match.overrides:
                match.verdict = Verdict.UNCHECKED
        return any_open

    cdef inline int _shape(self, int index) noexcept:
        return self.sentence.tokens[index].shape if 0 <= index < self.sentence.length else MARK

    cdef inline int _class(self, int index) noexcept:
        return self.classes[index] if 0 <= index < self.sentence.length else 0

    cdef inline Key _key(self, int index) noexcept:
        return self.sentence.tokens[index].key if 0 <= index < self.sentence.length else 0

    cdef void _lock(self, int start, int end, Verdict verdict) noexcept:
        cdef int index
        for index in range(max(start, 0), min(end, self.sentence.length)):
            if self.locks[index] == Verdict.ALLOWED:
                self.locks[index] = verdict

    cdef void _lock_tokens(self) except *:
        cdef int index, length = self.sentence.length, seen = 0
        self.classes.resize(length)
        self.locks.resize(length)
        for index in range(length):
            self.classes[index] = classes_of(self._key(index))
            seen |= self.classes[index]
        cdef bint capitals_are_names = not (self.sentence.shouted and (seen & CLAUSE_WORD or length <= 2))
        for index in range(length):
            self.locks[index] = self._token_lock(index, capitals_are_names)
        for index in range(1, length - 1):
            if self.locks[index - 1] == Verdict.NAME and self.classes[index] & NAME_LINK and (
                self.locks[index + 1] == Verdict.NAME
                or self.classes[index + 1] & NAME_LINK and self._shape(index + 2) & CAPITAL
            ):
                self._lock(index, index + 1, Verdict.NAME)
        if self.careful:
            self._lock_quotations()
            self._lock_definitions()

    cdef Verdict _token_lock(self, int index, bint capitals_are_names) noexcept:
        cdef int shape = self._shape(index)
        cdef Py_UCS4 before = self.sentence.mark(index - 1) if shape & ATTACHED else " "
        cdef Py_UCS4 after = self.sentence.mark(index + 1) if self._shape(index + 1) & ATTACHED else " "
        if shape & CODE:
            return Verdict.CODE
        if shape & DIGIT or self.classes[index] & NUMBER_WORD:
            return Verdict.NUMBER
        if self.classes[index] & UNIT and (shape & MARK or index and self.locks[index - 1] == Verdict.NUMBER):
            return Verdict.NUMBER
        if shape & MARK:
            # Marks inside a date or a figure, as in "May 5, 2020", belong to it.
            if self._shape(index - 1) & self._shape(index + 1) & DIGIT:
                return Verdict.NUMBER
            return Verdict.ALLOWED
        if before in "$#@%./\\<=`&~" or after in "(=/\\>`[{":
            return Verdict.CODE
        if before in "-‐‑–" or after in "-‐‑–":
            return Verdict.COMPOUND
        return Verdict.NAME if capitals_are_names and shape & CAPITAL and self._is_name(index) else Verdict.ALLOWED

    cdef bint _is_name(self, int index) noexcept:
        if self._key(index) == I:
            return False
        if index != self.sentence.first_word or self._shape(index) & UPPER and self._key(index) != A:
            return True
        if self.classes[index] & FUNCTION_WORD:
            return False
        cdef int following = index + 1 + (self._class(index + 1) & NAME_LINK != 0)
        if self._shape(following) & CAPITAL and self._key(following) != I:
            return self.tagger.plausible(self.sentence, index) & ~OPENER != 0
        if self.sentence.length <= 3:
            return self.tagger.entry(self.sentence, index).usual & NAME_TAG
        return self.tagger.plausible(self.sentence, index) & NAME_TAG

    cdef void _lock_quotations(self) noexcept:
        cdef int index, double_start = -1, single_start = -1
        cdef Py_UCS4 mark
        cdef bint opens
        for index in range(self.sentence.length):
            mark = self.sentence.mark(index)
            if mark not in "\"'«»„`":
                continue
            opens = not self._shape(index) & ATTACHED or self.sentence.mark(index - 1) in "([—–:="
            if mark in "'`":
                if opens and single_start < 0 and not self._shape(index + 1) & DIGIT:
                    single_start = index
                elif single_start >= 0:
                    self._lock(single_start, index + 1, Verdict.QUOTED)
                    single_start = -1
            elif double_start >= 0:
                self._lock(double_start, index + 1, Verdict.QUOTED)
                double_start = -1
            elif opens:
                double_start = index
            elif not self._shape(index - 1) & DIGIT:
                self._lock(0, index + 1, Verdict.QUOTED)
        if double_start >= 0:
            self._lock(double_start, self.sentence.length, Verdict.QUOTED)

    cdef void _lock_definitions(self) noexcept:
        cdef int index, end, letters
        for index in range(self.sentence.length):
            if self.classes[index] & NAMING or self._key(index) == AS and self._class(index - 1) & NAMING_AS:
                end = index + 1 + (self._class(index + 1) & DETERMINER != 0)
                while end < index + 5 and not (self._shape(end) & MARK or self._class(end) & FUNCTION_WORD):
                    end += 1
                self._lock(index + 1, end, Verdict.DEFINED)
            elif index <= 4 and (
                self.classes[index] & DEFINING or self._key(index) == IS and self._class(index + 1) & NAMING_AS
            ):
                self._lock(0, index, Verdict.DEFINED)
            elif self.sentence.mark(index) == "(" and self._shape(index + 1) & UPPER and self.sentence.mark(index + 2) == ")":
                # The words that an abbreviation stands for.
                letters = min(self.sentence.tokens[index + 1].end - self.sentence.tokens[index + 1].start, 6)
                self._lock(index - letters, index, Verdict.DEFINED)

    cdef void _claim(self, Options options, Verdict verdict) except *:
        """Marks the tokens under options with this verdict: 2 for the user's own rules, 1 for others."""
        cdef int index
        cdef const Match* match
        cdef size_t label
        self.claims.assign(self.sentence.length, 0)
        for label in range(options.matches.size()):
            match = &options.matches[label]
            for index in range(match.start, match.end if match.verdict == verdict else 0):
                self.claims[index] = max(self.claims[index], 1 + match.overrides)

    cdef Verdict _verdict(self, Options options, Match* match) noexcept:
        cdef int start = match.start + match.option.same_before, end = match.end - match.option.same_after
        cdef int index, before = match.start - 1
        cdef Verdict verdict
        if match.option.traits & CHANGES_MEANING and not match.overrides:
            return Verdict.MEANING
        for index in range(start, end):
            verdict = self._touching(options, match, index)
            if verdict != Verdict.ALLOWED:
                return verdict
        # Nothing may be put into the middle of something that is protected.
        if start == end and 0 < start < self.sentence.length:
            if self.claims[start - 1] and self.claims[start]:
                return Verdict.KEPT
            if self.locks[start - 1] != Verdict.ALLOWED and self.locks[start] != Verdict.ALLOWED:
                return self.locks[start]
        # A word that must take a capital after this edit has to be one that may change.
        if match.option.traits & NEEDS_CAPITAL_AFTER and end < self.sentence.length and not self._shape(end) & CAPITAL:
            if (match.option.length or start <= self.sentence.first_word) and (
                self.claims[end] or self.locks[end] == Verdict.CODE
            ):
                return Verdict.KEPT if self.claims[end] else Verdict.CODE
        if self._breaks_grammar(match, start, end):
            return Verdict.GRAMMAR
        if match.option.traits & ADDS_PARTICLE and self._class(match.end) & OBJECT_PRONOUN:
            return Verdict.PARTICLE
        if not match.option.tags & ~VERB and match.option.head == 0:
            while before > 0 and self.tagger.entry(self.sentence, before).usual == ADVERB:
                before -= 1
            if self._class(before) & DETERMINER:
                return Verdict.MODIFIER
        match.swaps_article = match.option.traits & (TAKES_A if self._key(match.start - 1) == AN else 0) or (
            match.option.traits & TAKES_AN and self._key(match.start - 1) == A
        )
        return Verdict.REPEAT if not match.overrides and self._repeats(options, match) else Verdict.ALLOWED

    cdef bint _breaks_grammar(self, const Match* match, int start, int end) noexcept:
        """Whether a phrase would lose its noun, a clause its verb, or either would gain a word too many."""
        cdef int index
        if match.option.traits & NO_NOUN and start < end and self.tagger.tag(self.sentence, end - 1) & NOUN and (
            end == self.sentence.length or not self.tagger.tag(self.sentence, end) & NOUN
        ) and not self.tagger.tag(self.sentence, start) & PREPOSITION:
            return True
        for index in range(start, end if match.option.traits & NO_VERB else start):
            if not self.tagger.plausible(self.sentence, index) & ~FINITE:
                return True
        if match.option.traits & ADDS_ARTICLE and not match.overrides:
            index = match.start - 1
            while index > 0 and self.tagger.tag(self.sentence, index) & DESCRIBING:
                index -= 1
            if self._class(index) & DETERMINER:
                return True
        return match.option.traits & STRAY

    cdef Verdict _touching(self, Options options, const Match* match, int index) noexcept:
        """Whether an option may change or move this token."""
        cdef Verdict lock = self.locks[index]
        cdef int gap, place
        if self.claims[index] > match.overrides:
            return Verdict.KEPT
        for gap in range(match.gaps):
            if match.gap_start[gap] <= index < match.gap_end[gap] and lock in (Verdict.NAME, Verdict.NUMBER, Verdict.ALLOWED):
                for place in range(match.option.first_term, match.option.first_term + match.option.length):
                    if options.terms[place].id == GAP_TERM and options.terms[place].key == <Key>gap:
                        return Verdict.ALLOWED
                return Verdict.MEANING if self.classes[index] & (NEGATIVE | LIMIT) else Verdict.ALLOWED
        # Users who write a number, an abbreviation or a capital into a rule of their own mean it.
        if match.overrides and (lock == Verdict.NUMBER or lock == Verdict.NAME and match.option.capitals
                                or lock == Verdict.CODE and self._shape(index) & CODE):
            return Verdict.ALLOWED
        return lock

    cdef bint _repeats(self, Options options, const Match* match) noexcept:
        """Whether the target doubles a word beside it, or echoes one close by."""
        if not match.option.length or match.gaps:
            return False
        cdef const Term* target = &options.terms[match.option.first_term]
        cdef int distance
        if target[0].key == self._key(match.start - 1) or target[match.option.length - 1].key == self._key(match.end):
            return True
        if match.option.length == 1 and not classes_of(target.key) & FUNCTION_WORD:
            for distance in range(1, 4):
                if target.key == self._key(match.start - 1 - distance) or target.key == self._key(match.end + distance):
                    return True
        return False

    cdef Verdict _against_neighbours(self, Options options, size_t label) noexcept:
        """The user's rules beat all others, and a light or standard rule beats any shorter one inside it."""
        cdef const Match* match = &options.matches[label]
        cdef const Match* other
        cdef int index
        cdef size_t place = label
        for index in range(match.start, match.end):
            if self.claims[index] > 1 + match.overrides:
                return Verdict.OUTRANKED
        while place and options.matches[place - 1].start > match.start - 8:
            place -= 1
        while place < options.matches.size() and options.matches[place].start <= match.start:
            other = &options.matches[place]
            place += 1
            if other.verdict != Verdict.ALLOWED or other.option.kind >= STRONG or other.gaps or other.overrides < match.overrides:
                continue
            if other.end >= match.end and other.end - other.start > match.end - match.start and (
                other.start + other.option.same_before < match.end and match.start < other.end - other.option.same_after
            ):
                return Verdict.OUTRANKED
            # Two words that would become the same one, as in "commence and initiate".
            if (match.start - 3 <= other.end <= match.start and other.option.length == match.option.length == 1
                    and options.terms[other.option.first_term].key == options.terms[match.option.first_term].key
                    and not classes_of(options.terms[match.option.first_term].key) & FUNCTION_WORD and not match.overrides):
                return Verdict.REPEAT
        return Verdict.ALLOWED
