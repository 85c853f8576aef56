"""A part of a document with its findings placed in its source. Every view is made from this."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from simplify_smt.documents.document import Document, Marks
from simplify_smt.documents.parts import Place
from simplify_smt.documents.placing import Placed
from simplify_smt.text.edits import Edit, Lines, apply_edits, locate, moved
from simplify_smt.text.findings import Finding, Fix, Paragraph, all_fixes, applied_edits, identity


class Located(NamedTuple):
    """One finding, as a reader sees it in its paragraph and as the whole file does."""

    paragraph: int
    prose: Finding
    source: Finding


@dataclass
class RevisedPart:
    document: Document
    place: Place
    paragraphs: list[Paragraph]
    changes: dict[int, list[Placed]]
    """For each paragraph that has any, in order."""

    @classmethod
    def of(cls, document: Document, place: Place, paragraphs: Iterable[Paragraph]) -> "RevisedPart":
        """Leaves out each applied finding whose fix the format or the encoding does not allow, whole."""
        part = cls(document, place, list(paragraphs), {})
        for index, paragraph in enumerate(part.paragraphs):
            if paragraph.findings:
                part._place(index, paragraph)
        return part

    def with_paragraphs(self, others: Mapping[int, Paragraph]) -> "RevisedPart":
        """The part with other findings for the paragraphs at these places."""
        paragraphs = [others.get(index, paragraph) for index, paragraph in enumerate(self.paragraphs)]
        part = RevisedPart(self.document, self.place, paragraphs, {})
        for index in sorted({*self.changes, *others}):
            if index in others:
                part._place(index, others[index])
            else:
                part.changes[index] = self.changes[index]
        return part

    def placeable(self, index: int, findings: list[Finding]) -> list[Finding]:
        """Those of these findings that a paragraph could take."""
        made = {change.prose for change in self._allowed(index, applied_edits(findings))}
        return [it for it in findings if not it.applied or made.issuperset(it.fixes[0].edits)]

    def _place(self, index: int, paragraph: Paragraph) -> None:
        while edits := paragraph.edits:
            placed = self._allowed(index, edits)
            if len(placed) < len(edits):
                made = {change.prose for change in placed}
                kept = [it for it in paragraph.findings if not it.applied or made.issuperset(it.fixes[0].edits)]
                paragraph = self.paragraphs[index] = paragraph._replace(findings=kept)
            if len(placed) == len(edits) or len(placed) == len(paragraph.edits):
                if placed:
                    self.changes[index] = placed
                return

    def _allowed(self, index: int, edits: Sequence[Edit]) -> list[Placed]:
        if not (encoding := self.place.encoding).startswith("utf"):
            edits = [
                it for it in edits if it.replacement.encode(encoding, "replace").decode(encoding) == it.replacement
            ]
        return self.document.place(index, edits)

    @cached_property
    def edits(self) -> list[Edit]:
        """The edits to the part's source, with no lines or columns."""
        return [change.source for changes in self.changes.values() for change in changes]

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
        packed = self.document.packed(self.paragraphs, marks)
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

    def _in_file(self, index: int, finding: Finding, name: str, made: dict[Edit, Edit]) -> Finding:
        groups = [[made[edit] for edit in finding.fixes[0].edits]] if finding.applied else []
        if groups:
            start, end = groups[0][0].start, groups[0][-1].end
        else:
            passage = self.document.passage(index)
            start, end = passage.offset(finding.start), passage.end_offset(finding.end)
        for fix in finding.fixes[finding.applied :]:
            if len(placed := self._allowed(index, fix.edits)) == len(fix.edits):
                groups.append([change.source for change in placed])
        offset, position = self.place.offset, self._lines.position
        fixes = tuple(
            Fix(tuple(Edit(it.start + offset, it.end + offset, *it[2:7], *position(it.start)) for it in group))
            for group in groups
        )
        original = self.document.source[start:end]
        fields = start + offset, end + offset, original, finding.message, finding.applied
        found = Finding(finding.kind, finding.rule, *fields, fixes, name, *position(start))
        return found._replace(fixes=all_fixes(found))
