from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from simplify_smt.text._keys cimport Key

cpdef enum Shape:
    CAPITAL = 1       # starts with a capital
    UPPER = 2         # has capitals and no small letters
    DIGIT = 4         # has a digit
    COMPOUND = 8      # has a hyphen or slash inside
    CODE = 16         # an address, an identifier or a dotted abbreviation
    MARK = 32         # punctuation or a symbol
    ATTACHED = 64     # no space before it
    YEAR = 128


# What the tagger's lexicon knows of a word.
cdef struct Entry:
    uint32_t usual
    uint32_t possible
    uint32_t rank


cdef struct Token:
    Py_ssize_t start
    Py_ssize_t end
    Key key
    int shape
    # The tagger fills these in on demand.
    bint looked_up
    Entry entry
    uint32_t tag
    uint32_t plausible_tags


cdef class Sentence:
    cdef readonly str text
    cdef vector[Token] tokens
    cdef int length
    cdef readonly int first_word
    cdef readonly bint shouted
    cpdef str word(self, int index)
    cpdef str written(self, int index)
    cpdef Py_ssize_t start(self, int index) except -1
    cpdef Py_ssize_t end(self, int index) except -1
    cpdef int shape(self, int index) except -1
    cdef Py_UCS4 mark(self, int index) noexcept
    cdef Token* _checked(self, int index) except NULL


cdef Key span_key(str text, Py_ssize_t start, Py_ssize_t end) noexcept
cpdef Key word_key(str word) noexcept
