"""The interface through which the tuner, evaluation and significance tests use any metric."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Statistics = NDArray[np.float64]
Extractor = Callable[[Sequence[str]], Statistics]


class Metric(Protocol):
    """A score computed from statistics that add up over sentences."""

    def prepare(self, source: str, references: Sequence[str]) -> Extractor:
        """Return a function from candidate outputs for this sentence to their statistics, one row each."""

    def score(self, statistics: Statistics) -> Statistics:
        """Score the statistics along the last axis: one sentence's, or the sum of many."""


def ratio(numerator: Statistics, denominator: Statistics) -> Statistics:
    """Divide, giving 0 where the denominator is 0."""
    return numerator / np.where(denominator > 0, denominator, np.inf)
