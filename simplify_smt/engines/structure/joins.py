"""Cuts between two whole clauses."""

import re
from collections.abc import Iterator

from simplify_smt.engines.structure.changes import Change, cut, doubting
from simplify_smt.engines.structure.clauses import (
    Clause,
    ends_in_condition,
    ends_in_report,
    find_clause,
    has_open_clause,
    has_stray_verb,
    is_auxiliary,
    is_conditional,
    is_framed,
    is_past,
    is_plural,
    is_surely_verb,
    is_writers_own,
    may_report,
    sure_clause,
    verb_is_plural,
)
from simplify_smt.engines.structure.lexicon import Trust, listed
from simplify_smt.engines.structure.words import Words

_LONG_CONDITION = 9
_VERB = re.compile("[BZTXV]")
_STOP = re.compile("[;:-]")


def _halves(words: Words, end: int, start: int) -> tuple[Clause, Clause] | None:
    if not _VERB.search(words.tags, start):
        return None
    right = sure_clause(words, start, len(words) - 1)
    left = right and find_clause(words, 0, end)
    return (left, right) if left and right else None


def is_qualified(words: Words, end: int) -> bool:
    """Whether the word before a link may belong to it, as in "partly because" or "and unless"."""
    return words.tags[end - 1] in ("Cs" if words.tags[end] == "," else "CsR")


def at_marks(words: Words) -> Iterator[Change]:
    """A semicolon or a colon."""
    marks = [found.start() for found in _STOP.finditer(words.tags, 0, len(words) - 1)]
    for number, at in enumerate(marks):
        start = at + 1 + (words.words[at + 1] == "and" and len(marks) == 1)
        if words.tags[at] == "-" or ":" in words.tags[:at] or start >= len(words) - 2:
            continue
        if words.words[start] in ("or", "and", "nor") or words.has("suppositions", start, start + 1):
            continue
        bounds = [-1, *marks, len(words) - 1]
        left, right = find_clause(words, bounds[number] + 1, at), find_clause(words, start, bounds[number + 2])
        if (
            not left
            or not right
            or (right.is_command and not left.is_command and (words.tags[at] == ":" or len(marks) > 1))
        ):
            continue
        is_series = any(words.tags[mark + 1] == "C" for mark in marks) and len(marks) > 1
        if words.tags[at] == ":" and (len(marks) > 1 or {"following", "follows"} & set(words.words[:at])):
            continue
        if words.tags[at] == ":" and (words.tags[start] == "M" or words.has("before a list's colon", at - 1, at)):
            continue  # It may be inside a title, or the words before it may need those after.
        unsure = not right.is_command and not is_surely_verb(words, right.verb)
        reported = start > at + 1 and (has_open_clause(words, left) or is_conditional(words, left))
        is_series = is_series or ",C" in words.tags[right.subject : right.verb]
        trust = doubting(Trust.STANDARD, thorough=unsure, doubtful=is_series or reported)
        rule = "split.semicolon" if words.tags[at] == ";" else "split.colon"
        if words.words[start] == "however" and words.tags[start + 1] in "DPNS":
            yield from cut(words, rule, trust, at, start + 1, "However,")
        else:
            yield from cut(words, rule, trust, at, start)


def _may_join_nouns(words: Words, left: Clause, right: Clause, has_comma: bool) -> bool:
    """Whether the "and" may be inside the subject of the second verb, as in "We think cats and dogs are welcome"."""
    if words.words[right.start] in listed("subject pronouns") - {"you", "i"}:
        return False
    last_verb = max(at for at in range(left.verb, left.end) if words.tags[at] in "BZTXV")
    since = words.tags[last_verb : left.end]
    if right.subject == right.start and words.has_tag(",", right.subject, right.verb) and "," in since:
        return True
    if has_comma and "," not in since:
        return False
    # With no determiner to mark its start, the subject may be the last of a pair or of a series.
    if words.tags[right.start] in "NSMJGE" and (
        not is_auxiliary(words, right.verb)
        or words.has_tag("WhtG", right.start, right.verb)
        or (has_comma and len(since.rpartition(",")[2]) < 4 and "C" not in since)
    ):
        return True
    if ",C" in since or (not has_comma and ("C" in since or "," in since or words.tags[left.end - 1] == "P")):
        return True
    if not has_comma and (words.has_tag("C,", right.start, right.verb) or words.has("pairs", left.verb, left.end)):
        return True
    if verb_is_plural(words, right.verb) is False and is_plural(words, right.subject, right.verb) is False:
        return False
    return (
        (verb_is_plural(words, right.verb) is True and is_plural(words, right.subject, right.verb) is not True)
        or may_report(words, left.verb, left.end)
        or words.has("prepositions or subordinators", left.verb, left.end)
    )


def _returns_to_main(words: Words, left: Clause, right: Clause) -> bool:
    """Whether a clause that follows an inner one is a main clause, and no more of the inner one."""
    has_comma, has_modal = words.tags[left.end] == ",", words.tags[right.verb] == "X"
    if ends_in_condition(words, left):
        return has_comma and has_modal and ("if" not in words.words[: left.end] or ends_in_condition(words, right))
    if ends_in_report(words, left):
        return is_writers_own(words, left) and (has_comma or words.words[right.subject] in ("we", "i"))
    may_go_on = "IW" in words.tags[: left.end] or ("because" in words.words[: left.end] and not has_modal)
    return has_comma and not may_go_on


def at_conjunctions(words: Words) -> Iterator[Change]:
    for end, link, start in words.linked("joining links"):
        if words.tags[start] in "hWC," or words.has("never after a joining link", start, start + 1):
            continue
        if not (halves := _halves(words, end, start)):
            continue
        (left, right), has_comma, adds = halves, words.tags[end] == ",", link.words[0] == "and"
        if words.tags[end - 1] == "C" or (right.is_command and (adds or not has_comma)):
            continue
        if right.is_command and not left.is_command and "you" not in words.words[:end]:
            continue  # Its verb shares the subject on the left.
        if words.tags[left.verb] == "T" and left.verb == end - 1 and "," in words.tags[:end]:
            continue  # That is a participle, in a series of subjects.
        subject = words.tags[left.subject : left.verb]
        if adds and subject.count(",") == 1 and "C" not in subject:
            continue  # The verb is inside an item, and the series of subjects goes on.
        if (adds and _may_join_nouns(words, left, right, has_comma)) or words.tags[right.subject] == "E":
            continue
        if has_comma and re.search("[VE][It],D", words.tags[right.verb :]):
            continue  # In "may not sell, and must not ask for, any drug", the verbs share their object.
        if words.words[start] == "so" or (words.tags[start] == "G" and "G" in words.tags[left.verb : end]):
            continue
        if words.tags[right.subject] == "I" and (not has_comma or (adds and words.tags[0] != "I")):
            continue
        if "not only" in " ".join(words.words[:end]) or (left.is_command and adds):
            continue
        if link.words == ["so"] and (left.is_command or words.words[right.verb] in ("can", "could", "may")):
            continue  # It may give a purpose.
        opening, framed, inside = link.opening, is_framed(words, left), has_open_clause(words, left)
        conditional = is_conditional(words, left) and not is_conditional(words, right)
        if conditional and not opening and words.words[0] == "if" and right.subject == start and not left.inner:
            opening, conditional, framed = "In that case,", False, False
        carries_on = words.words[right.subject] in listed("pointers") or right.subject > start
        reported = inside and not _returns_to_main(words, left, right)
        reported = reported or (words.has("reporting", 0, left.subject) and adds)
        trust = doubting(
            link.trust,
            thorough=(inside and (not has_comma or (adds and ends_in_condition(words, left))))
            or (conditional and link.words != ["but"])
            or (framed and adds and not (has_comma and carries_on))
            or opening != link.opening,
            doubtful=(reported and (adds or not has_comma))
            or (adds and (conditional or (framed and not carries_on and words.has("rules", 0, end))))
            or (has_stray_verb(words, right) and (adds or not has_comma)),
        )
        yield from cut(words, "split.clauses", trust, end, start, opening)


def at_alternatives(words: Words) -> Iterator[Change]:
    """A second choice, what happens otherwise, or a second ban."""
    for end, link, start in words.linked("alternative links"):
        if not (left := find_clause(words, 0, end)):
            continue
        if link.words == ["nor"]:
            is_whole = is_auxiliary(words, start) and words.tags[start + 1] in "DPM" and "neither" not in words.words
        elif right := sure_clause(words, start, len(words) - 1):
            is_choice = words.words[right.verb] in ("may", "can") and words.words[right.verb] == words.words[left.verb]
            is_whole = words.tags[start] == "P" and (link.words != ["or"] or (is_choice and not left.inner))
        else:
            is_whole = False
        if is_whole and "either" not in words.words[:end]:
            is_limited = is_conditional(words, left) or ends_in_report(words, left)
            trust = doubting(link.trust, thorough=is_limited, doubtful=is_limited and link.words == ["nor"])
            yield from cut(words, "split.clauses", trust, end, start, link.opening)


def at_contrasts(words: Words) -> Iterator[Change]:
    for end, link, start in words.linked("contrasting links"):
        if is_qualified(words, end) or not (halves := _halves(words, end, start)):
            continue
        left, right = halves
        if right.is_command or has_stray_verb(words, right):
            continue
        if not link.opening and (
            words.tags[right.subject] == "P" or words.tags[words.past_adverbs(right.verb + 1)] == "G"
        ):
            continue  # This "while" is about time.
        inside = has_open_clause(words, left) or is_conditional(words, left)
        trust = doubting(
            link.trust,
            thorough=is_conditional(words, left) or (is_framed(words, left) and not link.opening),
            doubtful=inside and (not link.opening or words.tags[end] != ","),
        )
        yield from cut(words, "split.contrast", trust, end, start, link.opening)


def at_causes(words: Words) -> Iterator[Change]:
    for end, link, start in words.linked("causal links"):
        if is_qualified(words, end) or not (halves := _halves(words, end, start)):
            continue
        (left, right), has_comma = halves, words.tags[end] == ","
        if right.is_command or has_stray_verb(words, right) or words.tags[start] not in "DPNSMJ#G":
            continue
        if words.has("before a cause", end - 2, end) or words.has("be", end - 1, end) or left.verb >= end - 2:
            continue
        if words.words[end - 1] == "part" or words.words[:3] in (["this", "is", "because"], ["this", "was", "because"]):
            continue
        # "As" and "since" are about time too, but hardly before a state.
        is_state = is_auxiliary(words, right.verb) and words.tags[words.past_adverbs(right.verb + 1)] not in "G.,"
        if link.needs_comma and (not is_state or words.has("after as of manner", right.verb, right.verb + 3)):
            continue
        if link.words == ["as"] and ("," in words.tags[start : right.verb + 4] or words.words[start + 1] == "same"):
            continue
        scoped = words.is_negative(0, end) or words.has("limits", 0, end) or words.has("hedges", left.verb, end)
        inside = has_open_clause(words, left) or is_conditional(words, left)
        # Someone else's reason would become the writer's.
        is_reported = ends_in_report(words, left) and not is_writers_own(words, left) and words.words[0] != "it"
        trust = doubting(
            link.trust,
            thorough=inside or (not has_comma and (left.joined or scoped)),
            doubtful=is_reported
            or words.words.count("because") > (link.words == ["because"])
            or (not has_comma and (inside or left.inner or words.is_negative(0, end) or words.has("limits", 0, end))),
        )
        opening = link.past_opening if is_past(words, left) and is_past(words, right) else link.opening
        yield from cut(words, "split.cause", trust, end, start, opening)


def _is_long_condition(words: Words, left: Clause, start: int) -> bool:
    """Whether an "if" is sure to limit the main verb, and starts enough words to be worth a sentence."""
    return (
        len(words) - start > _LONG_CONDITION
        and not left.inner
        and words.words[left.verb] in ("must", "shall")
        and left.end - left.verb > 3
        and not words.has("limits", start, len(words))
        and not words.has_tag("tG", left.verb, left.end)
        and not may_report(words, left.verb, left.end)
        and not words.has("conditions", 0, left.end)
        and words.words[left.end - 1] not in ("as", "even", "except")
    )


def at_limits(words: Words) -> Iterator[Change]:
    """An exception or a condition that follows a rule."""
    for name in ("limiting links", "widening links"):
        for end, link, start in words.linked(name):
            left = not is_qualified(words, end) and find_clause(words, 0, end)
            right = find_clause(words, start, len(words) - 1)
            if not left or (not right and link.words[-1] != "of") or (right and has_stray_verb(words, right)):
                continue
            if link.words == ["if"] and not _is_long_condition(words, left, start):
                continue
            if re.search("C[hs]|,[hW]", words.tags[start:]):
                continue  # A second condition would lose its link, or the main clause goes on.
            if words.tags[start] in ",I" or words.has("contrasts", start, len(words)):
                continue
            is_rule = words.words[left.verb] in listed("duties") or left.is_command
            if right and words.words[right.verb] in ("shall", "must", "may", "will"):
                continue  # Such a proviso is a rule of its own.
            is_rule = is_rule or (words.words[left.verb] in ("is", "are") and len(words) - start > _LONG_CONDITION)
            has_comma, opening = words.tags[end] == ",", link.opening
            if name == "widening links":
                doubtful = ends_in_condition(words, left) or (not has_comma and (left.inner or left.joined))
                doubtful = doubtful or (is_past(words, left) and link.words == ["even", "if"])
            else:
                doubtful = has_open_clause(words, left) or left.joined or (left.inner and not has_comma)
                is_ban = words.is_negative(0, end)
                if is_ban and "not" in opening:
                    # "No one may leave. This does not apply if …" is harder than the sentence was.
                    opening, is_ban = f"There is an exception {opening.split()[-1]}", not is_rule
                is_ban = is_ban and not (link.needs_comma and not left.inner)
                doubtful = doubtful or is_ban or not (is_rule or (has_comma and not is_past(words, left)))
            doubtful = doubtful or words.has("limits", 0, end) or "unless" in words.words[start:]
            # In "We will not pay unless … and will write", the last verb is the main clause's.
            doubtful = doubtful or bool(right and any(words.tags[at] == "X" for at in right.joined))
            trust = doubting(link.trust, thorough=not has_comma or left.inner or left.joined, doubtful=doubtful)
            yield from cut(words, "split.exception", trust, end, start, opening)


def at_relative_links(words: Words) -> Iterator[Change]:
    for end, link, start in words.linked("relative links"):
        if halves := _halves(words, end, start):
            trust = doubting(link.trust, doubtful=has_stray_verb(words, halves[1]))
            yield from cut(words, "split.relative", trust, end, start, link.opening)
