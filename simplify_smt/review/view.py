"""What every way of showing revisions offers, and the plainest of them: the document itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from simplify_smt.documents.document import NO_MARKS, Marks
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.review.tally import Tally

T = TypeVar("T")


class View(ABC, Generic[T]):
    shows_long_sentences: ClassVar[bool] = True
    """Even if no advice was asked for."""

    @abstractmethod
    def part(self, revised: RevisedPart) -> T:
        """Runs in a worker, so it should do as much of the work as it can."""

    def file(self, parts: Iterable[Any], tally: Tally) -> Iterator[bytes]:
        """The tally is complete once the parts have been read."""
        return iter(parts)

    def whole(self, output: Iterable[bytes], tallies: Mapping[str, Tally]) -> Iterator[bytes]:
        """Wraps the output for all the files, if they share one. The tallies are complete once it has been read."""
        return iter(output)


@dataclass(frozen=True)
class SameFormat(View[bytes]):
    marks: Marks = NO_MARKS
    shows_long_sentences = False

    def part(self, revised: RevisedPart) -> bytes:
        return revised.written(self.marks)


def utf8(text: str) -> bytes:
    """File names and JSON strings can hold lone surrogates. They come out as JSON's own escapes."""
    return text.encode(errors="backslashreplace")
