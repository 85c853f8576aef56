"""Writes a rewrite's steps as cuts in runs.

Links, fields and note marks never move, since a revision cannot hold that. Bold or italics move with their words, as
new text in the same formatting.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from simplify_smt.documents.carrying import Cell, Role, Step, plan
from simplify_smt.documents.passage import Mark
from simplify_smt.documents.word.names import Element, Names, parent_of
from simplify_smt.documents.word.paragraph import NOT_XML, Cut, Paragraph, Slot
from simplify_smt.guards.replies import Refused
from simplify_smt.text.edits import Edit
from simplify_smt.text.findings import Finding

_REVISIONS = ("ins", "moveTo")
_NO_CONTENT = ("rPr", "lastRenderedPageBreak", "proofErr")
_START = attrgetter("start")


def carried(w: Names, paragraph: Paragraph, rewrite: Finding, *, to_write: bool) -> list[tuple[Edit, list[Cut]]]:
    """Each edit with its cuts. With `to_write`, it adds an empty run wherever new words have none to go in."""
    cells, edits = plan(paragraph.passage, rewrite, is_fixed=True)
    if any(NOT_XML.search(edit.replacement) for edit, _ in edits):
        raise Refused("encoding", "it has a character that a Word file cannot hold")
    cutter = _Cutter(w, paragraph, cells, to_write)
    return [(edit, [cut for step in steps for cut in cutter.cuts(step)]) for edit, steps in edits]


class _Cutter:
    """Is given the steps in order."""

    def __init__(self, w: Names, paragraph: Paragraph, cells: Sequence[Cell], to_write: bool) -> None:
        self._w, self._paragraph, self._cells, self._to_write = w, paragraph, cells, to_write
        self._done, start = 0, cells[0].at
        self._look = next((it for it in paragraph.passage.marks if it.movable and it.start < start < it.end), None)
        """The mark whose formatting new words take, if they are within one."""
        self._looks = {mark.opens for mark in paragraph.passage.marks if mark.movable}

    def _is_look(self, cell: Cell) -> bool:
        return cell.role in (Role.OPEN, Role.CLOSE) and cell.mark is not None and cell.mark.opens in self._looks

    def _looks_of(self, cells: Sequence[Cell]) -> Iterator[tuple[str, Mark | None]]:
        for cell in cells:
            if self._is_look(cell):
                self._look = cell.mark if cell.role is Role.OPEN else None
            elif cell.role is Role.CHARACTER:
                yield cell.prose, self._look

    def _slot(self, offset: int) -> Slot:
        return self._paragraph.slots[bisect_right(self._paragraph.slots, offset, key=_START) - 1]

    def cuts(self, step: Step) -> list[Cut]:
        list(self._looks_of(self._cells[self._done : step.start]))
        self._done = step.end
        old = [cell for cell in self._cells[step.start : step.end] if cell.role is Role.CHARACTER]
        cuts = self._paragraph.emptied(old[0].start, old[-1].end) if old else []
        runs = [
            ("".join(text for text, _ in run), self._slot(look.opens) if look else self._paragraph.plain)
            for look, run in groupby(self._looks_of(step.new), lambda it: it[1])
        ]
        if not runs:
            return cuts
        host, look = (cuts.pop(), self._slot(old[-1].start).look) if cuts else self._host(step.start)
        # New words in the host's own formatting keep its font and language too.
        looks = tuple((text, None if like is None or like.look == look else like.run) for text, like in runs)
        is_plain = all(like is None for _, like in looks)
        return [*cuts, host._replace(replacement="".join(text for text, _ in runs), runs=() if is_plain else looks)]

    def _host(self, at: int) -> tuple[Cut, object]:
        """Where words go that replace none, and the formatting that is there."""
        before = next((cell for cell in reversed(self._cells[:at]) if not self._is_look(cell)), None)
        after = next((cell for cell in self._cells[at:] if not self._is_look(cell)), None)
        for cell, side in ((before, 1), (after, 0)):
            if cell and cell.role is Role.CHARACTER:
                slot = self._slot(cell.start)
                offset = cell.start - slot.start + side
                return Cut(slot.element, offset, offset, ""), slot.look
        element = self._w.text("")
        run, edges = self._w.new("r", element), self._paragraph.edges
        add: Callable[[Element], None]
        if before and before.mark and before.role is not Role.OPEN:
            add = self._outermost(edges[before.mark.closes][1], preceding=False).addnext
        else:
            assert after and after.mark
            add = self._outermost(edges[after.mark.opens][0], preceding=True).addprevious
        if self._to_write:
            add(run)
        return Cut(element, 0, 0, ""), None

    def _outermost(self, element: Element, *, preceding: bool) -> Element:
        """The run that holds it, or someone's revision that holds that."""
        while self._w.of(parent_of(element)) in ("r", *_REVISIONS):
            if any(self._w.of(it) not in _NO_CONTENT for it in element.itersiblings(preceding=preceding)):
                raise Refused("markup", "it puts words inside a field or a tracked change")
            element = parent_of(element)
        return element
