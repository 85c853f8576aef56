"""Tells the formatting that sets words apart, such as bold or a colour, from that of the text around them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from simplify_smt.documents.passage import Mark, Piece
from simplify_smt.documents.word.names import Element, Names, is_on

_EMPHASES = frozenset("b i u rStyle vertAlign highlight strike dstrike caps smallCaps".split())
_SHOWING = _EMPHASES | {"color", "shd", "sz", "bdr"}
_UNSEEN = ("lang", "noProof")
_NO_EFFECT = ("none", "auto", "baseline", "000000")
_START = attrgetter("start")

Showing = tuple[tuple[str, ...], ...]


class Look(NamedTuple):
    parent: Hashable
    settings: Hashable
    showing: Showing
    """Without fonts and spacing, which pasted and converted text varies for no reason."""


def look_of(w: Names, run: Element, properties: Element | None) -> Look:
    named = [] if properties is None else [(w.of(child) or str(child.tag), child) for child in properties]
    settings = tuple((name, *child.values()) for name, child in named if name not in _UNSEEN)
    values = ((name, child.get(w("fill" if name == "shd" else "val"))) for name, child in named if name in _SHOWING)
    showing = ((name, value or "") for name, value in values if is_on(value) and value not in _NO_EFFECT)
    return Look(run.getparent(), settings, tuple(sorted(showing)))


def plain_look(sizes: Iterable[tuple[Showing, int]]) -> Showing:
    """That of most of the text that is not emphasised, or else of most of the text."""
    totals = Counter[Showing]()
    for look, size in sizes:
        totals[look] += size
    return max(totals, key=lambda look: (all(it[0] not in _EMPHASES for it in look), totals[look]), default=())


def look_marks(
    source: str,
    pieces: Sequence[Piece],
    spans: Iterable[tuple[int, int, Showing]],
    plain: Showing,
    edges: Collection[int],
) -> Iterator[Mark]:
    """A mark for each stretch of words in another look. None reaches across the edge of a link or a fixed piece."""
    borders = sorted(edges)

    def in_prose(offset: int) -> int:
        piece = pieces[bisect_right(pieces, offset, key=_START) - 1]
        return piece.at + offset - piece.start

    for (look, _), group in groupby(spans, lambda span: (span[2], bisect_left(borders, span[0]))):
        if look != plain:
            run = list(group)
            text = source[run[0][0] : run[-1][1]].replace("\0", " ")
            opens, closes = run[-1][1] - len(text.lstrip()), run[0][0] + len(text.rstrip())
            if any(map(str.isalnum, text)):
                yield Mark(in_prose(opens), in_prose(closes - 1) + 1, opens, closes)
