"""What every way of showing revisions offers, and the plainest of them: the document itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from simplify_smt.documents.document import Revision
from simplify_smt.review.tally import Tally

T = TypeVar("T")


class Place(NamedTuple):
    """Where a part of a document lies in its file."""

    name: str
    format: str
    encoding: str = "utf-8"
    bom: str = ""
    """The byte order mark, if one comes just before this part."""
    first_line: int = 1
    offset: int = 0


class View(ABC, Generic[T]):
    @abstractmethod
    def part(self, revision: Revision, place: Place) -> T:
        """Runs in a worker, so it should do as much of the work as it can."""

    def file(self, parts: Iterable[Any], tally: Tally) -> Iterator[bytes]:
        """The tally is complete once the parts have been read."""
        return iter(parts)

    def whole(self, output: Iterable[bytes], tallies: Mapping[str, Tally]) -> Iterator[bytes]:
        """Wraps the output for all the files, if they share one. The tallies are complete once it has been read."""
        return iter(output)


class SameFormat(View[bytes]):
    def part(self, revision: Revision, place: Place) -> bytes:
        written = revision.document.write(revision)
        return written if isinstance(written, bytes) else (place.bom + written).encode(place.encoding)


def utf8(text: str) -> bytes:
    """File names and JSON strings can hold lone surrogates. They come out as JSON's own escapes."""
    return text.encode(errors="backslashreplace")
