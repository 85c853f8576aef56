"""Sums up what the guards need to know about a rule's own words, once for each rule."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from simplify_smt.decoder import wordlists
from simplify_smt.english.articles import takes_an
from simplify_smt.grammar.rule import GAP, Kind
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger

CHANGES_MEANING, TAKES_A, TAKES_AN, ADDS_PARTICLE, NEEDS_CAPITAL_AFTER = (1 << place for place in range(5))
NO_NOUN, NO_VERB, STRAY, ADDS_ARTICLE = (1 << place for place in range(5, 9))

_NEGATIVE_AFFIX = re.compile(r"(?:un|non-?|in|im|il|ir|dis|anti-?)(?=.{4})(.*)|(.{3,})less")
_GROUP = {word: number for number, group in enumerate(wordlists.FIXED_MEANINGS) for word in group}
_OPPOSITES: dict[str, set[str]] = defaultdict(set)
for _one, _other in wordlists.OPPOSITES:
    for _word in _one | _other:
        _OPPOSITES[_word] |= _other if _word in _one else _one


def _is_negative(word: str) -> bool:
    return word in wordlists.NEGATIVES or word.endswith("n't")


@functools.lru_cache(1 << 16)
def _fixed_meaning(word: str) -> object:
    """What a word says that no unreviewed rule may add or take away, if anything."""
    if word in wordlists.NUMBERS or word in wordlists.UNITS or word in '()[]"' or any(map(str.isdigit, word)):
        return word
    if word in _GROUP:
        return _GROUP[word]
    affixed = _NEGATIVE_AFFIX.fullmatch(word)
    stem_tags = (
        tags.ALL if word.startswith(("un", "non", "dis", "anti")) or word.endswith("less") else tags.mask("ADJ ADV")
    )
    if _is_negative(word) or (
        affixed and load_tagger().possible_tags(affixed[1] or affixed[2]) & stem_tags & ~tags.mask("NAME")
    ):
        return "not"
    return None


def _changes_meaning(source: Sequence[str], target: Sequence[str], kind: int) -> bool:
    if sum(map(_is_negative, target)) < sum(map(_is_negative, source)):
        return True
    if kind != Kind.UNREVIEWED:
        return False
    before, after = (
        sorted([str(meaning) for word in side if (meaning := _fixed_meaning(word)) is not None])
        for side in (source, target)
    )
    return (
        before != after
        or any(word in _OPPOSITES and not _OPPOSITES[word].isdisjoint(target) for word in source if word not in target)
        or source.count(".") != target.count(".")
        or any(word not in target for word in source if word[0] == "[" and GAP.fullmatch(word))
    )


def traits_of(source: Sequence[str], target: Sequence[str], kind: int) -> int:
    traits = CHANGES_MEANING * _changes_meaning(source, target, kind)
    if not target or target[-1] == ".":
        traits |= NEEDS_CAPITAL_AFTER
    if target and target[0] != source[0] and target[0][0].isalnum():
        traits |= TAKES_AN if takes_an(target[0]) else TAKES_A
    if len(target) > 1 and target[-1] in wordlists.PARTICLES and target[-1] != source[-1]:
        traits |= ADDS_PARTICLE
    if target and target[0] in ("a", "an", "the") and source[0] not in wordlists.DETERMINERS:
        traits |= ADDS_ARTICLE
    return traits | _risks(source, target) if kind == Kind.UNREVIEWED else traits


def _risks(source: Sequence[str], target: Sequence[str]) -> int:
    """The ways in which an unreviewed rule could break a sentence's grammar. A stray one adds a comma, or only adds."""
    possible = 0
    for word in set(target) - set(source):
        possible |= load_tagger().possible_tags(word) or tags.ALL
    return (
        NO_NOUN * (not possible & (tags.NOUN | tags.mask("PRON")))
        | NO_VERB * (not possible & (tags.VERB | tags.FINITE) and source[0] not in ("which", "who", "that", ","))
        | STRAY * (target.count(",") > source.count(",") or not Counter(source) - Counter(target))
    )
