"""Verifies a whole document's rewrite, and makes edits to the source of the groups that pass."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path

from simplify_smt.documents.definitions import listed_terms
from simplify_smt.documents.document import Document
from simplify_smt.documents.formats import Reading
from simplify_smt.documents.parts import Place
from simplify_smt.documents.remarks import warn_of
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.documents.revision import Original, Revision
from simplify_smt.engines.conventions import Surveyor
from simplify_smt.engines.rewrites import Refused, Stretch, typed_like
from simplify_smt.engines.setup import Setup
from simplify_smt.guards.verifying import load_verifier
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import PathLike
from simplify_smt.text.findings import REWRITE, Finding, Paragraph
from simplify_smt.text.sentences import sentence_spans
from simplify_smt.verification.groups import Group, Text, aligned, paired
from simplify_smt.verification.pasted import without_fences, without_marks
from simplify_smt.verification.sentences import Parts, Said, read, sentences_of

RULE = "verify"


class Comparison:
    """`groups` cover every sentence of both documents, in the order of the source."""

    def __init__(
        self, source: Path, rewrite: Path | None, reading: Reading, keep: Iterable[str], verifier: str | None
    ) -> None:
        self._source, self._reading = source, reading
        self._original = Original.before_reading(source)
        # Block quotations are compared, though they may not be edited.
        everything = replace(reading, edit_quotes=True, skip_styles=(), track_changes=False)
        self._parts, theirs = read(source, everything), read(rewrite, everything)
        self.source_place, self.rewrite_place = self._parts[0][1], theirs[0][1]
        is_pasted = self.rewrite_place.format == "text" and not reading.lines
        theirs = without_fences(theirs, self._parts) if is_pasted else theirs
        old, new = (sentences_of(parts, lines=reading.lines) for parts in (self._parts, theirs))
        judge = partial(load_verifier(verifier).verdicts, terms=[*keep, *self._terms()])
        if reading.lines:
            self._groups = paired(*self._as_many(old, new), judge)
        else:
            if is_pasted:
                new = list(without_marks(new, " ".join(said.text for said in old)))
            self._groups = aligned(_text(old, self._parts), _text(new, theirs), judge)
        self.groups: list[Group] = [group for group, _ in self._groups]

    @property
    def passed(self) -> bool:
        return all(group.passed for group in self.groups)

    def __bool__(self) -> bool:
        return self.passed

    def _terms(self) -> Iterable[str]:
        """Those that the source defines. Lines stand alone."""
        if self._reading.lines:
            return ()
        paragraphs = [text for document, _ in self._parts for text in document.paragraphs]
        listed = [term for document, _ in self._parts for term in listed_terms(document)]
        return Surveyor(Setup()).terms(paragraphs, listed)

    def _as_many(self, old: list[Said], new: list[Said]) -> tuple[list[Said], list[Said]]:
        """Empty lines at the end of either file do not count."""
        count = min(len(old), len(new))
        if any(said.text for said in (*old[count:], *new[count:])):
            raise InputError(
                f"{self.source_place.name} has {len(old):,} line{'s' * (len(old) != 1)} and "
                f"{self.rewrite_place.name} has {len(new):,}; they must pair off, or else leave out --lines"
            )
        return old[:count], new[:count]

    @property
    def revision(self) -> Revision:
        """The source, with a rewrite applied for each group that passed, and one not applied for each of the rest."""
        return self._carried[0]

    @property
    def left_out(self) -> dict[int, str]:
        """Why the source could not take a group that passed, by its place in `groups`."""
        return self._carried[1]

    @cached_property
    def _carried(self) -> tuple[Revision, dict[int, str]]:
        parts = read(self._source, self._reading)
        warn_of(document.remarks for document, _ in parts)
        carrier, left_out = _Carrier(self._parts, parts), {}
        nearest = next((its for _, its in self._groups if its), [])
        for number, (group, its) in enumerate(self._groups):
            nearest = its or nearest
            if group.problems and not its:
                carrier.note(nearest, f"The rewrite adds this near here, and it was not taken: “{group.rewrite}”")
            elif group.problems:
                reasons = (f"{it.message[0].upper()}{it.message[1:]}." for it in group.problems)
                carrier.note(its, _not_taken(group, "\n".join(reasons)))
            elif group.change == "reworded":
                try:
                    carrier.carry(its, group.rewrite)
                except Refused as why:
                    left_out[number] = why.message
                    carrier.note(its, _not_taken(group, f"It passed, but {why}."))
        revised = carrier.revised()
        numbers = {
            (its[0].part, carrier.index(its[0]), its[0].start): at for at, (_, its) in enumerate(self._groups) if its
        }
        for at, part in enumerate(revised):
            left_out |= {numbers[at, index, finding.start]: why.message for index, finding, why in part.refused}
        return Revision(revised, self._original), left_out


def _text(sentences: Sequence[Said], parts: Parts) -> Text:
    place = parts[0][1]
    if not sentences:
        raise InputError(f"{place.name} has no prose to compare")
    return Text(sentences, "".join(document.source for document, _ in parts), place.format == "docx")


def _not_taken(group: Group, why: str) -> str:
    return f"Not taken from the rewrite: “{group.rewrite}”\n{why}" if group.rewrite else why


def _identity(document: Document, place: Place, index: int) -> tuple[int, str]:
    """Is the same for a paragraph however much of its document is read."""
    return index if place.format == "docx" else document.passage(index).offset(0), document.paragraphs[index]


class _Carrier:
    def __init__(self, compared: Parts, editable: Parts) -> None:
        self._compared = compared
        self._parts = [
            RevisedPart.of(document, place, (Paragraph(it, sentence_spans(it), []) for it in document.paragraphs))
            for document, place in editable
        ]
        self._places = [{_identity(*part, at): at for at in range(len(part[0].paragraphs))} for part in editable]
        self._characters = "".join(set("".join(text for document, _ in editable for text in document.paragraphs)))
        self._notes: defaultdict[tuple[int, int, int, int], list[str]] = defaultdict(list)
        self._findings = [defaultdict[int, list[Finding]](list) for _ in editable]

    def index(self, said: Said) -> int | None:
        """The place of its paragraph among those that may be edited."""
        if said.paragraph < 0:
            return None
        return self._places[said.part].get(_identity(*self._compared[said.part], said.paragraph))

    def carry(self, sentences: Sequence[Said], rewrite: str) -> None:
        first, last, part = sentences[0], sentences[-1], self._parts[sentences[0].part]
        if (index := self.index(first)) is None:
            raise Refused("quotation", "it changes a quotation, a lone figure, or text in a style that is left alone")
        prose = part.document.paragraphs[index]
        between = (prose[one.end : other.start] for one, other in pairwise(sentences))
        if (first.part, first.paragraph) != (last.part, last.paragraph) or any(map(str.strip, between)):
            raise Refused("structure", "it joins sentences that are not side by side in one paragraph")
        stretch = Stretch(prose, first.start, last.end, part.document.opaque_text(index))
        if finding := stretch.rewritten(
            typed_like(self._characters, rewrite), RULE, "The rewrite, which passed the checks"
        ):
            if why := part.refusal(index, finding):
                raise why
            self._findings[first.part][index].append(finding)

    def note(self, sentences: Sequence[Said], message: str) -> None:
        first = sentences[0]
        if (index := self.index(first)) is not None and first.start < first.end:
            end = max(it.end for it in sentences if (it.part, it.paragraph) == (first.part, first.paragraph))
            self._notes[first.part, index, first.start, end].append(message)

    def revised(self) -> list[RevisedPart]:
        for (number, index, start, end), messages in self._notes.items():
            original = self._parts[number].document.paragraphs[index][start:end]
            self._findings[number][index].append(Finding(REWRITE, RULE, start, end, original, "\n".join(messages)))
        return [
            part.with_paragraphs(
                {
                    index: part.paragraphs[index]._replace(findings=sorted(its, key=lambda it: it.start))
                    for index, its in findings.items()
                }
            )
            for part, findings in zip(self._parts, self._findings, strict=True)
        ]


def verify_files(
    source: PathLike,
    rewrite: PathLike,
    *,
    verifier: PathLike | None = None,
    keep: Iterable[str] = (),
    lines: bool = False,
    encoding: str | None = None,
    columns: Iterable[str] = (),
    skip_styles: Iterable[str] = (),
    edit_quotes: bool = False,
) -> Comparison:
    """Compares two documents of any formats. A pass is a screen, and no proof.

    `verifier` is an entailment model's name or folder, and `keep` has terms that must stay. With `lines`, each line of
    one is compared with the same line of the other.
    """
    keep, columns, skip_styles = ((it,) if isinstance(it, str) else tuple(it) for it in (keep, columns, skip_styles))
    reading = Reading(None, encoding, lines, columns, skip_styles, edit_quotes=edit_quotes)
    return Comparison(Path(source), Path(rewrite), reading, keep, None if verifier is None else os.fspath(verifier))
