"""Reads a user's glossary: a table with a term and its explanation in each row."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from simplify_smt.english.glossary import Entry
from simplify_smt.english.wordlists import phrases, tag_mask
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import open_text
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import OPAQUE

MAX_TERM_TOKENS, MAX_EXPLANATION = 12, 500
_DELIMITERS = "\t;,|"
_HEADER_ROWS = 20
_UNPRINTABLE = re.compile(rf"[\x00-\x1f\x7f{OPAQUE}\ufffe\uffff]")
_LAST_STOP = re.compile(r"(?<!\.\w)(?<!\betc)\.\Z")
_SHAPE = "each row needs a term and then its explanation, as in: arrears,money that is overdue"

Row = tuple[int, list[str]]
"""A line number, and cells with no spare spaces."""
Columns = tuple[int, int, int | None]
"""Those of the term, its explanation, and the explanation of its plural."""


def read_glossary(path: Path) -> list[Entry]:
    if not path.exists() or path.is_dir():
        raise InputError(f"there is no glossary file at {path}")
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".docx"):
        raise InputError(f"{path}: save the glossary as CSV or TSV")
    with open_text(path) as reader:
        text = unicodedata.normalize("NFC", reader.read())
    rows = _table(text, path)
    columns, rows = _layout(rows, path)
    entries: dict[tuple[str, ...], Entry] = {}
    for line, cells in rows:
        entry = _entry(cells, columns, f"{path}, line {line}")._replace(origin=f"{path.name}:{line}")
        term = entry.spellings[0]
        earlier = entries.setdefault((term,) if term.isupper() else tuple(Sentence(term).words()), entry)
        if earlier.explanation != entry.explanation:
            raise InputError(f'{path}, line {line}: "{term}" has another explanation at {earlier.origin}; keep one')
    if not entries:
        raise InputError(f"{path} has no entries; {_SHAPE}")
    return list(entries.values())


def _rows(text: str, delimiter: str, quoting: bool = True) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(
        lines, delimiter=delimiter, skipinitialspace=True, quoting=csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE
    )
    for row in reader:
        cells = [" ".join(_UNPRINTABLE.sub(" ", cell).split()) for cell in row]
        if any(cells) and not cells[0].startswith("#") and not (reader.line_num == 1 and cells[0][:4] == "sep="):
            yield reader.line_num, cells


def _table(text: str, path: Path) -> list[Row]:
    """By the delimiter that cuts the most rows."""
    try:
        tables = {delimiter: list(_rows(text, delimiter)) for delimiter in _DELIMITERS}
        delimiter = max(tables, key=lambda it: sum(_filled(cells) > 1 for _, cells in tables[it]))
        try:
            list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True))
        except csv.Error:
            if delimiter == "\t":
                # Many programs write tab-separated text in which a quotation mark is just a character.
                return list(_rows(text, delimiter, quoting=False))
            if text.count('"') % 2:
                raise
    except csv.Error as error:
        raise InputError(f"{path} is not a table ({error}); check that its quotation marks are in pairs") from None
    return tables[delimiter]


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _column(cells: list[str], headings: list[str]) -> int | None:
    names = [cell.lower().replace("_", " ").strip(":* ").removesuffix("s") for cell in cells]
    return next((names.index(name) for name in headings if name in names), None)


def _layout(rows: list[Row], path: Path) -> tuple[Columns, list[Row]]:
    """The columns, and the rows below any title and header."""
    for number, (_, cells) in enumerate(rows[:_HEADER_ROWS]):
        term, explanation = _column(cells, phrases("term columns")), _column(cells, phrases("explanation columns"))
        if term is not None and explanation is not None:
            body = [row for row in rows[number + 1 :] if row[1] != cells]
            _check_width(body, len(cells), path)
            return (term, explanation, _column(cells, phrases("plural columns"))), body
    top = next((number for number, (_, cells) in enumerate(rows) if _filled(cells) > 1), 0)
    first = min((next(at for at, cell in enumerate(cells) if cell) for _, cells in rows[top:]), default=0)
    _check_width(rows[top:], first + 2, path)
    return (first, first + 1, None), rows[top:]


def _check_width(rows: list[Row], width: int, path: Path) -> None:
    for line, cells in rows:
        if any(cells[width:]):
            raise InputError(
                f"{path}, line {line}: this row has a cell too many; put quotes round an explanation that holds "
                'a comma, or name the columns in a first row, with "term" and "explanation" among them'
            )


def _entry(cells: list[str], columns: Columns, where: str) -> Entry:
    term, explanation, plural = ("" if at is None or at >= len(cells) else cells[at] for at in columns)
    if not any(map(str.isalnum, term)) or not explanation:
        raise InputError(f"{where}: {_SHAPE}")
    if len(Sentence(term)) > MAX_TERM_TOKENS or max(len(explanation), len(plural)) > MAX_EXPLANATION:
        raise InputError(
            f"{where}: a term may have {MAX_TERM_TOKENS} words, and an explanation {MAX_EXPLANATION} characters"
        )
    return Entry((term,), "", _as_a_phrase(explanation), _as_a_phrase(plural or explanation))


def _as_a_phrase(explanation: str) -> str:
    """Without the capital and the full stop that it has only for standing alone in a cell."""
    first, *others = explanation.split()
    ordinary = load_tagger().possible_tags(first.lower().rstrip(",.")) & ~tag_mask("name tags")
    if ordinary and first.istitle() and first != "I" and not (first != "A" and others and others[0].istitle()):
        explanation = explanation[0].lower() + explanation[1:]
    return explanation if ". " in explanation else _LAST_STOP.sub("", explanation)
