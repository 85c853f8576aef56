from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from simplify_smt.text._keys cimport Key

# One rule. Its payload holds the source's words, the target's words, and a float for each bit of `present`.
cdef packed struct Record:
    uint64_t payload
    uint64_t present
    int32_t note
    uint32_t tags
    uint8_t source_length
    uint8_t target_length
    uint8_t head
    uint8_t kind

cdef enum:
    # In a source, every gap has this key, whatever its label.
    GAP_KEY = 7
    # What may follow a phrase in some longer source.
    MORE_WORDS = 1
    MORE_GAPS = 2
    MAX_PHRASE = 20
