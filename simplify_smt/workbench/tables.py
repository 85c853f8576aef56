"""Lays a table out as plain text, Markdown, LaTeX or HTML. Whatever is in a cell stays text."""

import html
import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$]")
_LATEX = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "&%$#_{}"},
        # After a row's \\, either of these would be read as its argument.
        **{mark: f"{{{mark}}}" for mark in "[*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
        "†": r"$^\dagger$",
        "ρ": r"$\rho$",
    }
)


@dataclass(frozen=True)
class Table:
    """The first column names each row, and the others hold figures."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""

    def text(self) -> str:
        lines = ["  ".join(row).rstrip() for row in _padded(self._cells(str))]
        return self._with_note(lines, textwrap.fill(self.note, max(80, *map(len, lines))))

    def markdown(self) -> str:
        header, *rows = _padded(self._cells(_escape_markdown))
        rule = ["-" * len(header[0]), *(":".rjust(max(len(cell), 2), "-") for cell in header[1:])]
        lines = [f"| {' | '.join(row)} |" for row in (header, rule, *rows)]
        return self._with_note(lines, _escape_markdown(_one_line(self.note)))

    def latex(self) -> str:
        """A tabular that needs no package. The note follows as a comment."""
        header, *rows = (rf"{' & '.join(row)} \\" for row in _padded(self._cells(lambda cell: cell.translate(_LATEX))))
        begin = rf"\begin{{tabular}}{{l{'r' * (len(self.header) - 1)}}}"
        note = textwrap.wrap(self.note, 100, initial_indent="% ", subsequent_indent="% ")
        return "\n".join([begin, r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}", *note])

    def html(self) -> str:
        header, *rows = self._cells(html.escape)
        head = "".join(f'<th scope="col">{cell}</th>' for cell in header)
        body = "\n".join(
            f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
            for name, *cells in rows
        )
        caption = f"<caption>{html.escape(self.note)}</caption>" if self.note else ""
        return f"<table>{caption}\n<thead><tr>{head}</tr></thead>\n<tbody>\n{body}\n</tbody></table>"

    def _cells(self, escape: Callable[[str], str]) -> list[list[str]]:
        return [[escape(_one_line(cell)) for cell in row] for row in (self.header, *self.rows)]

    def _with_note(self, lines: list[str], note: str) -> str:
        return "\n".join([*lines, "", note] if note else lines)


FORMATS = {"text": Table.text, "markdown": Table.markdown, "latex": Table.latex}


def _one_line(text: str) -> str:
    return _CONTROL.sub(" ", text)


def _escape_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)


def _padded(rows: list[list[str]]) -> list[list[str]]:
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [[name.ljust(first), *map(str.rjust, cells, others)] for name, *cells in rows]
