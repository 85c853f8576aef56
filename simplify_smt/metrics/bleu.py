"""BLEU as sacreBLEU defines it, for many candidates at once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from simplify_smt.metrics._ngrams import bleu_statistics
from simplify_smt.metrics.metric import Extractor, Statistics, ratio
from simplify_smt.metrics.tokenising import Tokeniser

_LENGTH, _REFERENCE_LENGTH, _MATCHES, _TOTALS = 0, 1, slice(2, 6), slice(6, 10)


@dataclass(frozen=True)
class Bleu:
    """BLEU with sacreBLEU's exponential smoothing. Set `effective_order` to score single sentences."""

    tokeniser: Tokeniser = field(default_factory=Tokeniser)
    effective_order: bool = False

    def prepare(self, source: str, references: Sequence[str]) -> Extractor:
        reference_tokens = list(map(self.tokeniser, references))
        return lambda outputs: bleu_statistics(reference_tokens, list(map(self.tokeniser, outputs)))

    def score(self, statistics: Statistics) -> Statistics:
        matches, totals = statistics[..., _MATCHES], statistics[..., _TOTALS]
        smoothed = np.where(matches > 0, matches, 0.5 ** np.cumsum(matches == 0, axis=-1))
        present = totals > 0
        precisions = np.where(present, ratio(smoothed, totals), 1.0 if self.effective_order else 0.0)
        mean_precision = precisions.prod(axis=-1) ** (1 / present.sum(axis=-1).clip(min=1))
        brevity = np.exp(np.minimum(0, 1 - ratio(statistics[..., _REFERENCE_LENGTH], statistics[..., _LENGTH])))
        return np.where(matches.any(axis=-1), 100 * brevity * mean_precision, 0.0)

    def report(self, statistics: Statistics) -> float:
        """Score one row of statistics with sacreBLEU itself, for a figure that will be published."""
        from sacrebleu.metrics.bleu import BLEU

        row = [round(value) for value in statistics.tolist()]
        return BLEU.compute_bleu(
            row[_MATCHES],
            row[_TOTALS],
            row[_LENGTH],
            row[_REFERENCE_LENGTH],
            smooth_method="exp",
            effective_order=self.effective_order,
        ).score
