"""Cuts between two things that are said of one subject, and says the subject again."""

import re
from collections.abc import Iterator

from simplify_smt.engines.structure.changes import Change, cut, doubting
from simplify_smt.engines.structure.clauses import (
    Clause,
    ends_in_report,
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
from simplify_smt.engines.structure.lexicon import Link, Trust, listed, phrases
from simplify_smt.engines.structure.tails import clause_before, runs_to_the_end
from simplify_smt.engines.structure.words import FINITE, Words

_FEWEST_AFTER_VERB, _LONG_PREDICATE, _SHORT_SUBJECT = 4, 7, 2
_TAKES_AN_OBJECT = re.compile("(?:X?V|[BZ])(?=[DNSMJP])")
_REPORTS = re.compile("(?:X?[BZTV]|[BZT][EJ])h")
_KIND = re.compile("(?:R?[JEG],?|[NM]|(?<=J)C)*N(?!N)")


def _shares_modal(words: Words, left: Clause, verb: int) -> bool:
    """As in "must sign the form and send it back"."""
    return (
        words.tags[left.verb] == "X"
        and words.tags[verb] == "V"
        and (words.tags[verb + 1] in "DP" or words.words[verb] == "be" or is_surely_verb(words, verb))
        and words.tags.count("V", left.verb, left.end) == 1
        and "," not in words.tags[left.verb : left.end]
        and not words.is_negative(left.verb, left.end)
    )


def _has_own_tense(words: Words, left: Clause, verb: int) -> bool:
    if words.tags[verb] == "V" and words.tags[left.verb] == "B":
        # The tagger takes a plain form after "and" for an infinitive, even with none before it.
        return words.tags[verb + 1] in "DP" and not words.has_tag("V", left.verb, left.end)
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


def _links(words: Words) -> list[tuple[int, Link, int]]:
    joins = [it for it in words.linked("joining links") if not it[1].needs_comma]
    return joins + [it for it in words.linked("links between choices") if words.words[it[2]] in ("may", "can")]


def _is_main_verb(words: Words, left: Clause, verb: int) -> bool:
    """Whether a verb that is joined on cannot be the partner of one in an inner clause."""
    rivals = [at for at in range(left.verb + 1, left.end) if words.tags[at] in FINITE]
    has_comma = words.tags[left.end] == ","
    if words.tags[verb] == "X" and not any(words.tags[at] == "X" for at in rivals):
        return words.words[verb] == words.words[left.verb] or (has_comma and not ends_in_report(words, left))
    if words.tags[verb] == words.tags[left.verb] == "T" and words.has("reporting", verb, verb + 1):
        return words.has("studies", left.subject, left.verb) and not ends_in_report(words, left)
    plural = verb_is_plural(words, verb)
    return plural is not None and all(verb_is_plural(words, at) is (not plural) for at in rivals)


def _shares_condition(words: Words, left: Clause, verb: int) -> bool:
    """Whether a condition on one of two verbs may limit the other."""
    conditions = listed("conditions") - {"whether"}
    before, after = (not conditions.isdisjoint(words.words[slice(*it)]) for it in ((left.verb, verb), (verb, None)))
    is_apart = words.tags[verb] == "X" and (words.tags[left.end] == "," or words.is_negative(verb, verb + 2))
    return before != after and not is_apart


def _are_plain_verbs(words: Words, end: int, verb: int) -> bool:
    """Whether the verb after the link at `end` has its own tense, and each side has enough to say."""
    return (
        words.tags[verb] in FINITE
        and min(end, len(words) - verb) > _LONG_PREDICATE
        and (is_auxiliary(words, verb) or words.tags[end] == "," or words.words[end] == "but")
    )


def between_verbs(words: Words) -> Iterator[Change]:
    for end, link, start in _links(words):
        verb = words.past_adverbs(start)
        is_plain = _are_plain_verbs(words, end, verb)
        if words.tags[verb] not in FINITE + "V" or (words.least is Trust.STANDARD and not is_plain):
            continue
        if not (left := find_clause(words, 0, end)):
            continue
        is_brief, is_marked = (
            end - left.verb <= _FEWEST_AFTER_VERB,
            words.tags[end] == "," and is_auxiliary(words, verb),
        )
        if left.is_command or words.tags[end - 1] in "VBZT":
            continue
        if is_brief and not (is_marked and words.tags[end - 1] in "NSMJP" and end - left.verb > 2):
            continue
        shared = _shares_modal(words, left, verb)
        if not (shared or _has_own_tense(words, left, verb)) or not (subject := _subject(words, left)):
            continue
        whole = find_clause(words, 0, len(words) - 1)
        if (
            not whole
            or has_stray_verb(words, left if is_auxiliary(words, verb) else whole)
            or "not only" in " ".join(words.words[:end])
        ):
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
        also = also and words.tags[verb + 1] != "R" and "also" not in words.words[:end]
        framed = is_conditional(words, left) or (
            is_framed(words, left) and adds and not also and words.has("rules", 0, end)
        )
        framed = framed and words.words[0] not in ("although", "though")  # These limit nothing.
        if framed and words.words[0] == "if" and not opening and also:
            opening, framed = "In that case,", False
        is_dummy = subject == "it" and words.tags[left.subject] == "P" and words.has_tag("th", left.verb, end)
        trust = doubting(
            link.trust,
            thorough=not is_plain or len(subject.split()) > _SHORT_SUBJECT or left.inner or is_framed(words, left),
            doubtful=(left.inner and not _is_main_verb(words, left, verb))
            or (also and "only" in words.words[verb:])
            or left.joined
            or is_dummy
            or framed
            or (adds and _shares_condition(words, left, verb))
            or words.has_tag(",", left.subject, left.verb)
            or (words.tags[left.verb - 1] == "R" and words.words[left.verb - 1] != "also"),
        )
        moves_adverb = verb == start + 1 and is_auxiliary(words, verb) and words.words[start] != "also"
        new = [opening, subject, modal * (shared or also), "also" * also]
        trust = doubting(trust, thorough=moves_adverb or is_brief)
        yield from cut(words, "split.verbs", trust, end, start + (also and not shared), " ".join(filter(None, new)))


def between_commands(words: Words) -> Iterator[Change]:
    """As in "Please read the leaflet and tell us …"."""
    for end, link, start in words.linked("joining links"):
        if not (left := find_clause(words, 0, end)) or not left.is_command or end - left.verb <= _LONG_PREDICATE:
            continue
        is_marked = words.phrase_at(start, phrases("starts of a command"))
        is_only_partner = not words.has_tag("VB,", left.verb + 1, end) and not words.is_negative(0, end)
        if is_marked or (words.tags[start : start + 2] in ("VD", "VP") and is_only_partner):
            has_condition = words.has("conditions", 0, len(words)) or is_framed(words, left)
            trust = doubting(Trust.THOROUGH, doubtful=left.inner or has_condition)
            yield from cut(words, "split.verbs", trust, end, start, link.opening)


def _doing_so(words: Words, left: Clause) -> str | None:
    """The clause again, as "you can do this", if its verb is an action."""
    verb = words.past_adverbs(left.verb + 1) if words.tags[left.verb] == "X" else left.verb
    if words.tags[left.verb : left.verb + 3] == "XVE" and words.words[verb] == "be":
        return f"this {words.words[left.verb]} be done"
    if is_auxiliary(words, verb) or words.words[verb].removesuffix("s") in listed("not actions"):
        return None
    do = {"X": f"{words.words[left.verb]} do", "Z": "does", "B": "do", "T": "did"}.get(words.tags[left.verb])
    subject = _subject(words, left)
    return f"{subject} {do} this" if subject and do else None


def at_methods(words: Words) -> Iterator[Change]:
    """As in "You can lower the risk by walking …"."""
    for found in re.finditer("(?<=[NSM]),?IG", words.tags):
        end, start = found.start(), found.end() - 2
        if words.words[start] != "by" or len(words) - start <= _LONG_PREDICATE:
            continue
        left = clause_before(words, end)
        if left and end - left.verb > _FEWEST_AFTER_VERB and (opening := _doing_so(words, left)):
            doubtful = (
                left.inner
                or left.joined
                or words.is_negative(0, end)
                or words.has("limits", 0, end)
                or words.has("conditions", start, len(words))
                or words.has_tag("EG,", left.verb + 3, end)
                or "tV" in words.tags[left.verb : end]
                or re.search("CR*[BZTXI]", words.tags[start:])
                or not runs_to_the_end(words, start + 2)
            )
            yield from cut(words, "split.method", doubting(Trust.THOROUGH, doubtful=doubtful), end, start, opening)


def between_objects(words: Words) -> Iterator[Change]:
    """As in "Please bring this letter, together with …"."""
    for end, _, start in words.linked("adding links"):
        left = words.tags[start] in "DNSMJ" and clause_before(words, end)
        if not left or not (verbs := _TAKES_AN_OBJECT.match(words.tags, left.verb)):
            continue
        *modal, verb = words.words[left.verb : verbs.end()]
        subject = "please" if "please" in words.words[: left.verb] else _subject(words, left)
        if subject and verb.removesuffix("s") in listed("verbs with added objects"):
            doubtful = (
                left.inner
                or left.joined
                or words.has_tag("VG,", verbs.end(), end)
                or is_conditional(words, left)
                or words.is_negative(0, end)
                or words.words[left.verb] in listed("modals of purpose")
                or not runs_to_the_end(words, start)
            )
            opening = " ".join([subject, *modal, "also", verb])
            yield from cut(words, "split.verbs", doubting(Trust.THOROUGH, doubtful=doubtful), end, start, opening)


def between_reports(words: Words) -> Iterator[Change]:
    """As in "We believe that … and that …"."""
    for found in re.finditer(",?Ch", words.tags):
        end, start = found.start(), found.end() - 1
        left = words.words[start - 1] == "and" and find_clause(words, 0, end)
        if not left or left.is_command or not find_clause(words, start + 1, len(words) - 1):
            continue
        verbs = _REPORTS.match(words.tags, left.verb)
        if verbs and (subject := _subject(words, left)) and words.tags.count("h", 0, end) == 1:
            *auxiliary, verb = words.words[left.verb : verbs.end() - 1]
            doubtful = (
                is_auxiliary(words, verbs.end() - 2) or is_conditional(words, left) or words.tags[left.verb - 1] == "R"
            )
            opening = " ".join([subject, *auxiliary, "also", verb])
            yield from cut(words, "split.verbs", doubting(Trust.THOROUGH, doubtful=doubtful), end, start, opening)


def after_kinds(words: Words) -> Iterator[Change]:
    """As in "Gout is a painful condition that …", where the rest is as true of gout as of the condition."""
    may_be_kind = any(words.words[at + 1] in ("a", "an") for at in words.places_of(["is"]))
    whole = may_be_kind and find_clause(words, 0, len(words) - 1)
    if not whole or words.words[whole.verb : whole.verb + 2] not in (["is", "a"], ["is", "an"]):
        return
    kind = _KIND.match(words.tags, whole.verb + 2)
    if kind and words.words[kind.end() - 1] in ("type", "kind", "form") and words.words[kind.end()] == "of":
        kind = _KIND.match(words.tags, kind.end() + 1)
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
    doubtful = doubtful or end - whole.verb < 4 or ",IW" in words.tags[end:]
    is_plain = words.has("illnesses", end - 1, end) and opening.startswith("it")
    trust = doubting(Trust.STANDARD, thorough=not is_plain, doubtful=doubtful)
    yield from cut(words, "split.description", trust, end, start, opening)
