"""Revisions as a patch that `git apply` and `patch -p1` accept. It is made from the edits, so it takes linear time."""

import io
import os
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from simplify_smt.documents.parts import Place
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.review.tally import Tally
from simplify_smt.review.view import View
from simplify_smt.text.edits import Edit, apply_edits, moved

_CONTEXT = 3
_NEEDS_QUOTES = re.compile(rb'["\\\x00-\x1f]')


@dataclass
class _Block:
    """Lines first to stop, and the edits that fall in them."""

    first: int
    stop: int
    edits: list[Edit]


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline="\n").readlines()


def _hunks(starts: Sequence[int], edits: Iterable[Edit]) -> list[list[_Block]]:
    hunks: list[list[_Block]] = []
    for edit in edits:
        first, stop = bisect_right(starts, edit.start) - 1, bisect_right(starts, edit.end)
        if not hunks or first - hunks[-1][-1].stop > 2 * _CONTEXT:
            hunks.append([_Block(first, stop, [edit])])
        elif first > hunks[-1][-1].stop:
            hunks[-1].append(_Block(first, stop, [edit]))
        else:
            hunks[-1][-1].stop = stop
            hunks[-1][-1].edits.append(edit)
    return hunks


def _marked(mark: str, lines: Iterable[str]) -> list[str]:
    return [mark + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n") for line in lines]


def _unified(source: str, edits: Iterable[Edit]) -> Iterator[str]:
    lines, growth = _lines(source), 0
    starts = [0, *accumulate(map(len, lines[:-1]))]
    for blocks in _hunks(starts, edits):
        first, stop = max(blocks[0].first - _CONTEXT, 0), min(blocks[-1].stop + _CONTEXT, len(lines))
        body, done, added = [], first, 0
        for block in blocks:
            old = lines[block.first : block.stop]
            new = _lines(apply_edits("".join(old), (moved(edit, -starts[block.first]) for edit in block.edits)))
            body += _marked(" ", lines[done : block.first]) + _marked("-", old) + _marked("+", new)
            done, added = block.stop, added + len(new) - len(old)
        yield f"@@ -{first + 1},{stop - first} +{first + 1 + growth},{stop - first + added} @@\n"
        yield from body + _marked(" ", lines[done:stop])
        growth += added


def _label(side: str, name: str) -> bytes:
    relative = os.path.relpath(name)
    path = os.fsencode(f"{side}/{(name if relative.startswith('..') else relative).replace(os.sep, '/').lstrip('/')}")
    if _NEEDS_QUOTES.search(path):
        return b'"%s"' % _NEEDS_QUOTES.sub(lambda found: b"\\%03o" % ord(found[0]), path)
    return path + b"\t" * (b" " in path)


class Patch(View[tuple[Place, str, list[Edit]]]):
    def part(self, revised: RevisedPart) -> tuple[Place, str, list[Edit]]:
        return revised.place, revised.document.source, revised.located_edits()

    def file(self, parts: Iterable[tuple[Place, str, list[Edit]]], tally: Tally) -> Iterator[bytes]:
        (place, *_), sources, groups = zip(*parts, strict=True)
        if edits := [moved(edit, len(place.bom)) for group in groups for edit in group]:
            yield b"--- %s\n+++ %s\n" % (_label("a", place.name), _label("b", place.name))
            # No patch applies to UTF-16, so that is at least made readable.
            encoding = place.encoding if "\n".encode(place.encoding) == b"\n" else "utf-8"
            yield "".join(_unified(place.bom + "".join(sources), edits)).encode(encoding)
