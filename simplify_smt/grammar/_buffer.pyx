"""Parses packs into flat arrays, with no Python object for each rule."""

cimport cython
from libc.math cimport isfinite, log
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memcpy
from libcpp.vector cimport vector

from simplify_smt.text._keys cimport Key, KeyTable, extend
from simplify_smt.text._tokens cimport Sentence, word_key

import html
import math

import numpy as np

from simplify_smt.system.errors import InputError
from simplify_smt.grammar import features
from simplify_smt.grammar.layout import RECORD
from simplify_smt.grammar.rule import GAP, Kind
from simplify_smt.text import tags
from simplify_smt.text._tokens import normalise

cdef enum:
    WINDOW = 8  # a source matches the filter text if each stretch of this many words does

cdef dict COLUMN = {name: place for place, name in enumerate(features.STORED)}
cdef int FROM_PPDB = COLUMN["FromPPDB"], FROM_PAIRS = COLUMN["FromPairs"], FROM_TABLE = COLUMN["FromTable"]
cdef int FROM_REFERENCES = COLUMN["FromReferences"]
cdef int[4] MOSES_COLUMNS = [COLUMN["p(f|e)"], COLUMN["Lex(f|e)"], COLUMN["p(e|f)"], COLUMN["Lex(e|f)"]]
cdef int UNREVIEWED = Kind.UNREVIEWED, UNKNOWN_COLUMN = 64
cdef uint32_t ANY_TAG = tags.ALL


cdef struct Span:
    const char* start
    const char* end


cdef inline str text_of(Span span):
    return span.start[:span.end - span.start].decode("utf-8", "replace")


cdef inline Key bytes_key(Span span) noexcept:
    cdef Key key = 0xCBF29CE484222325ULL
    while span.start < span.end:
        key = (key ^ <unsigned char>span.start[0]) * 0x100000001B3ULL
        span.start += 1
    return extend(key, 0)


cdef inline bint is_space(char byte) noexcept:
    return byte == b" " or byte == b"\t"


cdef inline bint next_word(Span* rest, Span* word) noexcept:
    while rest.start < rest.end and is_space(rest.start[0]):
        rest.start += 1
    word.start = rest.start
    while rest.start < rest.end and not is_space(rest.start[0]):
        rest.start += 1
    word.end = rest.start
    return word.end > word.start


cdef int split_fields(Span line, Span* fields, int most) noexcept:
    cdef const char* place = line.start
    cdef int count = 0
    fields[0] = line
    while count < most - 1 and line.end - place >= 3:
        place = <const char*>memchr(place, b"|", line.end - place - 2)
        if place == NULL:
            break
        if place[1] == b"|" and place[2] == b"|" and (place + 3 == line.end or place[3] != b"|"):
            fields[count].end = place
            count += 1
            fields[count] = Span(place + 3, line.end)
            place += 2
        place += 1
    return count + 1


cdef double number(Span span) except? -1:
    """Reads a decimal. NA gives NaN."""
    cdef const char* place = span.start + (span.start < span.end and span.start[0] == b"-")
    cdef double digits = 0, scale = 0
    cdef bint plain = 0 < span.end - place < 25 and place[0] != b"."
    while plain and place < span.end:
        if b"0" <= place[0] <= b"9":
            digits = 10 * digits + (place[0] - 48)
            scale *= 10
        elif place[0] == b"." and not scale:
            scale = 1
        else:
            plain = False
        place += 1
    if plain:
        return (-digits if span.start[0] == b"-" else digits) / (scale or 1)
    text = text_of(span)
    try:
        digits = math.nan if text.upper() == "NA" else float(text)
    except ValueError:
        raise InputError(f'expected a number, found "{text[:40]}"') from None
    if abs(digits) > 1e30:
        raise InputError(f"{text[:40]} is too large to be a feature's value")
    return digits


cdef double cost(Span span) except? -1:
    cdef double probability = number(span)
    if not probability >= 0:
        raise InputError(f'expected a probability, found "{text_of(span)[:40]}"')
    return -log(max(probability, 1e-30))


cdef object array_of(void* data, size_t size, dtype):
    return np.frombuffer((<char*>data)[:size], dtype)


@cython.final
cdef class RuleBuffer:
    """Collects rules until `take` hands them over. The vocabulary carries on from one run to the next."""

    cdef readonly list vocabulary
    cdef readonly Py_ssize_t line, skipped, filtered
    cdef vector[Key] word_keys
    cdef vector[uint8_t] gap_numbers
    cdef KeyTable word_ids, spellings, columns, wanted
    cdef vector[Record] records
    cdef vector[uint32_t] payload
    cdef vector[Key] sources, pairs, prefixes
    cdef vector[uint8_t] prefix_flags
    # The rule being read.
    cdef vector[uint32_t] source, target
    cdef float values[65]
    cdef uint64_t present
    cdef int meteor_step
    cdef bint escaped

    def __init__(self):
        self.vocabulary = []
        self.word_ids, self.columns = KeyTable(), KeyTable()
        self.start_file()

    def __len__(self):
        return self.records.size()

    def start_file(self):
        self.line = self.meteor_step = 0
        self.spellings = KeyTable()

    def end_file(self):
        if self.meteor_step:
            raise InputError("the table ends in the middle of a pair; expected probability, source and target lines")

    def want(self, Sentence sentence not None):
        """From now on, keeps only the rules that match a sentence given here."""
        cdef Key key
        cdef int start, end
        if self.wanted is None:
            self.wanted = KeyTable()
        for start in range(sentence.length):
            key = 0
            for end in range(start, min(start + WINDOW, sentence.length)):
                key = extend(key, sentence.tokens[end].key)
                self.wanted.put(key, 0)

    cdef bint _is_wanted(self) noexcept:
        cdef Key key
        cdef size_t start, end
        for start in range(self.source.size()):
            key = 0
            for end in range(start, min(start + WINDOW, self.source.size())):
                if self.gap_numbers[self.source[end]]:
                    break
                key = extend(key, self.word_keys[self.source[end]])
                if self.wanted.get(key) < 0:
                    return False
        return True

    cdef int32_t _word_id(self, str word) except -1:
        cdef Key key = word_key(word)
        cdef int32_t found = self.word_ids.get(key)
        if found < 0:
            found = len(self.vocabulary)
            gap = GAP.fullmatch(word) if word.startswith("[") else None
            self.word_ids.put(key, found)
            self.vocabulary.append(word)
            self.word_keys.push_back(GAP_KEY if gap else key)
            self.gap_numbers.push_back(int(gap[2]) if gap else 0)
        return found

    cdef void _read_phrase(self, Span field, vector[uint32_t]* phrase) except *:
        cdef Span word
        cdef Key spelling
        cdef int32_t found
        phrase.clear()
        while next_word(&field, &word):
            spelling = bytes_key(word)
            found = self.spellings.get(spelling)
            if found < 0:
                found = self._word_id(normalise(html.unescape(text_of(word)) if self.escaped else text_of(word)))
                self.spellings.put(spelling, found)
            phrase.push_back(found)

    cdef inline void _set(self, int column, double value) noexcept:
        if column != UNKNOWN_COLUMN and isfinite(value):
            self.values[column] = value
            self.present |= <uint64_t>1 << column

    cdef int _gaps(self, vector[uint32_t]* phrase) except -1:
        cdef int seen = 0
        for word in phrase[0]:
            if seen & self.gap_numbers[word]:
                raise InputError(f"gap {self.gap_numbers[word]} occurs twice on one side of the rule")
            seen |= self.gap_numbers[word]
        return seen

    cdef void _add(self, Record record, Key variant) except *:
        cdef Key source = 0, pair = variant
        cdef uint32_t bits = 0
        cdef int column, gaps = self._gaps(&self.source)
        if self._gaps(&self.target) & ~gaps:
            raise InputError("the target has a gap that the source lacks")
        if self.source.empty():
            raise InputError("the rule has no source")
        if max(self.source.size(), self.target.size()) > MAX_PHRASE or (
            self.source == self.target and not variant and not self.present >> FROM_REFERENCES & 1
        ):
            self.skipped += 1
            return
        if self.wanted is not None and not self._is_wanted():
            self.filtered += 1
            return
        record.payload, record.present = self.payload.size(), self.present
        record.source_length, record.target_length = self.source.size(), self.target.size()
        for word in self.source:
            if source:
                self.prefixes.push_back(source)
                self.prefix_flags.push_back(MORE_GAPS if self.gap_numbers[word] else MORE_WORDS)
            source = extend(source, self.word_keys[word])
            pair = extend(pair, word)
            self.payload.push_back(word)
        for word in self.target:
            pair = extend(pair, word)
            self.payload.push_back(word)
        for column in range(64):
            if self.present >> column & 1:
                memcpy(&bits, &self.values[column], 4)
                self.payload.push_back(bits)
        self.records.push_back(record)
        self.sources.push_back(source)
        self.pairs.push_back(pair)

    cdef void _add_unreviewed(self, int origin) except *:
        self._set(origin, 1)
        self._add(Record(0, 0, -1, ANY_TAG, 0, 0, 0, UNREVIEWED), 0)

    def add(self, rule, int note):
        """Adds a rule from a rules file. Such rules are never merged, since each has its own conditions."""
        self.source = [self._word_id(word) for word in rule.source]
        self.target = [self._word_id(word) for word in rule.target]
        self.present = 0
        for name, value in rule.features.items():
            self._set(COLUMN[name], value)
        self._add(Record(0, 0, note, rule.tags, 0, 0, rule.head, rule.kind), extend(note + 1, rule.tags))

    cdef void _ppdb_line(self, Span line) except *:
        cdef Span fields[5]
        cdef Span item, name
        cdef Key key
        cdef int column, count = split_fields(line, fields, 5)
        if count < 4:
            raise InputError(f'expected at least 4 fields separated by "|||", found {count}')
        self._read_phrase(fields[1], &self.source)
        self._read_phrase(fields[2], &self.target)
        self.present = 0
        while next_word(&fields[3], &item):
            name = Span(item.start, <const char*>memchr(item.start, b"=", item.end - item.start))
            if name.end == NULL:
                raise InputError(f'expected a feature as name=value, found "{text_of(item)[:40]}"')
            key = bytes_key(name)
            column = self.columns.get(key)
            if column < 0:
                column = COLUMN.get(features.SPELLINGS.get(text_of(name).lower()), UNKNOWN_COLUMN)
                self.columns.put(key, column)
            if column != UNKNOWN_COLUMN:
                self._set(column, number(Span(name.end + 1, item.end)))
        if self.present >> FROM_REFERENCES & 1:
            self._add_unreviewed(FROM_REFERENCES)
        else:
            self._add_unreviewed(FROM_PAIRS if self.present >> FROM_PAIRS & 1 else FROM_PPDB)

    cdef void _moses_line(self, Span line) except *:
        cdef Span fields[4]
        cdef Span scores[4]
        cdef int place, count = split_fields(line, fields, 4)
        if count < 3:
            raise InputError(f'expected at least 3 fields separated by "|||", found {count}')
        self._read_phrase(fields[0], &self.source)
        self._read_phrase(fields[1], &self.target)
        self.present = count = 0
        while count < 4 and next_word(&fields[2], &scores[count]):
            count += 1
        if count == 1:
            self._set(MOSES_COLUMNS[2], cost(scores[0]))
        elif count == 4:
            for place in range(4):
                self._set(MOSES_COLUMNS[place], cost(scores[place]))
        else:
            raise InputError(f"expected Moses's 4 probabilities, or 1, found {count}")
        self._add_unreviewed(FROM_TABLE)

    cdef void _meteor_line(self, Span line) except *:
        if self.meteor_step == 0:
            self.present = 0
            self._set(MOSES_COLUMNS[2], cost(line))
        else:
            self._read_phrase(line, &self.source if self.meteor_step == 1 else &self.target)
        self.meteor_step = (self.meteor_step + 1) % 3
        if self.meteor_step == 0:
            self._add_unreviewed(FROM_TABLE)

    def parse(self, bytes block not None, str format):
        """Reads whole lines of a "ppdb", "moses" or "meteor" pack. After an error, `line` is the line at fault."""
        cdef Span rest = Span(<const char*>block, <const char*>block + len(block)), line
        cdef bint ppdb = format == "ppdb"
        self.escaped = format == "moses"
        while rest.start < rest.end:
            line = Span(rest.start, <const char*>memchr(rest.start, b"\n", rest.end - rest.start))
            if line.end == NULL:
                line.end = rest.end
            rest.start = line.end + 1
            self.line += 1
            while line.start < line.end and is_space(line.start[0]):
                line.start += 1
            if line.start == line.end or ppdb and line.start[0] == b"#":
                continue
            if ppdb:
                self._ppdb_line(line)
            elif self.escaped:
                self._moses_line(line)
            else:
                self._meteor_line(line)

    def take(self):
        """Empties the buffer into arrays."""
        arrays = {
            "records": array_of(self.records.data(), self.records.size() * sizeof(Record), RECORD),
            "payload": array_of(self.payload.data(), self.payload.size() * 4, np.uint32),
            "sources": array_of(self.sources.data(), self.sources.size() * 8, np.uint64),
            "pairs": array_of(self.pairs.data(), self.pairs.size() * 8, np.uint64),
            "prefixes": array_of(self.prefixes.data(), self.prefixes.size() * 8, np.uint64),
            "prefix_flags": array_of(self.prefix_flags.data(), self.prefix_flags.size(), np.uint8),
        }
        self.records.clear()
        self.payload.clear()
        self.sources.clear()
        self.pairs.clear()
        self.prefixes.clear()
        self.prefix_flags.clear()
        return arrays
