"""Reads people's ratings of simplifications from a spreadsheet file."""

import csv
import math
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, pstdev

from simplify_smt.corpora.datasets import Corpus, fetch
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import read_lines

DEFAULT_RATINGS = "ratings/simplicity_DA.csv"
ASPECTS = ("fluency", "meaning", "simplicity")
_TITLE_LINES = 20
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Rated:
    number: int
    """The source's place in the corpus, from 0."""
    source: str
    output: str
    ratings: dict[str, float]


@dataclass(frozen=True)
class _Row:
    place: str
    cells: Mapping[str, str]

    def number(self, column: str) -> float:
        try:
            value = float(self.cells[column].replace(",", ".").replace("\u2212", "-"))
        except ValueError:
            value = math.nan
        if not abs(value) < 1e12:
            raise InputError(f'{self.place}: expected a number under {column}, found "{self.cells[column][:40]}"')
        return value

    def sentence(self, corpus: Corpus, id_column: str, first: int, source_column: str) -> tuple[int, str]:
        """The source's place in the corpus and its text, checked against each other."""
        given, last = self.number(id_column), first + len(corpus.sources) - 1
        if not given.is_integer() or not first <= given <= last:
            raise InputError(f"{self.place}: {id_column} is {given:g}, but it must be from {first} to {last}")
        number = int(given) - first
        source = self.cells.get(source_column) or corpus.sources[number]
        ours, theirs = (set(_WORD.findall(text.lower())) for text in (source, corpus.sources[number]))
        if 2 * len(ours & theirs) < len(ours | theirs):
            raise InputError(
                f"{self.place}: {source_column} is not line {number + 1} of {corpus.name}; {id_column} counts "
                f"from {first}, and --source and --refs name other sentences"
            )
        return number, source


def read_ratings(corpus: Corpus, path: str | os.PathLike[str] | None = None) -> list[Rated]:
    """Takes a row for each output, as in simplicity_DA.csv, or a row for each judgement, as ASSET publishes them."""
    path = fetch(DEFAULT_RATINGS) if path is None else Path(path)
    rows = list(_rows(path))
    by_output = bool(rows) and "sent_id" in rows[0].cells
    rated = [_output(row, corpus) for row in rows] if by_output else _judgements(rows, corpus)
    if len(rated) < 3:
        raise InputError(f"{path} rates {len(rated)} outputs; a correlation needs at least 3")
    return rated


def _output(row: _Row, corpus: Corpus) -> Rated:
    columns = {aspect: f"{aspect}_zscore" if f"{aspect}_zscore" in row.cells else aspect for aspect in ASPECTS}
    ratings = {aspect: row.number(column) for aspect, column in columns.items() if row.cells.get(column)}
    return Rated(*row.sentence(corpus, "sent_id", 1, "orig_sent"), row.cells["simp_sent"], ratings)


def _judgements(rows: list[_Row], corpus: Corpus) -> list[Rated]:
    """Raters use the scale differently, so each one's ratings become z-scores before they are averaged."""
    by_rater = defaultdict(list)
    for row in rows:
        by_rater[row.cells["worker_id"]].append(row.number("rating"))
    scales = {rater: (fmean(values), pstdev(values) or 1) for rater, values in by_rater.items()}
    outputs: dict[tuple[int, str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        mean, spread = scales[row.cells["worker_id"]]
        key = *row.sentence(corpus, "original_sentence_id", 0, "original"), row.cells["simplification"]
        outputs[key][row.cells["aspect"].lower()].append((row.number("rating") - mean) / spread)
    return [Rated(*key, {name: fmean(values) for name, values in found.items()}) for key, found in outputs.items()]


def _is_header(names: set[str]) -> bool:
    has_aspect = any(name.removesuffix("_zscore") in ASPECTS for name in names)
    by_judgement = {"original_sentence_id", "simplification", "aspect", "worker_id", "rating"}
    return (has_aspect and {"sent_id", "simp_sent"} <= names) or (by_judgement <= names and "sent_id" not in names)


def _header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    """The header's line number, the separator, and the columns' names."""
    for number, line in enumerate(lines[:_TITLE_LINES], 1):
        for separator in ",;\t|":
            names = [re.sub(r"[\s-]+", "_", name.strip().strip('"').lower()) for name in line.split(separator)]
            if _is_header(set(names)):
                return number, separator, names
    raise InputError(
        f"{path}: found no header; it needs the columns sent_id, simp_sent and one or more of {', '.join(ASPECTS)}"
    )


def _rows(path: Path) -> Iterator[_Row]:
    lines = list(read_lines(path))
    start, separator, names = _header(path, lines)
    reader = csv.reader((f"{line}\n" for line in lines[start:]), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells, place = [cell.strip() for cell in row], f"{path}, line {start + reader.line_num}"
            if any(cells[len(names) :]) or (any(cells) and any(names[len(cells) :])):
                raise InputError(f"{place}: expected {len(names)} cells, found {len(cells)}; check its quotation marks")
            if any(cells):
                yield _Row(place, dict(zip(names, cells, strict=False)))
    except csv.Error as error:
        raise InputError(f"{path}, line {start + reader.line_num}: {error}") from None
