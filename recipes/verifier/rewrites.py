"""Reads a sheet of labelled rewrites. It quotes no data set, but holds places in the data and the new words."""

import csv
import functools
import re
from pathlib import Path
from typing import NamedTuple

from simplify_smt.corpora.datasets import fetch
from simplify_smt.guards.verifying import Pair
from simplify_smt.system.files import read_lines

_FILES = {"formal": ("formal.tsv.xz", 2), "wikipedia": ("wikipedia.txt.xz", 0), "pairs": ("pairs.tsv.xz", 0)}
_COPIED = re.compile(r"\{(\d+)-(\d+)\}")


class Labelled(NamedTuple):
    pair: Pair
    writer: str
    harmed: bool
    cause: str
    odds: tuple[float, float]
    """The suggested verifier's, as `model_signs` takes them."""


@functools.cache
def _lines(name: str) -> list[str]:
    return list(read_lines(fetch(f"text/{name}")))


def _pair(place: str, rewrite: str) -> Pair:
    data, line, *span = re.split(r"[ :-]", place)
    name, column = _FILES[data]
    columns = _lines(name)[int(line) - 1].split("\t")
    source = columns[column][slice(*map(int, span or [len(columns[column])]))]
    return Pair(source, _COPIED.sub(lambda it: source[int(it[1]) : int(it[2])], rewrite) or columns[1])


def read_sheet(path: Path) -> list[Labelled]:
    rows = csv.DictReader(read_lines(path), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [
        Labelled(
            _pair(row["place"], row["rewrite"]),
            row["writer"],
            row["label"] == "harmed",
            row["cause"],
            (float(row["says all"]), float(row["adds nothing"])),
        )
        for row in rows
    ]
