"""A document as a reader sees it: headings, paragraphs, lists and tables, with the text that is never edited too."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simplify_smt.documents.passage import Passage

Emphasis = tuple[int, int, str]
"""Some prose that is "bold", "italic" or a "link"."""
_OPENINGS = {
    "bold": ("**", "__", "<b>", "<b ", "<strong"),
    "italic": ("*", "_", "<i>", "<i ", "<em"),
    "link": ("[", "<a"),
}


class Container(NamedTuple):
    """One list, item, table, row, cell or quotation. `name` is that of its element in HTML."""

    name: str
    serial: int
    number: int | None = None
    """Of an item, where the document says."""
    marker: str = ""
    """An item's own marker, such as "(b)", or a sample of its list's numbers: "1", "a", "A", "i" or "I"."""


class Block(NamedTuple):
    """One of the document's paragraphs, or else some `text` that is only shown. Its role is p, pre, or h1 to h6."""

    role: str
    within: tuple[Container, ...] = ()
    paragraph: int | None = None
    text: str = ""
    emphases: Sequence[Emphasis] = ()


def emphases(passage: Passage, source: str) -> list[Emphasis]:
    found = []
    for mark in passage.marks:
        opening = source[mark.opens : mark.opens + len("<strong")].lower()
        kinds = (kind for kind, signs in _OPENINGS.items() if opening.startswith(signs))
        if mark.start < mark.end and (kind := next(kinds, None)):
            found.append((mark.start, mark.end, kind))
    return found


class Outliner:
    """Is told a source's elements and text in order, and puts each passage where its first words are."""

    def __init__(self, source: str, passages: Sequence[Passage]) -> None:
        self._source, self._passages = source, passages
        self._blocks: list[Block] = []
        self._texts: list[str] = []
        self._next = self._reached = self._serial = 0
        self._last_used = 0
        self.role, self.within = "p", list[Container]()

    def end_block(self, role: str = "p") -> None:
        """`role` is that of the next."""
        text = "".join(self._texts)
        if text.strip():
            self._add(Block(self.role, text=text.strip("\r\n") if self.role == "pre" else " ".join(text.split())))
        self._texts, self.role = [], role

    def _add(self, block: Block) -> None:
        self._blocks.append(block._replace(within=tuple(self.within)))
        self._last_used = self._serial

    def open(self, name: str, number: int | None = None, marker: str = "") -> None:
        self.end_block()
        self._serial += 1
        self.within.append(Container(name, self._serial, number, marker))

    def close(self) -> None:
        self.end_block()
        # An empty cell keeps the others in their columns.
        if self.within[-1].name in ("td", "th") and self._last_used < self.within[-1].serial:
            self._add(Block("p"))
        self.within.pop()

    def text(self, start: int, end: int, text: str) -> None:
        found = list(self._passages_before(end))
        if found:
            self.end_block(self.role)
        for index in found:
            role = "p" if self.role == "pre" else self.role
            self._add(Block(role, paragraph=index, emphases=emphases(self._passages[index], self._source)))
        if start >= self._reached:
            self._texts.append(text)

    def _passages_before(self, end: int) -> Iterator[int]:
        while self._next < len(self._passages) and (pieces := self._passages[self._next].pieces)[0].start < end:
            self._next, self._reached = self._next + 1, pieces[-1].end
            yield self._next - 1

    def finish(self) -> list[Block]:
        while self.within:
            self.close()
        self.text(len(self._source), len(self._source), "")
        self.end_block()
        return self._blocks
