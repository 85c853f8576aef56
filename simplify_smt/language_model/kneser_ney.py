"""Estimates an interpolated modified Kneser-Ney model, with the same results as KenLM's lmplz."""

from __future__ import annotations

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

from simplify_smt.system.errors import InputError

MIN_ORDER, MAX_ORDER = 2, 6
FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)

_RESERVED = ("<unk>", "<s>", "</s>")
_UNKNOWN, _START, _END = range(len(_RESERVED))
_ARPA_WORD = re.compile(r"[^\s\0]+", re.ASCII)

Integers = NDArray[np.int32]


@dataclass(frozen=True)
class Ngrams:
    """The n-grams of one order. Each is a row of the order below (its context) followed by a word."""

    contexts: Integers
    words: Integers
    log_probabilities: NDArray[np.float32]
    log_backoffs: NDArray[np.float32]
    discounts: tuple[float, ...]

    def __len__(self) -> int:
        return len(self.words)


@dataclass(frozen=True)
class Estimate:
    """A back-off model in base-10 logarithms, with unigrams first."""

    vocabulary: Sequence[str]
    orders: tuple[Ngrams, ...]


@dataclass(frozen=True)
class _Counts:
    """The distinct n-grams of one order, with their rows in the order below without the last and the first word."""

    contexts: Integers
    suffixes: Integers
    words: Integers
    occurrences: Integers


def estimate(sentences: Iterable[Sequence[str]], order: int = 3, prune: Sequence[int] = ()) -> Estimate:
    """Estimate a model from tokenised sentences, ignoring any literal <s>, </s> or <unk>.

    An n-gram seen no more than `prune[n - 1]` times is dropped; the last threshold serves all higher orders.
    """
    if not MIN_ORDER <= order <= MAX_ORDER:
        raise InputError(f"the order of a language model must be from {MIN_ORDER} to {MAX_ORDER}, not {order}")
    thresholds = _thresholds(prune, order)
    vocabulary, text = _encode(sentences)
    counts = _count(text, len(vocabulary), order)
    orders = list(_interpolate(counts, thresholds))
    # KenLM cannot build a trie that has an empty order.
    while len(orders) > MIN_ORDER and not len(orders[-1]):
        orders.pop()
    return Estimate(vocabulary, tuple(orders))


def _thresholds(prune: Sequence[int], order: int) -> list[int]:
    if len(prune) > order:
        raise InputError(f"found {len(prune)} pruning thresholds for a model of order {order}; give at most {order}")
    # Otherwise an n-gram could outlive its own context.
    if any(higher < lower for lower, higher in pairwise([0, *prune])):
        raise InputError(
            f"pruning thresholds must not be negative or fall as the order rises, but are {' '.join(map(str, prune))};"
            " try 0 1 1"
        )
    return [*prune, *[prune[-1] if prune else 0] * (order - len(prune))]


def _encode(sentences: Iterable[Sequence[str]]) -> tuple[list[str], Integers]:
    """Return the vocabulary, and the text as one run of word numbers with each sentence between <s> and </s>."""
    # No real sentence holds <unk>, so its number can mark the literal reserved words for removal.
    numbers = defaultdict(count(len(_RESERVED)).__next__, dict.fromkeys(_RESERVED, _UNKNOWN))
    encoded = array("i")
    for sentence in sentences:
        encoded.append(_START)
        encoded.extend(map(numbers.__getitem__, sentence))
        encoded.append(_END)
    if len(numbers) == len(_RESERVED):
        raise InputError("the text has no words to train a language model on; give it one sentence a line")
    for word in numbers:
        if not _ARPA_WORD.fullmatch(word):
            raise InputError(f"{word!r} cannot be a word of a language model: it is empty or holds a space or a NUL")
    text = np.frombuffer(encoded, dtype=np.int32)
    return list(numbers), text[text != _UNKNOWN]


def _count(text: Integers, vocabulary_size: int, order: int) -> list[_Counts]:
    nothing = np.zeros(vocabulary_size, dtype=np.int32)
    occurrences = np.bincount(text, minlength=vocabulary_size).astype(np.int32)
    counts = [_Counts(nothing, nothing, np.arange(vocabulary_size, dtype=np.int32), occurrences)]
    rows = text
    for _ in range(1, order):
        longer, rows = _extend(text, rows, vocabulary_size)
        counts.append(longer)
    return counts


def _extend(text: Integers, rows: Integers, vocabulary_size: int) -> tuple[_Counts, Integers]:
    """Count the next order, given the row of the n-gram that ends at each position (-1 where none fits)."""
    ends = np.flatnonzero((rows[:-1] >= 0) & (text[1:] != _START)).astype(np.int32) + 1
    # Naming the context by its row lets an n-gram of any order fit in one sortable integer.
    keys = rows[ends - 1].astype(np.int64)
    keys *= vocabulary_size
    keys += text[ends]
    ends = ends[np.argsort(keys)]
    keys.sort()
    is_first = np.ones(len(keys), dtype=np.bool_)
    is_first[1:] = keys[1:] != keys[:-1]
    del keys
    longer_rows = np.full(len(text), -1, dtype=np.int32)
    longer_rows[ends] = np.cumsum(is_first, dtype=np.int32) - 1
    occurrences = np.diff(np.flatnonzero(is_first), append=len(ends)).astype(np.int32)
    ends = ends[is_first]
    return _Counts(rows[ends - 1], rows[ends], text[ends], occurrences), longer_rows


def _adjusted(counts: _Counts, longer: _Counts | None) -> Integers:
    """Count the distinct words before each n-gram, or its occurrences where nothing can come before it."""
    if longer is None:
        return counts.occurrences
    preceding = np.bincount(longer.suffixes, minlength=len(counts.words)).astype(np.int32)
    return np.where(preceding > 0, preceding, counts.occurrences)


def _discounts(adjusted: Integers) -> tuple[float, ...]:
    """Chen and Goodman's discounts for counts of 1, 2, and 3 or more."""
    seen = {times: int(np.count_nonzero(adjusted == times)) for times in (1, 2, 3, 4)}
    if not (seen[1] and seen[2] and seen[3]):
        return FALLBACK_DISCOUNTS
    scale = seen[1] / (seen[1] + 2 * seen[2])
    discounts = tuple(times - (times + 1) * scale * seen[times + 1] / seen[times] for times in (1, 2, 3))
    return discounts if min(discounts) > 0 else FALLBACK_DISCOUNTS


def _discount(
    contexts: Integers, adjusted: Integers, kept: NDArray[np.bool_], discounts: Sequence[float], context_count: int
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the discounted probability of each kept n-gram, and the mass that each context has left over."""
    totals = np.bincount(contexts, adjusted, minlength=context_count).clip(min=1)
    contexts, adjusted = contexts[kept], adjusted[kept]
    probabilities = adjusted - np.array([0.0, *discounts])[adjusted.clip(max=3)]
    probabilities /= totals[contexts]
    spent = np.bincount(contexts, probabilities, minlength=context_count).astype(np.float64, copy=False)
    return probabilities, 1.0 - spent


def _interpolate(counts: list[_Counts], thresholds: Sequence[int]) -> Iterator[Ngrams]:
    """Yield each order in turn, emptying `counts` so that its memory is freed on the way."""
    lower: Ngrams | None = None
    lower_kept = np.ones(1, dtype=np.bool_)
    for threshold in thresholds:
        current = counts.pop(0)
        adjusted = _adjusted(current, counts[0] if counts else None)
        kept = current.occurrences > threshold
        if lower is None:
            adjusted[_START] = 0
            kept[: len(_RESERVED)] = True
        discounts = _discounts(adjusted)
        probabilities, backoffs = _discount(current.contexts, adjusted, kept, discounts, len(lower_kept))
        backoffs = backoffs[lower_kept]
        renumbered = np.cumsum(lower_kept, dtype=np.int32) - 1
        contexts = renumbered[current.contexts[kept]]
        if lower is None:
            # <s> is never predicted, so it takes no share of the uniform distribution.
            probabilities += backoffs[0] / (len(probabilities) - 1)
            probabilities[_START] = 1.0
        else:
            probabilities += backoffs[contexts] * 10 ** lower.log_probabilities[renumbered[current.suffixes[kept]]]
            lower.log_backoffs[:] = np.log10(backoffs)
            yield lower
        # Rounding can pass 1, and KenLM refuses a positive logarithm.
        log_probabilities = np.log10(probabilities).astype(np.float32).clip(max=0)
        lower = Ngrams(contexts, current.words[kept], log_probabilities, np.zeros(len(contexts), np.float32), discounts)
        lower_kept = kept
        del probabilities, backoffs, renumbered
    assert lower is not None
    yield lower
