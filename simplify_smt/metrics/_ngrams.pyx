# distutils: language = c++
# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Counts the n-grams that many outputs for one sentence share with its source and references."""

from libc.stdint cimport int64_t
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

import numpy as np

cdef enum:
    ORDERS = 4
    OPERATIONS = 3
    SIZES = 3

cdef enum:
    ADD, KEEP, DELETE

cdef enum:
    OVERLAP, DONE, WANTED


cdef struct Ngram:
    int order  # counted from 0
    int in_source
    int in_references
    int in_sentence


cdef class Table:
    """Numbers the n-grams that it meets, and holds their counts in the sentence read last."""

    cdef dict words
    cdef unordered_map[int64_t, int] numbers
    cdef vector[Ngram] ngrams
    cdef vector[int] present

    def __cinit__(self):
        self.words = {}

    cdef int read(self, list tokens) except -1:
        cdef int number, order
        cdef int64_t word
        cdef Py_ssize_t position
        # ending[n] is the n-gram of n words that ends at the last word read, and the empty one is -1.
        cdef int[ORDERS + 1] ending
        ending[0] = -1
        for number in self.present:
            self.ngrams[number].in_sentence = 0
        self.present.clear()
        for position in range(len(tokens)):
            word = self.words.setdefault(tokens[position], len(self.words))
            for order in range(min(position, ORDERS - 1), -1, -1):
                number = ending[order + 1] = self.number(ending[order], word, order)
                if self.ngrams[number].in_sentence == 0:
                    self.present.push_back(number)
                self.ngrams[number].in_sentence += 1
        return 0

    cdef int number(self, int64_t prefix, int64_t word, int order) except -1:
        cdef int64_t key = (prefix + 1) << 32 | word
        cdef int* number_from_one = &self.numbers[key]
        if number_from_one[0] == 0:
            self.ngrams.push_back(Ngram(order, 0, 0, 0))
            number_from_one[0] = self.ngrams.size()
        return number_from_one[0] - 1


def sari_statistics(list source, references, outputs):
    """Return each output's sentence SARI for add, keep and delete (0 to 1), and its counts for corpus SARI.

    The counts' axes are output, operation, order, and (overlap, done by the output, done by the references).
    """
    cdef Table table = Table()
    cdef int number
    cdef double[ORDERS] wanted_additions = [0, 0, 0, 0]

    # Read first, so that the source's n-grams have the lowest numbers.
    table.read(source)
    cdef int source_ngrams = table.ngrams.size()
    for number in table.present:
        table.ngrams[number].in_source = table.ngrams[number].in_sentence
    for reference in references:
        table.read(reference)
        for number in table.present:
            table.ngrams[number].in_references += table.ngrams[number].in_sentence
    for number in range(source_ngrams, <int>table.ngrams.size()):
        wanted_additions[table.ngrams[number].order] += 1

    all_parts = np.zeros((len(outputs), OPERATIONS))
    all_counts = np.zeros((len(outputs), OPERATIONS, ORDERS, SIZES))
    cdef double[:, ::1] parts = all_parts
    cdef double[:, :, :, ::1] counts = all_counts
    cdef Py_ssize_t row
    for row in range(len(all_parts)):
        table.read(outputs[row])
        parts[row, ADD] = score_additions(table, wanted_additions, counts[row, ADD])
        parts[row, KEEP] = score_keeping(table, source_ngrams, len(references), counts[row, KEEP])
        parts[row, DELETE] = score_deletions(table, source_ngrams, len(references), counts[row, DELETE])
    return all_parts, all_counts


cdef double score_additions(Table table, const double* wanted, double[:, ::1] counts) noexcept:
    cdef Ngram ngram
    cdef int number, order
    cdef double total = 0
    for number in table.present:
        ngram = table.ngrams[number]
        if ngram.in_source == 0:
            counts[ngram.order, DONE] += 1
            counts[ngram.order, OVERLAP] += ngram.in_references > 0
    for order in range(ORDERS):
        counts[order, WANTED] = wanted[order]
        total += ratio(2 * counts[order, OVERLAP], counts[order, DONE] + wanted[order])
    return total / <double>ORDERS


cdef double score_keeping(Table table, int source_ngrams, double references, double[:, ::1] counts) noexcept:
    cdef Ngram ngram
    cdef int number, order
    cdef double kept, wanted, good, precision, recall, total = 0
    cdef double[ORDERS] precisions = [0, 0, 0, 0]
    cdef double[ORDERS] recalls = [0, 0, 0, 0]
    cdef double[ORDERS] distinct_kept = [0, 0, 0, 0]
    cdef double[ORDERS] distinct_wanted = [0, 0, 0, 0]
    for number in range(source_ngrams):
        ngram = table.ngrams[number]
        kept = references * min(ngram.in_source, ngram.in_sentence)
        wanted = min(references * ngram.in_source, <double>ngram.in_references)
        good = min(kept, wanted)
        counts[ngram.order, OVERLAP] += good
        counts[ngram.order, DONE] += kept
        counts[ngram.order, WANTED] += wanted
        precisions[ngram.order] += ratio(good, kept)
        recalls[ngram.order] += ratio(good, wanted)
        distinct_kept[ngram.order] += kept > 0
        distinct_wanted[ngram.order] += wanted > 0
    for order in range(ORDERS):
        precision = ratio(precisions[order], distinct_kept[order])
        recall = ratio(recalls[order], distinct_wanted[order])
        total += ratio(2 * precision * recall, precision + recall)
    return total / <double>ORDERS


cdef double score_deletions(Table table, int source_ngrams, double references, double[:, ::1] counts) noexcept:
    cdef Ngram ngram
    cdef int number, order
    cdef double deleted, wanted, total = 0
    cdef double[ORDERS] precisions = [0, 0, 0, 0]
    cdef double[ORDERS] distinct_deleted = [0, 0, 0, 0]
    for number in range(source_ngrams):
        ngram = table.ngrams[number]
        deleted = references * max(ngram.in_source - ngram.in_sentence, 0)
        wanted = max(references * ngram.in_source - ngram.in_references, 0.0)
        counts[ngram.order, OVERLAP] += min(deleted, wanted)
        counts[ngram.order, DONE] += deleted
        counts[ngram.order, WANTED] += wanted
        # The authors' scorer subtracts the references' counts, where EASSE takes the overlap.
        precisions[ngram.order] += ratio(max(deleted - ngram.in_references, 0.0), deleted)
        distinct_deleted[ngram.order] += deleted > 0
    for order in range(ORDERS):
        total += ratio(precisions[order], distinct_deleted[order])
    return total / <double>ORDERS


cdef inline double ratio(double numerator, double denominator) noexcept:
    return numerator / denominator if denominator > 0 else 0


def bleu_statistics(references, outputs):
    """Return sacreBLEU's row for each output: its length, the closest reference's, 4 matches and 4 totals."""
    cdef Table table = Table()
    cdef Ngram ngram
    cdef int number
    for reference in references:
        table.read(reference)
        for number in table.present:
            ngram = table.ngrams[number]
            table.ngrams[number].in_references = max(ngram.in_references, ngram.in_sentence)

    cdef vector[Py_ssize_t] lengths = sorted(map(len, references))
    all_rows = np.zeros((len(outputs), 2 + 2 * ORDERS))
    cdef double[:, ::1] rows = all_rows
    cdef Py_ssize_t row
    for row in range(len(all_rows)):
        table.read(outputs[row])
        rows[row, 0] = len(outputs[row])
        rows[row, 1] = closest(lengths, len(outputs[row]))
        for number in table.present:
            ngram = table.ngrams[number]
            rows[row, 2 + ngram.order] += min(ngram.in_sentence, ngram.in_references)
            rows[row, 2 + ORDERS + ngram.order] += ngram.in_sentence
    return all_rows


cdef Py_ssize_t closest(vector[Py_ssize_t]& ascending, Py_ssize_t length) noexcept:
    """The shorter wins a tie, as in sacreBLEU."""
    cdef Py_ssize_t other, best = 0 if ascending.empty() else ascending[0]
    for other in ascending:
        if abs(other - length) < abs(best - length):
            best = other
    return best
