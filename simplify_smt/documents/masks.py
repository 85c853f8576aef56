"""Hides a site generator's syntax from the parsers of Markdown and HTML. A mask is as long as what it hides."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from simplify_smt.documents.passage import PassageBuilder
from simplify_smt.text.edits import OPAQUE

_MASK = re.compile(rf"(?:(?:-   )?# )?{OPAQUE}+")


class Mask(NamedTuple):
    start: int
    end: int
    markup: str = ""
    """What the parser sees first. It sees the rest, line ends included, as one opaque word."""


def block(start: int, end: int) -> Mask:
    """Reads as a heading with no words, which ends a paragraph and keeps its place in a list or a quotation."""
    return Mask(start, end, "# ")


def indenting_block(start: int, end: int) -> Mask:
    """Reads as the start of a list item, so the lines indented under it are not taken for code."""
    return Mask(start, end, "-   # ")


def masked(text: str, masks: Iterable[Mask]) -> str:
    """The masks are in order, and do not overlap."""
    pieces: list[str] = []
    done = 0
    for start, end, markup in masks:
        pieces += text[done:start], markup[: end - start].ljust(end - start, OPAQUE)
        done = end
    return "".join(pieces) + text[done:]


class MaskedBuilder(PassageBuilder):
    """Makes one fixed piece of each mask."""

    def text(self, start: int, end: int) -> None:
        if self._source.find(OPAQUE, start, end) >= 0:
            for found in _MASK.finditer(self._source, start, end):
                super().text(start, found.start())
                self.fixed(*found.span())
                start = found.end()
        super().text(start, end)
