"""Confidence intervals and paired significance tests, by resampling sentences."""

import numpy as np

from simplify_smt.metrics import Statistics
from simplify_smt.metrics.evaluation import Measurement

_BATCH = 50
_ROUNDING = 1e-9


def resample(measurement: Measurement, samples: int, seed: int) -> dict[str, Statistics]:
    """The scores of resampled corpora. One seed draws the same sentences for every system, which pairs them."""
    random, size = np.random.default_rng(seed), len(measurement.sari)
    batches = []
    for start in range(0, samples, _BATCH):
        draws = random.integers(size, size=(min(_BATCH, samples - start), size))
        times_drawn = np.array([np.bincount(draw, minlength=size) for draw in draws], np.float64)
        batches.append(Measurement(*(times_drawn @ rows for rows in measurement)).scores())
    return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}


def interval(scores: Statistics) -> tuple[float, float]:
    """The middle 95% of the resampled scores."""
    low, high = np.percentile(scores, [2.5, 97.5]).tolist()
    return low, high


def p_value(difference: float, resampled: Statistics) -> float:
    """Two-sided: how often the resampled difference strays from the observed one by as much as that is from 0."""
    as_far = np.abs(resampled - difference) >= abs(difference) - _ROUNDING
    return (int(as_far.sum()) + 1) / (len(resampled) + 1)
