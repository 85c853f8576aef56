"""Works out a rule's rates from the counts that grammar/references.py stored in the index."""

cimport cython
from libc.math cimport exp, fmin, sqrt

from simplify_smt.text._keys cimport extend, find_sorted
from simplify_smt.text._tokens cimport word_key

from simplify_smt.grammar import features

cdef int EDITS, USES, DROPS, FROM_REFERENCES = features.STORED.index("FromReferences")
EDITS, USES, DROPS = map(features.STORED.index, features.COUNTS)
cdef int LEARNED, COST, FROM_PAIRS, FROM_PPDB, FROM_TABLE
LEARNED, COST, FROM_PAIRS, FROM_PPDB, FROM_TABLE = map(
    features.STORED.index, ("SqrtRate", "p(e|f)", "FromPairs", "FromPPDB", "FromTable")
)
cdef vector[int] OTHER_ORIGINS = [features.STORED.index(name) for name in features.ORIGINS if name != "FromReferences"]

# Places among the rates, in the order of features.COMPUTED.
cdef enum:
    RATE, SQRT_RATE, SOURCE_DROPS, WORD_DROPS
    UNSEEN, UNSEEN_LEARNED, UNSEEN_PROBABILITY, UNSEEN_FLUENCY, UNSEEN_REVIEWED
    ADDED_WORDS

cdef enum:
    SMOOTHING = 12      # uses; about one sentence and a half
    MAX_CACHED = 1 << 20


cdef Key phrase_key(words, Key key=0) except? 0:
    for word in words:
        key = extend(key, word_key(word))
    return key


cdef inline float drop_rate(Usage usage, int length) noexcept:
    """How much more often than usual the references lack a phrase. With nothing to go on it is 0."""
    cdef float usual = 0.1 + 0.08 * length
    return (usage.drops - usual * usage.uses) / (usage.uses + SMOOTHING)


@cython.final
cdef class ReferenceRates:
    def __init__(self, IndexArrays index not None):
        self.index, self.any_counts = index, index.has_reference_counts
        self.usage_numbers, self.own_edits, self.own_uses, self.own_drops = KeyTable(), KeyTable(), KeyTable(), KeyTable()
        self.scratch.resize(len(features.STORED))

    def leave_out(self, counts):
        cdef KeyTable table
        self.own_edits.clear()
        for (source, target), number in counts.edits.items():
            self.own_edits.put(phrase_key(target, extend(phrase_key(source), 0)), number)
        for table, counter in ((self.own_uses, counts.uses), (self.own_drops, counts.drops)):
            table.clear()
            for phrase, number in counter.items():
                table.put(phrase_key(phrase), number)

    cdef Key _key(self, Key key, const uint32_t* words, int length) noexcept:
        cdef int place
        for place in range(length):
            key = extend(key, self.index.words[words[place]].key)
        return key

    cdef Usage _usage(self, Key phrase) except *:
        cdef Py_ssize_t first = 0, last = 0, rule, number = self.usage_numbers.get(phrase)
        cdef Usage usage = Usage(0, 0)
        if number >= 0:
            usage = self.usages[number]
        else:
            number = find_sorted(self.index.phrases, phrase)
            if number >= 0:
                first, last = self.index.rule_range(number)
            for rule in range(first, last):
                self.index.stored_features(self.index.record(rule), self.scratch.data())
                if self.scratch[USES] > 0:
                    usage = Usage(self.scratch[USES], self.scratch[DROPS])
                    break
            if self.usages.size() > MAX_CACHED:
                self.usages.clear()
                self.usage_numbers.clear()
            self.usage_numbers.put(phrase, self.usages.size())
            self.usages.push_back(usage)
        return Usage(
            max(usage.uses - max(self.own_uses.get(phrase), 0), 0), max(usage.drops - max(self.own_drops.get(phrase), 0), 0)
        )

    cdef bint fill(self, const Record* record, float* stored, float fluency_gain, float* rates) except -1:
        """Writes the rates, and says whether the rule is one to use."""
        if not self.any_counts:
            return True
        if stored[USES] > 0:
            return False
        cdef const uint32_t* words = self.index.word_ids(record)
        cdef const uint32_t* target = words + record.source_length
        cdef Key source = self._key(0, words, record.source_length)
        cdef Key pair = self._key(extend(source, 0), target, record.target_length)
        cdef float edits = max(stored[EDITS] - max(self.own_edits.get(pair), 0), 0)
        cdef int place, other
        if stored[FROM_REFERENCES] and not edits:
            stored[FROM_REFERENCES] = 0
            for place in OTHER_ORIGINS:
                if stored[place]:
                    break
            else:
                return False
        cdef Usage usage = self._usage(source)
        rates[RATE] = edits / (usage.uses + SMOOTHING)
        rates[SQRT_RATE] = sqrt(rates[RATE])
        rates[SOURCE_DROPS] = drop_rate(usage, record.source_length)
        rates[WORD_DROPS] = 0
        for place in range(record.source_length):
            for other in range(record.target_length):
                if target[other] == words[place]:
                    break
            else:
                rates[WORD_DROPS] += drop_rate(self._usage(self._key(0, words + place, 1)), 1)
        # The less the references have seen of a source, the more the other evidence has to count.
        rates[UNSEEN] = <float>SMOOTHING / (usage.uses + SMOOTHING)
        rates[UNSEEN_LEARNED] = rates[UNSEEN] * stored[FROM_PAIRS] * stored[LEARNED]
        rates[UNSEEN_PROBABILITY] = rates[UNSEEN] * max(stored[FROM_PPDB], stored[FROM_TABLE]) * fmin(exp(-stored[COST] / 2), 1)
        rates[UNSEEN_FLUENCY] = rates[UNSEEN] * fluency_gain * (record.source_length == record.target_length)
        rates[UNSEEN_REVIEWED] = rates[UNSEEN] * (record.note >= 0)
        rates[ADDED_WORDS] = rates[RATE] * (record.target_length > 0) * max(record.target_length - record.source_length + 1, 0)
        return True
