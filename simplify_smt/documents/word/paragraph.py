"""A paragraph's prose, with the way back from an edit to the text elements of its runs."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from simplify_smt.documents.labels import label_spans
from simplify_smt.documents.passage import Passage, Piece, PieceKind
from simplify_smt.documents.placing import place
from simplify_smt.documents.word.names import Element
from simplify_smt.text.edits import OPAQUE, Edit, Span, outside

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


class Cut(NamedTuple):
    """Replaces part of one element's text."""

    element: Element
    start: int
    end: int
    replacement: str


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

    def cuts(self, edits: Sequence[Edit]) -> Iterator[tuple[Edit, list[Cut]]]:
        """Leaves out the edits that cannot be made."""
        passage = self.passage
        if edits and passage.emphasised:
            edits = outside(label_spans(passage.prose, passage.emphasised, listed=passage.listed), edits)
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

    def _across_runs(self, start: int, end: int, replacement: str) -> Iterator[Cut]:
        first = bisect_right(self.slots, start, key=_START) - 1
        last = max(first, bisect_right(self.slots, end - 1, key=_START) - 1)
        for slot in self.slots[first : last + 1]:
            yield Cut(slot.element, max(start - slot.start, 0), min(end, slot.end) - slot.start, replacement)
            replacement = ""


class ParagraphBuilder:
    """Is told a paragraph's content in order."""

    def __init__(self) -> None:
        self.has_text = self.listed = False
        self._emphasised: dict[str, list[Span]] = {}
        self._words_end = 0
        self._prose: list[str] = []
        self._source: list[str] = []
        self._pieces: list[Piece] = []
        self._slots: list[Slot] = []
        self._enclosed: list[tuple[int, int]] = []
        self._opened: dict[Hashable, int] = {}
        self._look: Hashable = None
        self._length = self._size = 0

    def text(self, element: Element, text: str, look: Hashable) -> None:
        """Adds text that may be edited. Runs with one look are a single piece, however Word has split them."""
        if look != self._look:
            self._start_piece(PieceKind.TEXT)
            self._look = look
        self._slots.append(Slot(element, self._size, self._size + len(text)))
        self._source.append(text)
        self._size += len(text)
        self._pieces[-1] = self._pieces[-1]._replace(end=self._size)
        self._add_prose(text)

    def soft_hyphen(self, element: Element, look: Hashable) -> None:
        """It is no part of the prose, and goes when the word around it does."""
        if look == self._look:
            self._slots.append(Slot(element, self._size, self._size))

    def fixed(self, prose: str = "") -> None:
        """Adds something that no edit may change or cross."""
        self._start_piece(PieceKind.FIXED)
        self._look = None
        if not (prose == OPAQUE and self._prose[-1:] == [OPAQUE]):
            self._add_prose(prose)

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

    def open(self, key: Hashable) -> None:
        """Starts a link, a bookmark or the like, which must keep some of its words."""
        self._opened[key] = self._length
        self._look = None

    def close(self, key: Hashable) -> None:
        start = self._opened.pop(key, 0)
        if start < self._length and (not self._enclosed or self._enclosed[-1][1] <= start):
            self._enclosed.append((start, self._length))
        self._look = None

    def finish(self, part: str, takes_comments: bool, marker: Element | None) -> Paragraph:
        emphasised = sorted(span for spans in self._emphasised.values() for span in spans)
        passage = Passage("".join(self._prose), self._pieces, self._enclosed, str, emphasised, self.listed)
        return Paragraph(passage, "".join(self._source), self._slots, part, takes_comments, marker)
