"""What a change is expected to do to corpus SARI. Near a given system, that score is linear in counts of n-grams."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simplify_smt.forecast.evidence import ORDERS
from simplify_smt.metrics import Sari, Statistics

Doubles = NDArray[np.float64]

# How many of a change's n-grams of each order (columns) take in the change before it, at each distance (rows).
_SHARED = np.maximum(np.arange(ORDERS) - np.arange(ORDERS)[:, None], 0)
JOINT = 0.3
"""An n-gram that takes in two changes is in a reference this much as often as one that takes in either."""


class Tally(NamedTuple):
    """For each change and each order of n-gram. As prices, it has one row: the points that each unit is worth."""

    added: Doubles
    added_well: Doubles
    """How many of the added ones some reference is expected to have."""
    lost: Doubles
    lost_badly: Doubles
    """The sum, over the lost ones, of the share of references that is expected to keep each."""


def prices_at(totals: Statistics, sentences: int, references: int) -> Tally:
    """The slopes of corpus SARI at a system's summed statistics, in points of one sentence's score."""
    overlap, done, wanted = np.moveaxis(Sari.counts(totals), -1, 0)
    size = np.maximum(done + wanted, 1)
    # F1 is 2 * overlap / size, and SARI is the mean of 12 of them. Keeping and deleting count once for each reference.
    scale = 100 * sentences / overlap.size * np.array([[1], [references], [references]]) / size
    (add_hit, keep_hit, delete_hit), (add, keep, delete) = 2 * scale, -2 * overlap / size * scale
    return Tally(add, add_hit, delete_hit + delete - keep, -keep_hit - delete_hit)


def gains(tally: Tally, prices: Tally) -> Doubles:
    """For each change, a gain at each distance from the change before it, from 0 to ORDERS - 1 or more."""
    added, added_well, lost, lost_badly = (counts * price for counts, price in zip(tally, prices, strict=True))
    # Both neighbours have counted each n-gram that they share. It is lost only once, and added as neither expected.
    twice = (lost + lost_badly) / np.maximum(tally.lost, 1) + (added + (2 - JOINT) * added_well) / np.maximum(
        tally.added, 1
    )
    found: Doubles = (added + added_well + lost + lost_badly).sum(axis=1, keepdims=True) - twice @ _SHARED.T
    return found
