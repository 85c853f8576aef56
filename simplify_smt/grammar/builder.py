"""Builds a rule index on disk in bounded memory."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from simplify_smt.english.syllables import syllables
from simplify_smt.grammar import features, layout
from simplify_smt.grammar._buffer import RuleBuffer
from simplify_smt.grammar.merging import Merged, merge
from simplify_smt.grammar.notes import NoteWriter
from simplify_smt.grammar.packs import read_pack
from simplify_smt.grammar.rule import GAP, Kind, Rule
from simplify_smt.grammar.runs import Runs, merge_flags
from simplify_smt.system.progress import Report, silent
from simplify_smt.text._tokens import Sentence, word_key

RUN_RULES = 200_000
COMMON_WORDS = 3000


class _ArrayFile:
    """A .npy file that grows. NumPy pads the header, so its length can be written again at the end."""

    def __init__(self, stream: IO[bytes], dtype: np.dtype[Any]) -> None:
        self._stream, self._dtype = stream, dtype
        self.length = 0
        self.write_header()

    def write_header(self) -> None:
        self._stream.seek(0)
        description = np.lib.format.dtype_to_descr(self._dtype)
        np.lib.format.write_array_header_1_0(
            self._stream, {"descr": description, "fortran_order": False, "shape": (self.length,)}
        )

    def append(self, array: NDArray[Any]) -> None:
        self._stream.write(array.astype(self._dtype, copy=False).tobytes())
        self.length += len(array)


class IndexBuilder:
    """Takes packs and rules in any order, and writes their index into an existing folder."""

    def __init__(self, folder: Path, report: Report = silent, run_rules: int = RUN_RULES) -> None:
        self._folder, self._report, self._run_rules = folder, report, run_rules
        self._buffer = RuleBuffer()
        self._runs = Runs(folder / "runs")
        self._notes = NoteWriter()

    def keep_only_matches(self, lines: Iterable[str]) -> None:
        self._buffer.want(Sentence(""))
        for line in lines:
            self._buffer.want(Sentence(line))

    def add_pack(self, path: Path) -> None:
        for _ in read_pack(path, self._buffer):
            if len(self._buffer) >= self._run_rules:
                self._runs.add(self._buffer.take())
            self._report("reading rules", self._runs.rules + len(self._buffer), None)

    def add_rules(self, rules: Iterable[Rule]) -> None:
        note, number = None, -1
        for rule in rules:
            if rule.note is not note:
                note = rule.note
                number = -1 if note is None else self._notes.add(note)
            self._buffer.add(rule, number)

    def finish(self, best: int | None = None, *, measure_words: bool = True) -> dict[str, Any]:
        """Writes the arrays and returns the index's part of the manifest."""
        self._runs.add(self._buffer.take())
        words, word_text = _vocabulary(self._buffer.vocabulary, measure_words)
        sums, counts = np.zeros((2, len(features.STORED)))
        kinds, with_gaps, done = np.zeros(len(Kind), np.int64), 0, 0
        with ExitStack() as stack:
            files = {
                name: _ArrayFile(stack.enter_context((self._folder / f"{name}.npy").open("wb")), dtype)
                for name, dtype in layout.ARRAYS.items()
            }
            for arrays in self._runs.ranges(self._run_rules):
                merged = merge(arrays, best)
                sums += np.nansum(merged.values, axis=0, dtype=np.float64)
                counts += (~np.isnan(merged.values)).sum(axis=0)
                kinds += np.bincount(merged.records["kind"], minlength=len(Kind))
                with_gaps += _count_gap_rules(merged, words["gap"])
                _append_rules(files, merged, arrays["prefixes"], arrays["prefix_flags"])
                done += len(arrays["records"])
                self._report("sorting rules", done, self._runs.rules)
            for name, array in self._notes.arrays().items():
                files[name].append(array)
            files["words"].append(words)
            files["word_text"].append(np.frombuffer(word_text, np.uint8))
            for file in files.values():
                file.write_header()
        (self._folder / "runs").unlink()
        means = np.round(sums / np.maximum(counts, 1), 5).tolist()
        return {
            "features": {
                name: 0.0 if name in features.INDICATORS else mean
                for name, mean in zip(features.STORED, means, strict=True)
            },
            "counts": {
                "read": self._runs.rules + self._buffer.skipped + self._buffer.filtered,
                "skipped": self._buffer.skipped,
                "rules": int(kinds.sum()),
                "with_nonterminals": with_gaps,
                **{name: int(counts[features.STORED.index(name)]) for name in features.ORIGINS},
                **{kind.name.lower(): int(kinds[kind]) for kind in Kind},
            },
        }


def _append_rules(
    files: dict[str, _ArrayFile], merged: Merged, prefixes: NDArray[np.uint64], prefix_flags: NDArray[np.uint8]
) -> None:
    phrases, flags = merge_flags(
        np.concatenate([merged.sources, prefixes]),
        np.concatenate([np.zeros(len(merged.sources), np.uint8), prefix_flags]),
    )
    files["phrases"].append(phrases)
    files["continuations"].append(flags)
    files["rule_ends"].append(files["rules"].length + merged.sources.searchsorted(phrases, side="right"))
    merged.records["payload"] += files["payload"].length
    files["rules"].append(merged.records)
    files["payload"].append(merged.payload)


def _count_gap_rules(merged: Merged, gaps: NDArray[np.uint8]) -> int:
    found = np.zeros(len(merged.records), bool)
    starts, lengths = merged.records["payload"], merged.records["source_length"]
    for place in range(lengths.max(initial=0)):
        reach = lengths > place
        found[reach] |= gaps[merged.payload[starts[reach] + place]] > 0
    return int(found.sum())


def _vocabulary(vocabulary: list[str], measure: bool) -> tuple[NDArray[Any], bytes]:
    words = np.zeros(len(vocabulary), layout.WORD)
    text = [f"{word}\n".encode() for word in vocabulary]
    words["start"] = np.cumsum([0, *map(len, text)])[:-1]
    words["key"] = [word_key(word) for word in vocabulary]
    words["gap"] = [int(gap[2]) if (gap := GAP.fullmatch(word)) else 0 for word in vocabulary]
    if measure:
        from wordfreq import top_n_list

        common = set(top_n_list("en", COMMON_WORDS))
        words["characters"] = [min(len(word), 255) for word in vocabulary]
        words["syllables"] = [min(syllables(word), 255) for word in vocabulary]
        words["common"] = [word in common for word in vocabulary]
    return words, b"".join(text)
