"""Revisions as JSON: one object for each file, or for each line."""

import json
from collections.abc import Iterable, Iterator

from simplify_smt.documents.document import Revision, moved
from simplify_smt.review.tally import Tally
from simplify_smt.review.view import Place, View, utf8
from simplify_smt.text.edits import Edit, apply_edits, locate

_encode = json.JSONEncoder(ensure_ascii=False).encode


def json_line(record: object) -> bytes:
    # Some readers end a line at these characters too.
    return utf8(
        _encode(record).replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029") + "\n"
    )


def located_edits(revision: Revision, place: Place) -> list[Edit]:
    """The edits, with their offsets, lines and columns in the whole file."""
    edits = locate(revision.document.source, revision.edits, place.first_line)
    return [moved(edit, place.offset) for edit in edits]


def _record(name: str, text: str, edits: Iterable[Edit]) -> bytes:
    return json_line({"path": name, "text": text, "edits": [edit._asdict() for edit in edits]})


class FileRecords(View[tuple[str, str, list[Edit]]]):
    def part(self, revision: Revision, place: Place) -> tuple[str, str, list[Edit]]:
        return place.name, revision.text, located_edits(revision, place)

    def file(self, parts: Iterable[tuple[str, str, list[Edit]]], tally: Tally) -> Iterator[bytes]:
        names, texts, edits = zip(*parts, strict=True)
        yield _record(names[0], "".join(texts), (edit for group in edits for edit in group))


class LineRecords(View[bytes]):
    def part(self, revision: Revision, place: Place) -> bytes:
        records = []
        for index, line in enumerate(revision.document.paragraphs):
            edits = revision.prose_edits(index)
            text = apply_edits(line.rstrip("\r\n"), edits)
            records.append(_record(place.name, text, locate(line, edits, place.first_line + index)))
        return b"".join(records)
