"""Gives their own sentence to the examples that end one."""

import functools
import re
from collections.abc import Iterator

from simplify_smt.engines.structure.changes import Change, cut, doubting
from simplify_smt.engines.structure.clauses import Clause, ends_in_condition, is_past, is_plural, noun_phrase_start
from simplify_smt.engines.structure.lexicon import Trust, phrases
from simplify_smt.engines.structure.tails import clause_before, is_in_series, runs_to_the_end
from simplify_smt.engines.structure.words import NOUNS, Words

_JOINED_VERB = re.compile("CR*[BZTX]|(?<!tV)CR*V")


def _is_sweeping(words: Words, left: Clause) -> bool:
    return not {"all", "any"}.isdisjoint(words.words[left.verb : left.end])


def including(words: Words, left: Clause) -> tuple[str, bool]:
    """The words that stand for "including" after a clause, and whether it is sure what they point to."""
    objects = re.search(r"D*[JE#NSM']*[NSM]", words.tags[left.verb : left.end])
    first = objects and is_plural(words, left.verb + objects.start(), left.end)
    last, past = words.tags[left.end - 1], is_past(words, left)
    if last == "S" and (first or words.has("quantifiers", noun_phrase_start(words, left.end), left.end)):
        return "these included" if past else "these include", True
    # In "Many things raise the risk, including age", it is the subject that includes.
    elsewhere = words.has("quantifiers", left.subject, left.verb) or words.has("amounts", left.subject, left.verb)
    is_sweeping = _is_sweeping(words, left)
    # After "six trials in adults, including", a number counts what is in the trials.
    is_count = words.has_tag("#", left.end, left.end + 5) or words.has_tag("#", left.verb, left.end)
    may_be_of_a_noun = first or words.has("quantifiers", left.verb, left.end)
    # After "tests to find the cause, including", "this" would be the cause.
    is_far = "tV" in words.tags[left.verb : left.end] and not words.has_tag("G", left.end, left.end + 3)
    is_clear = is_sweeping or not (may_be_of_a_noun and (is_count or is_far or words.is_negative(0, left.end)))
    if last == "S" and not is_sweeping and words.has("classes", left.end - 1, left.end):
        return "these included" if past else "these include", not elsewhere
    return "this included" if past else "this includes", is_clear and not elsewhere and last in NOUNS


def _examples_opening(words: Words, left: Clause, at: int) -> tuple[int, str, bool]:
    """Where the examples start after the link at this place, what leads them in, and whether that is sure."""
    if size := words.phrase_at(at, phrases("including among others")):
        opening, sure = including(words, left)
        return at + size + (words.tags[at + size] == ","), f"{opening}, among others,", sure
    size = words.phrase_at(at, phrases("including"))
    if size > 1:
        return at + size, "this includes", words.tags[at + size] == "G" and not is_past(words, left)
    if size:
        return at + size, *including(words, left)
    start = at + words.phrase_at(at, phrases("such as"))
    several = "C" in words.tags[start:] or is_plural(words, start, len(words) - 1)
    is_sure = words.tags[left.end - 1] in ("S" if words.words[at] == "like" and not several else "NS")
    return start, "examples include" if several else "one example is", is_sure


def _is_described(words: Words, left: Clause) -> bool:
    """Whether a plain statement ends in a class, such as "mild symptoms", that its examples hardly narrow."""
    return words.tags[left.end - 2] in ("JNE" if words.has("classes", left.end - 1, left.end) else "J") and not (
        left.is_command or ends_in_condition(words, left) or words.has("rules", 0, left.end)
    )


def _may_be_of_an_earlier_noun(words: Words, left: Clause) -> bool:
    """As in "other diseases that have these symptoms, such as …"."""
    return any(
        words.tags[at - 1 : at + 1] == "SW" and words.has("quantifiers", noun_phrase_start(words, at), at)
        for at in left.inner
    )


def _lacks_object(words: Words, left: Clause) -> bool:
    """As in "must make available to everyone", where the object is still to come."""
    verbs = re.compile("[BZTXVR]*[BZTV]J?[It]").match(words.tags, left.verb)
    return bool(verbs and words.has("verbs with late objects", left.verb, verbs.end()))


@functools.cache
def _signs() -> frozenset[str]:
    return frozenset(["including", *(phrase.split()[0] for phrase in phrases("such as"))])


def at_the_end(words: Words) -> Iterator[Change]:
    for at in words.places_of(_signs()):
        if not 2 <= at < len(words) - 3:
            continue
        end = words.before_comma(at)
        if words.words[at] != "including" and not words.phrase_at(at, phrases("such as")):
            continue
        if words.tags[end - 1] not in NOUNS + "ER" or not (left := clause_before(words, end)):
            continue
        start, opening, sure = _examples_opening(words, left, at)
        if words.tags[start] not in "DNSMJ#GE" or words.words[start] in ("without", "following"):
            continue
        # With no comma to close them, the examples may be followed by more of the main clause.
        resumes = _JOINED_VERB.search(words.tags[start:]) or not runs_to_the_end(words, start)
        # With no comma before them, they may narrow the noun: "avoid drugs such as …".
        is_open = words.words[at] == "including" or words.has("quantifiers", noun_phrase_start(words, end), end)
        is_open = is_open or (_is_described(words, left) and "tV" not in words.tags[start:])
        is_clear = end < at or (
            is_open and words.tags[end - 1] == "S" and words.tags[start] != "#" and "C" in words.tags[start:]
        )
        doubtful = (
            not (sure and is_clear)
            or resumes
            or is_in_series(words, left)
            or (end == at and "," in words.tags[left.verb : end])
            or _may_be_of_an_earlier_noun(words, left)
            or _lacks_object(words, left)
            or words.has("verbs of including", 1, 2)
            or (words.is_negative(0, end) and not opening.startswith("this"))
        )
        if opening.startswith("this"):
            is_plain = _is_sweeping(words, left) and not words.is_negative(0, end)
        else:
            is_only_plural = words.has("classes", end - 1, end) or not (left.inner or left.joined)
            is_plain = words.tags[end - 1] == "S" and is_only_plural and not opening.startswith("one")
        is_plain = is_plain and "," not in words.tags[left.verb : end] and not re.search("CR*V", words.tags[start:])
        trust = doubting(Trust.STANDARD, thorough=not is_plain or end == at, doubtful=doubtful)
        yield from cut(words, "split.examples", trust, end, start, opening)
