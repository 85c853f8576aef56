"""Describes a place by its sentence, so that it can be found again after the text around it has changed.

In `We will {commence|start} [prior to] noon.` the brackets hold the place. The braces hold words that another
finding may change, with the wordings that it offers.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from simplify_smt.english.articles import AN, A
from simplify_smt.text.edits import Edit, Span
from simplify_smt.text.findings import Paragraph
from simplify_smt.text.sentences import sentence_spans

Tokens = tuple[str, ...]
_TOKEN = re.compile(r"\w+|[^\w\s]")
_PIECE = re.compile(r"\{([^{}]*)\}|([^{}]+)")
SHAPE = re.compile(r"([^\[\]]*)\[([^\[\]]*)\]([^\[\]]*)")
# A pattern's own marks are written as others, and a text is read the same way.
_AS_WRITTEN = str.maketrans("[]{}|", "()()/")
_AS_READ = _AS_WRITTEN | str.maketrans("‘’“”", "''\"\"")
_LIST_BREAK = re.compile(r"\{[^{}]*- \}")
_SPARE_TOKENS = 8
"""How much longer than any that was offered an editor's own wording may be."""


def tokens(text: str) -> Tokens:
    """Letter case, spaces, and the choice of "a" or "an" make no difference."""
    return tuple(A if it == AN else it for it in map(str.lower, _TOKEN.findall(text.translate(_AS_READ))))


def holds(whole: Tokens, part: Tokens) -> bool:
    return bool(part) and any(whole[at : at + len(part)] == part for at in range(len(whole) - len(part) + 1))


def as_written(text: str) -> str:
    return re.sub(r"\s+", " ", text.translate(_AS_WRITTEN))


def describe(paragraph: Paragraph, span: Span, others: Iterable[Edit]) -> str:
    """The pattern for a span. `others` are the edits that other findings offer."""
    text, (start, end) = paragraph.text, _whole_words(paragraph.text, *span)
    low = max(it for it, _ in paragraph.sentences if it <= start)
    high = min(it for _, it in paragraph.sentences if it >= max(end, low + 1))
    choices: dict[Span, list[str]] = {}
    for edit in others:
        first, last = _whole_words(text, edit.start, edit.end)
        wordings = choices.setdefault((first, last), [text[first:last]])
        wordings += (
            text[first : edit.start] + it + text[edit.end : last] for it in (edit.replacement, *edit.alternatives)
        )
    before, words, after = (_with_choices(text, *it, choices) for it in ((low, start), (start, end), (end, high)))
    return f"{before}[{words}]{after}".strip()


def _whole_words(text: str, start: int, end: int) -> Span:
    while start and re.fullmatch(r"\w\w", text[start - 1 : start + 1]):
        start -= 1
    while end and re.fullmatch(r"\w\w", text[end - 1 : end + 1]):
        end += 1
    return start, end


def _with_choices(text: str, done: int, end: int, choices: dict[Span, list[str]]) -> str:
    pieces = []
    for first, last in sorted(choices):
        if done <= first and last <= end:
            wordings = dict.fromkeys(map(as_written, choices[first, last]))
            pieces += [as_written(text[done:first]), "{" + "|".join(wordings) + "}"]
            done = last
    return "".join(pieces) + as_written(text[done:end])


class _Prose:
    def __init__(self, text: str) -> None:
        self.spans, self.tokens = [it.span() for it in _TOKEN.finditer(text)], tokens(text)
        self.edges = {bisect_left(self.spans, (edge, 0)) for span in sentence_spans(text) for edge in span}

    def span(self, first: int, stop: int) -> Span:
        end = self.spans[stop - 1][1] if stop else 0
        return self.spans[first][0] if first < stop else end, end


class Pattern:
    def __init__(self, written: str) -> None:
        shape = SHAPE.fullmatch(written)
        assert shape
        self._before, self._words, self._after = (
            [[tokens(it) for it in (fixed or choice).split("|")] for choice, fixed in _PIECE.findall(side)]
            for side in shape.groups()
        )
        before, words, after = shape.groups()
        item = f"{_LIST_BREAK.split(before)[-1]}[{words}]{_LIST_BREAK.split(after)[0]}"
        # Once the sentence has been set out as a list, the place is in a paragraph of its own.
        self._in_list = Pattern(item + "{|:}") if item != written else None

    @cached_property
    def inner_choices(self) -> set[Tokens]:
        """The words inside the place that other findings may change, unless they are all of it."""
        return {it[0] for it in self._words if len(it) > 1} if sum(bool(it[0]) for it in self._words) > 1 else set()

    @cached_property
    def _signs(self) -> list[str]:
        """Words that any text with this place has. Looking for them first spares most paragraphs the rest."""
        pieces = (*self._before, *self._words, *self._after)
        words = {word for it in pieces if len(it) == 1 for word in it[0] if word.isascii() and word.isalnum()}
        return sorted(words, key=len, reverse=True)[:4]

    def places(self, paragraphs: Sequence[str], lowered: Sequence[str]) -> list[tuple[int, Span]]:
        """Each paragraph and span that fit. If none has the wordings that were offered, any will do in their place."""
        numbers: Iterable[int] = range(len(paragraphs))
        for sign in self._signs:
            numbers = [it for it in numbers if sign in lowered[it]]
        likely = [(it, _Prose(paragraphs[it])) for it in numbers]
        for loosely in (False, True):
            if found := [(number, span) for number, prose in likely for span in self._spans(prose, loosely)]:
                return found
        return self._in_list.places(paragraphs, lowered) if self._in_list else []

    def _spans(self, prose: _Prose, loosely: bool) -> Iterator[Span]:
        def ends(pieces: list[list[Tokens]], places: set[int]) -> set[int]:
            for wordings in pieces:
                if loosely and len(wordings) > 1:
                    lengths = range(max(map(len, wordings)) + _SPARE_TOKENS + 1)
                    places = {at + it for at in places for it in lengths if at + it <= len(prose.tokens)}
                else:
                    places = {at + len(it) for at in places for it in wordings if prose.tokens[at : at + len(it)] == it}
            return places

        for first in sorted(ends(self._before, prose.edges)):
            if stops := [it for it in ends(self._words, {first}) if ends(self._after, {it}) & prose.edges]:
                yield prose.span(first, min(stops))
