"""Accounts for each word of content: what a rewrite left out, made up or turned into its opposite."""

import functools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from simplify_smt.english.likeness import likeness, rarity
from simplify_smt.english.phrases import rows
from simplify_smt.english.wordlists import pairs
from simplify_smt.guards.facts.problems import Problem, Sign, difference, quoted
from simplify_smt.guards.facts.wording import Wording
from simplify_smt.text.edits import Span

_UNLIKE, _ALIKE = 0.25, 0.75
"""Between these, another word accounts for a part of a word."""
_RELATED = 0.5
_HARD = 0.85
_LEFT_OUT, _MADE_UP = 3.5, 3.0
"""This many lost words in a row, beyond all that are new, are surely an omission; and the reverse."""
_ROOM = 1.0
"""A new word in the same place may say what this many lost ones did."""


class _Side:
    """One text's words of content, and how far the other text leaves each unaccounted for."""

    def __init__(self, text: Wording, places: list[int], alike: NDArray[np.float32]) -> None:
        self.text, self.places = text, places
        best = alike.max(axis=1, initial=0)
        self.twins = [np.flatnonzero(row >= _ALIKE) for row in alike]
        self.rarity = np.array([rarity(text.word(at)) for at in self.places])
        self.missing = np.clip((_ALIKE - best) / (_ALIKE - _UNLIKE), 0, 1)
        self.is_new = best < _ALIKE

    @property
    def mass(self) -> float:
        return float(self.missing @ self.rarity)

    @property
    def ideas(self) -> float:
        """How much it says. A word that repeats the sense of an earlier one, as in "null and void", counts for less."""
        words = list(map(self.text.word, self.places))
        earlier = np.tril(likeness(words, words), -1).max(axis=1, initial=0)
        return float(np.clip((_ALIKE - earlier) / (_ALIKE - _UNLIKE), 0, 1).sum())

    def stretches(self) -> Iterator[range]:
        """The runs of words that the other text lacks."""
        edges = np.flatnonzero(np.diff(self.is_new, prepend=False, append=False)).tolist()
        return map(range, edges[::2], edges[1::2])

    def run_from(self, start: int, step: int) -> int:
        """How many new words stand in a row from a place on."""
        at = start
        while 0 <= at < len(self.places) and self.is_new[at]:
            at += step
        return abs(at - start)

    def is_in_brackets(self, stretch: range) -> bool:
        text = self.text.text
        return all(text.count("(", 0, at) > text.count(")", 0, at) for at in self.span(stretch))

    def may_explain(self, stretch: range) -> bool:
        """Whether new words stand in brackets, or by a hard word that both texts have."""
        first = self.text.words[self.places[stretch.start]]
        sentence = [n for n, at in enumerate(self.places) if self.text.words[at].sentence == first.sentence]
        defines = any(self.text.words[start].sentence == first.sentence for start, _ in self.text.find("explains"))
        near = sentence if defines else range(max(stretch.start - 1, 0), min(stretch.stop + 1, len(self.places)))
        return self.is_in_brackets(stretch) or any(self.rarity[n] > _HARD and not self.is_new[n] for n in near)

    def span(self, stretch: range) -> Span:
        return self.text.span(self.places[stretch.start], self.places[stretch.stop - 1] + 1)


def _gaps(mine: _Side, theirs: _Side) -> list[tuple[float, range]]:
    """Each stretch that the other text lacks, with how much of it no new words in its place can stand for."""
    found = []
    for stretch in mine.stretches():
        after = mine.twins[stretch.start - 1] + 1 if stretch.start else [0]
        before = mine.twins[stretch.stop] - 1 if stretch.stop < len(mine.places) else [len(theirs.places) - 1]
        room = max([*(theirs.run_from(int(at), 1) for at in after), *(theirs.run_from(int(at), -1) for at in before)])
        found.append((max(float(mine.missing[stretch].sum()) - _ROOM * room, 0), stretch))
    return sorted(found, key=lambda gap: (gap[0], mine.missing[gap[1]].sum()), reverse=True)


@functools.cache
def _opposites() -> list[tuple[frozenset[str], frozenset[str]]]:
    lines = list(map(frozenset, rows("opposites")))
    found = [*pairs("opposites"), *zip(lines[::2], lines[1::2], strict=True)]
    return [*found, *((other, one) for one, other in found)]


def _reversals(source: Wording, rewrite: Wording) -> Iterator[Sign]:
    negated = len(source.find("negation")) != len(rewrite.find("negation"))
    for one, other in _opposites():
        for at in (at for at, word in enumerate(source.plain) if word in one and word not in other):
            slots = rewrite.fillers(source, at, at + 1, 1)
            new = next((start for start, end in slots if end > start and rewrite.word(start) in other), None)
            sure = new is not None and not negated and source.word(at) not in ("to", "into", "from")
            if new is None and one.isdisjoint(rewrite.plain) and other.isdisjoint(source.plain):
                new = next((place for place, word in enumerate(rewrite.plain) if word in other), None)
            if new is not None:
                spans = source.span(at, at + 1), rewrite.span(new, new + 1)
                problem = difference("meaning", source.text, spans[0], rewrite.text, spans[1], "word")
                yield Sign(problem, "" if sure else "opposite")
                break


def _extra_items(mine: _Side, theirs: _Side) -> Iterator[Span]:
    """The items of a series that one text has and the other lacks, if that one has nothing of its own."""
    joints = [sum(word in ("and", "or") for word in it.text.plain) + it.text.text.count(",") for it in (mine, theirs)]
    for stretch in mine.stretches() if joints[0] > joints[1] and not theirs.is_new.any() else ():
        first, last = mine.places[stretch.start], mine.places[stretch.stop - 1]
        if set(map(mine.text.word, (first - 2, first - 1, last + 1))) & {"and", "or"}:
            yield mine.span(stretch)


def compare_content(source: Wording, rewrite: Wording, skipped: tuple[set[int], set[int]]) -> Iterator[Sign]:
    """`skipped` has the words of each text that other checks account for."""
    yield from _reversals(source, rewrite)
    before, after = (
        [at for at in source.content if at not in skipped[0]],
        [at for at in rewrite.content if at not in skipped[1]],
    )
    alike = likeness(list(map(source.word, before)), list(map(rewrite.word, after)))
    old, new = _Side(source, before, alike), _Side(rewrite, after, alike.T)
    if min(len(before), len(after)) > 2 and alike.max() < _RELATED:
        whole = (0, len(source.text)), (0, len(rewrite.text))
        yield Sign(Problem("meaning", "the two have nothing in common", *whole), "nothing shared", 1, True)
    for span in _extra_items(old, new):
        yield Sign(Problem("omission", f"{quoted(source.text, span)} is left out", span), "item lost", 1, True)
    # A lost item that is like another may be half of a doublet, such as "null and void". A new one is not.
    same = np.floor(alike.clip(0) + 1e-6)
    for span in _extra_items(_Side(rewrite, after, same.T), _Side(source, before, same)):
        problem = Problem("addition", f"{quoted(rewrite.text, span)} is not in the source", None, span)
        yield Sign(problem, "item added", 1, True)
    if gaps := [gap for gap in _gaps(old, new) if not old.is_in_brackets(gap[1])]:
        span = old.span(gaps[0][1])
        problem = Problem("omission", f"{quoted(source.text, span)} seems to be left out", span)
        yield Sign(problem, "widest gap", np.log1p(gaps[0][0]), gaps[0][0] - new.mass >= _LEFT_OUT)
        yield Sign(problem, "gaps", np.log1p(sum(size for size, _ in gaps)))
        yield Sign(problem, "share lost", old.mass / max(old.rarity.sum(), 1))
        yield Sign(problem, "more lost than added", np.log1p(max(old.mass - new.mass, 0)))
        lengths = [len(it.words) + 2 - sum(b - a + 2 for a, b in it.find("empty phrases")) for it in (source, rewrite)]
        yield Sign(problem, "fewer words", max(np.log(max(lengths[0], 1) / max(lengths[1], 1)), 0))
        yield Sign(problem, "fewer ideas", max(np.log((old.ideas + 1) / (new.ideas + 1)), 0))
        yield Sign(problem, "less content", max(np.log((len(old.places) + 1) / (len(new.places) + 1)), 0))
    if gaps := [gap for gap in _gaps(new, old) if not new.may_explain(gap[1])]:
        span = new.span(gaps[0][1])
        problem = Problem("addition", f"{quoted(rewrite.text, span)} is not in the source", None, span)
        yield Sign(problem, "widest addition", np.log1p(gaps[0][0]), gaps[0][0] - old.mass >= _MADE_UP)
        yield Sign(problem, "share added", new.mass / max(new.rarity.sum(), 1))
