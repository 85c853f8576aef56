"""Findings: what makes a text hard, and the fixes for it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from simplify_smt.text.edits import Edit, Span

EDIT = "edit"
REWRITE = "rewrite"
"""The kind of a finding that words its whole span anew, so that markup must follow the words."""
ADVICE_KINDS = "long-sentence", "hard-word", "passive", "hidden-verb", "noun-string", "acronym", "house-style"
KINDS = EDIT, REWRITE, *ADVICE_KINDS


class Fix(NamedTuple):
    """Edits that apply together or not at all. They are in order, and do not overlap."""

    edits: tuple[Edit, ...]
    order: tuple[int, ...] = ()
    """If a rewrite makes opaque pieces change places: the offset that each had, in their new order."""


class Finding(NamedTuple):
    """One thing that makes text[start:end] hard. Its fixes are ranked, and if it is applied, the first one is made."""

    kind: str
    rule: str
    start: int
    end: int
    original: str
    message: str
    applied: bool = False
    fixes: tuple[Fix, ...] = ()
    id: str = ""
    line: int = 1
    column: int = 1
    uses: int = 1
    """How often the document has the hard word, noun string or acronym that it stands for."""


class Paragraph(NamedTuple):
    """Pure prose, with its sentences and what has been found in it. The findings are in the order of their starts."""

    text: str
    sentences: list[Span]
    findings: list[Finding]

    @property
    def edits(self) -> list[Edit]:
        return applied_edits(self.findings)


def edit_finding(rule: str, edit: Edit) -> Finding:
    """The applied finding of an engine that makes one edit."""
    return Finding(EDIT, rule, edit.start, edit.end, edit.original, edit.reason, True, (Fix((edit,)),))


def applied_edits(findings: Iterable[Finding]) -> list[Edit]:
    """In order. One finding's edits may lie on both sides of another's."""
    edits: list[Edit] = []
    for finding in findings:
        if finding.applied:
            edits += finding.fixes[0].edits
    edits.sort()
    return edits


def all_fixes(finding: Finding) -> tuple[Fix, ...]:
    """Its fixes, where each other wording of a lone edit is a fix of its own."""
    if not finding.fixes or len(finding.fixes[0].edits) != 1:
        return finding.fixes
    (edit,) = finding.fixes[0].edits
    others = (Fix((edit._replace(replacement=other, alternatives=()),)) for other in edit.alternatives)
    return finding.fixes[0], *others, *finding.fixes[1:]


def identity(rule: str, sentence: str, earlier: int) -> str:
    """Survives rewrapping, and changes to other sentences. `earlier` counts the rule's findings before it there."""
    import hashlib

    described = f"{rule}\n{' '.join(sentence.split())}\n{earlier}"
    return hashlib.blake2b(described.encode(errors="surrogatepass"), digest_size=6).hexdigest()


def told_apart(findings: Iterable[Finding], seen: Counter[str]) -> Iterator[Finding]:
    """Numbers the ids in a sentence that a document repeats."""
    for finding in findings:
        seen[finding.id] += 1
        yield finding._replace(id=f"{finding.id}-{seen[finding.id]}") if seen[finding.id] > 1 else finding
