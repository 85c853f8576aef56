"""Turns edits to a passage's prose into edits to its source, around the markup."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from simplify_smt.documents.passage import Passage, PieceKind
from simplify_smt.text.edits import OPAQUE, Edit, apply_edits

_TOKEN = re.compile(r"\w+|.", re.DOTALL)
_WORD = re.compile(r"\w+")
_CONTENT = re.compile(rf"[\w{OPAQUE}]")


class Placed(NamedTuple):
    """One edit, as a reader sees it and as the file does."""

    prose: Edit
    source: Edit


class _Step(NamedTuple):
    start: int
    end: int
    replacement: str


class _Blocked(Exception):
    """The edit cannot be made without harm to the markup."""


def place(passage: Passage, source: str, edits: Sequence[Edit]) -> list[Placed]:
    """Leaves out the edits that the markup does not allow."""
    changes = []
    for number, edit in enumerate(edits):
        low = edits[number - 1].end + 1 if number else 0
        high = edits[number + 1].start if number + 1 < len(edits) else len(passage.prose)
        placer = _Placer(passage, low, high)
        if not (chosen := placer.source_steps(edit, edit.replacement)):
            continue
        others = {other: steps for other in edit.alternatives if (steps := placer.source_steps(edit, other))}
        versions = [chosen, *others.values()]
        start, end = min(steps[0].start for steps in versions), max(steps[-1].end for steps in versions)
        original = source[start:end]
        replacement, *alternatives = (
            apply_edits(original, [_Step(step.start - start, step.end - start, step.replacement) for step in steps])
            for steps in versions
        )
        placed = Edit(start, end, original, replacement, edit.reason, edit.origin, tuple(alternatives))
        changes.append(Placed(edit, placed))
    return changes


def _narrow(step: _Step, original: str) -> Iterator[_Step]:
    """Leaves out the words that stay at either end. One that only changes its case gets a step of its own."""
    old, new = _TOKEN.findall(original.replace("\n", " ")), _TOKEN.findall(step.replacement)
    start, end = step.start, step.end
    recased = []
    while old and new and old[-1].lower() == new[-1].lower():
        was, now = old.pop(), new.pop()
        end -= len(was)
        if was != now:
            recased.append(_Step(end, end + len(was), now))
    while old and new and old[0] == new[0]:
        start += len(old.pop(0))
        del new[0]
    if old or new:
        yield _Step(start, end, "".join(new))
    yield from reversed(recased)


class _Placer:
    """Places one edit. It may also take a space on either side, within prose[low:high]."""

    def __init__(self, passage: Passage, low: int, high: int) -> None:
        self._passage, self._prose, self._pieces = passage, passage.prose, passage.pieces
        self._low, self._high = low, high

    def source_steps(self, edit: Edit, replacement: str) -> list[_Step]:
        whole = _Step(edit.start, edit.end, replacement.replace("\n", " "))
        covered = self._covered(whole)
        try:
            if len(covered) == 1 and self._pieces[covered[0]].kind is PieceKind.TEXT:
                cuts = [(covered[0], whole)]
            else:
                cuts = [cut for step in _narrow(whole, edit.original) for cut in self._around_wraps(step)]
            if cuts and self._passage.enclosed:
                self._check_enclosed(cuts)
        except _Blocked:
            return []
        return [self._in_source(number, step) for number, step in cuts]

    def _covered(self, step: _Step) -> range:
        if step.start == step.end:
            return range(0)
        return range(self._passage.piece_at(step.start), self._passage.piece_at(step.end - 1) + 1)

    def _in_source(self, number: int, step: _Step) -> _Step:
        piece, replacement = self._pieces[number], self._passage.escape(step.replacement)
        if piece.kind is PieceKind.WRAP:
            return _Step(piece.start, piece.end, replacement)
        return _Step(piece.start + step.start - piece.at, piece.start + step.end - piece.at, replacement)

    def _is_spare_space(self, position: int) -> bool:
        return (
            self._low <= position < self._high
            and self._prose[position] == " "
            and self._pieces[self._passage.piece_at(position)].kind is PieceKind.TEXT
        )

    def _around_wraps(self, step: _Step) -> list[tuple[int, _Step]]:
        """Keeps a line break that the step covers, at a space in or beside its replacement. Else the lines join."""
        wraps = [
            self._pieces[number].at for number in self._covered(step) if self._pieces[number].kind is PieceKind.WRAP
        ]
        if not wraps:
            return self._across_markup(step)
        start, end, words = step
        choices = [step]
        if self._is_spare_space(end):
            choices.append(_Step(start, end + 1, f"{words} "))
        if self._is_spare_space(start - 1):
            choices.append(_Step(start - 1, end, f" {words}"))
        for start, end, words in choices:
            around = (self._prose[start - 1 : start] or " ") + words + self._prose[end : end + 1]
            for space in reversed(range(len(words))):
                # A line that began with a mark or a number could be read as a list item.
                if words[space] == " " and not around[space].isspace() and around[space + 2 : space + 3].isalpha():
                    halves = _Step(start, wraps[-1], words[:space]), _Step(wraps[-1] + 1, end, words[space + 1 :])
                    return [cut for half in halves for cut in self._across_markup(half)]
        return self._across_markup(step)

    def _across_markup(self, step: _Step) -> list[tuple[int, _Step]]:
        """Puts the replacement in the first piece, and empties the rest."""
        start, end, words = step
        if not (covered := self._covered(step)):
            return [(self._host_of_insertion(step), step)] if words else []
        if any(self._pieces[number].kind is PieceKind.FIXED for number in covered):
            raise _Blocked
        after_markup = [self._pieces[n].at for n in covered[1:] if self._pieces[n - 1].end < self._pieces[n].start]
        if after_markup:
            moved = set(_WORD.findall(words.lower())) & set(_WORD.findall(self._prose[after_markup[0] : end].lower()))
            if moved:
                raise _Blocked
            # "prior *to noon*" becomes "before *noon*", with the space outside the emphasis.
            goes_on = end < self._passage.prose_end(covered[-1])
            if goes_on and self._prose[after_markup[-1] - 1].isspace() and self._is_spare_space(end):
                end, words = end + 1, f"{words} "
        return [
            (n, _Step(max(start, self._pieces[n].at), min(end, self._passage.prose_end(n)), words * (n == covered[0])))
            for n in covered
        ]

    def _host_of_insertion(self, step: _Step) -> int:
        sides = [step.start, step.start - 1] if step.replacement.endswith(" ") else [step.start - 1, step.start]
        for position in sides:
            number = self._passage.piece_at(position)
            if 0 <= position < len(self._prose) and self._pieces[number].kind is PieceKind.TEXT:
                return number
        raise _Blocked

    def _check_enclosed(self, cuts: list[tuple[int, _Step]]) -> None:
        """A link or an emphasis must keep some words, and those under other edits cannot be counted on."""
        first, last, spans = cuts[0][1].start, cuts[-1][1].end, self._passage.enclosed
        for place in range(bisect_right(spans, first, key=itemgetter(1)), len(spans)):
            start, end = spans[place]
            if start >= last:
                return
            if not (
                any(start <= self._pieces[n].at < end and _CONTENT.search(step.replacement) for n, step in cuts)
                or _CONTENT.search(self._prose, max(start, self._low - 1), first)
                or _CONTENT.search(self._prose, last, min(end, self._high))
            ):
                raise _Blocked
