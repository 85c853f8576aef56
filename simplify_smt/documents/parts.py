"""Cuts a long text into parts that can be simplified apart, so that it streams and can be shared between cores."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from simplify_smt.documents.document import Document
from simplify_smt.text.edits import LINE_END

PART_CHARACTERS = 1 << 16


class Place(NamedTuple):
    """Where a part of a document lies in its file."""

    name: str
    format: str
    encoding: str = "utf-8"
    bom: str = ""
    """The byte order mark, if one comes just before this part."""
    first_line: int = 1
    offset: int = 0
    path: str = ""
    """The file's real path, if there is a file."""


class Part(NamedTuple):
    read: Callable[[], Document]
    """Parses the part. It can be pickled, to be called in another process."""
    size: int
    first_line: int = 1


def count_lines(text: str) -> int:
    ends = text.count("\n")
    return ends + text.count("\r") - text.count("\r\n") if "\r" in text else ends


def whole_lines(blocks: Iterable[str]) -> Iterator[str]:
    """Cuts blocks of whole lines into smaller ones. An empty text gives one empty block."""
    block = ""
    for block in blocks:
        start = 0
        while start < len(block):
            line_end = LINE_END.search(block, start + PART_CHARACTERS)
            end = line_end.end() if line_end else len(block)
            yield block[start:end]
            start = end
    if not block:
        yield ""


def numbered(texts: Iterable[str], first_line: int = 1) -> Iterator[tuple[int, str]]:
    """Gives each text the number of its first line."""
    for text in texts:
        yield first_line, text
        first_line += count_lines(text)
