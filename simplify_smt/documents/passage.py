"""A paragraph of prose, with the place in the source of each of its pieces."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from simplify_smt.text.edits import OPAQUE

Escape = Callable[[str], str]
_LINE_BREAK = re.compile(r"[\r\n][ \t\r\n]*")
_MAX_EMPHASIS_DEPTH = 4
_PROSE_OFFSET = attrgetter("at")


class PieceKind(Enum):
    TEXT = auto()
    """The same characters in the prose and in the source."""
    WRAP = auto()
    """A line break with its indent. It is one new line in the prose, and an edit may move it."""
    FIXED = auto()
    """Read for context, and never edited: an entity, an escape, inline code."""


class Piece(NamedTuple):
    """source[start:end], which the prose has from `at` on. What lies between two pieces is markup."""

    at: int
    start: int
    end: int
    kind: PieceKind


class Mark(NamedTuple):
    """Markup that belongs to prose[start:end], such as a link, and runs from `opens` to `closes` in the source.

    One with no prose, such as a note mark, belongs to the word before it.
    """

    start: int
    end: int
    opens: int
    closes: int
    movable: bool = True


@dataclass(frozen=True, slots=True)
class Passage:
    prose: str
    pieces: list[Piece]
    enclosed: list[tuple[int, int]]
    """The prose of each innermost link or emphasis, which must not be left empty."""
    escape: Escape
    emphasised: Sequence[tuple[int, int]] = ()
    """The prose that is bold, italic or a link, and so may be a label or a title."""
    listed: bool = False
    """Whether it is a list item or a table cell."""
    marks: Sequence[Mark] = ()
    heading: bool = False

    def moved(self, distance: int) -> "Passage":
        """The passage at a later or earlier place in the source."""
        pieces = [Piece(at, start + distance, end + distance, kind) for at, start, end, kind in self.pieces]
        marks = [Mark(it.start, it.end, it.opens + distance, it.closes + distance, it.movable) for it in self.marks]
        return replace(self, pieces=pieces, marks=marks)

    def piece_at(self, position: int) -> int:
        return bisect_right(self.pieces, position, key=_PROSE_OFFSET) - 1

    def prose_end(self, number: int) -> int:
        return self.pieces[number + 1].at if number + 1 < len(self.pieces) else len(self.prose)

    def offset(self, position: int) -> int:
        """Where a character of the prose is in the source."""
        piece = self.pieces[self.piece_at(position)]
        return piece.start + (position - piece.at if piece.kind is PieceKind.TEXT else 0)

    def end_offset(self, end: int) -> int:
        """Where prose[:end] ends in the source."""
        piece = self.pieces[self.piece_at(end - 1)]
        return piece.start + end - piece.at if piece.kind is PieceKind.TEXT else piece.end


class PassageBuilder:
    """Is told a source's pieces in order."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._clear()

    def _clear(self) -> None:
        self._prose: list[str] = []
        self._pieces: list[Piece] = []
        self._enclosed: list[tuple[int, int]] = []
        self._length = 0
        self._opened: int | None = None
        self._emphases: list[int] = []
        self._emphasised: list[tuple[int, int]] = []
        self._marks: list[Mark] = []
        self._unclosed: list[tuple[str, Mark]] = []

    def _add(self, start: int, end: int, prose: str, kind: PieceKind) -> None:
        last = self._pieces[-1] if self._pieces else None
        if last and kind is last.kind is PieceKind.TEXT and last.end == start:
            self._pieces[-1] = Piece(last.at, last.start, end, kind)
        else:
            self._pieces.append(Piece(self._length, start, end, kind))
        self._prose.append(prose)
        self._length += len(prose)

    def text(self, start: int, end: int) -> None:
        if start < end:
            self._add(start, end, self._source[start:end], PieceKind.TEXT)

    def wrapped_text(self, start: int, text: str) -> None:
        """`text` is the source from `start` on, with any prefixes of its lines made spaces."""
        done = 0
        for found in _LINE_BREAK.finditer(text):
            before = done + len(text[done : found.start()].rstrip(" \t"))
            self.text(start + done, start + before)
            self.wrap(start + before, start + found.end())
            done = found.end()
        self.text(start + done, start + len(text))

    def wrap(self, start: int, end: int) -> None:
        if self._pieces:
            self._add(start, end, "\n", PieceKind.WRAP)

    def fixed(self, start: int, end: int, prose: str = OPAQUE) -> None:
        if prose:
            self._add(start, end, prose, PieceKind.FIXED)

    def note(self, start: int, end: int) -> None:
        self._marks.append(Mark(self._length, self._length, start, end))

    def open(self, name: str = "", start: int = 0, end: int = 0, *, emphasis: bool = False) -> None:
        self._unclosed.append((name, Mark(self._length, self._length, start, end, movable=False)))
        if emphasis:
            self._emphases.append(self._length)
        self._opened = self._length

    def close(self, name: str = "", start: int = 0, end: int = 0, *, emphasis: bool = False) -> None:
        if self._unclosed and self._unclosed[-1][0] == name:
            opening = self._unclosed.pop()[1]
            while opening.start == self._length and self._marks and self._marks[-1].opens > opening.opens:
                self._marks.pop()
            self._marks.append(Mark(opening.start, self._length, opening.opens, end))
        else:
            self._marks.append(Mark(self._length, self._length, start, end, movable=False))
        # Emphasis nested deeper than anyone writes it would have its text judged over and over.
        if emphasis and self._emphases:
            start = self._emphases.pop()
            if len(self._emphases) < _MAX_EMPHASIS_DEPTH:
                self._emphasised.append((start, self._length))
        if self._opened is not None and self._opened < self._length:
            self._enclosed.append((self._opened, self._length))
        self._opened = None

    def take(self, escape: Escape, *, listed: bool = False, heading: bool = False) -> Passage:
        """Ends the passage, and starts the next."""
        marks = self._marks + [tag for _, tag in self._unclosed] if self._unclosed else self._marks
        passage = Passage(
            "".join(self._prose), self._pieces, self._enclosed, escape, self._emphasised, listed, marks, heading
        )
        self._clear()
        return passage
