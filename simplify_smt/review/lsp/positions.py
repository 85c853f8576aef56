"""Offsets into a text as the protocol's positions. pygls's own would also end a line at a form feed."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from lsprotocol import types

from simplify_smt.text.edits import LINE_END

# What takes more than one unit, the codec that says how many, and the bytes in a unit.
_ENCODINGS = {
    "utf-8": (re.compile(r"[^\0-\x7f]"), "utf-8", 1),
    "utf-16": (re.compile(r"[^\0-\uffff]"), "utf-16-le", 2),
}


class Positions:
    def __init__(self, text: str, encoding: str) -> None:
        self._text, self._starts = text, [0, *(found.end() for found in LINE_END.finditer(text))]
        self._wide: list[int] = []
        self._extra = [0]
        if encoding in _ENCODINGS and not text.isascii():
            wide, codec, size = _ENCODINGS[encoding]
            self._wide = [found.start() for found in wide.finditer(text)]
            self._extra += accumulate(len(text[at].encode(codec, "surrogatepass")) // size - 1 for at in self._wide)

    def _units(self, offset: int) -> int:
        return offset + self._extra[bisect_left(self._wide, offset)]

    def at(self, offset: int) -> dict[str, int]:
        line = bisect_right(self._starts, offset) - 1
        start = self._starts[line]
        return {"line": line, "character": self._units(offset) - self._units(start) if self._wide else offset - start}

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(types.Position(**self.at(start)), types.Position(**self.at(end)))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line stands for that end."""
        if position.line >= len(self._starts):
            return len(self._text)
        start = self._starts[position.line]
        line_end = LINE_END.search(self._text, start)
        offsets = range(start, line_end.start() if line_end else len(self._text))
        return start + bisect_left(offsets, self._units(start) + position.character, key=self._units)
