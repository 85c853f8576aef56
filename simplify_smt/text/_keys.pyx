"""Tables of 64-bit hashes, which stand for words and phrases throughout the compiled code."""

cimport cython


@cython.final
cdef class KeyTable:
    """An open-addressed map from keys to numbers that are not negative. An absent key gives -1."""

    def __cinit__(self):
        self.clear()

    cdef Slot* _slot(self, Key key) noexcept:
        cdef size_t mask = self.slots.size() - 1
        cdef size_t place = key & mask
        while self.slots[place].value >= 0 and self.slots[place].key != key:
            place = (place + 1) & mask
        return &self.slots[place]

    cdef int32_t get(self, Key key) noexcept:
        return self._slot(key).value

    cdef void put(self, Key key, int32_t value) except *:
        cdef vector[Slot] old
        cdef Slot* slot = self._slot(key)
        self.size += slot.value < 0
        slot[0] = Slot(key, value)
        if 2 * <size_t>self.size > self.slots.size():
            old.swap(self.slots)
            self.slots.assign(2 * old.size(), Slot(0, -1))
            for entry in old:
                if entry.value >= 0:
                    self._slot(entry.key)[0] = entry

    cdef void clear(self) except *:
        self.slots.assign(16, Slot(0, -1))
        self.size = 0


cdef Py_ssize_t find_sorted(const Key[::1] keys, Key key) noexcept:
    """The place of a key in a sorted array, or -1."""
    cdef Py_ssize_t low = 0, high = keys.shape[0], place, step = 0
    cdef double density = high / 18446744073709551616.0
    place = <Py_ssize_t>(key * density)
    while low < high:
        # Hashes are spread evenly, so a few guesses by value beat halving.
        place = min(max(place, low), high - 1) if step < 8 else (low + high) // 2
        if keys[place] == key:
            return place
        if keys[place] < key:
            low = place + 1
        else:
            high = place
        place += <Py_ssize_t>((<double>key - <double>keys[place]) * density)
        step += 1
    return -1
