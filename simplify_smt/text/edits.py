"""Edits to the original characters of a text."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeVar

LINE_END = re.compile(r"\r\n?|\n")
OPAQUE = "\ufffc"
"""Stands in the prose for something that is not prose. The tokeniser reads it as part of an untouchable word."""

Span = tuple[int, int]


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


class Spanning(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


S = TypeVar("S", bound=Spanning)


class Replacement(Spanning, Protocol):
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


def moved(edit: Edit, distance: int) -> Edit:
    return Edit(edit.start + distance, edit.end + distance, *edit[2:])


def outside(spans: Iterable[Span], edits: Iterable[S]) -> list[S]:
    """The edits or findings, which are in order, that touch none of the spans."""
    waiting, kept = sorted(spans, reverse=True), []
    for edit in edits:
        while waiting and waiting[-1][1] <= edit.start:
            waiting.pop()
        if not waiting or edit.end <= waiting[-1][0]:
            kept.append(edit)
    return kept


def near_edits(spans: Iterable[Span], edits: Sequence[Edit]) -> list[Span]:
    """The spans that reach the stretch from the first edit to the last."""
    low, high = edits[0].start, edits[-1].end
    return [span for span in spans if span[0] <= high and low <= span[1]]


class Lines:
    def __init__(self, text: str, first_line: int = 1) -> None:
        self._starts, self._first = [0, *(found.end() for found in LINE_END.finditer(text))], first_line

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column."""
        number = bisect_right(self._starts, offset) - 1
        return self._first + number, offset - self._starts[number] + 1


def locate(text: str, edits: Iterable[Edit], first_line: int = 1) -> Iterator[Edit]:
    """Gives edits their lines and columns."""
    position = Lines(text, first_line).position
    return (Edit(*edit[:7], *position(edit.start)) for edit in edits)
