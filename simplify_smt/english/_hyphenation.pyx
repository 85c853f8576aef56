"""Liang's method: a place takes the highest weight of the patterns over it, and an odd one allows a break."""

cimport cython
from libcpp.vector cimport vector

from simplify_smt.text._keys cimport Key, KeyTable, extend

cdef enum:
    SHORTEST_END = 2


@cython.final
cdef class Patterns:
    # For the letters of each pattern: where it starts in `text`. For letters that only begin one: 0.
    cdef KeyTable starts
    cdef str text

    def __init__(self, str text not None):
        """There is one on each line. A digit weighs the place where it stands."""
        cdef Py_ssize_t place, start = 0
        cdef Py_UCS4 character
        cdef Key key = 0
        self.starts, self.text = KeyTable(), f"\n{text}\n"
        for place, character in enumerate(self.text):
            if character == "\n":
                self.starts.put(key, start)
                key, start = 0, place + 1
            elif not "0" <= character <= "9":
                key = extend(key, character)
                if self.starts.get(key) < 0:
                    self.starts.put(key, 0)

    def count_breaks(self, str word not None):
        cdef str dotted = f".{word.lower()}."
        cdef Py_ssize_t first, place, start, count = 0
        cdef Key key
        cdef vector[int] highest = vector[int](len(dotted) + 1)
        for first in range(len(dotted) - 1):
            key = 0
            for place in range(first, len(dotted)):
                key = extend(key, <Py_UCS4>dotted[place])
                start = self.starts.get(key)
                if start < 0:
                    break
                if start:
                    self._weigh(start, highest, first)
        for place in range(1 + SHORTEST_END, len(word) + 2 - SHORTEST_END):
            count += highest[place] % 2
        return count

    cdef void _weigh(self, Py_ssize_t start, vector[int]& highest, size_t place) except *:
        cdef Py_UCS4 character = self.text[start]
        while character != "\n" and place < highest.size():
            if "0" <= character <= "9":
                highest[place] = max(highest[place], <int>character - ord("0"))
            else:
                place += 1
            start += 1
            character = self.text[start]
