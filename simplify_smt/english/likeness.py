"""How alike two words are in meaning, and how much a word says."""

import functools
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TABLE = Path(__file__).with_name("likeness.npz")
"""The commonest words, in order, each with its vector (recipes/verifier/vectors.py)."""


@functools.cache
def _table() -> tuple[dict[str, int], NDArray[np.int8]]:
    with np.load(TABLE) as arrays:
        words = arrays["words"].tobytes().decode().split()
        return {word: rank for rank, word in enumerate(words)}, arrays["vectors"]


def rarity(word: str) -> float:
    """From 0 for "the" to 1 for a word that the table lacks."""
    ranks = _table()[0]
    return math.log1p(ranks.get(word, len(ranks))) / math.log1p(len(ranks))


def same_stem(one: str, other: str) -> bool:
    """As "notify" and "notification" have, but not "import" and "impossible"."""
    shorter = min(len(one), len(other))
    shared = next((at for at in range(shorter) if one[at] != other[at]), shorter)
    if shorter < 5:
        longer = max(one, other, key=len)
        return one == other or (shared >= max(shorter - 1, 3) and longer[shared:] in ("s", "es", "d", "ed", "ing"))
    return shared >= max(shorter - 1, 4) or shared >= max(shorter - 3, 6)


def _vectors(words: Sequence[str]) -> NDArray[np.float32]:
    ranks, table = _table()
    rows = np.array([ranks.get(word, -1) for word in words], dtype=np.int64)
    vectors = table[rows].astype(np.float32)
    return np.asarray(vectors * (rows >= 0)[:, None] / np.linalg.norm(vectors, axis=1, keepdims=True))


def likeness(ones: Sequence[str], others: Sequence[str]) -> NDArray[np.float32]:
    """For each pair, 1 if they share a stem, else the cosine of their vectors. Opposites are often alike."""
    found = _vectors(ones) @ _vectors(others).T
    by_opening: dict[str, list[int]] = {}
    for column, other in enumerate(others):
        by_opening.setdefault(other[:3], []).append(column)
    for row, one in enumerate(ones):
        found[row, [column for column in by_opening.get(one[:3], ()) if same_stem(one, others[column])]] = 1
    return found
