"""Writes a batch's figures as a spreadsheet, with the hardest file first."""

import csv
from collections.abc import Mapping
from pathlib import Path

from simplify_smt.english.readability import grade
from simplify_smt.review.tally import Tally
from simplify_smt.review.view import utf8
from simplify_smt.system.files import write_data

_COLUMNS = "path", "sentences", "edits", "grade_before", "grade_after", "error"


def _cell(text: str) -> str:
    """A spreadsheet takes a cell that starts with an apostrophe as text."""
    return "'" * text.lstrip().startswith(("=", "+", "-", "@")) + utf8(text).decode()


def write_report(path: Path, tallies: Mapping[str, Tally], failures: Mapping[str, str]) -> None:
    hardest_first = sorted(tallies.items(), key=lambda item: (not item[1].before.words, -grade(item[1].before)))
    with write_data(path) as stream:
        writer = csv.writer(stream)
        writer.writerow(_COLUMNS)
        writer.writerows(
            (_cell(name), tally.sentences, tally.edits, *tally.grades, "") for name, tally in hardest_first
        )
        writer.writerows((_cell(name), "", "", "", "", _cell(message)) for name, message in failures.items())
