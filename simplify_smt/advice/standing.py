"""A paragraph as it stands after its edits, with the way back to its original characters."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import NamedTuple

from simplify_smt.english.articles import AN, A, article_before
from simplify_smt.guards.prose import not_prose
from simplify_smt.guards.quotations import quotations_over
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.composing import growth
from simplify_smt.text.edits import OPAQUE, Edit, Span, apply_edits
from simplify_smt.text.findings import Finding, Fix, Paragraph
from simplify_smt.text.sentences import sentence_spans

_MAY_BREAK = re.compile(r"[.!?\n]")
_NEW_LINE = re.compile(r"\n\s*(?:[-*•]\s+)?")


class Advice(NamedTuple):
    paragraph: int
    finding: Finding


class Standing:
    """Offsets are into `text`, the edited paragraph, except in the findings that `advice` makes."""

    def __init__(self, index: int, paragraph: Paragraph) -> None:
        self.index, self._original, self._edits = index, paragraph, paragraph.edits
        self.text = apply_edits(paragraph.text, self._edits)
        self._shifts = [0, *accumulate(map(growth, self._edits))]
        self._written = [
            (edit.start + shift, edit.start + shift + len(edit.replacement))
            for edit, shift in zip(self._edits, self._shifts, strict=False)
        ]

    @cached_property
    def spans(self) -> list[Span]:
        """Its sentences of English prose. Each item of a list that an edit has made counts as one."""
        if not self.text.strip():
            return []
        if any(_MAY_BREAK.search(edit.original + edit.replacement) for edit in self._edits):
            starts = {start for start, _ in sentence_spans(self.text)}
            starts.update(found.end() for span in self._written for found in _NEW_LINE.finditer(self.text, *span))
        else:
            ends = [edit.end for edit in self._edits]
            starts = {start + self._shifts[bisect_right(ends, start)] for start, _ in self._original.sentences[1:]}
        spans = list(pairwise(sorted({0, *starts, len(self.text)})))
        covered = bytearray(len(self.text))
        for start, end in not_prose(Paragraph(self.text, spans, [])):
            covered[start:end] = b"\1" * (end - start)
        return [span for span in spans if covered.find(1, *span) < 0]

    def sentences(self) -> Iterator["Tagged"]:
        return filter(len, (Tagged(self, Sentence(self.text, *span)) for span in self.spans))

    def advice(
        self,
        kind: str,
        span: Span,
        message: str,
        fixes: Iterable[Sequence[Edit]] = (),
        *,
        rule: str = "",
        uses: int = 1,
    ) -> Advice:
        """A fix is left out if it would clash with an edit that is made."""
        start, end = self._source_span(*span)
        offered = tuple(fix for edits in fixes if (fix := self._fix(edits, message)))
        original = self._original.text[start:end]
        return Advice(self.index, Finding(kind, rule or kind, start, end, original, message, False, offered, uses=uses))

    def _touched(self, start: int, end: int) -> range:
        """The numbers of the edits that wrote any of a span, or cut words from within it."""
        first = bisect_right(self._written, start, key=itemgetter(1))
        return range(first, max(first, bisect_left(self._written, end, key=itemgetter(0))))

    def _source_span(self, start: int, end: int) -> Span:
        touched = self._touched(start, end)
        low, high = start - self._shifts[touched.start], end - self._shifts[touched.stop]
        if not touched:
            return low, high
        (opening, _), (_, close) = self._written[touched[0]], self._written[touched[-1]]
        if len(touched) == 1 and opening <= start and end <= close:
            # The words may only have been carried along, or moved from close by.
            for edit in self._edits[touched[0] :][:1] + self._edits[max(touched[0] - 3, 0) : touched[0] + 4]:
                if (place := edit.original.find(self.text[start:end])) >= 0:
                    return edit.start + place, edit.start + place + end - start
        if opening <= start:
            first = self._edits[touched[0]]
            low = first.end - len(first.original.lstrip(",;: "))
        high = self._edits[touched[-1]].end if end <= close else high
        low = min(low, len(self._original.text) - 1)
        return low, max(high, low + 1)

    def _fix(self, edits: Sequence[Edit], reason: str) -> Fix | None:
        moved = []
        for edit in edits:
            if (touched := self._touched(edit.start, edit.end)) or OPAQUE in edit.original:
                return None
            shift = self._shifts[touched.start]
            moved.append(edit._replace(start=edit.start - shift, end=edit.end - shift, reason=edit.reason or reason))
        return Fix(tuple(moved)) if moved else None


class Tagged:
    """One of a paragraph's sentences. Places are those of its tokens."""

    def __init__(self, paragraph: Standing, sentence: Sentence) -> None:
        self.paragraph, self.sentence, self.words = paragraph, sentence, sentence.words()

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def tags(self) -> list[str]:
        return load_tagger().tags(self.sentence)

    def word(self, place: int) -> str:
        """Empty beyond the sentence's edges."""
        return self.words[place] if 0 <= place < len(self.words) else ""

    def tag(self, place: int) -> str:
        return self.tags[place] if 0 <= place < len(self.words) else ""

    def span(self, first: int, stop: int) -> Span:
        return self.sentence.start(first), self.sentence.end(stop - 1)

    def written(self, first: int, stop: int) -> str:
        """On one line, to be quoted in a message."""
        return " ".join(self.paragraph.text[slice(*self.span(first, stop))].replace(OPAQUE, "…").split())

    def is_quoted(self, place: int) -> bool:
        """Someone else's words are not the writer's to change."""
        return bool(quotations_over(self.paragraph.text, *self.span(place, place + 1)))

    def swap(self, first: int, stop: int, words: str) -> list[Edit]:
        """Puts other words in place of these, with their capital and the right article before them."""
        if first <= self.sentence.first_word and self.sentence.written(first)[0].isupper():
            words = words[:1].upper() + words[1:]
        if words and self.word(first - 1) in (A, AN):
            written = self.sentence.written(first - 1)
            if (article := article_before(words.split()[0], written, False)) != written:
                first, words = first - 1, f"{article} {words}"
        start, end = self.span(first, stop)
        return [Edit(start, end, self.paragraph.text[start:end], words)]
