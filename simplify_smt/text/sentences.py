"""Finds the sentences of a paragraph."""

import re
from collections.abc import Iterator

import sentencex

# sentencex is quadratic in unclosed quotes, and the search holds a whole sentence in memory.
MAX_STRETCH = 20_000
_POSSIBLE_BREAK = re.compile(r"[.!?…]\S*\s+\S")
_ABBREVIATION = re.compile(r"\b(?:approx|incl|excl|para|sec|subs|resp|viz|cf|min|max|avg)\.\s*$", re.IGNORECASE)
_LAST_BREAK = re.compile(r".*[.!?]\s|.*\s", re.DOTALL)
_UNUSUAL = re.compile("[\r\n\ud800-\udfff]")


def _stretches(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while len(text) - start > MAX_STRETCH:
        last_break = _LAST_BREAK.match(text, start, start + MAX_STRETCH)
        end = last_break.end() if last_break else start + MAX_STRETCH
        yield start, end
        start = end
    yield start, len(text)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence. Together they cover the text, in which a line break is just a space."""
    if len(text) <= 1000 and not _POSSIBLE_BREAK.search(text):
        return [(0, len(text))]
    starts = []
    for start, end in _stretches(text):
        starts.append(start)
        for found in sentencex.get_sentence_boundaries("en", _UNUSUAL.sub(" ", text[start:end]))[1:]:
            place = start + found["start_index"]
            runs_on = text[place : place + 1].islower() or _ABBREVIATION.search(text, max(place - 12, 0), place)
            if not runs_on and text[place - 1].isspace():
                starts.append(place)
    return list(zip(starts, [*starts[1:], len(text)], strict=True))
