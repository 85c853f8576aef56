from libc.stdint cimport int32_t, uint64_t
from libcpp.vector cimport vector

ctypedef uint64_t Key


cdef inline Key extend(Key key, Key value) noexcept nogil:
    """The key of a sequence, from the key of all but its last item (0 for none) and that item."""
    key = (key ^ (key >> 29)) * 0xBF58476D1CE4E5B9ULL + value + 1
    key = (key ^ (key >> 32)) * 0x94D049BB133111EBULL
    return key ^ (key >> 31)


cdef struct Slot:
    Key key
    int32_t value


cdef class KeyTable:
    cdef vector[Slot] slots
    cdef Py_ssize_t size
    cdef int32_t get(self, Key key) noexcept
    cdef void put(self, Key key, int32_t value) except *
    cdef void clear(self) except *
    cdef Slot* _slot(self, Key key) noexcept


cdef Py_ssize_t find_sorted(const Key[::1] keys, Key key) noexcept
