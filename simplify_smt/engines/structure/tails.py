"""Gives its own sentence to what trails after a whole clause: a relative clause, a result or a phrase."""

import re
from collections.abc import Iterator

from simplify_smt.engines.structure.changes import Change, cut, doubting
from simplify_smt.engines.structure.clauses import (
    Clause,
    as_inside,
    ends_in_condition,
    find_clause,
    has_open_clause,
    is_conditional,
    is_past,
    is_person,
    noun_phrase_start,
    verb_is_plural,
)
from simplify_smt.engines.structure.lexicon import Trust, listed, phrases, rows
from simplify_smt.engines.structure.words import FINITE, Words

_SERIES = re.compile(r"[^,]*|[^,]+(?:,[^,C][^,]*)+,C[^,]+|[^,]+(?:,[^,C][^,]*)*,[^,C]+C[^,]+")
_LONG_PHRASE, _NEAR = 7, 4
_NO_OBJECT = re.compile("(?:XR?V|B)(?=[IR.]|tV)")
_DESCRIPTION = re.compile("D[RJEGN]*N[IWhE]")
_RESUMES = re.compile(r",C?R*[ItVBZTXsEG]|,[WR]")


def clause_before(words: Words, end: int, *, tail_has_verbs: bool = False) -> Clause | None:
    """The clause that ends here, if what follows is not in the middle of the sentence."""
    whole = find_clause(words, 0, len(words) - 1)
    if not whole or whole.verb >= end:
        return None
    resumes = not tail_has_verbs and any(at > end and words.tags[at] in FINITE for at in whole.inner)
    return None if resumes else find_clause(words, 0, end)


def runs_to_the_end(words: Words, start: int) -> bool:
    """Whether any comma from here on is one of a series, and not the one that goes back to the main clause."""
    rest = words.tags[start:-1]
    return bool(_SERIES.fullmatch(rest)) and (rest[0] == "G" or not _RESUMES.search(rest))


def is_in_series(words: Words, left: Clause) -> bool:
    """Whether a clause stops at an item of a series that has more to come."""
    return "," in words.tags[left.verb : left.end] and "C" not in words.tags[left.verb : left.end]


def _antecedent(words: Words, left: Clause, verb: int, person: bool) -> tuple[str, bool] | None:
    """What stands for the "which" or "who" of a verb, and whether that is sure."""
    end, plural = left.end, verb_is_plural(words, verb)
    start = noun_phrase_start(words, end)
    letters, lexical = words.tags[start:end], verb if words.tags[verb] != "X" else words.past_adverbs(verb + 1)
    of_result = words.words[lexical] in listed("verbs of result") and not person
    if words.words[verb : verb + 2] in (["is", "a"], ["is", "an"]) and not person:
        return "this", True
    if re.fullmatch("D?M+", letters) and not of_result:
        is_alone = words.tags[start - 1] in "BZTVE" or words.tags[start - 2 : start] in ("EI", "Et", "TI", "Tt")
        if is_alone and words.words[start] not in ("a", "an"):
            return as_inside(words, start, end), True
        return None if person else ("these" if plural else "this", False)
    last = words.tags[end - 1]
    if person and last == "N" and letters[0] == "D" and is_person(words.words[end - 1]):
        return f"the {words.written(end - 1, end)}", plural is not True
    if person:
        return ("they", words.tags.count("S", 0, end) == 1) if last == "S" and plural is not False else None
    if plural is None and not of_result:
        nouns = set(words.tags[left.verb : end]) & set("NS")
        plural = last == "S"
        if last == "N" and not words.has_tag("SC", max(left.verb, start - _NEAR), end):
            return "this", True
        return ("these" if plural else "this"), len(nouns) == 1 and last in "NS" and "C" not in words.tags[
            left.verb : end
        ]
    if plural:
        return "these", last == "S" or "C" in words.tags[left.verb : end]
    return "this", of_result or last != "S"


def relatives(words: Words) -> Iterator[Change]:
    for found in re.finditer(",W(?:R*|IN)[BZTX](?![BZX])", words.tags):
        end, verb = found.start(), found.end() - 1
        if words.tags[end + 2] == "I" and words.words[end + 3] != "turn":
            continue
        left = words.words[end + 1] in ("which", "who") and clause_before(words, end, tail_has_verbs=True)
        if not left:
            continue
        if not (pointer := _antecedent(words, left, verb, words.words[end + 1] == "who")):
            continue
        explains = words.words[verb] in ("means", "meant") and words.tags[verb + 1] in "hPD"
        # A verb that is joined on later may be the main clause's.
        rejoins = re.search("CR*[BZTX]", words.tags[verb:]) and verb_is_plural(words, verb) in (
            None,
            verb_is_plural(words, left.verb),
        )
        is_item = is_in_series(words, left) or ",W" in words.tags[:end]
        # After "costs, such as tax, which", the comma closes the examples.
        is_item = is_item or (",JI" in words.tags[:end] and words.words[verb] not in listed("verbs of result"))
        is_denied = words.is_negative(0, end) and words.words[verb] not in listed("verbs of result")
        is_unclear = left.inner or verb_is_plural(words, verb) is None or "," in words.tags[left.verb : end]
        trust = doubting(
            Trust.STANDARD,
            thorough=is_conditional(words, left)
            or (is_unclear and not explains and words.words[verb] not in listed("verbs of result")),
            doubtful=not pointer[1]
            or (rejoins and not explains)
            or is_item
            or not runs_to_the_end(words, verb)
            or is_denied
            or words.has("unrepeatable", noun_phrase_start(words, end), end),
        )
        yield from cut(words, "split.relative", trust, end, end + 2, pointer[0])


def object_relatives(words: Words) -> Iterator[Change]:
    """As in "a form, which you can find online" and "the clinic, where you will see a nurse"."""
    for found in re.finditer("(?<=[NSM#R]),[Ws]P", words.tags):
        end, start = found.start(), found.end() - 1
        if not (left := clause_before(words, end)) or not (right := find_clause(words, start, len(words) - 1)):
            continue
        doubtful = words.is_negative(0, end) or is_in_series(words, left) or not runs_to_the_end(words, start)
        trust = doubting(Trust.THOROUGH, doubtful=doubtful or right.joined or ends_in_condition(words, left))
        verbs = _NO_OBJECT.match(words.tags, right.verb)
        if words.words[end + 1] == "where" and words.words[right.verb] in ("will", "can"):
            if words.has("places", left.verb, end):
                yield from cut(words, "split.relative", trust, end, start, "There,")
        elif (
            words.words[end + 1] == "which" and verbs and words.has("verbs with objects", verbs.end() - 1, verbs.end())
        ):
            gap, pointer = words.ends[verbs.end() - 1], " these" if words.tags[end - 1] == "S" else " this"
            yield from cut(words, "split.relative", trust, end, start, "", (gap, gap, pointer))


def appositions(words: Words) -> Iterator[Change]:
    """As in "… creatinine, a waste product of the muscles" and "… a thin tube, called a catheter"."""
    end = words.tags.rfind(",")
    if end < 1 or words.tags[end - 1] not in "NM" or not (left := clause_before(words, end)):
        return
    is_named = words.phrase_at(end + 1, phrases("namings"))
    is_described = words.words[end + 1] in ("a", "an", "the") and _DESCRIPTION.match(words.tags, end + 1)
    if (is_named or is_described) and "," not in words.tags[left.verb : end]:
        is_person_named = is_person(words.words[end - 1]) or words.has("people", end, end + 5)
        # Without these, "a fee, a form and a photograph" would be a fee that is a form.
        may_be_series = not is_named and re.search("C(?![BZV])", words.tags[end:])
        doubtful = is_person_named or may_be_series or is_past(words, left) or words.is_negative(0, end)
        yield from cut(words, "split.aside", doubting(Trust.THOROUGH, doubtful=doubtful), end, end + 1, "this is")


def results(words: Words) -> Iterator[Change]:
    for found in re.finditer(",G", words.tags):
        end = found.start()
        for participle, plain, present, past in rows("results"):
            if not participle.startswith(words.words[end + 1]):
                continue
            if not (size := words.phrase_at(end + 1, (participle,))) or not (left := clause_before(words, end)):
                continue
            start, modal = end + 1 + size, words.words[left.verb]
            new = {"X": f"{modal} {plain}", "T": past}.get(words.tags[left.verb], present)
            # Another participle after it would lose its partner.
            partnered = re.search("[C,]R*G", words.tags[start:]) or (
                words.has_tag("G", left.verb + 2, end) and "," in words.tags[left.verb : end]
            )
            doubtful = partnered or left.is_command or words.is_negative(left.verb, end) or has_open_clause(words, left)
            doubtful = doubtful or modal in listed("verbs with no result") or not runs_to_the_end(words, start)
            trust = doubting(Trust.STANDARD, thorough=left.inner or is_conditional(words, left), doubtful=doubtful)
            yield from cut(words, "split.result", trust, end, start, f"this {new}")


def _may_be_of_a_part(words: Words, left: Clause, start: int) -> bool:
    """Whether a cause with no comma before it may be that of a noun or an inner verb: "deaths due to falls"."""
    rest = words.tags[left.verb : left.end].lstrip("BZTXVRE")
    return (
        len(words) - start <= _LONG_PHRASE
        or bool(left.inner or re.search("tV|[GE,]", rest))
        or words.words[left.end - 1] in listed("be") | listed("before a cause")
        or (words.tags[left.end - 1] not in "JE" and len(rest) < _LONG_PHRASE)
        or words.is_negative(0, left.end)
        or words.has("limits", 0, left.end)
        or sum(word in ("because", "due") for word in words.words) > 1
    )


def _compares_figures(words: Words, end: int, start: int) -> bool:
    return bool(re.match("[RI]?#", words.tags[start:])) and "#" in words.tags[:end]


def phrases_after(words: Words) -> Iterator[Change]:
    for end, link, start in words.linked("phrase links"):
        if link.words == ["following"] and words.tags[start] != "D":
            continue
        if link.words[0] == "compared" and not _compares_figures(words, end, start):
            continue
        if (
            words.tags[start] in "DNSMJGEW#O" + "RI" * (link.words[0] == "compared")
            and words.tags[end - 1] not in "CI"
            and (left := clause_before(words, end))
        ):
            has_comma = words.tags[end] == ","
            resumes = not runs_to_the_end(words, start) or re.search("CR*[BZTXV]", words.tags[start:])
            is_shared = has_open_clause(words, left) or is_in_series(words, left) or left.joined
            doubtful = (
                resumes or is_shared or left.is_command or (not has_comma and _may_be_of_a_part(words, left, start))
            )
            opening = link.past_opening if is_past(words, left) else link.opening
            trust = doubting(link.trust, thorough=not has_comma, doubtful=doubtful)
            yield from cut(words, "split.phrase", trust, end, start, opening)


def stresses(words: Words) -> Iterator[Change]:
    for end, link, start in words.linked("stressing links"):
        if words.words[start] in listed("after a stressing link") and (left := clause_before(words, end)):
            is_advice = left.is_command or words.words[left.verb] in ("should", "must", "shall")
            is_advice = is_advice or "tV" in words.tags[left.verb : end] or words.words[start + 1] == "view"
            doubtful = is_advice or left.inner or left.joined or not runs_to_the_end(words, start + 1)
            # "In people with diabetes, particularly in older ones" narrows a phrase, not the claim.
            narrows = words.words[start] in words.words[left.verb : end]
            opening = link.past_opening if is_past(words, left) else link.opening
            yield from cut(
                words, "split.stress", doubting(link.trust, doubtful=doubtful or narrows), end, start, opening
            )
