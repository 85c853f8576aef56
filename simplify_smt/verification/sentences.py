"""Reads a document of any format as a list of sentences, each with its place."""

import re
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from simplify_smt.documents.document import Document
from simplify_smt.documents.formats import Reading, format_of, read_parts
from simplify_smt.documents.parts import Place
from simplify_smt.documents.passage import Passage, PieceKind
from simplify_smt.text.edits import OPAQUE, Lines, Span
from simplify_smt.text.sentences import sentence_spans

Parts = list[tuple[Document, Place]]

_OPAQUE = re.compile(OPAQUE)
_LONG_LINE = re.compile(r"[^\r\n]{121}")
_NEW_LINE = re.compile(r"\n(?![a-z])")
_NEXT_CELL = re.compile(r"(?<=\S)\t(?![a-z])")
"""A table that is copied as text has tabs between its cells."""
_BULLET = re.compile(r"(?:[-*+•◦▪‣–]|\d[.)])[ \t]+\Z")
_ENDS_A_CLAUSE = re.compile(r"[.!…,;:][\"'”’)]*\Z")
_ADDRESS = re.compile(r"https?://[^\s<>\"')\]]*[\w/]")
_MAX_HEADING_WORDS = 10
_MAX_MARKUP = 500


class Said(NamedTuple):
    """A sentence, a heading, a list item or a line of an address: prose[start:end] of a part's paragraph."""

    text: str
    """As a reader sees it, on one line."""
    part: int
    paragraph: int
    start: int
    end: int
    line: int
    """In a Word file, the number of its paragraph."""
    last_line: int
    is_listed: bool = False
    is_alone: bool = False
    """Whether it is all of its paragraph."""
    is_aside: bool = False
    """Whether a copy of the document's text may well lack it, as it would a header or a table of contents."""
    addresses: tuple[str, ...] = ()
    """Those in it, and behind its links."""

    @property
    def is_heading(self) -> bool:
        is_short = self.is_alone and len(self.text.split()) <= _MAX_HEADING_WORDS
        return is_short and not self.is_listed and not _ENDS_A_CLAUSE.search(self.text)


def read(path: Path | None, reading: Reading) -> Parts:
    return [(part.read(), place) for part, place in read_parts(path, format_of(path, reading), reading)]


def sentences_of(parts: Parts, *, lines: bool = False) -> list[Said]:
    """With `lines`, each line is one, even if it is empty."""
    return [said for number, part in enumerate(parts) for said in _in_part(number, *part, lines)]


def _passages(document: Document) -> Iterable[tuple[int, Passage]]:
    """In order. Figures that are no paragraph are numbered from -1 downwards."""
    paragraphs = ((index, document.passage(index)) for index in range(len(document.paragraphs)))
    figures = ((-number, passage) for number, passage in enumerate(document.figures, 1))
    return merge(paragraphs, figures, key=lambda it: it[1].offset(0)) if document.figures else paragraphs


def _in_part(number: int, document: Document, place: Place, lines: bool) -> Iterator[Said]:
    position = Lines(document.source, place.first_line).position
    # Text that is not hard-wrapped has a paragraph on each line.
    is_wrapped = place.format != "docx" and not (place.format == "text" and _LONG_LINE.search(document.source))
    for index, passage in _passages(document):
        prose = passage.prose
        seen = document.opaque_text(index) if index >= 0 else [""] * prose.count(OPAQUE)
        labels = dict(zip((it.start() for it in _OPAQUE.finditer(prose)), seen, strict=True))
        spans = [(0, len(prose))] if lines else list(_spans(passage, labels, is_wrapped))
        for start, end in spans:
            text = " ".join("".join(labels.get(at, prose[at]) for at in range(start, end)).split())
            first, opening = passage.offset(start), passage.offset(0)
            markup = document.source[first : min(_source_end(passage, end), passage.end_offset(end) + _MAX_MARKUP)]
            yield Said(
                *(text, number, index, start, end, position(first)[0], position(passage.offset(end - 1))[0]),
                is_listed=passage.listed or bool(_BULLET.search(document.source, max(opening - 8, 0), opening)),
                is_alone=len(spans) == 1,
                is_aside=document.is_aside(index) or not any(map(str.isalnum, prose[start:end])),
                addresses=tuple(_ADDRESS.findall(markup)),
            )


def _source_end(passage: Passage, end: int) -> int:
    """With the markup that closes there."""
    return max([passage.end_offset(end), *(mark.closes for mark in passage.marks if mark.end == end)])


def _spans(passage: Passage, labels: dict[int, str], is_wrapped: bool) -> Iterator[Span]:
    """Sentences also end where their writer ended a line. They have no spaces or pictures at either end."""
    prose = passage.prose
    breaks = [
        found.start()
        for found in _NEW_LINE.finditer(prose)
        if not is_wrapped or passage.pieces[passage.piece_at(found.start())].kind is not PieceKind.WRAP
    ]
    breaks += (found.start() for found in _NEXT_CELL.finditer(prose))
    for start, end in pairwise(sorted({*(start for start, _ in sentence_spans(prose)), *breaks, len(prose)})):
        seen = [at for at in range(start, end) if labels.get(at, prose[at]).strip()]
        if any(it.isalnum() for at in seen for it in labels.get(at, prose[at])):
            yield seen[0], seen[-1] + 1
