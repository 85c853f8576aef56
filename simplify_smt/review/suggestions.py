"""Findings as a list, one a line."""

from collections import Counter
from collections.abc import Iterable, Iterator

from simplify_smt.documents.revised_part import Located, RevisedPart
from simplify_smt.review.excerpts import printable
from simplify_smt.review.records import finding_record, json_line
from simplify_smt.review.tally import Tally
from simplify_smt.review.view import View, utf8
from simplify_smt.text.edits import OPAQUE, Edit, apply_edits, moved
from simplify_smt.text.findings import Finding, told_apart
from simplify_smt.text.lists import list_break


def _quoted(text: str) -> str:
    return f'"{" ".join(text.split())}"'


def _opening(text: str) -> str:
    words = text.replace(OPAQUE, "…").split(maxsplit=6)
    return _quoted(" ".join(words[:6])[:80] + "…" * (len(words) > 6))


def _as_edit(finding: Finding) -> Edit:
    """All that a finding does as one edit, which for advice changes nothing."""
    edits = finding.fixes[0].edits if finding.applied else ()
    if len(edits) == 1:
        return edits[0]
    replacement = apply_edits(finding.original, (moved(edit, -finding.start) for edit in edits))
    fields = finding.start, finding.end, finding.original, replacement, finding.message
    return Edit(*fields, edits[0].origin if edits else "", (), finding.line, finding.column)


def describe(finding: Finding) -> str:
    if not finding.applied:
        if finding.message.startswith('"') and finding.kind != "house-style":
            return finding.message
        wordings = [_quoted(fix.edits[0].replacement) for fix in finding.fixes if finding.kind == "house-style"]
        offer = f" (try {' or '.join(wordings)})" * bool(wordings)
        return f"{finding.message.removesuffix('.')}: {_opening(finding.original)}{offer}"
    if any(map(list_break, finding.fixes[0].edits)):
        return f"make a list of {_opening(finding.original)} ({finding.message})"
    edit = _as_edit(finding)
    if not edit.replacement.strip():
        return f"leave out {_quoted(edit.original)} ({finding.message})"
    return f"{_quoted(edit.original)} -> {_quoted(edit.replacement)} ({finding.message})"


def suggestion(revised: RevisedPart, found: Located) -> str:
    if revised.place.format != "docx":
        return describe(found.prose)
    # Word does not number paragraphs, so its user needs something to search for.
    opening = _opening(revised.paragraphs[found.paragraph].text)
    return f"{describe(found.prose)} [paragraph {found.source.line}: {opening}]"


class SuggestionLines(View[bytes]):
    def part(self, revised: RevisedPart) -> bytes:
        name = revised.place.name
        lines = (f"{name}:{it.source.line}:{it.source.column}: {suggestion(revised, it)}" for it in revised.located())
        return b"".join(utf8(printable(line) + "\n") for line in lines)


class SuggestionRecords(View[tuple[str, list[Finding]]]):
    def part(self, revised: RevisedPart) -> tuple[str, list[Finding]]:
        return revised.place.name, [found.source for found in revised.located()]

    def file(self, parts: Iterable[tuple[str, list[Finding]]], tally: Tally) -> Iterator[bytes]:
        seen: Counter[str] = Counter()
        for name, findings in parts:
            yield b"".join(
                json_line({"path": name, "kind": it.kind, **_as_edit(it)._asdict(), **finding_record(it)})
                for it in told_apart(findings, seen)
            )
