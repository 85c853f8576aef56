"""What every format offers: it yields prose, and takes edits back."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, Self

from simplify_smt.decisions.switches import Switch
from simplify_smt.documents.labels import outside_labels
from simplify_smt.documents.outline import Block
from simplify_smt.documents.passage import Passage, PieceKind
from simplify_smt.documents.placing import Placed, place
from simplify_smt.documents.remarks import Remarks
from simplify_smt.text.edits import OPAQUE, Edit, Span, outside
from simplify_smt.text.findings import Finding, Paragraph
from simplify_smt.text.lists import list_break, lists_among


class Marks(NamedTuple):
    """How a Word file shows what was done to it."""

    track_changes: bool = False
    comments: bool = False
    advice: bool = False
    """Whether the comments also give the findings that change nothing."""


NO_MARKS = Marks()


class Document(ABC):
    """A whole document, or a part of a long one that can be read alone."""

    source: str
    paragraphs: Sequence[str]
    remarks: Remarks | None = None
    switches: Sequence[Switch] = ()
    """Its comments that switch some findings off or on, in order."""
    figures: Sequence[Passage] = ()
    """The cells and the like that are none of its paragraphs, since they have figures and no words."""

    @abstractmethod
    def passage(self, index: int) -> Passage:
        """Where a paragraph's pieces are in the source."""

    def is_heading(self, index: int) -> bool:
        return self.passage(index).heading

    def emphasised(self, index: int) -> Sequence[Span]:
        """The prose of a paragraph that is bold, italic or a link."""
        return self.passage(index).emphasised

    def place(self, index: int, edits: Sequence[Edit]) -> list[Placed]:
        """Those of a paragraph's edits that the format allows, each with its edit to the source."""
        passage = self.passage(index)
        edits = outside_labels(passage, edits)
        return place(passage, self.source, edits)

    def list_edits(self, index: int, breaks: Sequence[Edit]) -> list[Edit]:
        """The edit to the source for each break of one list, or none if the paragraph cannot become a list."""
        return []

    def place_with_lists(self, index: int, edits: Sequence[Edit]) -> list[Placed]:
        """As `place`, for edits among which may be the breaks of lists."""
        if not (lists := lists_among(edits)):
            return self.place(index, edits)
        placed = self.place(index, [it for it in edits if not list_break(it)])
        made = [self.list_edits(index, breaks) for breaks in lists]
        free = set(outside([(it.source.start, it.source.end) for it in placed], chain(*made)))
        for breaks, its in zip(lists, made, strict=True):
            if its and free.issuperset(its):
                placed += map(Placed, breaks, its)
        return sorted(placed)

    def carry(self, index: int, finding: Finding) -> list[Placed]:
        """A rewrite's edits, cut so that the markup stays on its words. Raises `Refused` if it cannot."""
        from simplify_smt.documents import carried_text
        from simplify_smt.documents.carrying import plan

        passage = self.passage(index)
        return carried_text.placed(passage, self.source, plan(passage, finding))

    def together(self, index: int, changes: list[Placed]) -> list[Placed]:
        """A rewrite's changes with the paragraph's others, as they must be to stand together. Raises `Refused`."""
        return changes

    def packed(self, paragraphs: Sequence[Paragraph], marks: Marks) -> bytes | None:
        """The file with these findings' edits made, in a format whose file is more than its source."""
        return None

    def is_aside(self, index: int) -> bool:
        """Whether a paragraph stands outside the body, as a header or a footnote does."""
        return False

    def outline(self) -> list[Block]:
        """How it reads. Each of its paragraphs is there once, in order."""
        return [Block("p", paragraph=index) for index in range(len(self.paragraphs))]

    def opaque_source(self, index: int) -> list[str]:
        """What each opaque character of a paragraph stands for, where that is known."""
        if OPAQUE not in self.paragraphs[index]:
            return []
        passage = self.passage(index)
        pieces = (passage.pieces[passage.piece_at(at)] for at, found in enumerate(passage.prose) if found == OPAQUE)
        return [self.source[piece.start : piece.end] if piece.kind is PieceKind.FIXED else "" for piece in pieces]

    def opaque_text(self, index: int) -> list[str]:
        """What a reader sees of each opaque character of a paragraph. Of a picture, that is ""."""
        from html import unescape

        return ["" if it.startswith(("![", "<")) else unescape(it).strip("` ") for it in self.opaque_source(index)]


class ParsedDocument(Document):
    """A document whose passages are all found as it is read."""

    def __init__(self, source: str, passages: Sequence[Passage]) -> None:
        self.source, self._passages = source, passages
        self.paragraphs = [passage.prose for passage in passages]

    def passage(self, index: int) -> Passage:
        return self._passages[index]

    def spliced(self, source: str, index: int, excerpt: Self, number: int, offset: int) -> Self:
        """A copy for a source in which one paragraph differs. It is the `number`th of an excerpt from `offset` on."""
        other, growth, old = copy(self), len(source) - len(self.source), self._passages[index]
        new = replace(excerpt.passage(number).moved(offset), escape=old.escape)
        later = (it.moved(growth) for it in self._passages[index + 1 :])
        ParsedDocument.__init__(other, source, [*self._passages[:index], new, *later])
        end = old.pieces[-1].end
        other.switches = [it._replace(offset=it.offset + growth * (it.offset >= end)) for it in self.switches]
        return other
