"""A paragraph's prose, with the way back from an edit to the text elements of its runs."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from simplify_smt.documents.labels import outside_labels
from simplify_smt.documents.passage import Mark, Passage, Piece, PieceKind
from simplify_smt.documents.placing import place
from simplify_smt.documents.word.looks import Look, Showing, look_marks, plain_look
from simplify_smt.documents.word.names import Element, parent_of
from simplify_smt.text.edits import OPAQUE, Edit, Span

# Edits are placed as in any other format, in a stand-in source: the text that may be edited, with this character,
# which XML cannot hold, wherever its look changes or something else comes between.
_MARKUP = "\0"
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_START = attrgetter("start")


class Slot(NamedTuple):
    """An element of a run, and the span of the stand-in source that it holds."""

    element: Element
    start: int
    end: int
    run: Element | None = None
    look: Showing = ()
    """The formatting that sets its words apart, if any does."""


class Cut(NamedTuple):
    """Replaces part of one element's text."""

    element: Element
    start: int
    end: int
    replacement: str
    runs: tuple[tuple[str, Element | None], ...] = ()
    """The replacement in parts, if any takes the formatting of some other run."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    passage: Passage
    source: str
    slots: list[Slot]
    part: str
    takes_comments: bool
    marker: Element | None
    """If it takes no comments, what stands for it in the body and does: a note's mark, a text box, a control."""
    twins: list["Paragraph"] = field(default_factory=list)
    """Its copies for other versions of Word."""
    edges: dict[int, tuple[Element, Element]] = field(default_factory=dict)
    """The first and last elements of the mark or the fixed piece that opens or closes at each offset of the source."""
    plain: Slot | None = None
    """Some text in the paragraph's ordinary formatting."""
    opaque: list[str] = field(default_factory=list)
    """The text of each opaque piece."""
    emphases: dict[str, list[Span]] = field(default_factory=dict)
    """The prose that is bold, italic or a link."""

    def cuts(self, edits: Sequence[Edit]) -> Iterator[tuple[Edit, list[Cut]]]:
        """Leaves out the edits that cannot be made."""
        passage = self.passage
        edits = outside_labels(passage, edits)
        writable = [edit._replace(alternatives=()) for edit in edits if not NOT_XML.search(edit.replacement)]
        by_span = {edit[:4]: edit for edit in edits}
        for change in place(passage, self.source, writable):
            cuts: list[Cut] = []
            start = change.source.start
            for old, new in zip(
                change.source.original.split(_MARKUP), change.source.replacement.split(_MARKUP), strict=True
            ):
                if old != new:
                    cuts += self._across_runs(start, start + len(old), new)
                start += len(old) + len(_MARKUP)
            if cuts:
                yield by_span[change.prose[:4]], cuts

    def emptied(self, start: int, end: int) -> list[Cut]:
        """The cuts that take the text out of this span of the source."""
        return list(self._across_runs(start, end, ""))

    def edge_cuts(self, start: int, end: int) -> list[Cut]:
        """Cuts that change nothing, at the two ends of the text that may be edited in this span of the prose."""
        passage = self.passage
        spans = [
            (piece.start + max(start - piece.at, 0), min(piece.end, piece.start + end - piece.at))
            for piece in passage.pieces[passage.piece_at(start) : passage.piece_at(end - 1) + 1]
            if piece.kind is PieceKind.TEXT
        ]
        if not spans:
            return []
        cuts = self.emptied(spans[0][0], spans[-1][1])
        return [cuts[0]._replace(end=cuts[0].start), cuts[-1]._replace(start=cuts[-1].end)]

    def _across_runs(self, start: int, end: int, replacement: str) -> Iterator[Cut]:
        first = bisect_right(self.slots, start, key=_START) - 1
        last = max(first, bisect_right(self.slots, end - 1, key=_START) - 1)
        for slot in self.slots[first : last + 1]:
            yield Cut(slot.element, max(start - slot.start, 0), min(end, slot.end) - slot.start, replacement)
            replacement = ""


def _showing(look: Hashable) -> Showing:
    return look.showing if isinstance(look, Look) else ()


class ParagraphBuilder:
    """Is told a paragraph's content in order."""

    def __init__(self) -> None:
        self.has_text = self.listed = self.heading = False
        self._emphasised: dict[str, list[Span]] = {}
        self._words_end = 0
        self._prose: list[str] = []
        self._source: list[str] = []
        self._pieces: list[Piece] = []
        self._slots: list[Slot] = []
        self._enclosed: list[tuple[int, int]] = []
        self._opened: dict[Hashable, int] = {}
        self._openings: dict[Hashable, tuple[Mark, Element]] = {}
        self._marks: list[Mark] = []
        self._edges: dict[int, tuple[Element, Element]] = {}
        self._opaque: list[str] = []
        self._opaque_at = 0
        self._look: Hashable = None
        self._length = self._size = 0

    def text(self, element: Element, text: str, look: Hashable) -> None:
        """Adds text that may be edited. Runs with one look are a single piece, however Word has split them."""
        if look != self._look:
            self._start_piece(PieceKind.TEXT)
            self._look = look
        self._slots.append(Slot(element, self._size, self._size + len(text), parent_of(element), _showing(look)))
        self._source.append(text)
        self._size += len(text)
        self._pieces[-1] = self._pieces[-1]._replace(end=self._size)
        self._add_prose(text)

    def soft_hyphen(self, element: Element, look: Hashable) -> None:
        """It is no part of the prose, and goes when the word around it does."""
        if look == self._look:
            self._slots.append(Slot(element, self._size, self._size, parent_of(element), _showing(look)))

    def fixed(self, prose: str = "", element: Element | None = None, hidden: str = "") -> None:
        """Adds something that no edit may change or cross. `hidden` is the text of an opaque piece."""
        self._start_piece(PieceKind.FIXED)
        self._look = None
        if element is None:
            self._add_prose(prose)
        elif prose == OPAQUE and self._prose[-1:] == [OPAQUE] and self._opaque:
            self._edges[self._opaque_at] = self._edges[self._opaque_at][0], element
            self._opaque[-1] += hidden
        elif prose:
            self._edges[self._size] = element, element
            if prose == OPAQUE:
                self._opaque_at = self._size
                self._opaque.append(hidden)
            self._add_prose(prose)

    def note(self, element: Element) -> None:
        self.fixed()
        self._edges[self._size] = element, element
        self._marks.append(Mark(self._length, self._length, self._size, self._size, movable=False))

    def _own_offset(self) -> int:
        """An offset in the source that no text or other markup has."""
        self._source.append(2 * _MARKUP)
        self._size += 2 * len(_MARKUP)
        return self._size - len(_MARKUP)

    def _start_piece(self, kind: PieceKind) -> None:
        self._source.append(_MARKUP)
        self._size += len(_MARKUP)
        self._pieces.append(Piece(self._length, self._size, self._size, kind))

    def _add_prose(self, prose: str) -> None:
        if prose:
            self._prose.append(prose)
            self._length += len(prose)
            if not prose.isspace():
                self._words_end = self._length

    @contextmanager
    def emphasis(self, kinds: Iterable[str]) -> Iterator[None]:
        """What is added meanwhile is bold, say. It goes on from the last such text if only spaces lie between."""
        start, words_end = self._length, self._words_end
        yield
        for kind in kinds if self._words_end > start else ():
            spans = self._emphasised.setdefault(kind, [])
            spans.append((spans.pop()[0] if spans and spans[-1][1] >= words_end else start, self._length))

    def open(self, key: Hashable, element: Element | None = None) -> None:
        """Starts a link, a bookmark or the like, which must keep some words. With its element, it follows them."""
        if element is not None:
            self._openings[key] = Mark(self._length, self._length, self._own_offset(), 0, movable=False), element
        self._opened[key] = self._length
        self._look = None

    def close(self, key: Hashable, element: Element | None = None, *, counts_if_empty: bool = True) -> None:
        if key in self._openings and element is not None:
            opening, first = self._openings.pop(key)
            if counts_if_empty or opening.start < self._length:
                while opening.start == self._length and self._marks and self._marks[-1].opens > opening.opens:
                    self._marks.pop()
                self._marks.append(mark := opening._replace(end=self._length, closes=self._own_offset()))
                self._edges[mark.opens] = self._edges[mark.closes] = first, element
        start = self._opened.pop(key, 0)
        if start < self._length and (not self._enclosed or self._enclosed[-1][1] <= start):
            self._enclosed.append((start, self._length))
        self._look = None

    def finish(self, part: str, takes_comments: bool, marker: Element | None) -> Paragraph:
        emphasised = sorted(span for spans in self._emphasised.values() for span in spans)
        prose, source = "".join(self._prose), "".join(self._source)
        look = plain_look((slot.look, slot.end - slot.start) for slot in self._slots)
        plain = next((slot for slot in self._slots if slot.look == look), None)
        spans = [(slot.start, slot.end, slot.look) for slot in self._slots]
        marks = [*self._marks, *look_marks(source, self._pieces, spans, look, self._edges)]
        passage = Passage(prose, self._pieces, self._enclosed, str, emphasised, self.listed, marks, self.heading)
        return Paragraph(
            passage,
            source,
            self._slots,
            part,
            takes_comments,
            marker,
            [],
            self._edges,
            plain,
            self._opaque,
            self._emphasised,
        )
