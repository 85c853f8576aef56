"""The Flesch-Kincaid grade level (FKGL) as a metric."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from simplify_smt.english.readability import OFFSET, PER_SYLLABLE, PER_WORD, Counts, count, grade
from simplify_smt.metrics.metric import Extractor, Statistics, ratio

__all__ = ["Counts", "Fkgl", "count", "grade"]


@dataclass(frozen=True)
class Fkgl:
    """FKGL as a metric of the output alone. Its score is a grade, so lower is simpler."""

    def prepare(self, source: str, references: Sequence[str]) -> Extractor:
        return _statistics

    def score(self, statistics: Statistics) -> Statistics:
        words, sentences, syllables = np.moveaxis(statistics, -1, 0)
        grades = PER_WORD * ratio(words, sentences) + PER_SYLLABLE * ratio(syllables, words) - OFFSET
        return np.where(words > 0, grades, 0.0)


def _statistics(outputs: Sequence[str]) -> Statistics:
    rows = [(it.words, it.sentences, it.syllables) for it in map(count, outputs)]
    return np.array(rows, dtype=np.float64).reshape(-1, 3)
