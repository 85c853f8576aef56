"""Checked access to the mapped arrays of a rule index. Whatever is read is checked first, and nothing else is."""

from libc.math cimport isfinite
from libc.string cimport memcpy

from simplify_smt.grammar._buffer cimport GAP_KEY, MAX_PHRASE
from simplify_smt.text._keys cimport KeyTable, extend, find_sorted
from simplify_smt.text._prefetch cimport prefetch
from simplify_smt.text._tokens cimport word_key

from simplify_smt.system.errors import ModelError
from simplify_smt.grammar import features
from simplify_smt.grammar.rule import GAP, Kind

cdef int KINDS = len(Kind)

cdef enum:
    SIEVE_BITS = 20


cdef class IndexArrays:
    def __init__(self, str name, dict arrays, dict neutral_values):
        """`neutral_values` names the stored features in the order of their bits."""
        self.name = name
        self.phrases, self.continuations = arrays["phrases"], arrays["continuations"]
        self.rule_ends, self.rule_bytes, self.payload = arrays["rule_ends"], arrays["rules"], arrays["payload"]
        self.word_bytes, self.word_text = arrays["words"], arrays["word_text"]
        self.rules, self.rule_count = <const Record*>&self.rule_bytes[0], len(self.rule_bytes) // sizeof(Record)
        self.words, self.word_count = <const Word*>&self.word_bytes[0], len(self.word_bytes) // sizeof(Word)
        if not len(self.phrases) == len(self.continuations) == len(self.rule_ends) or len(neutral_values) > 64:
            raise self.damaged()
        self.columns = [features.STORED.index(feature) for feature in neutral_values]
        self.neutral = [neutral_values.get(feature, 0) for feature in features.STORED]
        self._fill_sieve()

    def _fill_sieve(self):
        """Sets a bit for each phrase. A large index would set nearly all of them, and is not read."""
        cdef Py_ssize_t place
        cdef size_t bit
        cdef bint large = len(self.phrases) > 1 << SIEVE_BITS
        self.sieve.assign(1 << SIEVE_BITS - 3, 255 if large else 0)
        for place in range(0 if large else len(self.phrases)):
            bit = self.phrases[place] >> 64 - SIEVE_BITS
            self.sieve[bit >> 3] |= 1 << (bit & 7)

    cdef void expect(self, Key phrase) noexcept:
        prefetch(&self.sieve[phrase >> 64 - SIEVE_BITS + 3])

    cdef bint may_have(self, Key phrase) noexcept:
        """A test that fits in the processor's cache, and that most phrases of a text fail."""
        cdef size_t bit = phrase >> 64 - SIEVE_BITS
        return self.sieve[bit >> 3] >> (bit & 7) & 1

    def __len__(self):
        return self.rule_count

    def damaged(self):
        return ModelError(f"the rule index in {self.name} is damaged; build the model again")

    cdef (Py_ssize_t, Py_ssize_t) rule_range(self, Py_ssize_t phrase) except *:
        cdef Py_ssize_t start = self.rule_ends[phrase - 1] if phrase else 0, end = self.rule_ends[phrase]
        if not start <= end <= <Py_ssize_t>self.rule_count:
            raise self.damaged()
        return start, end

    cdef const Record* record(self, Py_ssize_t rule) except NULL:
        if not 0 <= rule < <Py_ssize_t>self.rule_count:
            raise self.damaged()
        cdef const Record* record = &self.rules[rule]
        cdef uint64_t present = record.present, room = self.payload.shape[0]
        cdef size_t place, length = record.source_length + record.target_length, size = length
        while present:
            present &= present - 1
            size += 1
        if (record.payload > room or size > room - record.payload or record.kind >= KINDS
                or not record.head < record.source_length <= MAX_PHRASE or record.target_length > MAX_PHRASE):
            raise self.damaged()
        for place in range(length):
            if (self.payload[record.payload + place] >= self.word_count
                    or self.words[self.payload[record.payload + place]].gap > 2):
                raise self.damaged()
        return record

    cdef const uint32_t* word_ids(self, const Record* record) noexcept:
        return &self.payload[record.payload]

    cdef void stored_features(self, const Record* record, float* values) noexcept:
        cdef const uint32_t* stored = self.word_ids(record) + record.source_length + record.target_length
        cdef float value = 0
        cdef size_t bit
        memcpy(values, self.neutral.data(), self.neutral.size() * sizeof(float))
        for bit in range(self.columns.size()):
            if record.present >> bit & 1:
                memcpy(&value, stored, sizeof(float))
                stored += 1
                if isfinite(value):
                    values[self.columns[bit]] = value

    cdef str word(self, uint32_t word):
        cdef uint64_t start = self.words[word].start, size = self.word_text.shape[0]
        cdef uint64_t end = self.words[word + 1].start if word + 1 < self.word_count else size
        if not start + 1 < end <= size or start >= size:
            raise self.damaged()
        return (<const char*>&self.word_text[start])[:end - start - 1].decode("utf-8", "replace")

    def find(self, source):
        """The numbers of the rules with this source."""
        cdef Key key = 0
        for word in source:
            key = extend(key, GAP_KEY if GAP.fullmatch(word) else word_key(word))
        cdef Py_ssize_t phrase = find_sorted(self.phrases, key)
        return range(*self.rule_range(phrase)) if phrase >= 0 else range(0)

    def with_notes(self, notes):
        """The numbers of the rules that have one of these notes."""
        cdef KeyTable wanted = KeyTable()
        cdef size_t rule
        for note in notes:
            wanted.put(extend(0, note), 0)
        return [
            rule
            for rule in range(self.rule_count if wanted.size else 0)
            if self.rules[rule].note >= 0 and wanted.get(extend(0, self.rules[rule].note)) >= 0
        ]

    def fields(self, Py_ssize_t rule):
        """A rule's source, target, kind, head, tags and the number of its note."""
        cdef const Record* record = self.record(rule)
        cdef int length = record.source_length
        words = tuple([self.word(self.word_ids(record)[place]) for place in range(length + record.target_length)])
        return words[:length], words[length:], record.kind, record.head, record.tags, record.note

    def given_features(self, Py_ssize_t rule):
        """The features that the packs gave a rule, by name."""
        cdef const Record* record = self.record(rule)
        cdef vector[float] values = self.neutral
        self.stored_features(record, values.data())
        return {
            features.STORED[self.columns[bit]]: values[self.columns[bit]]
            for bit in range(self.columns.size())
            if record.present >> bit & 1
        }
