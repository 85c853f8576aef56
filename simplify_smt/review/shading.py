"""Says how hard each sentence of a text is, beside the grade that it is meant for."""

from collections.abc import Iterator
from typing import NamedTuple

from simplify_smt.english.readability import Counts, count, grade
from simplify_smt.text.sentences import sentence_spans

HARD, VERY_HARD = 2, 6
"""Grades above the target."""
FEWEST_WORDS = 12
"""The formula says little about a shorter sentence."""


class Shade(NamedTuple):
    start: int
    end: int
    name: str
    """Empty for a sentence that is easy enough."""
    grade: float


def shades(text: str, target: float) -> Iterator[Shade]:
    """Together they cover the text."""
    for start, end in sentence_spans(text):
        counts = count(text[start:end])
        its = grade(Counts(counts.words, 1, counts.syllables)) if counts.words >= FEWEST_WORDS else 0
        yield Shade(start, end, "very-hard" if its >= target + VERY_HARD else "hard" * (its >= target + HARD), its)
