"""Edits to the original characters of a text."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

LINE_END = re.compile(r"\r\n?|\n")


class Edit(NamedTuple):
    """Replaces text[start:end]. Lines and columns count from 1."""

    start: int
    end: int
    original: str
    replacement: str
    reason: str = ""
    origin: str = ""
    alternatives: tuple[str, ...] = ()
    line: int = 1
    column: int = 1


class Replacement(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def replacement(self) -> str: ...


def apply_edits(text: str, edits: Iterable[Replacement]) -> str:
    """The edits are in order and do not overlap."""
    pieces: list[str] = []
    done = 0
    for edit in edits:
        pieces += text[done : edit.start], edit.replacement
        done = edit.end
    pieces.append(text[done:])
    return "".join(pieces)


def locate(text: str, edits: Iterable[Edit], first_line: int = 1) -> Iterator[Edit]:
    """Gives edits, which are in order, their lines and columns."""
    line, line_start, done = first_line, 0, 0
    for edit in edits:
        for line_end in LINE_END.finditer(text, done, edit.start):
            line, line_start = line + 1, line_end.end()
        done = edit.start
        yield edit._replace(line=line, column=edit.start - line_start + 1)
