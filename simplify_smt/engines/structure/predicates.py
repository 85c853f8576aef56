"""Cuts between two things that are said of one subject, and says the subject again."""

import re
from collections.abc import Iterator

from simplify_smt.engines.structure.changes import Change, cut, doubting
from simplify_smt.engines.structure.clauses import (
    Clause,
    find_clause,
    has_stray_verb,
    is_auxiliary,
    is_conditional,
    is_framed,
    is_person,
    is_surely_verb,
    noun_phrase_end,
    subject_again,
    verb_is_plural,
)
from simplify_smt.engines.structure.lexicon import Link, Trust, listed
from simplify_smt.engines.structure.words import FINITE, Words

_FEWEST_AFTER_VERB = 4
_KIND = re.compile("D(?:R?[JEG],?|[NM]|(?<=J)C)*N(?!N)")


def _shares_modal(words: Words, left: Clause, verb: int) -> bool:
    """As in "must sign the form and send it back"."""
    return (
        words.tags[left.verb] == "X"
        and words.tags[verb] == "V"
        and (words.tags[verb + 1] in "DP" or words.words[verb] == "be")
        and words.tags.count("V", left.verb, left.end) == 1
        and "," not in words.tags[left.verb : left.end]
        and not words.is_negative(left.verb, left.end)
    )


def _has_own_tense(words: Words, left: Clause, verb: int) -> bool:
    if words.tags[verb] not in FINITE or not is_surely_verb(words, verb):
        return False
    if {verb_is_plural(words, left.verb), verb_is_plural(words, verb)} == {True, False}:
        return False
    if is_auxiliary(words, verb) and words.words[verb] not in ("have", "do"):
        return True
    # A plain or a past form may go with an infinitive or a participle before it.
    rivals = {"B": "V", "T": "E"}.get(words.tags[verb], "")
    return words.tags[verb] == words.tags[left.verb] and not words.has_tag(rivals, left.verb, left.end)


def _subject(words: Words, left: Clause) -> str | None:
    return subject_again(words, left.subject, len(words.tags[: left.verb].rstrip("R")), left.verb)


def _links(words: Words) -> Iterator[tuple[int, Link, int]]:
    yield from (it for it in words.linked("joining links") if not it[1].needs_comma)
    yield from (it for it in words.linked("links between choices") if words.words[it[2]] in ("may", "can"))


def between_verbs(words: Words) -> Iterator[Change]:
    for end, link, start in _links(words):
        verb = words.past_adverbs(start)
        if words.tags[verb] not in FINITE + "V" or not (left := find_clause(words, 0, end)):
            continue
        if left.is_command or end - left.verb <= _FEWEST_AFTER_VERB or words.tags[end - 1] in "VBZT":
            continue
        shared, subject = _shares_modal(words, left, verb), _subject(words, left)
        if not subject or not (shared or _has_own_tense(words, left, verb)):
            continue
        whole = find_clause(words, 0, len(words) - 1)
        if not whole or has_stray_verb(words, whole) or "not only" in " ".join(words.words[:end]):
            continue
        if words.has("pairs", left.verb - 1, left.verb + 2) or (
            subject == "they" and verb_is_plural(words, verb) is False
        ):
            continue
        if link.words == ["but"] and "both" in words.words[:end]:
            continue
        modal, opening, adds = words.words[left.verb], link.opening, link.words[0] != "but"
        repeats = words.tags[verb] == "X" and words.words[verb] == modal and words.words[:end].count(modal) == 1
        also = (
            link.words == ["and"]
            and verb == start
            and (shared or repeats)
            and not words.is_negative(left.verb, verb + 2)
        )
        also = also and words.tags[verb + 1] != "R"
        framed = is_conditional(words, left) or (
            is_framed(words, left) and adds and not also and words.has("duties", 0, end)
        )
        if framed and words.words[0] == "if" and not opening:
            opening, framed, also = "In that case,", False, False
        is_dummy = subject == "it" and words.tags[left.subject] == "P" and words.has_tag("th", left.verb, end)
        trust = doubting(
            Trust.THOROUGH,
            doubtful=(left.inner and not (repeats and also))
            or (also and "only" in words.words[verb:])
            or left.joined
            or is_dummy
            or framed
            or (adds and words.has("conditions", left.verb, len(words)))
            or words.has_tag(",", left.subject, left.verb)
            or words.tags[left.verb - 1] == "R",
        )
        new = [opening, subject, modal * (shared or also), "also" * also]
        yield from cut(words, "split.verbs", trust, end, start + (also and not shared), " ".join(filter(None, new)))


def between_reports(words: Words) -> Iterator[Change]:
    """As in "We believe that … and that …"."""
    for found in re.finditer(",?Ch", words.tags):
        end, start = found.start(), found.end() - 1
        left = words.words[start - 1] == "and" and find_clause(words, 0, end)
        if not left or left.is_command or not find_clause(words, start + 1, len(words) - 1):
            continue
        verbs = re.compile("(X?)(?:[BZTV])h").match(words.tags, left.verb)
        if verbs and (subject := _subject(words, left)) and words.words[:end].count("that") == 1:
            *modal, verb = words.words[left.verb : verbs.end() - 1]
            doubtful = (
                is_auxiliary(words, verbs.end() - 2) or is_conditional(words, left) or words.tags[left.verb - 1] == "R"
            )
            opening = " ".join([subject, *modal, "also", verb])
            yield from cut(words, "split.verbs", doubting(Trust.THOROUGH, doubtful=doubtful), end, start, opening)


def after_kinds(words: Words) -> Iterator[Change]:
    """As in "Gout is a painful condition that …", where the rest is as true of gout as of the condition."""
    whole = find_clause(words, 0, len(words) - 1) if "is" in words.words else None
    if not whole or words.words[whole.verb : whole.verb + 2] not in (["is", "a"], ["is", "an"]):
        return
    kind = _KIND.match(words.tags, whole.verb + 1)
    if not kind or has_stray_verb(words, whole) or is_framed(words, whole) or whole.subject != 0:
        return
    end, head, subject_end = kind.end(), words.words[kind.end() - 1], noun_phrase_end(words, 0)
    if subject_end != whole.verb or is_person(head) or is_person(words.words[whole.verb - 1]):
        return
    if words.words[end] in ("that", "which") and words.tags[words.past_adverbs(end + 1)] in "ZX":
        start, opening = end + 1, "it"
    elif words.tags[end] == "E" and words.tags[end + 1] in "It":
        start, opening = end, "it is"
    elif words.words[end : end + 2] == ["in", "which"] and head in listed("kinds"):
        start, opening = end + 2, f"in this {head},"
    else:
        return
    # "A lease is an agreement" says too little to stand alone.
    doubtful = words.tags[0] == "P" or words.has("unrepeatable", 0, end) or (words.tags[end] == "E" and whole.joined)
    doubtful = doubtful or end - whole.verb < 4
    yield from cut(words, "split.description", doubting(Trust.THOROUGH, doubtful=doubtful), end, start, opening)
