"""Reads files of sentence pairs: a complex sentence and a simple one on each line."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from simplify_smt.system.errors import InputError
from simplify_smt.system.files import read_lines

_COMPLEX = {"complex", "source", "original", "normal", "src"}
_SIMPLE = {"simple", "target", "simplified", "simplification", "plain", "reference", "tgt"}
_HEAD_ROWS = 20
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


def _rows(path: Path) -> Iterator[list[str]]:
    lines = read_lines(path)
    head = list(islice(lines, _HEAD_ROWS))
    if any("\t" in line for line in head) or ".csv" not in [suffix.lower() for suffix in path.suffixes]:
        for line in chain(head, lines):
            # Sentences often open with a quotation mark, so only a cell that is quoted whole is unquoted.
            yield [cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell for cell in line.split("\t")]
        return
    try:
        separator = max(";,", key=lambda mark: sum(len(row) > 1 for row in csv.reader(head, delimiter=mark)))
        yield from csv.reader((f"{line}\n" for line in chain(head, lines)), delimiter=separator)
    except csv.Error as error:
        raise InputError(f"{path}: {error}") from None


def _named_columns(row: list[str]) -> list[int]:
    names = [cell.strip().lower() for cell in row]
    found = [[at for at, name in enumerate(names) if name in side] for side in (_COMPLEX, _SIMPLE)]
    return [places[0] for places in found] if all(found) else []


def read_pairs(path: Path) -> Iterator[tuple[str, str]]:
    """Yields the first two columns of a tab-separated or .csv file, or the two that a header names."""
    rows = enumerate(_rows(path), 1)
    head = list(islice(rows, _HEAD_ROWS))
    header, columns = next(((number, named) for number, row in head if (named := _named_columns(row))), (0, [0, 1]))
    count = 0
    for number, row in chain(head[header:], rows):
        cells = [cell.strip() for cell in row]
        if len(cells) > max(columns) and all(cells[column] for column in columns):
            count += 1
            yield cells[columns[0]], cells[columns[1]]
        elif any(cells) and len(cells) <= max(columns):
            raise InputError(
                f"{path}, line {number}: expected a complex sentence, a tab (in a .csv file, a comma or semicolon) "
                'and a simple sentence; a title needs a header below it, such as "complex" and "simple"'
            )
    if not count:
        raise InputError(f"{path} has no sentence pairs in it")
