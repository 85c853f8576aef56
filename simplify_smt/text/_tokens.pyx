"""Cuts text into tokens that know their offsets."""

cimport cython

from simplify_smt.text._characters cimport character_at, lower
from simplify_smt.text._keys cimport extend

import unicodedata

# Tokenised corpora and PPDB spell brackets and quotation marks like this.
ALIASES = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}", "``": '"', "''": '"'}
cdef dict STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


cpdef str normalise(str word):
    """The form in which rules and the language model see a word."""
    cdef Py_UCS4 character
    for character in word:
        if not ("a" <= character <= "z" or "0" <= character <= "9" or character in ",."):
            word = word.lower()
            return ALIASES.get(word, word) if word.isascii() else word.translate(STRAIGHT_QUOTES)
    return word


cdef inline Py_UCS4 fold(Py_UCS4 character) noexcept:
    if character < 128:
        return lower(character)
    if character in "‘’":
        return "'"
    if character in "“”":
        return '"'
    return lower(character)


cdef Key span_key(str text, Py_ssize_t start, Py_ssize_t end) noexcept:
    cdef Key key = 0xCBF29CE484222325ULL
    cdef Py_ssize_t place
    for place in range(start, end):
        key = (key ^ <Key>fold(character_at(text, place))) * 0x100000001B3ULL
    return extend(key, 0)


cpdef Key word_key(str word) noexcept:
    return span_key(word, 0, len(word))


cdef inline bint in_word(Py_UCS4 character) except -1:
    if character < 128:
        return "a" <= character <= "z" or "A" <= character <= "Z" or "0" <= character <= "9" or character == "_"
    # U+FFFC stands for something that is not prose, such as inline code. The others are invisible inside a word.
    if character.isalnum() or character in "\ufffc\u00ad\u200b\u200c\u200d\u2060":
        return True
    return unicodedata.category(character) == "Mn"


cdef Py_ssize_t address_end(str text, Py_ssize_t end, Py_ssize_t limit) noexcept:
    while end < limit and not text[end].isspace() and text[end] not in '<>"”':
        end += 1
    while text[end - 1] in ".,;:!?)]'’":
        end -= 1
    return end


cdef bint clitic_at(str text, Py_ssize_t place, Py_ssize_t limit) except -1:
    """Whether "'s" stands here and ends a word."""
    if place + 1 >= limit or text[place] not in "'’" or text[place + 1] not in "sS":
        return False
    return place + 2 == limit or not (in_word(text[place + 2]) or text[place + 2] in "-'’")


cdef Py_ssize_t scan_word(str text, Py_ssize_t start, Py_ssize_t limit, int* shape) except -1:
    cdef Py_ssize_t end = start
    cdef Py_UCS4 character
    cdef bint small = False, capitals = False
    while end < limit:
        character = character_at(text, end)
        if "a" <= character <= "z":
            small = True
        elif character == " ":
            break
        elif in_word(character):
            if character.isupper():
                capitals = True
                if end == start:
                    shape[0] |= CAPITAL
            elif character.isnumeric():
                shape[0] |= DIGIT
            elif character in "_\ufffc":
                shape[0] |= CODE
            else:
                small = True
        elif (character == ":" and end + 3 < limit and text[end + 1] == "/" and text[end + 2] == "/"
              or character == "." and end == start + 3 and text[start:end] == "www"):
            shape[0] |= CODE
            return address_end(text, end, limit)
        elif end + 1 == limit or not in_word(text[end + 1]) or clitic_at(text, end, limit):
            break
        elif character in "-‐‑/":
            shape[0] |= COMPOUND
        elif character in ".,:" and text[end - 1].isdigit() and text[end + 1].isdigit():
            pass
        elif character in ".:@\\=&+":
            shape[0] |= CODE
        elif character not in "'’":
            break
        end += 1
    if end < limit and text[end] == "." and end - start > 2 and text[end - 2] == "." and text[end - 1].isalpha():
        end += 1
    if capitals and not small:
        shape[0] |= UPPER
    if end - start == 4 and shape[0] & DIGIT and text[start] in "12" and text[start:end].isdigit():
        shape[0] |= YEAR
    return end


@cython.final
cdef class Sentence:
    """The tokens of text[start:end], with offsets into the whole text."""

    def __init__(self, str text not None, Py_ssize_t start=0, end=None):
        cdef Py_ssize_t limit = len(text) if end is None else min(end, len(text)), place = max(start, 0)
        cdef Token token = Token(0, -1, 0, 0, False, Entry(0, 0, 0), 0, 0)
        cdef int words = 0, upper = 0
        cdef Py_UCS4 character
        self.text = text
        self.first_word = -1
        self.tokens.reserve(min(max(limit - place, 0) // 4, 256) + 2)
        while place < limit:
            character = character_at(text, place)
            if character.isspace():
                place += 1
                continue
            token.shape = ATTACHED if place == token.end else 0
            token.start = place
            token.key = 0
            if in_word(character):
                token.end = scan_word(text, place, limit, &token.shape)
                words += not token.shape & DIGIT
                upper += token.shape & (UPPER | DIGIT) == UPPER
                if self.first_word < 0:
                    self.first_word = self.tokens.size()
            elif self.tokens.size() and clitic_at(text, place, limit):
                token.end = place + 2
            else:
                token.shape |= MARK
                token.end = place + 1
                if character in "-`'":
                    spelling = text[place:min(limit, place + (5 if text[place] == "-" else 2))].lower()
                    if spelling in ALIASES:
                        token.end = place + len(spelling)
                        token.key = word_key(ALIASES[spelling])
            token.key = token.key or span_key(text, place, token.end)
            self.tokens.push_back(token)
            place = token.end
        self.length = self.tokens.size()
        self.shouted = words > 0 and upper == words

    def __len__(self):
        return self.length

    cdef Token* _checked(self, int index) except NULL:
        if not 0 <= index < self.length:
            raise IndexError(index)
        return &self.tokens[index]

    cpdef str word(self, int index):
        cdef Token* token = self._checked(index)
        return normalise(self.text[token.start:token.end])

    cdef Py_UCS4 mark(self, int index) noexcept:
        """The punctuation mark at this place, with quotes straightened, or a space for anything else."""
        if 0 <= index < self.length and self.tokens[index].shape & MARK:
            return fold(character_at(self.text, self.tokens[index].start))
        return " "

    def words(self):
        return [self.word(index) for index in range(self.length)]

    def edges(self, Py_ssize_t offset=0):
        """The start of each token, and the end of each, with `offset` added."""
        return [token.start + offset for token in self.tokens], [token.end + offset for token in self.tokens]

    cpdef Py_ssize_t start(self, int index) except -1:
        return self._checked(index).start

    cpdef Py_ssize_t end(self, int index) except -1:
        return self._checked(index).end

    cpdef int shape(self, int index) except -1:
        return self._checked(index).shape

    cpdef str written(self, int index):
        cdef Token* token = self._checked(index)
        return self.text[token.start:token.end]
