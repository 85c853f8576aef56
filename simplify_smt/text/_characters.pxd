# Reading a string's characters in the tightest loops, where Cython's own indexing would make a call for each.

cdef extern from "Python.h":
    Py_UCS4 character_at "PyUnicode_READ_CHAR"(object text, Py_ssize_t place) noexcept
    Py_UCS4 Py_UNICODE_TOLOWER(Py_UCS4 character) noexcept


cdef inline Py_UCS4 lower(Py_UCS4 character) noexcept:
    if character < 128:
        return <unsigned>character + 32 * (<unsigned>character - 65 < 26)
    return Py_UNICODE_TOLOWER(character)
