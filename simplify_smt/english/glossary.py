"""Plain explanations of technical terms, and where a sentence uses them. The entries are in glossary.tsv."""

import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from simplify_smt.english.wordlists import lines
from simplify_smt.text._tokens import Sentence

PATH = Path(__file__).with_name("glossary.tsv")
NAME = "glossary"
"""Starts the name of each entry, and names them all."""
NOUN, ADJECTIVE, VERB = PARTS = "n", "adj", "v"
_PLURAL_ENDINGS = [(plural, "".join(singular)) for plural, *singular in lines("plural endings")]


class Entry(NamedTuple):
    spellings: tuple[str, ...]
    part: str
    """Of speech. A user's entry has none."""
    explanation: str
    plural: str = ""
    """The explanation of the term's plural, where it has one."""
    origin: str = PATH.name

    @property
    def name(self) -> str:
        return _name(self.spellings[0])


@functools.lru_cache(1 << 12)
def _name(term: str) -> str:
    return f"{NAME}." + "-".join(re.findall(r"\w+", term.lower()))


class Match(NamedTuple):
    """The tokens from `start` to `end` are a term."""

    start: int
    end: int
    entry: Entry
    spelling: str
    is_plural: bool

    @property
    def explanation(self) -> str:
        """It is empty if the entry has none for this form."""
        return self.entry.plural if self.is_plural else self.entry.explanation


class Glossary:
    def __init__(self, entries: Iterable[Entry]) -> None:
        """Of two entries for a term, the later one wins."""
        self.entries = list(entries)
        self._forms: dict[tuple[str, ...], tuple[Entry, str, bool]] = {}
        self._longest: dict[str, int] = {}
        for entry in self.entries:
            for spelling in entry.spellings:
                self._add(entry, spelling)

    def _add(self, entry: Entry, spelling: str) -> None:
        *first, last = Sentence(spelling).words()
        self._forms[*first, last] = entry, spelling, False
        plurals = [last.removesuffix(old) + new for new, old in _PLURAL_ENDINGS if last.endswith(old)]
        plurals *= entry.part in (NOUN, "")
        for plural in plurals:
            known = self._forms.get((*first, plural))
            if not known or known[2] or (known[0].part and not entry.part):
                self._forms[*first, plural] = entry, spelling, True
        for word in first[:1] or (last, *plurals):
            self._longest[word] = max(self._longest.get(word, 0), len(first) + 1)

    def matches(self, words: Sequence[str]) -> Iterator[Match]:
        """In order, with the longest term at each place. `words` are as `Sentence.words` gives them."""
        done = 0
        for start, word in enumerate(words):
            if word in self._longest and start >= done:
                for end in range(min(start + self._longest[word], len(words)), start, -1):
                    if found := self._forms.get(tuple(words[start:end])):
                        yield Match(start, end, *found)
                        done = end
                        break


def built_in_entries() -> Iterator[Entry]:
    for line in PATH.read_text(encoding="utf-8-sig").splitlines():
        if line.strip() and not line.startswith("#"):
            term, part, explanation, *plural = line.split("\t")
            yield Entry(tuple(term.split("/")), part, explanation, "".join(plural))


@functools.lru_cache(8)
def load_glossary(own: tuple[Entry, ...] = ()) -> Glossary:
    """The built-in entries, and the user's, which win."""
    return Glossary([*built_in_entries(), *own])
