"""What the two networks are told: of each token's surroundings, and of each change."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simplify_smt.forecast._changes import Changes, Size
from simplify_smt.forecast.network import Floats, Inputs
from simplify_smt.forecast.proposals import Proposals
from simplify_smt.grammar import features
from simplify_smt.text import tags
from simplify_smt.text._tokens import Shape, word_key

ORDERS = int(Size.ORDERS)
# The tokens that bear on the n-grams that start at 0.
_WINDOW = np.arange(-2, ORDERS + 2)
_MARGIN = ORDERS + 1
_COLUMN = {name: place for place, name in enumerate(features.RULE_FEATURES)}
_RULE_COLUMNS = [
    _COLUMN[name]
    for name in """Light Standard Strong Gaps FromPPDB FromPairs FromReferences SyllablesDiff CharactersDiff CommonDiff
    CommonTarget SourceDropRate WordDropRate Unseen UnseenLearnedRate UnseenProbability UnseenReviewed""".split()
]
_REVIEWED = [_COLUMN[name] for name in ("Light", "Standard", "Strong")]
_COMMA, _OPEN, _CLOSE, _QUOTE = map(word_key, ',()"')


def token_inputs(found: Changes) -> Inputs:
    """A row for each token, from which to forecast the fate of the n-grams that start there."""
    tokens, size = found.tokens, len(found.tokens)
    keys, places = tokens["key"], np.arange(size)
    usual = 0.1 + 0.08 * np.arange(1, ORDERS + 1)
    drop_rates = (tokens["drops"] - usual * tokens["uses"]) / (tokens["uses"] + 16)
    repeats = np.log(occurrences(tokens["ngrams"], tokens["ngrams"]))
    # How readily each source of rules changes each token.
    words = found.lost[found.lost["order"] == 0]
    pressure = np.zeros((size, 3))
    rates = support_of(found)
    np.maximum.at(pressure, words["key"].astype(np.intp), rates[words["change"]])
    local = np.column_stack(
        [
            np.ones(size),
            drop_rates[:, :3],
            np.log1p(tokens["uses"][:, :2]),
            repeats[:, 0],
            pressure,
            np.log1p(np.minimum(tokens["rank"], 100_000)),
            np.minimum(tokens["characters"], 15),
            tokens["frequency"],
            tokens["fluency"] - tokens["frequency"],
            tokens["shape"] & int(Shape.CAPITAL) > 0,
        ]
    )
    commas, verbs = keys == _COMMA, tokens["tag"] & tags.FINITE > 0
    bracketed = np.cumsum(keys == _OPEN) > np.cumsum(keys == _CLOSE)
    whole = np.column_stack(
        [
            np.log1p([places, size - 1 - places]).T,
            *(np.minimum(count, 4) for marks in (commas, verbs) for count in _before_and_after(marks)),
            bracketed,
            np.cumsum(keys == _QUOTE) % 2,
            drop_rates[:, 3],
            repeats[:, 1:],
            np.tile([np.log(size), *local[:, [1, 7, 10, 11, 12, 14]].mean(axis=0)], (size, 1)),
        ]
    )
    window = places[:, None] + _WINDOW
    # The last mark, preposition or conjunction says what kind of phrase a token is in.
    opener = np.maximum.accumulate(np.where(tokens["tag"] & tags.mask("PUNCT PREP CONJ WH"), places, -1))
    return Inputs(
        np.column_stack([at(local, window[:, 1:-1]).reshape(size, -1), whole]).astype(np.float32),
        np.column_stack([at(tokens["tag"], window), at(keys, window[:, 1:-1]), at(keys, opener)]),
    )


def change_inputs(proposals: Proposals, kept: Floats) -> Inputs:
    """A row for each change. `kept` is the forecast for the source's n-grams."""
    found = proposals.found
    tokens, changes, size = found.tokens, found.changes, len(found.changes)
    start, end = changes["start"], changes["end"]
    rates = _rates(found.rows)
    by_side = found.sides[:, None] == np.arange(4)
    evidence = _highest(found, np.column_stack([rates, rates[:, :1] * by_side, rates[:, 1:2] * by_side, by_side]))
    added, lost = by_order(found.added, size), by_order(found.lost, size)
    lost_kept = by_order(found.lost, size, kept[found.lost["key"], found.lost["order"]])
    # A new word or bigram is the likelier, the more changes anywhere in the sentence would bring it.
    _, same = np.unique(found.added["key"], return_inverse=True)
    shared = [
        np.sqrt(by_order(found.added, size, np.bincount(same, rate[found.added["change"]] ** 2)[same]) / (added + 1e-9))
        for rate in evidence[:, :2].T
    ]
    around = np.column_stack([start - 1, start, end - 1, end])
    numbers = np.column_stack(
        [
            evidence,
            proposals.origins,
            _highest(found, found.rows[:, _RULE_COLUMNS]),
            np.log1p(added),
            np.log1p(lost[:, :2]),
            (lost_kept + 0.01) / (lost + 0.02),
            *(part[:, :2] for part in shared),
            at(kept[:, 0], around),
            at(kept[:, 2], start - 3),
            at(kept[:, 2], end),
            at(tokens["frequency"], around),
            at(tokens["fluency"], around[:, 1::2]),
            at(np.log1p(tokens["uses"][:, 0]), start),
            np.clip([changes["fluency"], changes["frequency"], changes["fluency"] - changes["frequency"]], -12, 12).T,
            np.log1p([start, len(tokens) - end, end - start, changes["length"]]).T,
            np.log1p([changes["rank"], changes["uses"]]).T,
            (changes["drops"] - 0.18 * changes["uses"]) / (changes["uses"] + 16),
            changes["possible_tags"] & at(tokens["tag"], end - 1) > 0,
            at(np.cumsum(tokens["tag"] & tags.FINITE > 0), around[:, ::2]).clip(0, 3),
            at(_before_and_after(tokens["tag"] & tags.FINITE > 0)[1], end - 1).clip(0, 3),
        ]
    )
    tag, word = at(tokens["tag"], around), at(tokens["key"], around)
    keys = np.column_stack(
        [
            tag,
            word,
            at(tokens["tag"], np.column_stack([start - 2, end + 1])),
            at(tokens["shape"], start),
            changes["first"],
            changes["last"],
            # Pairs, for agreement: across each seam, and between the old word and the new.
            tag[:, 0] << 32 | changes["first_tag"],
            tag[:, 3] << 32 | changes["last_tag"],
            tag[:, 2] << 32 | changes["last_tag"],
        ]
    )
    return Inputs(numbers.astype(np.float32), keys)


def support_of(found: Changes) -> Floats:
    """What the references, the pairs and the grammar say of each change, from 0 for nothing."""
    return _highest(found, _rates(found.rows)[:, :3])


def by_order(ngrams: NDArray[np.void], changes: int, values: NDArray[Any] | None = None) -> NDArray[np.float64]:
    """For each change and order, the sum of its n-grams' values, or their number."""
    sums = np.bincount(ngrams["change"] * ORDERS + ngrams["order"], values, changes * ORDERS)
    return sums.reshape(changes, ORDERS).astype(np.float64)


def occurrences(keys: NDArray[np.uint64], among: NDArray[np.uint64]) -> NDArray[np.intp]:
    among = np.sort(among, axis=None)
    return np.searchsorted(among, keys, "right") - np.searchsorted(among, keys)


def _rates(rows: Floats) -> Floats:
    """What each source of rules says of a rule, from 0 for nothing: references, pairs, the grammar, then packs."""

    def column(name: str) -> Floats:
        return rows[:, _COLUMN[name]]

    packs, pairs = np.maximum(column("FromPPDB"), column("FromTable")), column("FromPairs")
    return np.column_stack(
        [
            column("ReferenceSqrtRate"),
            pairs * column("SqrtRate"),
            rows[:, _REVIEWED].max(axis=1) / (1 + column("Rank")),
            packs * np.exp(-column("p(e|f)").clip(0) / 2),
            packs * np.exp(-column("p(f|e)").clip(0) / 2),
            packs * column("AGigaSim"),
            pairs * column("LogEdits"),
            np.sqrt(column("ReferenceSqrtRate")),
            np.log1p(column("ReferenceRate") / column("Unseen").clip(1e-6) * 12),
        ]
    )


def _highest(found: Changes, values: Floats) -> Floats:
    """For each change, the highest of its rules' values, or 0 if no rule makes it."""
    order = np.argsort(found.owners, kind="stable")
    owners, firsts = np.unique(found.owners[order], return_index=True)
    highest = np.zeros((len(found.changes), values.shape[1]), np.float32)
    highest[owners] = np.maximum.reduceat(values[order], firsts)
    return highest


def at(values: NDArray[Any], places: NDArray[np.intp]) -> NDArray[Any]:
    """The tokens' values at these places, with zeros beyond the sentence."""
    margin = np.zeros((_MARGIN, *values.shape[1:]), values.dtype)
    return np.concatenate([margin, values, margin])[places + _MARGIN]


def _before_and_after(marks: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    so_far = np.cumsum(marks, dtype=np.intp)
    return so_far, so_far[-1] - so_far
