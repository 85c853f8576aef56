"""Describes what a system did to each sentence: how long its output is, and how far that is from the source."""

from collections.abc import Sequence

import numpy as np

from simplify_smt.metrics import Statistics, Tokeniser
from simplify_smt.metrics.readability import count
from simplify_smt.system.errors import InputError

DESCRIPTIVE = ("tokens", "characters", "edit_distance", "copied", "split")
# Edit distances and diffs take quadratic time.
MAX_TOKENS = 2_000


def edit_distance(source: Sequence[str], output: Sequence[str]) -> int:
    """The fewest tokens to insert, delete or replace."""
    targets, steps = np.array(output, dtype=object), np.arange(len(output) + 1)
    row = steps
    for done, token in enumerate(source, 1):
        row = np.concatenate([[done], np.minimum(row[1:] + 1, row[:-1] + (targets != token))])
        # An insertion extends any cell to its left, at a cost of 1 a step.
        row = np.minimum.accumulate(row - steps) + steps
    return int(row[-1])


def describe(sources: Sequence[str], outputs: Sequence[str], tokeniser: Tokeniser) -> dict[str, Statistics]:
    """Each sentence's figures. `copied` and `split` are 100 or 0, so that their means are percentages."""
    rows = []
    for number, (source, output) in enumerate(zip(sources, outputs, strict=True), 1):
        before, after = tokeniser(source), tokeniser(output)
        if (longest := max(len(before), len(after))) > MAX_TOKENS:
            raise InputError(
                f"line {number} has {longest:,} tokens and the limit is {MAX_TOKENS:,}; give one sentence a line"
            )
        split = count(output).sentences > max(count(source).sentences, 1)
        rows.append(
            (len(after), len(output.strip()), edit_distance(before, after), 100 * (before == after), 100 * split)
        )
    return dict(zip(DESCRIPTIVE, np.array(rows, np.float64).T, strict=True))
