"""Quick looks at a text's characters, which spare most paragraphs the slower patterns."""

cimport cython
from libc.stdint cimport uint64_t

cdef extern from "Python.h":
    Py_UCS4 Py_UNICODE_TOLOWER(Py_UCS4 character)

cdef enum:
    PLACES = 3      # how many of a sign's characters the sieve knows
    GROUPS = 64


cdef inline Py_UCS4 lower(Py_UCS4 character) noexcept:
    if character < 128:
        return <unsigned>character + 32 if "A" <= character <= "Z" else <unsigned>character
    return Py_UNICODE_TOLOWER(character)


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
            byte = <unsigned>lower(text[place]) & 255 if place < length else 0
            one, two, three = self.sieve[0][byte], one & self.sieve[1][byte], two & self.sieve[2][byte]
            if three and self._any_at(text, place - PLACES + 1, three):
                return True
        return False

    cdef bint _any_at(self, str text, Py_ssize_t start, uint64_t groups) except -1:
        cdef Py_ssize_t number, place
        cdef str sign
        for number in range(len(self.signs)):
            if groups >> number % GROUPS & 1:
                sign, place = self.signs[number], 0
                while place < len(sign) and start + place < len(text) and lower(text[start + place]) == sign[place]:
                    place += 1
                if place == len(sign):
                    return True
        return False


def count_spaced(str text not None, Py_ssize_t start, Py_ssize_t end):
    """As `len(text[start:end].split())`."""
    cdef Py_ssize_t place, count = 0
    cdef bint in_space = True, is_space
    for place in range(max(start, 0), min(end, len(text))):
        is_space = text[place].isspace()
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
    """Whether any word but the last holds a mark that could end a sentence."""
    cdef Py_ssize_t place = 0, length = len(text)
    while place < length and text[place] not in ".!?…":
        place += 1
    while place < length and not text[place].isspace():
        place += 1
    while place < length and text[place].isspace():
        place += 1
    return place < length
