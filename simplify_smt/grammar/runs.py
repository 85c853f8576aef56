"""Sorts more rules than fit in memory: sorted runs go to disk, and come back merged, one range of sources at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]
# Sources are hashes, so equal ranges of their values hold about equally many rules.
SLICES = 1 << 12
_SLICE_STARTS = np.arange(SLICES, dtype=np.uint64) << np.uint64(52)


def ragged(starts: NDArray[Any], lengths: NDArray[Any]) -> NDArray[np.int64]:
    """The places start, start + 1, … of each stretch in turn."""
    lengths = lengths.astype(np.int64)
    places: NDArray[np.int64] = np.repeat(starts.astype(np.int64) - (lengths.cumsum() - lengths), lengths)
    return places + np.arange(len(places))


def word_counts(records: NDArray[Any]) -> NDArray[np.int64]:
    counts: NDArray[np.int64] = records["source_length"].astype(np.int64) + records["target_length"]
    return counts


def payload_sizes(records: NDArray[Any]) -> NDArray[np.int64]:
    sizes: NDArray[np.int64] = word_counts(records) + np.bitwise_count(records["present"])
    return sizes


def group_starts(*keys: NDArray[Any]) -> NDArray[np.intp]:
    """Where each stretch of equal keys begins in sorted arrays."""
    first = np.zeros(len(keys[0]), bool)
    first[:1] = True
    for key in keys:
        first[1:] |= key[1:] != key[:-1]
    return np.flatnonzero(first)


def merge_flags(keys: NDArray[Any], flags: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The distinct keys in order, each with all of its flags."""
    order = keys.argsort()
    starts = group_starts(keys[order])
    return keys[order][starts], np.bitwise_or.reduceat(flags[order], starts)


@dataclass(frozen=True)
class _Column:
    """One array of one run: where each slice of it starts in the file."""

    dtype: np.dtype[Any]
    offsets: NDArray[np.int64]


class Runs:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._runs: list[dict[str, _Column]] = []
        self.rules = 0

    def add(self, arrays: Arrays) -> None:
        order = arrays["sources"].argsort(kind="stable")
        records, sources = arrays["records"][order], arrays["sources"][order]
        sizes = payload_sizes(records)
        prefixes, flags = merge_flags(arrays["prefixes"], arrays["prefix_flags"])
        rule_cuts = np.append(sources.searchsorted(_SLICE_STARTS), len(sources))
        prefix_cuts = np.append(prefixes.searchsorted(_SLICE_STARTS), len(prefixes))
        run = {}
        with self._path.open("ab") as stream:
            for name, array, cuts in (
                ("records", records, rule_cuts),
                ("sources", sources, rule_cuts),
                ("pairs", arrays["pairs"][order], rule_cuts),
                (
                    "payload",
                    arrays["payload"][ragged(records["payload"], sizes)],
                    np.append(0, sizes.cumsum())[rule_cuts],
                ),
                ("prefixes", prefixes, prefix_cuts),
                ("prefix_flags", flags, prefix_cuts),
            ):
                run[name] = _Column(array.dtype, stream.tell() + cuts * array.itemsize)
                stream.write(array.tobytes())
        self._runs.append(run)
        self.rules += len(records)

    def ranges(self, rules_each: int) -> Iterator[Arrays]:
        """Yields all runs' arrays for one range of sources after another. Each has about `rules_each` rules."""
        step = max(1, SLICES * rules_each // max(self.rules, 1))
        with self._path.open("rb") as stream:

            def read(column: _Column, first: int) -> NDArray[Any]:
                start, end = column.offsets[first], column.offsets[min(first + step, SLICES)]
                stream.seek(start)
                return np.frombuffer(stream.read(end - start), column.dtype)

            for first in range(0, SLICES, step):
                arrays = {
                    name: np.concatenate([read(run[name], first) for run in self._runs]) for name in self._runs[0]
                }
                sizes = payload_sizes(arrays["records"])
                arrays["records"]["payload"] = sizes.cumsum() - sizes
                yield arrays
