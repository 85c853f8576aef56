"""How well readers know a word, judged by how often they meet it and the words that it is plainly made from."""

import functools
import math
from collections.abc import Iterator
from pathlib import Path

from simplify_smt.english.glossary import load_glossary
from simplify_smt.english.spelling import variants
from simplify_smt.english.stems import stem
from simplify_smt.english.wordlists import read_lists

HARD_BELOW = 3.2
"""About once in 600,000 words."""
_PATH = Path(__file__).with_name("familiarity.txt")
_SHORTEST_BASE, _SHORTEST_TERM = 4, 9
_WELL_KNOWN = 4.0
_COMPOUND_PART = 3.8
"""Rarer words turn up inside others by chance."""


@functools.cache
def _frequencies() -> dict[str, float]:
    """Of the words that come once in a million or more. wordfreq's full list takes ten times as long to load."""
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "small")


@functools.cache
def _listed(name: str) -> tuple[str, ...]:
    return tuple(" ".join(read_lists(_PATH)[name]).split())


@functools.cache
def _stems(name: str) -> frozenset[str]:
    return frozenset(map(stem, _listed(name)))


def zipf(word: str) -> float:
    """The base-10 logarithm of its uses in a thousand million words, or 0 if that is below 3."""
    frequency = _frequencies().get(word)
    return math.log10(frequency) + 9 if frequency else 0.0


def _without(word: str, endings: str, shortest: int) -> Iterator[str]:
    for ending, _, restored in (it.partition("/") for it in _listed(endings)):
        if word.endswith(ending) and len(base := word[: -len(ending)] + restored) >= shortest:
            yield base
            if not restored and ending[0] in "aeiy" and base[-1] == base[-2]:
                yield base[:-1]


def _inflections(word: str) -> set[str]:
    """More than there are, since a form that is no word has no frequency."""
    lemmas = {word, *_without(word, "inflections", 3)}
    lemmas |= {other for it in lemmas if (variant := variants().get(it)) for other in (variant.uk, variant.us)}
    endings = [it.partition("/")[::2] for it in _listed("inflections")]
    return lemmas | {it.removesuffix(old) + new for it in lemmas for new, old in endings if it.endswith(old)}


@functools.lru_cache(1 << 16)
def familiarity(word: str, steps: int = 2) -> float:
    """On the scale of `zipf`, for a word in small letters. `steps` is how many affixes may be taken off."""
    if stem(word) in _stems("hard though common"):
        return 0.0
    if stem(word) in _stems("known though rare"):
        return _WELL_KNOWN
    if (own := zipf(word)) >= _WELL_KNOWN:
        return own
    forms = _inflections(word)
    total = sum(_frequencies().get(form, 0.0) for form in forms)
    scores = [math.log10(total) + 9 if total else 0.0]
    for form in {word, *_without(word, "inflections", 3)} if steps else ():
        bases = [*_without(form, "clear suffixes", _SHORTEST_BASE)]
        bases += (form[len(it) :] for it in _listed("clear prefixes") if form.startswith(it))
        scores += (familiarity(base, steps - 1) for base in bases if len(base) >= _SHORTEST_BASE)
        parts = (min(zipf(form[:cut]), zipf(form[cut:])) for cut in range(3, len(form) - 2) if _may_join(form, cut))
        scores += (score for score in parts if score >= _COMPOUND_PART)
    return max(scores)


def is_hard(word: str) -> bool:
    """For a word in small letters that is no name."""
    return familiarity(word) < HARD_BELOW and not is_run_together(word)


def is_run_together(word: str) -> bool:
    """Whether it is two words that have lost the space between them."""
    halves = ((word[:cut], word[cut:]) for cut in range(1, len(word)))
    if zipf(word) or any(load_glossary().matches([word])):
        return False
    return any(_are_two_words(*pair) or _are_two_words(*reversed(pair)) or _is_term_and_word(*pair) for pair in halves)


def _is_term_and_word(one: str, other: str) -> bool:
    """As when the dash between a term and its explanation is lost."""
    is_word = other in _listed("run together") or (len(other) > 3 and zipf(other) >= _COMPOUND_PART)
    return is_word and len(one) >= _SHORTEST_TERM and bool(zipf(one) or any(load_glossary().matches([one])))


def _are_two_words(one: str, other: str) -> bool:
    """The shorter they are, the likelier it is chance."""
    if min(zipf(one), zipf(other)) < HARD_BELOW:
        return False
    if one in _listed("run together"):
        return len(other) > (4 if len(one) < 3 else 3) or other in _listed("run together")
    return min(len(one), len(other)) > 4


def _may_join(word: str, cut: int) -> bool:
    return all(len(part) > 3 or part in _listed("short compound parts") for part in (word[:cut], word[cut:]))
