"""Comments that switch rules or kinds off, for a stretch of a document or for its next paragraph."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from simplify_smt.english import glossary
from simplify_smt.text.findings import KINDS, Finding

_COMMENT = re.compile(r"\s*+simplify(?:-smt)?[\s:-]++(off|on)([\s-]++next)?(?:[\s:]++(.*))?", re.IGNORECASE | re.DOTALL)


class Switch(NamedTuple):
    offset: int
    on: bool
    next_only: bool
    names: tuple[str, ...]
    """With none, it stands for everything."""


def read_switch(comment: str, offset: int) -> Switch | None:
    if not (found := _COMMENT.fullmatch(comment)):
        return None
    names = re.findall(r"[^\s,+]+", (found[3] or "").lower())
    kinds = tuple(name.removesuffix("s") if name.removesuffix("s") in KINDS else name for name in names)
    return Switch(offset, found[1].lower() == "on", bool(found[2]), kinds)


def names_of(finding: Finding) -> set[str]:
    """Each name by which it can be turned off."""
    rules = finding.rule.split("+")
    is_explanation = any(it.startswith(f"{glossary.NAME}.") for it in rules)
    return {finding.kind, finding.rule, *rules, *[glossary.NAME] * is_explanation}


class SwitchedOff:
    def __init__(self, switches: Sequence[Switch], count: int, start_of: Callable[[int], int]) -> None:
        """`start_of` gives the offset in the source of each of `count` paragraphs."""
        self._offsets, self._names = [-1], [frozenset[str]()]
        self._next: dict[int, list[Switch]] = {}
        for it in switches:
            if it.next_only:
                self._next.setdefault(bisect_left(range(count), it.offset, key=start_of), []).append(it)
            else:
                last = self._names[-1]
                self._offsets.append(it.offset)
                self._names.append(last.difference(it.names or last) if it.on else last.union(it.names))

    def state(self, index: int, start: int, end: int) -> object:
        """All that bears on a paragraph with this extent in the source."""
        first, stop = bisect_right(self._offsets, start), bisect_right(self._offsets, end)
        inside = tuple(it - start for it in self._offsets[first:stop])
        return inside, tuple(self._names[first - 1 : stop]), tuple(it[1:] for it in self._next.get(index, ()))

    def covers(self, index: int, offset: int, finding: Finding) -> bool:
        names = names_of(finding)
        for it in reversed(self._next.get(index, ())):
            if not it.names or names.intersection(it.names):
                return not it.on
        return not names.isdisjoint(self._names[bisect_right(self._offsets, offset) - 1])
