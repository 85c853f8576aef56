"""Cuts each paragraph into the stretches that stay and the edits between them, to be shown to a person."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from simplify_smt.documents.parts import count_lines
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.system.patterns import deferred
from simplify_smt.text.edits import OPAQUE, Edit, outside
from simplify_smt.text.findings import Finding

_OPAQUE = deferred(OPAQUE)
_CONTROL = deferred("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class Excerpt(NamedTuple):
    line: int
    stretches: list[str]
    """One more than there are edits."""
    edits: list[Edit]


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def excerpts(revised: RevisedPart, *, only_changed: bool) -> Iterator[Excerpt]:
    return (excerpt for excerpt, _ in _excerpts(revised, only_changed, with_advice=False))


def advised_excerpts(revised: RevisedPart) -> Iterator[tuple[Excerpt, list[Finding]]]:
    """The words that advice points at are among the edits, as ones that change nothing."""
    return _excerpts(revised, False, with_advice=revised.advised)


def _excerpts(
    revised: RevisedPart, only_changed: bool, *, with_advice: bool
) -> Iterator[tuple[Excerpt, list[Finding]]]:
    document, line, done = revised.document, revised.place.first_line, 0
    for index in revised.changes if only_changed else range(len(document.paragraphs)):
        prose, edits = document.paragraphs[index], revised.prose_edits(index)
        if not prose.strip(f"{OPAQUE} \t\r\n"):
            continue
        start = document.passage(index).offset(len(prose) - len(prose.lstrip()))
        line, done = line + count_lines(document.source[done:start]), start
        advice = [it for it in revised.paragraphs[index].findings if not it.applied] if with_advice else []
        edits = sorted([*edits, *_pointers(advice, edits)]) if advice else edits
        bounds = [0, *(bound for edit in edits for bound in (edit.start, edit.end)), len(prose)]
        stretches = [prose[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
        if OPAQUE in prose:
            stretches, edits = _with_sources(revised, index, stretches, edits)
        yield Excerpt(line, stretches, edits), advice


def _pointers(advice: Sequence[Finding], edits: Sequence[Edit]) -> Iterator[Edit]:
    done = 0
    for it in outside((edit[:2] for edit in edits), (it for it in advice if it.kind != "long-sentence")):
        if done <= it.start and OPAQUE not in it.original:
            yield Edit(it.start, done := it.end, it.original, it.original, it.message)


def _with_sources(
    revised: RevisedPart, index: int, stretches: list[str], edits: list[Edit]
) -> tuple[list[str], list[Edit]]:
    """Shows what each opaque piece stands for. A rewrite may have moved some."""
    paragraph = revised.paragraphs[index]
    places = [found.start() for found in _OPAQUE.finditer(paragraph.text)]
    sources = dict(zip(places, revised.document.opaque_source(index), strict=True))
    moves: dict[int, int] = {}
    for order in (it.fixes[0].order for it in paragraph.findings if it.applied):
        moves.update(zip(sorted(order), order, strict=True))
    old, new = iter(sources.values()), (sources[moves.get(at, at)] for at in places)
    shown, changed = [], []
    for stretch, edit in zip_longest(stretches, edits):
        shown.append(_filled(stretch, old))
        _filled(stretch, new)
        if edit:
            changed.append(
                edit._replace(original=_filled(edit.original, old), replacement=_filled(edit.replacement, new))
            )
    return shown, changed


def _filled(text: str, hidden: Iterator[str]) -> str:
    return _OPAQUE.sub(lambda _: source if 0 < len(source := next(hidden, "")) <= 80 else "[…]", text)
