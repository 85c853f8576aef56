"""Carries a passage's markup into a rewrite of part of it, whatever the format.

The stretch becomes a row of cells: one for each character, and one for each end of a link, note mark or fixed piece.
The rewrite becomes another, with the same markup beside the same words. As much of the markup as can stays where it
is, and the words move round it. What is left is a list of steps, for the format to write.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from simplify_smt.documents.labels import label_spans
from simplify_smt.documents.passage import Mark, Passage, PieceKind
from simplify_smt.english.differences import Change, changes, plainly_typed
from simplify_smt.english.following import Following
from simplify_smt.guards.replies import Refused
from simplify_smt.text.edits import OPAQUE, Edit, Span, apply_edits, moved
from simplify_smt.text.findings import Finding

_SPACES = re.compile(r"[^\S\u00a0\u202f]+")
_TRAILING_MARKS = re.compile(rf"[^\w\s{OPAQUE}]*")
_LAST_STOP = re.compile(r"[.!?:;][\"'”’)]*\Z")
_MAX_WORDS_BACK = 3
_MAX_MARKS = 200
# What stands for a cell that must match nothing, in the old row and in the new.
_LEAVES, _ARRIVES = "\ue000", "\ue001"


class Role(Enum):
    CHARACTER = auto()
    OPEN = auto()
    CLOSE = auto()
    WHOLE = auto()
    """A fixed piece, or markup with no words, such as a note mark."""


class Cell(NamedTuple):
    """What is at `at` in the prose, and from `start` to `end` in the source. A new character is nowhere."""

    role: Role
    prose: str
    at: int = -1
    start: int = -1
    end: int = -1
    mark: Mark | None = None


class Step(NamedTuple):
    """cells[start:end] give way to `new`."""

    start: int
    end: int
    new: list[Cell]


class Plan(NamedTuple):
    cells: list[Cell]
    edits: list[tuple[Edit, list[Step]]]
    """Each edit to the prose. Markup that stays lies between its steps."""


def plan(passage: Passage, rewrite: Finding, *, is_fixed: bool = False) -> Plan:
    """`is_fixed` says that the format cannot move or cut any fixed piece. Raises `Refused`."""
    start, end, (edits, order) = rewrite.start, rewrite.end, rewrite.fixes[0]
    old = passage.prose[start:end]
    new = _SPACES.sub(" ", apply_edits(old, [moved(edit, -start) for edit in edits]))
    opaque = [at for at, character in enumerate(old) if character == OPAQUE]
    if new.count(OPAQUE) != len(opaque) or (not order and any(OPAQUE in edit.replacement for edit in edits)):
        raise Refused("markup", "it loses or repeats some code, a field or a picture")
    if passage.emphasised:
        labels = label_spans(passage.prose, passage.emphasised, listed=passage.listed)
        check_kept(old, new, [(low - start, high - start) for low, high in labels], "label or title")
    cells = _cells(passage, start, end, is_fixed)
    row = _Placer(cells, start, old, new, [at - start for at in order] or opaque).row()
    return Plan(cells, list(_edits(cells, _steps(cells, row), passage.prose, edits[0])))


def check_kept(old: str, new: str, spans: Iterable[Span], what: str) -> None:
    for start, end in spans:
        words = _plain(old[max(start, 0) : max(end, 0)]).strip()
        if words not in _plain(new) and (start > 0 or words[:1].lower() + words[1:] not in _plain(new)):
            raise Refused("markup", f'it changes the {what} "{words}"')


def _plain(text: str) -> str:
    return re.sub(r"\s+", " ", plainly_typed(text))


def _piece_cells(passage: Passage, number: int, start: int, end: int, is_fixed: bool) -> Iterator[Cell]:
    piece = passage.pieces[number]
    prose = passage.prose[piece.at : passage.prose_end(number)] if piece.kind is not PieceKind.TEXT else ""
    if piece.kind is PieceKind.TEXT:
        for at in range(max(piece.at, start), min(passage.prose_end(number), end)):
            offset = piece.start + at - piece.at
            yield Cell(Role.CHARACTER, passage.prose[at], at, offset, offset + 1)
    elif piece.kind is PieceKind.WRAP or (not is_fixed and len(prose) == 1 and prose not in f"\r\n\t{OPAQUE}"):
        yield Cell(Role.CHARACTER, prose, piece.at, piece.start, piece.end)
    elif piece.at < start or piece.at + len(prose) > end:
        raise Refused("markup", "part of it is in text that may not be edited, such as a tracked change")
    elif prose:
        mark = Mark(piece.at, piece.at + len(prose), piece.start, piece.end, not is_fixed)
        yield Cell(Role.WHOLE, prose, piece.at, piece.start, piece.end, mark)


def _cells(passage: Passage, start: int, end: int, is_fixed: bool) -> list[Cell]:
    numbers = range(passage.piece_at(start), passage.piece_at(end - 1) + 1)
    cells = [cell for number in numbers for cell in _piece_cells(passage, number, start, end, is_fixed)]
    count = len(cells)
    for mark in passage.marks:
        if mark.start == mark.end:
            cells += [Cell(Role.WHOLE, "", mark.start, mark.opens, mark.closes, mark)] * (start < mark.start <= end)
        elif mark.start < end and start < mark.end:
            its = mark if start <= mark.start and mark.end <= end else mark._replace(movable=False)
            cells += [Cell(Role.OPEN, "", mark.start, mark.opens, mark.opens, its)] * (start <= mark.start)
            cells += [Cell(Role.CLOSE, "", mark.end, mark.closes, mark.closes, its)] * (mark.end <= end)
    if len(cells) - count > 2 * _MAX_MARKS:
        raise Refused("markup", "it has too much markup to follow")
    return sorted(cells, key=_source_order)


def _source_order(cell: Cell) -> tuple[int, int, int]:
    if cell.mark and cell.role is Role.CLOSE:
        return cell.start, 0, -cell.mark.opens
    return (cell.start, 1, -cell.mark.closes) if cell.mark and cell.role is Role.OPEN else (cell.start, 2, 0)


class _Placer:
    """Finds the place of each mark in the new text. Its offsets count from the start of the stretch."""

    def __init__(self, cells: Sequence[Cell], start: int, old: str, new: str, order: Sequence[int]) -> None:
        self._cells, self._start, self._old, self._new = [it for it in cells if it.mark], start, old, new
        self._marks = list(dict.fromkeys(cell.mark for cell in cells if cell.mark))
        self._places: dict[Mark, Span] = {}
        if self._marks:
            self._following = Following(old, new, order, map(self._span, self._marks))

    def _span(self, mark: Mark) -> Span:
        return max(mark.start - self._start, 0), min(mark.end - self._start, len(self._old))

    def row(self) -> list[Cell]:
        wholes = {cell.mark: cell.prose for cell in self._cells if cell.role is Role.WHOLE}
        for mark in sorted(self._marks, key=lambda it: it.start == it.end):
            if mark not in wholes:
                self._places[mark] = self._of_words(mark)
            else:
                self._places[mark] = self._of_fixed(mark) if wholes[mark].strip() else self._of_point(mark)
        row, done = list[Cell](), 0
        for at, _, _, cell in sorted(map(self._slot, self._cells, range(len(self._cells)))):
            if at < done and not (cell.prose.isspace() and at == done - 1):
                raise Refused("markup", f"it runs {self._name(cell.mark)} into other markup")
            row += (Cell(Role.CHARACTER, character) for character in self._new[done:at])
            row.append(cell)
            done = max(done, self._places[cell.mark][1] if cell.mark and cell.role is Role.WHOLE else at)
        row += (Cell(Role.CHARACTER, character) for character in self._new[done:])
        self._check_nesting(row)
        return row

    def _slot(self, cell: Cell, turn: int) -> tuple[int, bool, int, Cell]:
        """At one place, what ends the words before comes ahead of what starts the words after."""
        assert cell.mark
        start, end = self._places[cell.mark]
        return end if cell.role is Role.CLOSE else start, cell.role is Role.OPEN or bool(cell.prose), turn, cell

    def _name(self, mark: Mark | None) -> str:
        assert mark
        start, end = self._span(mark)
        if words := " ".join(self._old[start:end].replace(OPAQUE, "…").split()):
            return f'the link or formatting on "{words[:80]}"'
        return f'the note mark or break after "{" ".join(self._old[:start].replace(OPAQUE, "…").split()[-3:])}"'

    def _lost(self, mark: Mark) -> Refused:
        return Refused("markup", f"{self._name(mark)} has no place in it; keep those words, and keep them together")

    def _of_words(self, mark: Mark) -> Span:
        (start, end), old, new = self._span(mark), self._old, self._new
        if not any(map(str.isalnum, old[:start] + old[end:])) and OPAQUE not in old[:start] + old[end:]:
            # It has all the words. Only stops and brackets lie outside it.
            low, high = start * new.startswith(old[:start]), len(new) - (len(old) - end) * new.endswith(old[end:])
            return low, high
        if not old[start:end].strip():
            return self._of_point(mark)
        if not (found := self._following.span(start, end)):
            raise self._lost(mark)
        low, high = self._with_spaces(found, old[start:end])
        # A mark that goes on beyond the stretch must still reach that end of it.
        reach = 0 if mark.start < self._start else low, len(new) if mark.end > self._start + len(old) else high
        if self._following.has_old_words(reach[0], low) or self._following.has_old_words(high, reach[1]):
            raise self._lost(mark)
        return reach

    def _with_spaces(self, span: Span, text: str) -> Span:
        low, high = span
        low -= text[0].isspace() and self._new[:low][-1:].isspace()
        high += text[-1].isspace() and self._new[high : high + 1].isspace()
        return low, high

    def _of_fixed(self, mark: Mark) -> Span:
        start, end = self._span(mark)
        text, new = self._old[start:end], re.sub(r"\s", " ", plainly_typed(self._new))
        words = _plain(text).strip()
        at = self._following.character(end - len(text.lstrip()))
        if at is None or not new.startswith(words, at):
            if new.count(words) != 1:
                raise Refused("markup", f'it changes "{words[:80]}", which may not be edited')
            at = new.index(words)
        return self._with_spaces((at, at + len(words)), text)

    def _of_point(self, mark: Mark) -> Span:
        """A break stays before its word, and a note mark after. A note on the whole sentence stays at its end."""
        (start, end), old, new = self._span(mark), self._old, self._new
        stop, new_stop = _LAST_STOP.search(old), _LAST_STOP.search(new)
        if start == len(old) and stop:
            at = len(new)
        elif stop and stop.start() <= start:
            at = new_stop.start() + min(start - stop.start(), len(new_stop[0])) if new_stop else len(new)
        elif start < end and (onward := self._following.character(len(old) - len(old[end:].lstrip()))):
            at = onward - 1
        else:
            at = self._after_word(mark, start)
        for other, (low, high) in self._places.items():
            if other.opens < mark.opens and mark.closes < other.closes:
                at = min(max(at, low), high)
            elif low < at < high and other.start < other.end:
                at = high
        if start < end and not new[at : at + 1].isspace():
            raise self._lost(mark)
        return at, at + (start < end)

    def _after_word(self, mark: Mark, start: int) -> int:
        words = [it for it in self._following.old if it.start < start and (it.key[0].isalnum() or it.key == OPAQUE)]
        if not words and self._new.startswith(self._old[:start]):
            return start
        for word in words[: -_MAX_WORDS_BACK - 1 : -1]:
            if found := self._following.span(word.start, min(word.end, start)):
                marks = _TRAILING_MARKS.match(self._new, found[1])
                return marks.end() if marks and (words[-1].end < start or mark.start < mark.end) else found[1]
        raise self._lost(mark)

    def _check_nesting(self, row: Sequence[Cell]) -> None:
        """What lay within a mark, or apart from it, still does."""
        before, after = _extents(self._cells), _extents([cell for cell in row if cell.mark])
        for one, other in combinations(self._marks, 2):
            if _relation(before[one], before[other]) != _relation(after[one], after[other]):
                raise Refused("markup", f"it runs {self._name(one)} into {self._name(other)}")


def _extents(cells: Sequence[Cell]) -> dict[Mark | None, Span]:
    extents: dict[Mark | None, Span] = {}
    for at, cell in enumerate(cells):
        start, end = extents.get(cell.mark, (-1, len(cells)))
        extents[cell.mark] = start if cell.role is Role.CLOSE else at, end if cell.role is Role.OPEN else at
    return extents


def _relation(one: Span, other: Span) -> tuple[bool, bool] | None:
    return None if one[1] < other[0] or other[1] < one[0] else (one[0] <= other[0], one[1] >= other[1])


def _staying(cells: Sequence[Cell], row: Sequence[Cell]) -> list[Span]:
    """The most markup that is in the same order in both rows, by its place in each. What cannot move comes first."""
    places = {cell: at for at, cell in enumerate(cells) if cell.mark}
    pairs = [(places[cell], at) for at, cell in enumerate(row) if cell.mark]
    if pairs == sorted(pairs):
        return pairs
    chains: list[tuple[int, list[Span]]] = []
    for pair in pairs:
        mark = cells[pair[0]].mark
        weight, chain = max((it for it in chains if it[1][-1] < pair), default=(0, list[Span]()))
        chains.append((weight + (1 if mark and mark.movable else len(pairs)), [*chain, pair]))
    return max(chains)[1]


def _masked(cells: Sequence[Cell], moving: set[Mark], mask: str) -> str:
    """One character a cell. The words of a mark that moves go with it, so they match nothing."""
    characters, depth = [], 0
    for cell in cells:
        depth += cell.mark in moving and cell.role is Role.OPEN
        characters.append(mask if depth or cell.mark else cell.prose)
        depth -= cell.mark in moving and cell.role is Role.CLOSE
    return "".join(characters)


def _steps(cells: Sequence[Cell], row: list[Cell]) -> Iterator[Step]:
    staying = _staying(cells, row)
    kept = {at for at, _ in staying}
    moving = {cell.mark for at, cell in enumerate(cells) if cell.mark and at not in kept}
    if not all(mark.movable for mark in moving):
        raise Refused("markup", "it changes the order of links, fields, note marks or breaks that cannot move")
    old, new = _masked(cells, moving, _LEAVES), _masked(row, moving, _ARRIVES)
    start = new_start = 0
    for end, new_end in (*staying, (len(old), len(new))):
        for low, high, new_low, new_high in changes(old, new, Change(start, end, new_start, new_end)):
            beside = (*cells[max(low - 1, 0) : low], *cells[high : high + 1])
            is_padding = old[low:high].isspace() and any(it.mark and it.prose.isspace() for it in beside)
            if new_low < new_high or not is_padding:
                yield Step(low, high, row[new_low:new_high])
        start, new_start = end + 1, new_end + 1


def _edits(cells: Sequence[Cell], steps: Iterable[Step], prose: str, like: Edit) -> Iterator[tuple[Edit, list[Step]]]:
    """Steps with no prose between them are one edit."""
    offsets = [*(cell.at for cell in cells), cells[-1].at + len(cells[-1].prose)]
    groups: list[list[Step]] = []
    for step in steps:
        if groups and offsets[groups[-1][-1].end] == offsets[step.start]:
            groups[-1].append(step)
        else:
            groups.append([step])
    for group in groups:
        start, end = offsets[group[0].start], offsets[group[-1].end]
        replacement = "".join(cell.prose for step in group for cell in step.new)
        yield Edit(start, end, prose[start:end], replacement, like.reason, like.origin), group
