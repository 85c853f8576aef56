"""Sums up what the guards need to know about a change's own words, wherever it is made."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from simplify_smt.english.articles import takes_an
from simplify_smt.english.wordlists import groups, pairs, tag_mask, words
from simplify_smt.grammar.rule import GAP, Kind
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger

CHANGES_MEANING, TAKES_A, TAKES_AN, ADDS_PARTICLE, NEEDS_CAPITAL_AFTER = (1 << place for place in range(5))
NO_NOUN, NO_VERB, STRAY, ADDS_ARTICLE = (1 << place for place in range(5, 9))

_NEGATIVES, _NEGATIVE_ENDINGS = words("negatives"), tuple(words("negative endings"))
_PREFIXES, _SUFFIXES = tuple(words("negative prefixes")), tuple(words("negative suffixes"))
_AMOUNTS = words("numbers") | words("units")
_STEMS, _DOUBTFUL_STEMS = tags.ALL & ~tag_mask("name tags"), tag_mask("doubtful negative stem tags")
_NOUN_STAND_INS, _VERB_STAND_INS = tag_mask("noun stand-in tags"), tag_mask("verb stand-in tags")


def _any_of(*affixes: str) -> str:
    return "|".join(map(re.escape, sorted(affixes, key=len, reverse=True)))


_NEGATIVE_AFFIX = re.compile(
    rf"(?:{_any_of(*_PREFIXES, *words('doubtful negative prefixes'))})(?=.{{4}})(.*)|(.{{3,}})(?:{_any_of(*_SUFFIXES)})"
)
_GROUP = {word: f"group {number}" for number, group in enumerate(groups("fixed meanings")) for word in group}
_OPPOSITES: dict[str, set[str]] = defaultdict(set)
for _one, _other in pairs("opposites"):
    for _word in _one | _other:
        _OPPOSITES[_word] |= _other if _word in _one else _one


def _is_negative(word: str) -> bool:
    return word in _NEGATIVES or word.endswith(_NEGATIVE_ENDINGS)


@functools.lru_cache(1 << 16)
def _fixed_meaning(word: str) -> str | None:
    """What a word says that no unreviewed change may add or take away, if anything."""
    if word in _AMOUNTS or word in '()[]"' or any(map(str.isdigit, word)):
        return word
    if word in _GROUP:
        return _GROUP[word]
    affixed = _NEGATIVE_AFFIX.fullmatch(word)
    stem_tags = _STEMS if word.startswith(_PREFIXES) or word.endswith(_SUFFIXES) else _DOUBTFUL_STEMS
    if _is_negative(word) or (affixed and load_tagger().possible_tags(affixed[1] or affixed[2]) & stem_tags):
        return "a negative"
    return None


def _changes_meaning(source: Sequence[str], target: Sequence[str], kind: int) -> bool:
    cancelled = sum(
        _is_negative(word) and following in words("cancels a negative") and following not in target
        for word, following in pairwise(source)
    )
    if sum(map(_is_negative, target)) < sum(map(_is_negative, source)) - cancelled:
        return True
    if kind != Kind.UNREVIEWED:
        return False
    before, after = (sorted(filter(None, map(_fixed_meaning, side))) for side in (source, target))
    return (
        before != after
        or any(word in _OPPOSITES and not _OPPOSITES[word].isdisjoint(target) for word in source if word not in target)
        or source.count(".") != target.count(".")
        or any(word not in target for word in source if word[0] == "[" and GAP.fullmatch(word))
    )


def article_trait(source: Sequence[str], target: Sequence[str]) -> int:
    """Which indefinite article a new first word takes, if there is one."""
    if not target or (source and target[0] == source[0]) or not target[0][0].isalnum():
        return 0
    return TAKES_AN if takes_an(target[0]) else TAKES_A


def traits_of(source: Sequence[str], target: Sequence[str], kind: int) -> int:
    traits = CHANGES_MEANING * _changes_meaning(source, target, kind) | article_trait(source, target)
    if not target or target[-1] == ".":
        traits |= NEEDS_CAPITAL_AFTER
    if len(target) > 1 and target[-1] in words("particles") and target[-1] not in source[-1:]:
        traits |= ADDS_PARTICLE
    if target and target[0] in words("articles") and words("determiners").isdisjoint(source[:1]):
        traits |= ADDS_ARTICLE
    return traits | _risks(source, target) if kind == Kind.UNREVIEWED else traits


def _risks(source: Sequence[str], target: Sequence[str]) -> int:
    """How an unreviewed change could break a sentence's grammar. A stray one adds a comma, or only adds."""
    possible = 0
    for word in set(target) - set(source):
        possible |= load_tagger().possible_tags(word) or tags.ALL
    return (
        NO_NOUN * (not possible & _NOUN_STAND_INS)
        | NO_VERB * (not possible & _VERB_STAND_INS and words("optional clause openers").isdisjoint(source[:1]))
        | STRAY * (target.count(",") > source.count(",") or not Counter(source) - Counter(target))
    )
