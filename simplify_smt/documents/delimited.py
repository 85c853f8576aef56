"""CSV and TSV, of which only the named columns are prose."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import Literal

from simplify_smt.documents.document import Document
from simplify_smt.documents.parts import PART_CHARACTERS, Part
from simplify_smt.documents.passage import Passage, PassageBuilder
from simplify_smt.documents.placing import Placed
from simplify_smt.guards.replies import Refused
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import TextReader
from simplify_smt.text.edits import Edit, apply_edits

MAX_CELL_CHARACTERS = 16 << 20
_HEADER_ROWS = 50
_SAMPLE_LINES = 10_000
_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?! ))")
_FORMULA_START = re.compile(r"\s*[-+=@]")
_NOT_TEXT = re.compile(r'""|\r\n?|\n')


@dataclass(frozen=True)
class _Table:
    delimiter: str
    quotes: bool = True
    columns: tuple[int, ...] = ()
    width: int = 0

    def records(self, lines: Iterable[str]) -> Iterator[tuple[list[str], list[str]]]:
        """Yields the cells of each row, and the lines that it took."""
        taken: list[str] = []

        def remembered() -> Iterator[str]:
            for line in lines:
                taken.append(line)
                yield line

        csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
        quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if self.quotes else csv.QUOTE_NONE
        for cells in csv.reader(
            remembered(), delimiter=self.delimiter, quoting=quoting, skipinitialspace=True, strict=True
        ):
            yield cells, taken.copy()
            taken.clear()


class DelimitedDocument(Document):
    def __init__(self, source: str, table: _Table) -> None:
        self.source, self._table = source, table
        self.paragraphs: list[str] = []
        self._cells: list[tuple[int, int, bool]] = []
        row_start = 0
        for cells, lines in table.records(io.StringIO(source, newline="")) if table.columns else ():
            start = row_start
            for column, cell in enumerate(cells[: table.columns[-1] + 1]):
                while source.startswith(" ", start):
                    start += 1
                quoted = table.quotes and source.startswith('"', start)
                end = start + len(cell) + (cell.count('"') + 2 if quoted else 0)
                if column in table.columns and cell and not _FORMULA.match(cell):
                    self.paragraphs.append(cell.replace("\r\n", "\n").replace("\r", "\n"))
                    self._cells.append((start + quoted, end - quoted, quoted))
                start = end + 1
            row_start += sum(map(len, lines))

    def passage(self, index: int) -> Passage:
        start, end, quoted = self._cells[index]
        builder = PassageBuilder(self.source)
        for found in _NOT_TEXT.finditer(self.source, start, end) if quoted else ():
            builder.text(start, found.start())
            builder.fixed(*found.span(), '"' if found[0] == '""' else "\n")
            start = found.end()
        builder.text(start, end)
        return builder.take(_double_quotes if quoted else str)

    def place(self, index: int, edits: Sequence[Edit]) -> list[Placed]:
        changes, cell = super().place(index, edits), self.paragraphs[index]
        while changes and not _FORMULA_START.match(cell[: changes[0].prose.start]):
            if not _FORMULA_START.match(apply_edits(cell, [change.prose for change in changes])):
                break
            del changes[0]
        start, end, quoted = self._cells[index]
        special = re.compile(f'["{self._table.delimiter}]')
        if quoted or not self._table.quotes:
            return changes
        if any(special.search(change.source.replacement) for change in changes):
            return self._with_quotes(changes, start, end)
        return [
            Placed(prose, edit._replace(alternatives=tuple(a for a in edit.alternatives if not special.search(a))))
            for prose, edit in changes
        ]

    def together(self, index: int, changes: list[Placed]) -> list[Placed]:
        cell, edits = self.paragraphs[index], [change.prose for change in changes]
        if _FORMULA_START.match(apply_edits(cell, edits)) and not _FORMULA_START.match(cell[: edits[0].start]):
            raise Refused("markup", "a spreadsheet would take it for a formula")
        # A cell with no quotes may need them now, and then they go round all of its edits.
        return changes if self._cells[index][2] else self.place(index, edits)

    def _with_quotes(self, changes: Sequence[Placed], start: int, end: int) -> list[Placed]:
        """Widens the edits until they cover the cell, and has them put it in quotes."""
        widened = []
        for number, (prose, edit) in enumerate(changes):
            is_last = number + 1 == len(changes)
            stop = end if is_last else edit.end
            text = _double_quotes(self.source[start : edit.start] + edit.replacement + self.source[edit.end : stop])
            text = '"' * (not number) + text + '"' * is_last
            widened.append(Placed(prose, Edit(start, stop, self.source[start:stop], text, edit.reason, edit.origin)))
            start = stop
        return widened


def _double_quotes(text: str) -> str:
    return text.replace('"', '""')


def _key(name: str) -> str:
    return " ".join(name.split()).casefold()


def _sample_rows(table: _Table, sample: Sequence[str]) -> tuple[list[list[str]], bool]:
    """The rows up to any fault, and whether there was none."""
    rows = []
    try:
        for cells, _ in table.records(sample):
            rows.append(cells)
    except csv.Error as error:
        # A full sample may end inside a cell.
        return rows, len(sample) == _SAMPLE_LINES and "end of data" in str(error)
    return rows, True


def _find_header(sample: Sequence[str], names: Sequence[str], delimiters: str, file: str) -> tuple[_Table, int]:
    """The header is the first row with all the names, and it shows the delimiter. Gives the rows up to its end too."""
    wanted, found, headers = set(map(_key, names)), [], []
    for delimiter in delimiters:
        table = _Table(delimiter)
        rows, sound = _sample_rows(table, sample)
        if not sound and delimiter == "\t":
            # Many programs write tab-separated text in which a quotation mark is just a character.
            table = _Table(delimiter, quotes=False)
            rows, sound = _sample_rows(table, sample)
        for number, cells in enumerate(rows[:_HEADER_ROWS]):
            headers.append([cell for cell in cells if cell.strip()])
            if wanted and wanted <= set(map(_key, cells)):
                columns = tuple(column for column, cell in enumerate(cells) if _key(cell) in wanted)
                fits = sound and not any(any(row[len(cells) :]) for row in rows[number:])
                rank = len(headers[-1]) > 1, fits
                found.append((rank, replace(table, columns=columns, width=len(cells)), number + 1))
    if found:
        return max(found, key=lambda candidate: candidate[0])[1:]
    header: list[str] = next((cells for cells in headers if len(cells) > 1), next(filter(None, headers), []))
    listed = ", ".join(f'"{cell[:40]}"' for cell in header[:20]) or "unreadable"
    missing = [name for name in names if _key(name) not in map(_key, header)]
    problem = (
        f'has no column "{(missing or names)[0]}"' if names else "needs --column NAME, to say which column is prose"
    )
    raise InputError(f"{file} {problem}; its columns are {listed}")


def parts(reader: TextReader, names: Sequence[str], delimiters: str) -> Iterator[Part]:
    lines = reader.lines()
    sample = list(islice(lines, _SAMPLE_LINES))
    if not any(map(str.strip, sample)):
        text = "".join(chain(sample, lines))
        yield Part(partial(DelimitedDocument, text, _Table(",")), len(text))
        return
    table, header_rows = _find_header(sample, names, delimiters, reader.name)
    pending: list[str] = []
    first_line, size = 1, 0
    try:
        for row, (cells, taken) in enumerate(table.records(chain(sample, lines)), 1):
            if row > header_rows and any(map(str.strip, cells[table.width :])):
                raise InputError(
                    f"{reader.name}, line {first_line + len(pending)}: this row has {len(cells)} cells and the header "
                    f"has {table.width}; name every column, and put quotes round a cell that holds {table.delimiter!r}"
                )
            pending += taken
            size += sum(map(len, taken))
            if row == header_rows or (row > header_rows and size >= PART_CHARACTERS):
                layout = table if row > header_rows else replace(table, columns=())
                yield Part(partial(DelimitedDocument, "".join(pending), layout), size, first_line)
                pending, first_line, size = [], first_line + len(pending), 0
    except csv.Error as error:
        raise InputError(
            f"{reader.name}, line {first_line + len(pending)}: this row cannot be read ({error}); "
            'a quoted cell must end with a quotation mark, and have "" for each one inside it'
        ) from None
    yield Part(partial(DelimitedDocument, "".join(pending), table), size, first_line)
