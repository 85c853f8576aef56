"""Follows typing in a long document by reading only the lines around it, where that is sure to be enough."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable

from simplify_smt.documents.document import ParsedDocument
from simplify_smt.documents.passage import Passage, PieceKind

_INERT = re.compile(r"""(?:[^\W_]|[ ,.;?'‘’"“”()])*""")
_MAY_LINK = re.compile(r"[\[\]{}#=]")
"""Words beside these may name a heading, which then has to stay as it is."""
_MOST_CHARACTERS = 20_000


def retyped(document: ParsedDocument, source: str, read: Callable[[str], ParsedDocument]) -> ParsedDocument | None:
    """What `read` would make of the new source, or None if it must read all of it.

    Only words may have changed, within one paragraph that reads the same with nothing but its neighbours around it.
    """
    old, growth, count = document.source, len(source) - len(document.source), len(document.paragraphs)
    start, end = _changed(old, source)
    index = bisect_left(range(count), start, key=lambda it: document.passage(it).offset(0)) - 1
    if index < 0 or not _INERT.fullmatch(old[start:end] + source[start : end + growth]):
        return None
    passage = document.passage(index)
    first, last = document.passage(max(index - 1, 0)).offset(0), document.passage(min(index + 1, count - 1)).pieces[-1]
    low, high = old.rfind("\n", 0, first) + 1, old.find("\n", max(last.end, end)) + 1 or len(old)
    if high - low > _MOST_CHARACTERS or not _is_in_words(passage, old, start, end):
        return None
    before, after = read(old[low:high]), read(source[low : high + growth])
    if before.switches:
        return None
    number = bisect_left(range(len(before.paragraphs)), start - low, key=lambda it: before.passage(it).offset(0)) - 1
    if number < 0 or _reading(before.passage(number).moved(low)) != _reading(passage):
        return None
    others = ([*it.paragraphs[:number], *it.paragraphs[number + 1 :], len(it.paragraphs)] for it in (before, after))
    if next(others) != next(others) or len(after.passage(number).pieces) != len(passage.pieces):
        return None
    return document.spliced(source, index, after, number, low)


def _changed(old: str, new: str) -> tuple[int, int]:
    """The stretch of the old text that the new one has otherwise."""
    most = min(len(old), len(new))
    start = bisect_left(range(1, most + 1), True, key=lambda size: old[:size] != new[:size])
    kept = bisect_left(range(1, most - start + 1), True, key=lambda size: old[-size:] != new[-size:])
    return start, len(old) - kept


def _is_in_words(passage: Passage, source: str, start: int, end: int) -> bool:
    piece = passage.pieces[bisect_right(passage.pieces, start - 1, key=lambda it: it.start) - 1]
    is_within = piece.kind is PieceKind.TEXT and not source[piece.end : end].strip(" ")
    return is_within and not passage.heading and not _MAY_LINK.search(passage.prose)


def _reading(passage: Passage) -> object:
    return passage.prose, passage.pieces, list(passage.marks), passage.listed, passage.heading
