"""Merges the rules of one range of sources, so that each pair stands once with all that the packs say of it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simplify_smt.grammar import features
from simplify_smt.grammar.rule import Kind
from simplify_smt.grammar.runs import Arrays, group_starts, payload_sizes, ragged, word_counts

_SIGNS = np.array([-1 if name in features.COSTS else 1 for name in features.STORED], np.float32)


@dataclass(frozen=True)
class Merged:
    """Rules in the order of their sources. `values` has a row for each, with NaN for a missing feature."""

    sources: NDArray[np.uint64]
    records: NDArray[Any]
    payload: NDArray[np.uint32]
    values: NDArray[np.float32]


def merge(arrays: Arrays, best: int | None) -> Merged:
    """With `best`, keeps only so many unreviewed rules for each source."""
    # Notes are numbered as they are read, so of two written rules that score the same, the earlier stays ahead.
    order = np.lexsort((arrays["pairs"], arrays["records"]["note"], arrays["sources"]))
    records, sources, payload = arrays["records"][order], arrays["sources"][order], arrays["payload"]
    present = _unpack(records["present"])
    values = np.full(present.shape, np.nan, np.float32)
    values[present] = payload[_value_places(records)].view(np.float32)

    kept = group_starts(sources, arrays["pairs"][order])
    records["present"][kept] = np.bitwise_or.reduceat(records["present"], kept)
    repeats = np.diff(kept, append=len(records))
    repeated = repeats > 1
    group = values[ragged(kept[repeated], repeats[repeated])] * _SIGNS
    values[kept[repeated]] = np.fmax.reduceat(group, repeats[repeated].cumsum() - repeats[repeated]) * _SIGNS
    if best is not None:
        kept = kept[_is_among_best(sources[kept], records["kind"][kept], values[kept], best)]
    records, sources, values = records[kept], sources[kept], values[kept]

    words = payload[ragged(records["payload"], word_counts(records))]
    sizes = payload_sizes(records)
    records["payload"] = sizes.cumsum() - sizes
    payload = np.empty(sizes.sum(), np.uint32)
    payload[ragged(records["payload"], word_counts(records))] = words
    payload[_value_places(records)] = values[_unpack(records["present"])].view(np.uint32)
    return Merged(sources, records, payload, values)


def _unpack(present: NDArray[np.uint64]) -> NDArray[np.bool_]:
    octets = np.ascontiguousarray(present).view(np.uint8).reshape(-1, 8)
    return np.unpackbits(octets, axis=1, count=len(features.STORED), bitorder="little").view(bool)


def _value_places(records: NDArray[Any]) -> NDArray[np.int64]:
    return ragged(records["payload"].astype(np.int64) + word_counts(records), np.bitwise_count(records["present"]))


def _is_among_best(
    sources: NDArray[np.uint64], kinds: NDArray[np.uint8], values: NDArray[np.float32], best: int
) -> NDArray[np.bool_]:
    """Ranks each source's unreviewed rules by the log probability of the target, given the source."""
    likelihood = np.fmax(-values[:, features.STORED.index("p(e|f)")], values[:, features.STORED.index("LogRate")])
    exempt = (kinds != Kind.UNREVIEWED) | (values[:, features.STORED.index("FromReferences")] > 0)
    order = np.lexsort((-likelihood, sources))
    starts = group_starts(sources)
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - np.repeat(starts, np.diff(starts, append=len(order)))
    chosen: NDArray[np.bool_] = exempt | (ranks < best)
    return chosen
