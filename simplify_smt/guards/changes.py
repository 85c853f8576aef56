"""Judges one change to a sentence, whichever engine proposed it."""

from collections.abc import Sequence

from simplify_smt.grammar.rule import Kind
from simplify_smt.guards._judgement import judge_words
from simplify_smt.guards._protection import Protection
from simplify_smt.guards.objections import Objection, numbered
from simplify_smt.guards.traits import traits_of
from simplify_smt.text._tokens import normalise


def objection_to(
    protection: Protection,
    start: int,
    end: int,
    words: Sequence[str],
    trust: Kind = Kind.UNREVIEWED,
    *,
    own: bool = False,
) -> Objection | None:
    """Why the protected sentence's tokens from `start` up to `end` may not become `words`, or None if they may.

    An unreviewed change is held to more than a reviewed one. The user's `own` may alter a meaning, a number or a name.
    """
    sentence = protection.sentence
    if not 0 <= start <= end <= len(sentence):
        raise IndexError(f"a sentence of {len(sentence)} tokens has no span from {start} to {end}")
    source = tuple(sentence.word(index) for index in range(start, end))
    target = tuple(normalise(word) for word in words if word)
    if source == target:
        return None
    before = _shared(source, target)
    after = _shared(source[before:][::-1], target[before:][::-1])
    return numbered(judge_words(protection, start, end, before, after, target, traits_of(source, target, trust), own))


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    """How many words the two start with in common."""
    shorter = min(len(one), len(other))
    return next((place for place in range(shorter) if one[place] != other[place]), shorter)
