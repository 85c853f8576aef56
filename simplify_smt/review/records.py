"""Revisions as JSON: one object for each file, or for each line."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator

from simplify_smt.documents.lines import LinesDocument
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.review.tally import Tally
from simplify_smt.review.view import View, utf8
from simplify_smt.text.edits import Edit
from simplify_smt.text.findings import Finding, applied_edits, told_apart

_encode = json.JSONEncoder(ensure_ascii=False).encode


def json_line(record: object) -> bytes:
    # Some readers end a line at these characters too.
    return utf8(
        _encode(record).replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029") + "\n"
    )


def finding_record(finding: Finding) -> dict[str, object]:
    fixes = [{"edits": list(map(Edit._asdict, fix.edits))} for fix in finding.fixes]
    record = {"id": finding.id, **finding._asdict(), "fixes": fixes}
    del record["uses"]
    return {**record, "count": finding.uses} if finding.kind in ("hard-word", "noun-string", "acronym") else record


def _record(name: str, text: str, findings: Iterable[Finding]) -> bytes:
    findings = list(told_apart(findings, Counter()))
    edits = list(map(Edit._asdict, applied_edits(findings)))
    return json_line({"path": name, "text": text, "edits": edits, "findings": list(map(finding_record, findings))})


class FileRecords(View[tuple[str, str, list[Finding]]]):
    def part(self, revised: RevisedPart) -> tuple[str, str, list[Finding]]:
        return revised.place.name, revised.text, [found.source for found in revised.located()]

    def file(self, parts: Iterable[tuple[str, str, list[Finding]]], tally: Tally) -> Iterator[bytes]:
        names, texts, findings = zip(*parts, strict=True)
        yield _record(names[0], "".join(texts), (finding for group in findings for finding in group))


class LineRecords(View[bytes]):
    def part(self, revised: RevisedPart) -> bytes:
        records = []
        for number, paragraph in enumerate(revised.paragraphs, revised.place.first_line):
            place = revised.place._replace(first_line=number, offset=0)
            line = RevisedPart.of(LinesDocument(paragraph.text), place, [paragraph])
            records.append(_record(place.name, line.text.rstrip("\r\n"), (found.source for found in line.located())))
        return b"".join(records)
