# The tables are larger than the processor's cache. Asking early for many places lets the waits for them overlap.

from simplify_smt.text._keys cimport Key, KeyTable

cdef extern from *:
    """
    #ifdef __GNUC__
    #define simplify_smt_prefetch(address) __builtin_prefetch(address)
    #else
    #define simplify_smt_prefetch(address) ((void)(address))
    #endif
    """
    void prefetch "simplify_smt_prefetch"(const void* address) noexcept


cdef inline void prefetch_key(KeyTable table, Key key) noexcept:
    prefetch(&table.slots[key & (table.slots.size() - 1)])
