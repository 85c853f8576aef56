"""Gives its own sentence to the purpose that ends one."""

import re
from collections.abc import Iterator

from simplify_smt.engines.structure.changes import Change, cut, doubting
from simplify_smt.engines.structure.clauses import (
    Clause,
    ends_in_condition,
    ends_in_report,
    find_clause,
    is_past,
)
from simplify_smt.engines.structure.joins import is_qualified
from simplify_smt.engines.structure.lexicon import listed, phrases
from simplify_smt.engines.structure.words import Words

_FEWEST_AFTER_VERB, _LONG_PURPOSE = 6, 7
_RESUMES = re.compile("CR*[BZTXt]")


def _is_purpose(words: Words, left: Clause, start: int) -> bool:
    """Whether an infinitive is sure to give the aim of the whole clause."""
    rest = words.tags[left.verb : left.end]
    if "tV" in rest or "," in rest + words.tags[start:] or _RESUMES.search(words.tags, start):
        return False
    if words.tags[left.end] == ",":
        return True
    return (
        bool(words.phrase_at(start, phrases("verbs of purpose")))
        and len(rest) > _FEWEST_AFTER_VERB
        and len(words) - start > _LONG_PURPOSE
        and rest[-1] in "NSM#"
        and words.words[left.verb] != "can"
        and not (left.inner or left.joined or "G" in rest[2:] or is_past(words, left))
        and not any(word.removesuffix("s") in listed("before an infinitive") for word in words.words[: left.end])
    )


def at_purposes(words: Words) -> Iterator[Change]:
    for end, link, start in words.linked("purpose links"):
        if link.words == ["to"] and words.tags[start] != "V":
            continue
        left, has_comma = find_clause(words, 0, end), words.tags[end] == ","
        if not left or is_qualified(words, end):
            continue
        if link.words == ["to"]:
            is_purpose = _is_purpose(words, left, start)
        elif link.words[-1] == "to":
            is_purpose = not words.has("needs", left.verb, end) and not _RESUMES.search(words.tags, start)
            is_purpose = is_purpose and not left.joined and words.words[left.verb] not in listed("modals of purpose")
        else:
            right = find_clause(words, start, len(words) - 1)
            is_purpose = right is not None and words.words[right.verb] in listed("modals of purpose")
            # "It must be set out so that …" says how, not why.
            is_manner = not has_comma and (words.tags[end - 1] == "E" or words.words[left.verb] in ("must", "shall"))
            is_purpose = is_purpose and "," not in words.tags[start:] and not is_manner
        if is_purpose:
            is_inside = ends_in_report(words, left) or ends_in_condition(words, left) or (left.inner and not has_comma)
            doubtful = is_inside or words.is_negative(left.subject, end) or words.has("limits", 0, end)
            opening = link.past_opening if is_past(words, left) else link.opening
            yield from cut(words, "split.purpose", doubting(link.trust, doubtful=doubtful), end, start, opening)
