"""Expands a rule for a lemma into a rule for each of its forms."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from simplify_smt.english.inflection import PARTS, SLOTS, is_only, spellings
from simplify_smt.grammar.rule import EDGE, GAP, Clause, Item, Pattern
from simplify_smt.text import tags


@dataclass(frozen=True)
class Phrase:
    words: tuple[str, ...]
    head: int = 0
    part: str = ""

    def with_head(self, word: str) -> tuple[str, ...]:
        return (*self.words[: self.head], word, *self.words[self.head + 1 :])


class Form(NamedTuple):
    source: tuple[str, ...]
    target: tuple[str, ...]
    tags: int
    agreement: Clause | None = None


def _subject(pronouns: str, noun: str) -> Clause:
    """The verb follows one of these pronouns, or a plain noun phrase that opens the sentence."""
    adverbs, modifiers = Item(tags=tags.mask("ADV"), repeat="*"), Item(tags=tags.mask("DET ADJ SINGULAR"), repeat="*")
    patterns = (
        Pattern((adverbs, Item(tuple(pronouns.split()))), ()),
        Pattern((adverbs, Item(tags=tags.mask(noun)), modifiers, Item(tags=EDGE)), ()),
    )
    return Clause(False, patterns, f"the subject is clearly {noun.lower()}")


_NOT_I = Clause(True, (Pattern((Item(tags=tags.mask("ADV"), repeat="*"), Item(("i",))), ()),), "unless i _")
_AGREEING: dict[tuple[str, str], dict[str, Clause | None]] = {
    ("be", "VBD"): {"was": _subject("i he she it this", "SINGULAR"), "were": _subject("we they these", "PLURAL")},
    ("be", "VBP"): {"are": _NOT_I},
}


def _target_forms(source: Phrase, target: Phrase, penn: str, word: str) -> dict[tuple[str, ...], Clause | None]:
    if not target.words:
        return {(): None}
    if target == source:
        return {source.with_head(word): None}
    if not target.part:
        places = [place for place, word in enumerate(target.words) if not GAP.fullmatch(word)] or [0]
        target = Phrase(target.words, places[0 if source.part == "v" else -1])
    lemma = target.words[target.head]
    if source.words[source.head] == lemma:
        return {target.with_head(word): None}
    if (lemma, penn) in _AGREEING:
        return {target.with_head(form): clause for form, clause in _AGREEING[lemma, penn].items()}
    return {target.with_head(form): None for form in spellings(lemma, penn)[:1] if form}


def inflect_pair(source: Phrase, target: Phrase, forms: Collection[str]) -> Iterator[Form]:
    lemma = source.words[source.head]
    if source.part not in SLOTS:
        anywhere = not source.part or is_only(lemma, source.part)
        yield Form(source.words, target.words, tags.ALL if anywhere else PARTS[source.part][1])
        return
    allowed: dict[tuple[str, tuple[str, ...], Clause | None], int] = {}
    possible: dict[str, int] = {}
    for form, penn, tag in SLOTS[source.part]:
        for word in filter(None, spellings(lemma, penn)):
            possible[word] = possible.get(word, 0) | tags.BITS[tag]
            for words, clause in _target_forms(source, target, penn, word).items() if form in forms else ():
                allowed[word, words, clause] = allowed.get((word, words, clause), 0) | tags.BITS[tag]
    for (word, words, clause), mask in allowed.items():
        # A participle can always turn out to be an adjective.
        anywhere = mask == possible[word] and not mask & tags.mask("PARTICIPLE ING") and is_only(word, source.part)
        yield Form(source.with_head(word), words, tags.ALL if anywhere else mask, clause)
