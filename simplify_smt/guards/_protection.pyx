"""Works out which tokens of a sentence no change may touch, and why."""

cimport cython
from libc.stdint cimport uint32_t

from simplify_smt.text._tokens cimport ATTACHED, CAPITAL, CODE, DIGIT, UPPER, word_key

from simplify_smt.english import wordlists
from simplify_smt.guards.objections import Objection, numbered
from simplify_smt.guards.quotations import quotations_over
from simplify_smt.text._tagger import load_tagger

cdef int KEPT = Objection.KEPT, NAME = Objection.NAME, NUMBER = Objection.NUMBER, IS_CODE = Objection.CODE
cdef int COMPOUND = Objection.COMPOUND, QUOTED = Objection.QUOTED, DEFINED = Objection.DEFINED

# Every token is looked up, so all the lists share one table.
cdef KeyTable CLASSES = KeyTable()
cdef int classes_used = 0


cdef int word_class(str name) except 0:
    """Gives a word list the next bit."""
    global classes_used
    if classes_used == 31:
        raise OverflowError("there is no bit left for another word list")
    cdef int bit = 1 << classes_used
    classes_used += 1
    for word in wordlists.words(name):
        CLASSES.put(word_key(word), max(CLASSES.get(word_key(word)), 0) | bit)
    return bit


cdef int NUMBER_WORD = word_class("numbers"), UNIT = word_class("units")
cdef int NAME_LINK = word_class("name links"), CLAUSE_WORD = word_class("clause words")
cdef int ALWAYS_CAPITAL = word_class("always capital"), ONE_LETTER = word_class("one-letter words")
cdef int FUNCTION_WORD = word_class("function words"), DETERMINER = word_class("determiners")
cdef int NAMING = word_class("naming"), DEFINING = word_class("defining"), NAMING_AS = word_class("naming as")
cdef int BEFORE_NAMING_AS = word_class("before naming as"), AFTER_NAMING_AS = word_class("after naming as")
cdef int ORDINARY_ABBREVIATION = word_class("ordinary abbreviations")
cdef int ENDS_NAME = word_class("name endings"), TITLE = word_class("titles"), LONGEST_NAME = 5
cdef uint32_t NAME_TAG = wordlists.tag_mask("name tags"), OPENER = wordlists.tag_mask("opener tags")


@cython.final
cdef class Protection:
    def __cinit__(self, Sentence sentence not None, bint careful=True):
        """`careful` also protects quotations and defined terms. A token keeps the first lock that it is given."""
        self.sentence, self.tagger = sentence, load_tagger()
        self.places.resize(sentence.length)
        self._lock_tokens()
        self._lock_name_links()
        if careful:
            self._lock_quotations()
            self._lock_definitions()

    cpdef void keep(self, int start, int end, bint own) noexcept:
        """Also protects these tokens. The user's changes may still touch them, unless they are the user's `own` too."""
        cdef int index
        for index in range(max(start, 0), min(end, self.sentence.length)):
            self.places[index].kept = max(self.places[index].kept, 1 + own)

    def why(self, int index):
        """The objection to touching a token, or None."""
        if not 0 <= index < self.sentence.length:
            raise IndexError(index)
        return numbered(KEPT if self.places[index].kept else self.places[index].lock)

    cdef inline int _class(self, int index) noexcept:
        return self.places[index].classes if 0 <= index < self.sentence.length else 0

    cdef void _lock(self, int start, int end, int objection) noexcept:
        cdef int index
        for index in range(max(start, 0), min(end, self.sentence.length)):
            if not self.places[index].lock:
                self.places[index].lock = objection

    cdef void _lock_tokens(self) noexcept:
        cdef int index, classes, length = self.sentence.length, seen = 0
        for index in range(length):
            classes = max(CLASSES.get(self.sentence.tokens[index].key), 0)
            self.places[index] = Place(classes, 0, 0)
            seen |= classes
        cdef bint capitals_are_names = not (self.sentence.shouted and (seen & CLAUSE_WORD or length <= 2))
        for index in range(length):
            self.places[index].lock = self._token_lock(index, capitals_are_names)
        if not capitals_are_names:
            self._lock_shouted_names()

    cdef int _token_lock(self, int index, bint capitals_are_names) noexcept:
        cdef Sentence sentence = self.sentence
        cdef int shape = shape_at(sentence, index)
        cdef Py_UCS4 before = sentence.mark(index - 1) if shape & ATTACHED else " "
        cdef Py_UCS4 after = sentence.mark(index + 1) if shape_at(sentence, index + 1) & ATTACHED else " "
        if shape & CODE:
            return 0 if self._class(index) & ORDINARY_ABBREVIATION and before in " ([,;—–" else IS_CODE
        if shape & DIGIT or self._class(index) & NUMBER_WORD:
            return NUMBER
        if self._class(index) & UNIT and (shape & MARK or index and self.places[index - 1].lock == NUMBER):
            return NUMBER
        if shape & MARK:
            # Marks inside a date or a figure, as in "May 5, 2020", belong to it.
            if shape_at(sentence, index - 1) & shape_at(sentence, index + 1) & DIGIT:
                return NUMBER
            return 0
        if before in "$#@%./\\<=`&~" or after in "(=/\\>`[{":
            return IS_CODE
        if before in "-‐‑–" or after in "-‐‑–" or is_second_half(sentence, index):
            return COMPOUND
        return NAME if capitals_are_names and shape & CAPITAL and self._is_name(index) else 0

    cdef bint _is_name(self, int index) noexcept:
        cdef Sentence sentence = self.sentence
        if self._class(index) & ALWAYS_CAPITAL:
            return False
        if index != sentence.first_word or shape_at(sentence, index) & UPPER and not self._class(index) & ONE_LETTER:
            return True
        if self._class(index) & FUNCTION_WORD:
            return False
        cdef int following = index + 1 + (self._class(index + 1) & NAME_LINK != 0)
        if shape_at(sentence, following) & CAPITAL and not self._class(following) & ALWAYS_CAPITAL:
            return self.tagger.plausible(sentence, index) & ~OPENER != 0
        if sentence.length <= 3:
            return self.tagger.entry(sentence, index).usual & NAME_TAG
        return self.tagger.plausible(sentence, index) & NAME_TAG

    cdef void _lock_name_links(self) noexcept:
        cdef int index
        for index in range(1, self.sentence.length - 1):
            if self.places[index - 1].lock == NAME and self._class(index) & NAME_LINK and (
                self.places[index + 1].lock == NAME
                or self._class(index + 1) & NAME_LINK and shape_at(self.sentence, index + 2) & CAPITAL
            ):
                self._lock(index, index + 1, NAME)

    cdef void _lock_shouted_names(self) noexcept:
        """Where all is in capitals, a name shows only by a word such as "LTD" or "MRS"."""
        cdef Sentence sentence = self.sentence
        cdef int index, start, end
        for index in range(sentence.length):
            start, end = index, index + 1
            if self._class(index) & ENDS_NAME:
                start -= sentence.mark(index - 1) == ","
                while start > index - LONGEST_NAME and self._may_be_in_name(start - 1):
                    start -= 1
            if self._class(index) & TITLE or self._class(index) & ENDS_NAME and self._class(end) & NAME_LINK:
                end += sentence.mark(end) == "." or self._class(end) & NAME_LINK != 0
                while end < index + LONGEST_NAME - 1 and self._may_be_in_name(end):
                    end += 1
            if end - start > 1:
                self._lock(start, end, NAME)

    cdef bint _may_be_in_name(self, int index) noexcept:
        if shape_at(self.sentence, index) & MARK:
            return self.sentence.mark(index) == "&"
        return not self._class(index) & (FUNCTION_WORD | CLAUSE_WORD | DETERMINER)

    cdef void _lock_quotations(self) except *:
        cdef Sentence sentence = self.sentence
        cdef int index = 0
        cdef Py_ssize_t start, end
        if not sentence.length:
            return
        for start, end in quotations_over(sentence.text, sentence.start(0), sentence.end(sentence.length - 1)):
            while index < sentence.length and sentence.tokens[index].start < end:
                if sentence.tokens[index].start >= start:
                    self._lock(index, index + 1, QUOTED)
                index += 1

    cdef void _lock_definitions(self) noexcept:
        cdef Sentence sentence = self.sentence
        cdef int index, end, letters
        for index in range(sentence.length):
            if self._class(index) & NAMING or self._class(index) & AFTER_NAMING_AS and self._class(index - 1) & NAMING_AS:
                end = index + 1 + (self._class(index + 1) & DETERMINER != 0)
                while end < index + 5 and not (shape_at(sentence, end) & MARK or self._class(end) & FUNCTION_WORD):
                    end += 1
                self._lock(index + 1, end, DEFINED)
            elif index <= 4 and (
                self._class(index) & DEFINING
                or self._class(index) & BEFORE_NAMING_AS and self._class(index + 1) & NAMING_AS
                and self._class(index + 2) & AFTER_NAMING_AS
            ):
                self._lock(0, index, DEFINED)
            elif sentence.mark(index) == "(" and shape_at(sentence, index + 1) & UPPER and sentence.mark(index + 2) == ")":
                # The words that an abbreviation stands for.
                letters = min(sentence.tokens[index + 1].end - sentence.tokens[index + 1].start, 6)
                self._lock(index - letters, index, DEFINED)


cdef bint is_second_half(Sentence sentence, int index) noexcept:
    """Whether a token ends a word that a hyphen cut at a line's end. The lines may since have been joined."""
    if index < 1:
        return False
    cdef Py_ssize_t gap = sentence.tokens[index - 1].end
    if sentence.mark(index - 1) not in "-‐‑":
        return sentence.text[gap - 1] == "\u00ad"
    if not shape_at(sentence, index - 1) & ATTACHED or shape_at(sentence, index - 2) & MARK:
        return False
    # "short- and long-term" has no second half.
    return sentence.text[gap] != " " or not max(CLASSES.get(sentence.tokens[index].key), 0) & FUNCTION_WORD
