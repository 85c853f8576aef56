"""Tags one token at a time from the words around it, so that only the places where a rule asks cost anything.

The model is a sum of hashed feature vectors, a ReLU and a linear layer.
"""

cimport cython
from libc.math cimport expf
from libc.stdint cimport int16_t

from simplify_smt.text._keys cimport extend, find_sorted
from simplify_smt.text._prefetch cimport prefetch
from simplify_smt.text._tokens cimport ATTACHED, CAPITAL, CODE, DIGIT, MARK, UPPER, Token, span_key, word_key

import functools
import zipfile
from pathlib import Path

from simplify_smt.system.arrays import array_in
from simplify_smt.text import tags

# Unrolled, these keep their sums in the processor's registers, and Cython has no way to ask for that.
cdef extern from *:
    """
    template <int size, typename Sum, typename Item>
    static inline void simplify_smt_add(Sum (&sums)[size], const Item* __restrict row, Sum times) {
      #pragma GCC unroll 8
      for (int block = 0; block < size; block += 16 / sizeof(Item))
        for (size_t at = block; at < block + 16 / sizeof(Item); ++at) sums[at] += times * row[at];
    }
    """
    void add_embedding "simplify_smt_add"(int16_t* sums, const int8_t* row, int16_t times) noexcept
    void add_weights "simplify_smt_add"(float* sums, const float* row, float times) noexcept

cpdef enum Size:
    FEATURES = 24
    WIDTH = 48
    ROWS = 32768

cdef enum:
    TAGS = 21
    PADDED_TAGS = 24    # a whole number of the processor's vectors
    RECENT = 1 << 14
    REACH = 14          # how far to look for another verb
    OWN_RANK = 7000     # commoner words have a vector of their own
    NEIGHBOUR_RANK = 1200
    UNKNOWN_RANK = 1 << 30

cdef float PLAUSIBLE = 0.12
cdef uint32_t ADVERB = tags.mask("ADV"), NAME = tags.mask("NAME"), FINITE = tags.FINITE, VERB = tags.VERB | tags.FINITE
cdef uint32_t NOUN_PHRASE = tags.NOUN | tags.mask("NAME ADJ DET NUM POSSESSIVE ADV")
# The lexicon knows "a" as an article, so the letter is looked up as another letter.
cdef Key A = word_key("a"), B = word_key("b")
cdef dict NAMES = {bit: name for name, bit in tags.BITS.items()}
WEIGHTS = Path(__file__).with_name("tagger.npz")


@cython.final
cdef class Tagger:
    def __init__(self, keys, entries, embeddings, output):
        assert embeddings.shape == (ROWS, WIDTH) and output.shape == (TAGS, WIDTH + 1) and len(tags.NAMES) == TAGS
        self.keys, self.entries, self.embeddings = keys, entries, embeddings
        # With a row for each unit, the compiler can add all the tags' scores at once.
        self.output = [
            output[tag, unit] if tag < TAGS else 0 for unit in range(WIDTH + 1) for tag in range(PADDED_TAGS)
        ]
        self.recent.assign(RECENT, Recent(0, Entry(0, 0, UNKNOWN_RANK)))

    cdef inline Entry entry(self, Sentence sentence, int index) noexcept:
        """What the lexicon knows of a token. Beyond the sentence's edges the rank is 0."""
        if not 0 <= index < sentence.length:
            return Entry(0, 0, 0)
        if not sentence.tokens[index].looked_up:
            self._look_up(sentence, index)
        return sentence.tokens[index].entry

    cdef void _look_up(self, Sentence sentence, int index) noexcept:
        cdef Token* token = &sentence.tokens[index]
        cdef Key key = B if token.key == A and is_letter(sentence, index) else token.key
        cdef Recent* recent = &self.recent[key % RECENT]
        cdef Py_ssize_t place
        if recent.key != key:
            recent.key, place = key, find_sorted(self.keys, key)
            recent.entry = (<const Entry*>&self.entries[place, 0])[0] if place >= 0 else Entry(0, 0, UNKNOWN_RANK)
        token.entry, token.looked_up = recent.entry, True

    cdef void _features(self, Sentence sentence, int index, Key* features) noexcept:
        cdef Token* token = &sentence.tokens[index]
        cdef Entry entry
        cdef int offset, place, shape, count = 0
        for place in range(max(index - REACH, 0), 0 if token.looked_up else min(index + REACH, sentence.length)):
            prefetch(&self.recent[sentence.tokens[place].key % RECENT])
        for offset in range(-3, 4):
            place = index + offset
            entry = self.entry(sentence, place)
            shape = shape_at(sentence, place)
            features[count] = extend(entry.usual, shape)
            count += 1
            if -2 <= offset <= 2:
                features[count] = identity(entry, OWN_RANK if offset == 0 else NEIGHBOUR_RANK)
                count += 1
        features[12] = self.entry(sentence, index).possible
        features[13] = self.entry(sentence, index - 1).possible
        features[14] = self.entry(sentence, index + 1).possible
        features[15] = span_key(sentence.text, max(token.start, token.end - 2), token.end)
        features[16] = span_key(sentence.text, max(token.start, token.end - 3), token.end)
        if token.key == A and is_letter(sentence, index):
            features[15] = features[16] = B
        place = index - 1
        while place > index - REACH and self.entry(sentence, place).usual == ADVERB:
            place -= 1
        features[17] = identity(self.entry(sentence, place), NEIGHBOUR_RANK)
        while place > index - REACH and self.entry(sentence, place).usual & NOUN_PHRASE:
            place -= 1
        features[18] = identity(self.entry(sentence, place), 200)
        place = index - 1
        while place >= 0 and place > index - REACH and not self.entry(sentence, place).usual & VERB:
            place -= 1
        features[19] = identity(self.entry(sentence, place), 200) if place > index - REACH else 1
        features[20] = self.entry(sentence, place - 1).usual if place > index - REACH else 1
        place = index + 1
        while place < sentence.length and place < index + REACH and not self.entry(sentence, place).usual & FINITE:
            place += 1
        features[21] = identity(self.entry(sentence, place), 200) if place < index + REACH else 1
        features[22] = self.entry(sentence, place - 1).usual if place < index + REACH else 1
        features[23] = min(index, 12)
        for place in range(FEATURES):
            features[place] = extend(features[place], place) % ROWS

    cdef uint32_t tag(self, Sentence sentence, int index) noexcept:
        """The bit of the likeliest tag."""
        cdef Token* token = &sentence.tokens[index]
        if token.tag:
            return token.tag
        cdef Key features[FEATURES]
        cdef int16_t sums[WIDTH]
        cdef int active[WIDTH]
        cdef float scores[PADDED_TAGS]
        cdef float total = 0, highest
        cdef int place, unit, count = 0
        self._features(sentence, index, features)
        for place in range(FEATURES):
            prefetch(&self.embeddings[features[place], 0])
            prefetch(&self.embeddings[features[place], WIDTH - 1])
        for unit in range(WIDTH):
            sums[unit] = 0
        for place in range(FEATURES):
            add_embedding(sums, &self.embeddings[features[place], 0], <int16_t>1)
        # Listing the active units first spares a branch that the processor could not predict.
        for unit in range(WIDTH):
            active[count] = unit
            count += sums[unit] > 0
        for place in range(PADDED_TAGS):
            scores[place] = self.output[WIDTH * PADDED_TAGS + place]
        for unit in active[:count]:
            add_weights(scores, &self.output[unit * PADDED_TAGS], <float>sums[unit])
        highest = scores[0]
        for place in range(TAGS):
            highest = max(highest, scores[place])
        count = 0
        for place in range(TAGS):
            active[count] = place
            count += scores[place] > highest - 6
        for place in active[:count]:
            if scores[place] == highest and not token.tag:
                token.tag = token.plausible_tags = 1 << place
            scores[place] = expf(scores[place] - highest) if count > 1 else 1
            total += scores[place]
        for place in active[:count]:
            if scores[place] >= PLAUSIBLE * total:
                token.plausible_tags |= 1 << place
        return token.tag

    cdef uint32_t plausible(self, Sentence sentence, int index) noexcept:
        """The bits of every tag that the token may well have."""
        self.tag(sentence, index)
        return sentence.tokens[index].plausible_tags

    def tags(self, Sentence sentence not None):
        return [NAMES[self.tag(sentence, index)] for index in range(sentence.length)]

    def possible_tags(self, str word):
        """The bits of the tags that the lexicon has seen on a word."""
        return self.entry(Sentence(word), 0).possible

    def features(self, Sentence sentence not None):
        """The embedding rows of each token, for training."""
        import numpy as np

        rows = np.empty((sentence.length, FEATURES), np.uint64)
        cdef Key[:, ::1] view = rows
        for index in range(sentence.length):
            self._features(sentence, index, &view[index, 0])
        return rows.astype(np.int16)


def is_lone_capital(Sentence sentence not None, int index):
    """Whether a token has a capital that neither the start of a sentence nor a title explains."""
    return 0 <= index < sentence.length and is_letter(sentence, index)


cdef bint is_letter(Sentence sentence, int index) noexcept:
    if index < 1 or not sentence.tokens[index].shape & CAPITAL or sentence.tokens[index - 1].shape & (MARK | DIGIT):
        return False
    return index + 1 == sentence.length or not sentence.tokens[index + 1].shape & CAPITAL


cdef inline Key identity(Entry entry, uint32_t limit) noexcept:
    return entry.rank if entry.rank < limit else <Key>entry.usual << 32 | 1 << 31


cdef inline int shape_at(Sentence sentence, int index) noexcept:
    if not 0 <= index < sentence.length:
        return 1 << 10
    cdef int shape = sentence.tokens[index].shape
    if sentence.shouted:
        shape &= ~UPPER if index == sentence.first_word else ~(UPPER | CAPITAL)
    if shape & CODE and not shape & CAPITAL:
        return CAPITAL
    return (shape if shape & MARK else shape & ~ATTACHED) | (index == sentence.first_word) << 9


@functools.cache
def load_tagger():
    stored = ("keys", "<u8", 1), ("entries", "<u4", 2), ("embeddings", "|i1", 2), ("output", "<f4", 2)
    with zipfile.ZipFile(WEIGHTS) as archive:
        return Tagger(*[array_in(archive.read(f"{name}.npy"), kind, axes) for name, kind, axes in stored])
