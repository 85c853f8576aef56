"""SARI, both as the paper's mean over sentences and as EASSE's corpus score."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from simplify_smt.metrics._ngrams import sari_statistics
from simplify_smt.metrics.metric import Extractor, Statistics, ratio
from simplify_smt.metrics.tokenising import Tokeniser

OPERATIONS = ("add", "keep", "delete")
_SENTENCES, _PARTS, _COUNTS = slice(0, 1), slice(1, 4), slice(4, 40)


@dataclass(frozen=True)
class Sari:
    """One row of statistics serves both variants: a 1, three sentence-level parts, and 36 corpus-level counts."""

    tokeniser: Tokeniser = field(default_factory=Tokeniser)

    def prepare(self, source: str, references: Sequence[str]) -> Extractor:
        source_tokens = self.tokeniser(source)
        reference_tokens = list(map(self.tokeniser, references))

        def extract(outputs: Sequence[str]) -> Statistics:
            parts, counts = sari_statistics(source_tokens, reference_tokens, list(map(self.tokeniser, outputs)))
            return np.hstack([np.ones((len(outputs), 1)), parts, counts.reshape(-1, _COUNTS.stop - _COUNTS.start)])

        return extract

    def score(self, statistics: Statistics) -> Statistics:
        """A tuning objective that serves both variants, not a figure to report."""
        return (self.sentence(statistics) + 3 * self.corpus(statistics)) / 4

    def sentence(self, statistics: Statistics) -> Statistics:
        """The mean of sentence scores, as in Xu et al. 2016."""
        return np.asarray(self.sentence_parts(statistics).mean(axis=-1))

    def corpus(self, statistics: Statistics) -> Statistics:
        """The score of pooled counts, as in EASSE and papers since 2019."""
        return np.asarray(self.corpus_parts(statistics).mean(axis=-1))

    def sentence_parts(self, statistics: Statistics) -> Statistics:
        """Add F1, keep F1 and delete precision, along the last axis."""
        return 100 * ratio(statistics[..., _PARTS], statistics[..., _SENTENCES])

    def corpus_parts(self, statistics: Statistics) -> Statistics:
        """Add, keep and delete F1, along the last axis."""
        overlap, done, wanted = np.moveaxis(self.counts(statistics), -1, 0)
        return np.asarray(100 * ratio(2 * overlap, done + wanted).mean(axis=-1))

    @staticmethod
    def counts(statistics: Statistics) -> Statistics:
        """By operation and order of n-gram: the overlap, what the system did, and what the references did."""
        return statistics[..., _COUNTS].reshape(*statistics.shape[:-1], 3, 4, 3)
