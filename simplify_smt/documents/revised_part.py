"""A part of a document with its findings placed in its source. Every view is made from this."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from simplify_smt.documents.document import Document, Marks
from simplify_smt.documents.parts import Place
from simplify_smt.documents.placing import Placed
from simplify_smt.documents.vetoes import Vetoes
from simplify_smt.guards.replies import Refused
from simplify_smt.text.edits import OPAQUE, Edit, Lines, apply_edits, locate, moved
from simplify_smt.text.findings import REWRITE, Finding, Fix, Paragraph, all_fixes, applied_edits, identity


class Located(NamedTuple):
    """One finding, as a reader sees it in its paragraph and as the whole file does."""

    paragraph: int
    prose: Finding
    source: Finding


class Refusal(NamedTuple):
    """A rewrite that its paragraph could not take."""

    paragraph: int
    finding: Finding
    why: Refused


@dataclass
class RevisedPart:
    document: Document
    place: Place
    paragraphs: list[Paragraph]
    changes: dict[int, list[Placed]]
    """For each paragraph that has any, in order."""
    refused: list[Refusal] = field(default_factory=list)
    advised: bool = False
    """Whether the user asked for advice."""
    vetoes: Vetoes | None = None

    @classmethod
    def of(
        cls, document: Document, place: Place, paragraphs: Iterable[Paragraph], vetoes: Vetoes | None = None
    ) -> "RevisedPart":
        """Leaves out each applied finding whose fix the format or the encoding does not allow, and all vetoed."""
        part = cls(document, place, list(paragraphs), {}, vetoes=vetoes)
        for index, paragraph in enumerate(part.paragraphs):
            if paragraph.findings:
                part._place(index, paragraph)
        return part

    def with_paragraphs(self, others: Mapping[int, Paragraph]) -> "RevisedPart":
        """The part with other findings for the paragraphs at these places."""
        paragraphs = list(self.paragraphs)
        part = RevisedPart(self.document, self.place, paragraphs, {}, list(self.refused), self.advised, self.vetoes)
        for index in sorted({*self.changes, *others}):
            if index in others:
                part._place(index, others[index])
            else:
                part.changes[index] = self.changes[index]
        return part

    def placeable(self, index: int, findings: list[Finding]) -> list[Finding]:
        """Those of these findings that a paragraph could take."""
        findings = [it for it in self.wanted(index, findings) if not (_is_rewrite(it) and self.refusal(index, it))]
        edits = applied_edits(it for it in findings if it.kind != REWRITE)
        return _whole(findings, self._allowed(index, edits))

    def wanted(self, index: int, findings: list[Finding]) -> list[Finding]:
        """Those that no decision or comment rules out."""
        return [it for it in findings if not self.vetoes.forbid(index, it)] if self.vetoes else findings

    def refusal(self, index: int, rewrite: Finding) -> Refused | None:
        """Why a paragraph could not take this rewrite, if it could not."""
        if not self.wanted(index, [rewrite]):
            return Refused("decided", "a decision or a comment rules it out")
        try:
            self._carried(index, rewrite)
        except Refused as why:
            return why
        return None

    def _place(self, index: int, paragraph: Paragraph) -> None:
        findings = self.wanted(index, paragraph.findings)
        carried: list[Placed] = []
        for rewrite in filter(_is_rewrite, paragraph.findings):
            if rewrite in findings:
                findings = self._with_rewrite(index, findings, rewrite, carried)
        while True:
            edits = applied_edits([it for it in findings if it.kind != REWRITE])
            if len(placed := self._allowed(index, edits)) == len(edits):
                break
            findings = _whole(findings, placed)
            if len(placed) == sum(len(it.fixes[0].edits) for it in findings if it.applied and it.kind != REWRITE):
                break
        unchanged = findings is paragraph.findings
        self.paragraphs[index] = paragraph if unchanged else Paragraph(paragraph.text, paragraph.sentences, findings)
        try:
            if changes := self.document.together(index, sorted(placed + carried)) if carried else placed:
                self.changes[index] = changes
        except Refused as why:
            self.refused += (Refusal(index, it, why) for it in findings if _is_rewrite(it))
            self._place(index, paragraph._replace(findings=[it for it in paragraph.findings if not _is_rewrite(it)]))

    def _with_rewrite(
        self, index: int, findings: list[Finding], rewrite: Finding, carried: list[Placed]
    ) -> list[Finding]:
        """Adds its edits to `carried`. Gives the findings with its fix as it is now cut, or without it."""
        parts = [it for it in findings if it.applied and it.start < rewrite.end and rewrite.start < it.end]
        try:
            whole = _joined(rewrite, parts)
            placed = self._carried(index, whole)
        except Refused as why:
            self.refused.append(Refusal(index, rewrite, why))
            return [it for it in findings if it is not rewrite]
        carried += placed
        fix = Fix(tuple(change.prose for change in placed), whole.fixes[0].order)
        if not fix.order and any(OPAQUE in edit.replacement for edit in fix.edits):
            fix = fix._replace(order=tuple(at for at, it in enumerate(whole.original, whole.start) if it == OPAQUE))
        made = whole._replace(fixes=(fix, *whole.fixes[1:]))
        return [made if it is rewrite else it for it in findings if it is rewrite or it not in parts]

    def _carried(self, index: int, rewrite: Finding) -> list[Placed]:
        if rewrite.start == rewrite.end or not (placed := self.document.carry(index, rewrite)):
            raise Refused("empty", "it changes no word")
        self.document.together(index, placed)
        if not all(self._can_write(change.source.replacement) for change in placed):
            raise Refused("encoding", f"it has a character that {self.place.encoding} lacks")
        return placed

    def _can_write(self, text: str) -> bool:
        encoding = self.place.encoding
        return encoding.startswith("utf") or text.encode(encoding, "replace").decode(encoding) == text

    def _allowed(self, index: int, edits: Sequence[Edit]) -> list[Placed]:
        writable = [it for it in edits if self._can_write(it.replacement)]
        return self.document.place_with_lists(index, writable) if writable else []

    @cached_property
    def edits(self) -> list[Edit]:
        """The edits to the part's source, with no lines or columns."""
        return _real(change.source for changes in self.changes.values() for change in changes)

    @cached_property
    def text(self) -> str:
        return apply_edits(self.document.source, self.edits)

    def prose_edits(self, index: int) -> list[Edit]:
        return [change.prose for change in self.changes.get(index, ())]

    def located_edits(self) -> list[Edit]:
        """The edits, with their offsets, lines and columns in the whole file."""
        edits = locate(self.document.source, self.edits, self.place.first_line)
        return [moved(edit, self.place.offset) for edit in edits]

    def written(self, marks: Marks) -> bytes:
        packed = self.document.packed(self.paragraphs, marks._replace(advice=self.advised))
        return (self.place.bom + self.text).encode(self.place.encoding) if packed is None else packed

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.document.source, self.place.first_line)

    def located(self) -> Iterator[Located]:
        """Each finding, with its id, all its fixes, and its offsets, line and column in the whole file."""
        for index, paragraph in enumerate(self.paragraphs):
            made = dict(self.changes.get(index, ()))
            earlier: Counter[tuple[str, int]] = Counter()
            for finding in paragraph.findings:
                number = bisect_right(paragraph.sentences, finding.start, key=itemgetter(0)) - 1
                sentence = paragraph.text[slice(*paragraph.sentences[number])]
                name = finding.id or identity(finding.rule, sentence, earlier[finding.rule, number])
                earlier[finding.rule, number] += 1
                yield Located(index, finding, self._in_file(index, finding, name, made))

    def _offered(self, index: int, finding: Finding, fix: Fix) -> list[Placed]:
        """All the edits of a fix that is not applied, or none."""
        if finding.kind != REWRITE:
            placed = self._allowed(index, fix.edits)
            return placed if len(placed) == len(fix.edits) else []
        try:
            return self.document.together(index, self._carried(index, finding._replace(fixes=(fix,))))
        except Refused:
            return []

    def _in_file(self, index: int, finding: Finding, name: str, made: dict[Edit, Edit]) -> Finding:
        groups = [_real(made[edit] for edit in finding.fixes[0].edits)] if finding.applied else []
        if groups:
            start, end = groups[0][0].start, groups[0][-1].end
        else:
            passage = self.document.passage(index)
            start, end = passage.offset(finding.start), passage.end_offset(finding.end)
        for fix in finding.fixes[finding.applied :]:
            if placed := self._offered(index, finding, fix):
                groups.append(_real(change.source for change in placed))
        offset, position = self.place.offset, self._lines.position
        fixes = tuple(
            Fix(tuple(Edit(it.start + offset, it.end + offset, *it[2:7], *position(it.start)) for it in group))
            for group in groups
        )
        original = self.document.source[start:end]
        fields = start + offset, end + offset, original, finding.message, finding.applied
        found = Finding(finding.kind, finding.rule, *fields, fixes, name, *position(start), finding.uses)
        return found._replace(fixes=all_fixes(found))


def _is_rewrite(finding: Finding) -> bool:
    return finding.applied and finding.kind == REWRITE


def _whole(findings: list[Finding], placed: Iterable[Placed]) -> list[Finding]:
    """Without the findings that lost an edit. Rewrites are placed apart."""
    made = {change.prose for change in placed}
    return [it for it in findings if not it.applied or it.kind == REWRITE or made.issuperset(it.fixes[0].edits)]


def _joined(rewrite: Finding, parts: Sequence[Finding]) -> Finding:
    """A rewrite with the findings that share its span, since its words may be cut anew."""
    if len(parts) < 2:
        return rewrite
    edits, others = applied_edits(parts), [it for it in parts if it is not rewrite]
    if any(one.end > other.start for one, other in pairwise(edits)) or any(
        it.start < rewrite.start or rewrite.end < it.end or it.fixes[0].order for it in others
    ):
        raise Refused("overlap", "it overlaps another change")
    rule = "+".join(dict.fromkeys(it.rule for it in (rewrite, *others)))
    message = "; ".join(dict.fromkeys(it.message for it in (rewrite, *others) if it.message))
    return rewrite._replace(rule=rule, message=message, fixes=(Fix(tuple(edits), rewrite.fixes[0].order),))


def _real(edits: Iterable[Edit]) -> list[Edit]:
    """In most formats, a list that ends its paragraph needs nothing to close it."""
    return [edit for edit in edits if edit.original or edit.replacement]
