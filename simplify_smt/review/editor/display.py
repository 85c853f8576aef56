"""A paragraph as the page draws it: runs of text, each with the marks that lie on it. The page counts no offsets."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from simplify_smt.documents.outline import Emphasis
from simplify_smt.documents.passage import PieceKind
from simplify_smt.review.editor.marks import WHOLE_SENTENCE_KINDS, Mark
from simplify_smt.review.editor.sheet import Sheet
from simplify_smt.text.edits import OPAQUE, Edit, Span
from simplify_smt.text.findings import REWRITE, Finding
from simplify_smt.text.lists import list_break

_WORD_BEFORE = re.compile(r"\S+\s*\Z")
_REACH = 60


class Run(NamedTuple):
    """One with no text is the handle of a mark that has no words of its own."""

    text: str
    marks: list[int]
    """Their places in the paragraph's list, the narrowest first."""
    style: str
    sentence: int


def with_bullets(edit: Edit) -> str:
    return edit.replacement.replace("\n\n", "\n").replace("\n- ", "\n•\u00a0") if list_break(edit) else edit.replacement


def shown(sheet: Sheet, emphases: Sequence[Emphasis]) -> dict[str, Any]:
    marks = sheet.standing.marks
    return {
        "number": sheet.number,
        "runs": _with_handles(list(_Painter(sheet, marks).paragraph(emphases)), marks),
        "marks": [
            {"id": it.id, "kind": it.finding.kind, "state": it.state, "applied": it.finding.applied} for it in marks
        ],
    }


def _visible(text: str, start: int, end: int) -> Span:
    """With no spaces at its ends. A mark on no words takes in the word before it."""
    if words := text[start:end].strip():
        start = text.index(words, start)
        return start, start + len(words)
    before = _WORD_BEFORE.search(text, max(start - _REACH, 0), start)
    return (before.start(), end) if before else (start, min(end + 1, len(text)))


def _spans(text: str, finding: Finding) -> list[Span]:
    edits = finding.fixes[0].edits if finding.applied and finding.kind != REWRITE else [finding]
    return [_visible(text, it.start, it.end) for it in edits]


class _Painter:
    def __init__(self, sheet: Sheet, marks: Sequence[Mark]) -> None:
        self._sheet, self._marks = sheet, marks

    def paragraph(self, emphases: Sequence[Emphasis]) -> Iterator[Run]:
        sheet, text = self._sheet, self._sheet.text
        places = {f"{it.address.sentence}-{it.address.key}": at for at, it in enumerate(self._marks) if it.made}
        written: dict[int, list[tuple[int, list[Run]]]] = defaultdict(list)
        for made in sheet.standing.made:
            for start, end, runs in self._written(places[made.id], made):
                written[start].append((end, runs))
        spans = [
            (*span, at)
            for at, it in enumerate(self._marks)
            if not (it.made or it.within)
            for span in _spans(text, it.finding)
        ]
        starts = [start for start, _ in sheet.sentences]
        cuts = {*starts, *written, *(end for its in written.values() for end, _ in its)}
        cuts.update(at for span in emphases for at in span[:2])
        done = 0
        for start, end, over in _pieces(text, spans, cuts):
            style = " ".join(kind for low, high, kind in emphases if low <= start < high)
            sentence = bisect_right(starts, start) - 1
            for stop, runs in written.get(start, ()):
                around = [at for at in over if self._marks[at].finding.kind in WHOLE_SENTENCE_KINDS]
                hidden = [at for low, high, at in spans if start <= low and high <= stop and at not in around]
                yield from (
                    Run(it.text, it.marks + hidden + around, f"{style} {it.style}".strip(), sentence) for it in runs
                )
                done = stop
            if done <= start < end:
                is_opaque = text[start] == OPAQUE
                words = sheet.labels[start] if is_opaque else self._unwrapped(start, end)
                yield Run(words, over, f"{style} opaque".strip() if is_opaque else style, sentence)

    def _unwrapped(self, start: int, end: int) -> str:
        """Only a break that the writer meant stays a break."""
        sheet = self._sheet
        if "\n" not in (text := sheet.text[start:end]):
            return text
        passage = sheet.bare.document.passage(sheet.index)
        return re.sub(
            "\n",
            lambda it: " " if passage.pieces[passage.piece_at(start + it.start())].kind is PieceKind.WRAP else "\n",
            text,
        )

    def _written(self, place: int, made: Finding) -> Iterator[tuple[int, int, list[Run]]]:
        if made.kind != REWRITE:
            yield from ((it.start, it.end, [Run(with_bullets(it), [place], "", 0)]) for it in made.fixes[0].edits)
            return
        text, order = self._sheet.reading((made.start, made.end), [made])
        labels = iter(self._sheet.labels[at] for at in order)
        spans = [
            (*span, at)
            for at, it in enumerate(self._marks)
            if it.within is self._marks[place]
            for span in _spans(text, it.finding)
        ]
        runs = [
            Run(next(labels), [*over, place], "opaque", 0)
            if text[start] == OPAQUE
            else Run(text[start:end].replace("\n", " "), [*over, place], "", 0)
            for start, end, over in _pieces(text, spans, set())
            if start < end
        ]
        yield made.start, made.end, runs or [Run("", [place], "", 0)]


def _pieces(text: str, spans: Sequence[tuple[int, int, int]], cuts: set[int]) -> Iterator[tuple[int, int, list[int]]]:
    """The text cut at each span's ends and round each opaque piece, and then an empty piece at its end."""
    opening: Mapping[int, list[tuple[int, int, int]]] = defaultdict(list)
    for start, end, mark in spans:
        opening[start].append((end - start, end, mark))
        cuts.update((start, end))
    cuts.update(at for found in re.finditer(OPAQUE, text) for at in found.span())
    over: list[tuple[int, int, int]] = []
    for start, end in pairwise([*sorted({0, len(text), *cuts}), len(text)]):
        over = sorted(it for it in (*over, *opening.get(start, ())) if it[1] > start)
        yield start, end, list(dict.fromkeys(mark for _, _, mark in over))


def _with_handles(runs: list[Run], marks: Sequence[Mark]) -> list[Run]:
    """A mark on a whole sentence, or one that lies under others, gets a handle where it starts."""
    worded = {run.marks[0] for run in runs if run.marks and run.text.strip()}
    waiting = {at for at, it in enumerate(marks) if at not in worded or it.finding.kind in WHOLE_SENTENCE_KINDS}
    result = []
    for run in runs:
        for mark in reversed(run.marks):
            if mark in waiting:
                waiting.remove(mark)
                result.append(Run("", [mark], "", run.sentence))
        if run.text:
            result.append(run)
    return result
