"""A whole file with its findings, from which a program can choose before it saves."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from simplify_smt.documents.document import Marks
from simplify_smt.documents.formats import check_marks, check_output_name
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import PathLike, atomic_write
from simplify_smt.system.replacing import fingerprint
from simplify_smt.text.edits import Edit
from simplify_smt.text.findings import Finding, told_apart


@dataclass
class Original:
    """The file that a revision was read from, and its fingerprint when we last read or wrote it."""

    path: Path
    as_read: str | None

    @classmethod
    def before_reading(cls, path: Path) -> "Original":
        return cls(path.absolute(), fingerprint(path))

    def is_at(self, path: Path) -> bool:
        try:
            return self.path.samefile(path)
        except OSError:
            return os.path.realpath(self.path) == os.path.realpath(path)


class Revision:
    """Offsets are into the file's text. That of a Word file is its prose, one paragraph a line."""

    def __init__(self, parts: Sequence[RevisedPart], original: Original | None = None) -> None:
        self.parts, self._original = parts, original

    @cached_property
    def findings(self) -> list[Finding]:
        return list(told_apart((found.source for part in self.parts for found in part.located()), Counter()))

    @cached_property
    def edits(self) -> list[Edit]:
        """The first fixes of the applied findings."""
        return [edit for part in self.parts for edit in part.located_edits()]

    @cached_property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)

    def only(self, findings: Iterable[Finding]) -> "Revision":
        """The revision with just these of its findings."""
        wanted = set()
        for finding in findings:
            if not isinstance(finding, Finding):
                raise InputError(f"only takes some of a revision's findings, not {type(finding).__name__}")
            wanted.add(finding.id)
        if strangers := wanted - {finding.id for finding in self.findings}:
            raise InputError(f"the finding {min(strangers)} is not one of this revision's")
        names, parts = (finding.id for finding in self.findings), []
        for part in self.parts:
            paragraphs = [
                paragraph._replace(
                    findings=[it._replace(id=name) for it in paragraph.findings if (name := next(names)) in wanted]
                )
                for paragraph in part.paragraphs
            ]
            parts.append(replace(RevisedPart.of(part.document, part.place, paragraphs), advised=part.advised))
        return Revision(parts, self._original)

    def locate(self, finding: Finding) -> tuple[RevisedPart, int, Finding]:
        """One of its findings as it is in the prose, after its part and the number of its paragraph there."""
        names = (it.id for it in self.findings)
        for part in self.parts:
            for index, paragraph in enumerate(part.paragraphs):
                for found in paragraph.findings:
                    if next(names) == finding.id:
                        return part, index, found
        raise InputError(f"the finding {finding.id} is not one of this revision's")

    def with_parts(self, parts: Sequence[RevisedPart]) -> "Revision":
        """Another revision of the same file."""
        return Revision(parts, self._original)

    def save(self, path: PathLike, *, track_changes: bool = False, comments: bool = False) -> None:
        """Writes the file in the format and encoding that it came in, whole or not at all.

        Saving over the source raises `ChangedError` if someone else has saved it since it was read.
        """
        place, marks = self.parts[0].place, Marks(track_changes, comments)
        check_marks(place.name, place.format, marks)
        check_output_name(Path(path), place.format, Path(place.name))
        original = self._original if self._original and self._original.is_at(Path(path)) else None
        with atomic_write(Path(path), as_read=original.as_read if original else None) as stream:
            stream.writelines(part.written(marks) for part in self.parts)
        if original:
            original.as_read = fingerprint(original.path)
