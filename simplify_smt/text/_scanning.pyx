"""Quick looks at a text's characters, which spare most paragraphs the slower patterns."""

cimport cython
from cpython.unicode cimport PyUnicode_FindChar
from libc.stdint cimport uint64_t

from simplify_smt.text._characters cimport character_at, lower

cdef enum:
    PLACES = 3      # how many of a sign's characters the sieve knows
    GROUPS = 64
    HASHES = 1 << 13


@cython.final
cdef class Signs:
    """Strings to look for all at once, in any letter case."""

    cdef list signs
    # For a place in a sign and the low byte of a character: the groups of signs that may have it there.
    cdef uint64_t sieve[PLACES][256]

    def __init__(self, signs):
        cdef Py_ssize_t number, place, byte
        cdef str sign
        self.signs = [given.lower() for given in signs if given]
        for number, sign in enumerate(self.signs):
            for place in range(PLACES):
                for byte in range(256):
                    if place >= len(sign) or <unsigned>lower(sign[place]) & 255 == byte:
                        self.sieve[place][byte] |= <uint64_t>1 << number % GROUPS

    def found_in(self, str text not None):
        cdef Py_ssize_t place, length = len(text)
        cdef uint64_t one = 0, two = 0, three
        cdef unsigned byte
        for place in range(length + PLACES - 1):
            byte = <unsigned>lower(character_at(text, place)) & 255 if place < length else 0
            one, two, three = self.sieve[0][byte], one & self.sieve[1][byte], two & self.sieve[2][byte]
            if three and self._any_at(text, place - PLACES + 1, three):
                return True
        return False

    cdef bint _any_at(self, str text, Py_ssize_t start, uint64_t groups) except -1:
        cdef Py_ssize_t number, place
        cdef str sign
        cdef Py_ssize_t length = len(text)
        for number in range(len(self.signs)):
            if groups >> number % GROUPS & 1:
                sign, place = self.signs[number], 0
                while place < len(sign) and start + place < length and lower(character_at(text, start + place)) == sign[place]:
                    place += 1
                if place == len(sign):
                    return True
        return False


@cython.final
cdef class Vocabulary:
    """Words in small letters."""

    cdef frozenset words
    cdef char sieve[HASHES]

    def __init__(self, words):
        cdef unsigned key
        cdef Py_UCS4 character
        self.words = frozenset(words)
        for word in self.words:
            key = 0
            for character in <str?>word:
                key = mixed(key, character)
            self.sieve[key % HASHES] = True

    def found_in(self, str text not None):
        """Whether any of them is in `text.lower().split()`."""
        cdef Py_ssize_t place, start = 0, length = len(text)
        cdef unsigned key = 0
        cdef Py_UCS4 character
        for place in range(length + 1):
            character = character_at(text, place) if place < length else <Py_UCS4>" "
            if not character.isspace():
                key = mixed(key, lower(character))
            elif self.sieve[key % HASHES] and text[start:place].lower() in self.words:
                return True
            else:
                start, key = place + 1, 0
        return False


cdef inline unsigned mixed(unsigned key, Py_UCS4 character) noexcept:
    return key * 131 + <unsigned>character


def has_any(str text not None, str characters not None):
    cdef Py_UCS4 character
    for character in characters:
        if PyUnicode_FindChar(text, character, 0, len(text), 1) >= 0:
            return True
    return False


def count_words(str text not None, Py_ssize_t start, Py_ssize_t end):
    """The stretches between spaces in text[start:end] that hold a letter or a digit."""
    cdef Py_ssize_t place, count = 0
    cdef bint counted = False
    cdef Py_UCS4 character
    for place in range(max(start, 0), min(end, len(text))):
        character = character_at(text, place)
        if character.isspace():
            counted = False
        elif not counted and character.isalnum():
            count, counted = count + 1, True
    return count


def count_spaced(str text not None, Py_ssize_t start, Py_ssize_t end):
    """As `len(text[start:end].split())`."""
    cdef Py_ssize_t place, count = 0
    cdef bint in_space = True, is_space
    for place in range(max(start, 0), min(end, len(text))):
        is_space = character_at(text, place).isspace()
        count += in_space > is_space
        in_space = is_space
    return count


def single_spaced(str text not None):
    """As `" ".join(text.split())`, which most text is already."""
    cdef Py_UCS4 character, before = 0
    text = text.strip()
    for character in text:
        if character.isspace() and (character != " " or before == " "):
            return " ".join(text.split())
        before = character
    return text


def may_have_break(str text not None):
    """Whether a mark that could end a sentence has a capital next, or a next word that starts with no small letter."""
    cdef Py_UCS4 character, before = 0
    cdef bint marked = False
    for character in text:
        if marked and not character.isspace():
            if not character.islower() if before.isspace() else before in ".!?" and character.isupper():
                return True
            marked = not before.isspace()
        marked, before = marked or character in ".!?…", character
    return False
