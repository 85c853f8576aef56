"""Finds the sentences of a paragraph."""

import re
from collections.abc import Iterator

import sentencex

from simplify_smt.system.patterns import deferred
from simplify_smt.text import tags
from simplify_smt.text._scanning import may_have_break
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import OPAQUE

# sentencex is quadratic in unclosed quotes, and the search holds a whole sentence in memory.
MAX_STRETCH = 20_000
_ABBREVIATION = deferred(r"\b(?:approx|incl|excl|para|sec|subs|resp|viz|cf|n\.b|min|max|avg)\.\s*$", re.IGNORECASE)
_LAST_BREAK = deferred(r".*[.!?]\s|.*\s", re.DOTALL)
_SURROGATE = deferred("[\ud800-\udfff]")
# A note mark or a tag that is glued to a stop would hide it.
_GLUED = deferred(rf"(?<=[.!?]){OPAQUE}++(?=\s)")
_TIGHT_STOP = deferred(r"[.!?](?=(?:[A-Z][a-z]+|[AI])(?:['’][a-z]+)?,?\s+\w)")
_WORDS_BEFORE = deferred(r"\S\s+\(?([A-Za-z][a-z]+|\d+)\)?\Z")
_REACH = 120
_ADVERB = tags.mask("ADV")
_OPENERS, _UNLIKE_OBJECTS = tags.mask("PRON DET ADV PREP CONJ WH"), tags.mask("PAST PARTICIPLE ADV PRON ADJ NUM")


def _lacks_a_space(text: str, stop: int) -> bool:
    """Whether a sentence ends here, as in "It failed.Then we left", and this is no name such as "order.Total"."""
    if not (before := _WORDS_BEFORE.search(text, max(stop - 40, 0), stop)):
        return False
    tagger = load_tagger()
    left, right = Sentence(text, max(stop - _REACH, 0), stop + 1), Sentence(text, stop + 1, stop + _REACH)
    if not tagger.possible_tags(right.word(0)) or not (before[1].isdigit() or tagger.possible_tags(before[1])):
        return False
    following = [tags.BITS[name] for name in tagger.tags(right)]
    if text[stop] != "." or tags.BITS[tagger.tags(left)[-2]] & _UNLIKE_OBJECTS:
        return True
    return bool(following[0] & _OPENERS and (following[0] & _ADVERB or any(tag & tags.FINITE for tag in following)))


def _blanked(text: str) -> str:
    if OPAQUE in text:
        text = _GLUED.sub(lambda found: " " * len(found[0]), text)
    return (text if text.isascii() else _SURROGATE.sub(" ", text)).replace("\r", " ").replace("\n", " ")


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
    if len(text) <= 1000 and not may_have_break(text):
        return [(0, len(text))]
    starts = [stop.end() for stop in _TIGHT_STOP.finditer(text) if _lacks_a_space(text, stop.start())]
    for start, end in _stretches(text):
        starts.append(start)
        for found in sentencex.get_sentence_boundaries("en", _blanked(text[start:end]))[1:]:
            place = start + found["start_index"]
            runs_on = text[place : place + 1].islower() or _ABBREVIATION.search(text, max(place - 12, 0), place)
            if not runs_on and text[place - 1].isspace():
                starts.append(place)
    starts = sorted(set(starts))
    return list(zip(starts, [*starts[1:], len(text)], strict=True))
