"""Revisions as a list of suggestions, with the very long sentences that no edit mends."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from simplify_smt.documents.document import Revision, moved
from simplify_smt.documents.passage import OPAQUE
from simplify_smt.documents.screening import not_prose, outside
from simplify_smt.review.excerpts import printable
from simplify_smt.review.records import json_line
from simplify_smt.review.view import Place, View, utf8
from simplify_smt.text.edits import Edit, apply_edits, locate
from simplify_smt.text.sentences import sentence_spans

MAX_WORDS = 40
_WORD = re.compile(r"[^\W_]\S*")
_START = attrgetter("start")


def _quoted(text: str) -> str:
    return f'"{" ".join(text.split())}"'


def _opening(text: str) -> str:
    words = text.replace(OPAQUE, "…").split(maxsplit=6)
    return _quoted(" ".join(words[:6])[:80] + "…" * (len(words) > 6))


def _advice(edit: Edit) -> str:
    if not edit.replacement.strip():
        return f"leave out {_quoted(edit.original)} ({edit.reason})"
    return f"{_quoted(edit.original)} -> {_quoted(edit.replacement)} ({edit.reason})"


def _longest(text: str) -> int:
    return max(len(_WORD.findall(text, start, end)) for start, end in sentence_spans(text))


def _long_sentences(prose: str, edits: list[Edit], limit: int) -> list[Edit]:
    """Each as an edit that changes nothing, with what is wrong as its reason."""
    found = []
    for start, end in sentence_spans(prose) if len(prose) > 2 * limit else ():
        if (words := len(_WORD.findall(prose, start, end))) <= limit:
            continue
        inside = edits[bisect_left(edits, start, key=_START) : bisect_left(edits, end, key=_START)]
        if _longest(apply_edits(prose[start:end], (moved(edit, -start) for edit in inside))) > limit:
            text = prose[start:end].strip()
            start = prose.index(text[0], start)
            found.append(Edit(start, start + len(text), text, text, f"a sentence of {words} words; try splitting it"))
    return found and outside(not_prose(prose), found)


@dataclass(frozen=True)
class _Finding:
    kind: str
    source: Edit
    message: str


@dataclass(frozen=True)
class Suggestions(View[bytes]):
    """Gives one line for each suggestion."""

    as_json: bool = False
    max_words: int = MAX_WORDS
    """With 0, no sentence is too long."""

    def _findings(self, revision: Revision, index: int) -> Iterator[_Finding]:
        document = revision.document
        prose, edits = document.paragraphs[index], revision.prose_edits(index)
        if self.max_words and (sentences := _long_sentences(prose, edits, self.max_words)):
            passage = document.passage(index)
            for sentence in sentences:
                start, end = passage.offset(sentence.start), passage.end_offset(sentence.end)
                text = document.source[start:end]
                message = f"{sentence.reason}: {_opening(sentence.original)}"
                yield _Finding("long-sentence", Edit(start, end, text, text, sentence.reason), message)
        for change in revision.changes.get(index, ()):
            yield _Finding("edit", change.source, _advice(change.prose))

    def part(self, revision: Revision, place: Place) -> bytes:
        document = revision.document
        findings = [found for index in range(len(document.paragraphs)) for found in self._findings(revision, index)]
        findings.sort(key=attrgetter("source.start"))
        located = locate(document.source, (finding.source for finding in findings), place.first_line)
        lines = []
        for finding, edit in zip(findings, located, strict=True):
            if self.as_json:
                lines.append(
                    json_line({"path": place.name, "kind": finding.kind, **moved(edit, place.offset)._asdict()})
                )
                continue
            text = f"{place.name}:{edit.line}:{edit.column}: {finding.message}"
            if place.format == "docx":
                # Word does not number paragraphs, so its user needs something to search for.
                text += f" [paragraph {edit.line}: {_opening(document.paragraphs[edit.line - 1])}]"
            lines.append(utf8(printable(text) + "\n"))
        return b"".join(lines)
