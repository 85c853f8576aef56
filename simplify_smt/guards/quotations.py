"""Finds the quotations in a paragraph. One may hold apostrophes, and run over several sentences."""

import functools
import re
from bisect import bisect_right
from collections.abc import Iterator
from operator import itemgetter

from simplify_smt.english.wordlists import words
from simplify_smt.system.patterns import deferred
from simplify_smt.text._scanning import has_any
from simplify_smt.text.edits import OPAQUE, Span

_MARKS = "\"“”«»„`‘'"
_DOUBLE = deferred("[\"“”«»„`'](?:(?<=`)`|(?<=')'|(?<![`']))")
_MAY_OPEN_SINGLE = deferred(r"['`‘](?<!\w['`])")
_SINGLE = deferred(
    rf"""(?=['`‘’])(?:
        (?P<other>``|''|['‘’]n['’](?!\w)|['‘’](?:\d0s|{"|".join(sorted(words("elisions")))})\b|(?:(?<=of\s)|(?<=in\s))['‘’]\d\d\b)
      | (?P<loose>(?<!\S)['`](?!\S))
      | (?P<opening>(?<![^\s(\[—–:="“/-])['`‘](?=[^\s.,;:!?)]|\.\.\.)|‘)
      | (?P<doubtful>(?:(?<=[sxz])|(?<=in))['’](?=\s+[\w{OPAQUE}]))
      | (?P<closing>['`’](?!\w))
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_SENTENCE_END = deferred(r"[.!?]\s")


def _double(text: str) -> Iterator[Span]:
    """A mark with no partner belongs to a quotation that began before the paragraph, or goes on after it."""
    start, done = None, 0
    for mark in _DOUBLE.finditer(text):
        before = text[mark.start() - 1] if mark.start() else " "
        opens = mark[0] != "”" and (before.isspace() or before in "([—–:='‘" or mark[0] in "“«„")
        if start is None and opens:
            start = mark.start()
        elif start is not None or not before.isdigit():
            yield done if start is None else start, mark.end()
            start, done = None, mark.end()
    if start is not None:
        yield start, len(text)


def _single(text: str) -> Iterator[Span]:
    """The mark in "tenants' group" is doubtful: it ends a quotation only if no surer one does."""
    start, doubtful = None, list[int]()
    for mark in _SINGLE.finditer(text):
        kind = mark.lastgroup
        if start is None:
            start = mark.start() if kind in ("opening", "loose") else None
        elif kind == "doubtful":
            doubtful.append(mark.end())
        elif kind in ("closing", "loose"):
            yield start, mark.end()
            start, doubtful = None, []
        elif kind == "opening" and doubtful:
            yield start, _likeliest_end(text, start, doubtful)
            start, doubtful = mark.start(), []
    if start is not None and doubtful:
        yield start, _likeliest_end(text, start, doubtful)
    elif start is not None and (text[start] == "‘" or not text[:start].strip()):
        yield start, len(text)


def _likeliest_end(text: str, start: int, ends: list[int]) -> int:
    """The first, after a single word. Otherwise the last in the same sentence as the first."""
    if text[start + 1 : ends[0] - 1].isalpha():
        return ends[0]
    stop = _SENTENCE_END.search(text, ends[0], ends[-1])
    return ends[bisect_right(ends, stop.start()) - 1 if stop else -1]


@functools.lru_cache(1)
def quotations(paragraph: str) -> tuple[Span, ...]:
    """With their marks, in order. One inside another is not listed."""
    if not has_any(paragraph, _MARKS):
        return ()
    if not (has_any(paragraph, "'`‘") and _MAY_OPEN_SINGLE.search(paragraph)):
        return tuple(_double(paragraph))
    spans: list[Span] = []
    for start, end in sorted([*_double(paragraph), *_single(paragraph)]):
        if spans and start < spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    return tuple(spans)


def quotations_over(paragraph: str, start: int, end: int) -> tuple[Span, ...]:
    """Those that share any characters with paragraph[start:end]."""
    spans = quotations(paragraph)
    return spans and spans[bisect_right(spans, start, key=itemgetter(1)) : bisect_right(spans, (end, 0))]
