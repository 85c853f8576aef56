"""What every format offers, and the revision that comes of simplifying it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from simplify_smt.documents.passage import OPAQUE, Passage, PieceKind
from simplify_smt.documents.placing import Placed, place
from simplify_smt.documents.screening import screen
from simplify_smt.text.edits import Edit, apply_edits

Editor = Callable[[Sequence[str]], list[list[Edit]]]
"""Gives the edits for each paragraph of prose."""


def moved(edit: Edit, distance: int) -> Edit:
    return Edit(edit.start + distance, edit.end + distance, *edit[2:])


class Document(ABC):
    """A whole document, or a part of a long one that can be read alone."""

    source: str
    paragraphs: Sequence[str]

    @abstractmethod
    def passage(self, index: int) -> Passage:
        """Where a paragraph's pieces are in the source."""

    def place(self, index: int, edits: Sequence[Edit]) -> list[Placed]:
        """Those of a paragraph's edits that the format allows, each with its edit to the source."""
        return place(self.passage(index), self.source, edits)

    def write(self, revision: "Revision") -> str | bytes:
        return revision.text

    def opaque_source(self, index: int) -> list[str]:
        """What each opaque character of a paragraph stands for, where that is known."""
        if OPAQUE not in self.paragraphs[index]:
            return []
        passage = self.passage(index)
        pieces = (passage.pieces[passage.piece_at(at)] for at, found in enumerate(passage.prose) if found == OPAQUE)
        return [self.source[piece.start : piece.end] if piece.kind is PieceKind.FIXED else "" for piece in pieces]


class ParsedDocument(Document):
    """A document whose passages are all found as it is read."""

    def __init__(self, source: str, passages: Sequence[Passage]) -> None:
        self.source, self._passages = source, passages
        self.paragraphs = [passage.prose for passage in passages]

    def passage(self, index: int) -> Passage:
        return self._passages[index]


@dataclass
class Revision:
    document: Document
    changes: dict[int, list[Placed]]
    """For each paragraph that has any, in order."""

    @cached_property
    def edits(self) -> list[Edit]:
        """The edits to the source, with no lines or columns."""
        return [change.source for changes in self.changes.values() for change in changes]

    @cached_property
    def text(self) -> str:
        return apply_edits(self.document.source, self.edits)

    def prose_edits(self, index: int) -> list[Edit]:
        return [change.prose for change in self.changes.get(index, ())]


def revise(document: Document, editor: Editor) -> Revision:
    changes = {}
    for index, edits in enumerate(editor(document.paragraphs)):
        if edits and (placed := document.place(index, screen(document.paragraphs[index], edits))):
            changes[index] = placed
    return Revision(document, changes)
