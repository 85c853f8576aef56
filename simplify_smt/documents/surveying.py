"""Says what counts as one document, and learns its conventions before any part of it is changed."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from itertools import chain, islice
from typing import NamedTuple

from simplify_smt.documents.definitions import listed_terms
from simplify_smt.documents.document import Document
from simplify_smt.documents.formats import TABLES
from simplify_smt.documents.parts import Part, Place
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.engines.conventions import Conventions, Surveyor
from simplify_smt.engines.titles import is_title_case
from simplify_smt.guards.terms import Terms

READ_AHEAD_CHARACTERS = 4_000_000


class Scope(Enum):
    """What is a whole document, where that is no more than a part, so that whoever reads the part can survey it."""

    PARAGRAPH = auto()
    PART = auto()


class Draft(NamedTuple):
    """A part with the engine's findings placed, and the conventions that any further change must keep."""

    part: RevisedPart
    conventions: Conventions | None


def conventions_of(document: Document, known: Conventions | Scope, surveyor: Surveyor) -> Conventions | None:
    """None if each paragraph is a document of its own."""
    if known is Scope.PART:
        return surveyor.survey(document.paragraphs, listed_terms(document), _titles(document))
    return None if known is Scope.PARAGRAPH else known


def surveyed(
    parts: Iterable[tuple[Part, Place]], surveyor: Callable[[], Surveyor], *, lines: bool = False
) -> Iterator[tuple[Part, Place, Conventions | Scope]]:
    """Lines, cells and fields stand alone. A text too long to hold goes by what has been read of it so far."""
    rest = iter(parts)
    opening = list(islice(rest, 1))
    if lines or opening[0][1].format in TABLES:
        yield from ((part, place, Scope.PARAGRAPH) for part, place in chain(opening, rest))
        return
    opening += islice(rest, 1)
    if len(opening) == 1:
        yield *opening[0], Scope.PART
        return
    known = Conventions(None, Terms())
    for held in _stretches(chain(opening, rest)):
        paragraphs, listed, titles, prose = list[str](), list[str](), list[str](), list[list[str]]()
        for part, _ in held:
            document = part.read()
            paragraphs += document.paragraphs
            listed += listed_terms(document)
            titles += _titles(document)
            prose.append([text for index, text in enumerate(document.paragraphs) if not document.is_heading(index)])
        found = surveyor().survey(paragraphs, [*known.terms, *listed], titles)
        known = found._replace(spelling=known.spelling or found.spelling, explained=known.explained)
        if explainer := surveyor().explainer:
            known = known._replace(explained=known.explained | explainer.explained(paragraphs, listed))
        for (part, place), its_prose in zip(held, prose, strict=True):
            yield part, place, known
            if explainer:
                known = known._replace(explained=known.explained | explainer.explainable(its_prose))


def _titles(document: Document) -> Iterator[str]:
    return (
        text for index, text in enumerate(document.paragraphs) if is_title_case(text) and document.is_heading(index)
    )


def _stretches(parts: Iterable[tuple[Part, Place]]) -> Iterator[list[tuple[Part, Place]]]:
    held, size = [], 0
    for part, place in parts:
        held.append((part, place))
        if (size := size + part.size) >= READ_AHEAD_CHARACTERS:
            yield held
            held, size = [], 0
    if held:
        yield held
