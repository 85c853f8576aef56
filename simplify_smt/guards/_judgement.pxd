from simplify_smt.guards._protection cimport Protection
from simplify_smt.text._keys cimport Key

# A stretch inside a change that is moved or dropped whole, not reworded.
cdef struct Gap:
    int start
    int end
    bint dropped

# The tokens from start up to end become `length` words.
cdef struct Change:
    int start
    int end
    int same_before    # tokens at each end that stay as they are
    int same_after
    int length
    Key first_word
    Key last_word
    int traits         # what traits.py made of its words
    bint own           # the user asked for it
    bint means_names   # and wrote a word of its source with a capital
    bint of_verb       # it is right only if its first token is a verb
    int gaps
    Gap[2] gap


cdef int judge(Protection protection, const Change* change) noexcept
cdef bint echoes(Key word, Key other) noexcept
