"""Tells British spelling from American, and puts a word into either. The words are in spellings.txt."""

import functools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from simplify_smt.english.wordlists import read_lists

AUTO, UK, US = SPELLINGS = "auto", "uk", "us"
_ISE_ENDINGS = "e es ed ing er ers able ation ations ational".split()
# For each kind of difference, how much its British spelling says for British, and its American one for American.
_WEIGHTS = {"either": (3, 3), "inflection": (3, 3), "only british": (3, 0), "noun": (3, 0), "ise": (3, 1)}
# A capital inside a sentence marks a name, such as "World Health Organization", which says nothing of the writer.
_NO_NAME = re.compile(r"\b(?:[a-z]{4,}|[A-Z]{4,}|(?<![\w,;]\s)[A-Z][a-z]{3,}(?!\w|\s[A-Z]))(?![\w/=]|[.:]\w)")


class Variant(NamedTuple):
    uk: str
    us: str
    kind: str

    def spelt(self, spelling: str, *, noun: bool = False) -> str | None:
        """The form to write, or None if the one in hand will do."""
        if spelling == US:
            return self.us
        return None if self.kind == "only british" or (self.kind == "noun" and not noun) else self.uk


def _listed(kind: str, line: str) -> Iterator[Variant]:
    if kind == "ise":
        return (Variant(f"{stem}is{end}", f"{stem}iz{end}", kind) for stem in line.split() for end in _ISE_ENDINGS)
    uk, us, *endings = line.split()
    return (Variant(uk + ending.strip("-"), us + ending.strip("-"), kind) for ending in endings)


@functools.cache
def variants() -> dict[str, Variant]:
    """By either spelling, in lower case."""
    lists = read_lists(Path(__file__).with_name("spellings.txt"))
    found = (variant for kind, lines in lists.items() for line in lines for variant in _listed(kind, line))
    return {word: variant for variant in found for word in (variant.uk, variant.us)}


def telling_words(paragraph: str) -> Iterator[str]:
    """Those that have a British and an American spelling, in lower case."""
    return filter(variants().__contains__, map(str.lower, _NO_NAME.findall(paragraph)))


def spelling_of(paragraphs: Iterable[str]) -> str | None:
    """A document's spelling, "uk" or "us", by the weight of its words. None if they do not say."""
    known, lead = variants(), 0
    for paragraph in paragraphs:
        for word in telling_words(paragraph):
            british, american = _WEIGHTS[known[word].kind]
            lead += british if word == known[word].uk else -american
    return UK if lead > 0 else US if lead < 0 else None
