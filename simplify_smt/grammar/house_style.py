"""Matches the rules that warn and change nothing."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from simplify_smt.grammar._conditions import Conditions
from simplify_smt.grammar.rule import Note, Rule
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence

_conditions = functools.lru_cache(1 << 12)(Conditions)


class Match(NamedTuple):
    first: int
    stop: int
    note: Note
    wordings: list[str]
    """What the rule offers in place of the words, best first."""


@dataclass(frozen=True)
class HouseStyle:
    rules: tuple[Rule, ...] = ()
    """The reason of each is its warning. Its target is its source if it offers nothing."""

    @functools.cached_property
    def _by_first_word(self) -> dict[str, list[Rule]]:
        found: dict[str, list[Rule]] = {}
        for rule in self.rules:
            found.setdefault(rule.source[0], []).append(rule)
        return found

    def matches(self, sentence: Sentence) -> Iterator[Match]:
        words, its_tags = tuple(sentence.words()), functools.cache(lambda: load_tagger().tags(sentence))
        for first, word in enumerate(words):
            found: dict[str, Match] = {}
            for rule in self._by_first_word.get(word, ()):
                stop, note = first + len(rule.source), rule.note
                if not note or words[first:stop] != rule.source:
                    continue
                if rule.tags != tags.ALL and not tags.BITS[its_tags()[first + rule.head]] & rule.tags:
                    continue
                if _has_capitals(sentence, first, stop, note) and _holds(sentence, first, stop, note):
                    wordings = found.setdefault(note.origin, Match(first, stop, note, [])).wordings
                    if rule.target != rule.source and (wording := _written(rule.target, note)) not in wordings:
                        wordings.append(wording)
            yield from found.values()


def _holds(sentence: Sentence, first: int, stop: int, note: Note) -> bool:
    return not note.clauses or _conditions(note.clauses).failed_clause(sentence, first, stop) < 0


def _has_capitals(sentence: Sentence, first: int, stop: int, note: Note) -> bool:
    """A warning about "IT" is not about "it"."""
    acronyms = {word.lower() for word in note.spellings if word.isupper()}
    return all(sentence.written(at).isupper() for at in range(first, stop) if sentence.word(at) in acronyms)


def _written(words: tuple[str, ...], note: Note) -> str:
    spelt = {word.lower(): word for word in note.spellings}
    return "".join(" " * (word[0].isalnum() or word in "(&") + spelt.get(word, word) for word in words).lstrip()
