"""Finds a series whose items are all verb phrases or all clauses, and so may have commas and clauses inside them."""

import re
from itertools import pairwise

from simplify_smt.engines.structure.clauses import Clause, find_clause, has_stray_verb, may_report
from simplify_smt.engines.structure.lexicon import listed, rows
from simplify_smt.engines.structure.words import Words

_SHORTEST, _SLACK = 2, 4
_KINDS = (
    # How each later item starts, and what comes just before the first.
    ("R*[VB]", "(?:[XO]|t|[sh]P)R*(?=[VB])"),
    ("R*[BZTX]", "sP(?=R*[BZTX])"),
    ("R*[ET]", "[BZTV]R*(?=E)"),
    ("R*G", "I(?=R*G)|[BZTV](?=G)"),
    ("R?tR?V", "[^t](?=tR?V)"),
)
_INNER_SERIES = re.compile("[^,]+|[^,]+(?:,[^,CWsI][^,]*)+,C[^,]+")
_PURPOSE = re.compile("[NSM]tV")


def _later_items(words: Words, low: int, start: str) -> list[int] | None:
    """Each item that starts in this way after a comma, as far as the one after "and" or "or"."""
    later = [found.end() for found in re.compile(f",(?={start})").finditer(words.tags, low)]
    if not later:
        return None
    last = re.compile(f",C(?={start})").search(words.tags, later[0])
    last = last or re.compile(f"C(?={start})").search(words.tags, later[-1])
    if not last or last.end() < later[-1] or words.words[last.end() - 1] not in ("and", "or", "and/or"):
        return None
    return [*later, last.end()]


def _are_whole(words: Words, starts: list[int]) -> bool:
    """Whether each item says something by itself, and the end of the last is unlikely to belong to them all."""
    bodies = [words.tags[start:end].rstrip(",C.") for start, end in pairwise([*starts, len(words)])]
    *others, last = bodies
    return (
        all(len(body.lstrip("Rt")) >= _SHORTEST and body[-1] not in "ItD" for body in bodies)
        and all(map(_INNER_SERIES.fullmatch, bodies))
        and not words.has("conditions", starts[-1], len(words) - 2)
        and len(last) <= 2 * max(map(len, others)) + _SLACK
        and (not _PURPOSE.search(last) or any(map(_PURPOSE.search, others)))
        and not re.search("C[BZTX]", last[words.past_adverbs(starts[-1]) - starts[-1] + 2 :])
    )


def _first_verb(words: Words, clause: Clause, later: list[int], before: str) -> tuple[int, bool] | None:
    """Where the first item starts, and whether no other verb could be the partner of the later ones."""
    letters, is_choice = words.tags, words.words[later[-1] - 1] == "or"
    low = clause.verb - (clause.is_command and clause.verb > 0)
    found = list(re.compile(before).finditer(letters, low, later[0]))
    if letters[words.past_adverbs(later[-1])] in "ET":
        found = [it for it in found if it.start() <= clause.verb + 1 and words.has("have", it.start(), it.start() + 1)]
    # A relative clause inside the first item has verbs of its own, and "will need to" has no items of its own.
    found = found[:1] + [it for it in found[1:] if letters[it.start()] != "X"]
    if len(found) > 1 and found[1].start() - found[0].end() <= 2:
        found = found[words.has("leads to an infinitive", found[1].start() - 1, found[1].start()) :]
    if not found:
        return None
    is_condition = letters[found[-1].start()] == "s"
    first = found[-1].end()
    while letters[first - 1] == "R" and words.words[first - 1] not in listed("adverbs of every item"):
        first -= 1
    is_sure = is_choice if is_condition and (len(found) > 1 or clause.is_command) else len(found) == 1
    if words.is_negative(found[-1].start() - (letters[first - 1] != "t"), first):
        is_sure = is_sure and is_choice and not words.is_negative(first, len(words))
    is_sure = is_sure and not (is_condition and _has_another_subject(words, first, later[0]))
    return first, is_sure and not (clause.is_command and letters[first - 1] == "t")


def _has_another_subject(words: Words, start: int, end: int) -> bool:
    return words.words[start - 1] == "there" or words.has_tag("s", start, end) or may_report(words, start, end)


def may_be_results(words: Words, starts: list[int]) -> bool:
    """As in "It can stop the bladder from emptying, allowing germs to grow and causing pain"."""
    is_last_pair = len(starts) == 3 and words.tags[starts[-1] - 2] != ","
    return is_last_pair and bool(words.phrase_at(starts[1], tuple(row[0] for row in rows("results"))))


def verb_phrases(words: Words, clause: Clause) -> tuple[list[int], bool] | None:
    """As in "You must not park …, leave …, or play …" and "… if you move, start a job, or leave …"."""
    for start, before in _KINDS:
        if (later := _later_items(words, clause.verb, start)) and (first := _first_verb(words, clause, later, before)):
            starts = [first[0], *later]
            if words.tags[first[0] - 1] != "C":
                return starts, first[1] and _are_whole(words, starts) and not may_be_results(words, starts)
    return None


def inner_clauses(words: Words, clause: Clause) -> tuple[list[int], bool] | None:
    """As in "… if your income goes up, someone moves in, or you go away"."""
    later = _later_items(words, clause.verb, "[DPNSJ]")
    openers = [at for at in clause.inner if later and at < later[0] and words.tags[at] in "sh"]
    if not later or len(openers) != 1 or words.words[openers[0]] not in listed("before a series of clauses"):
        return None
    starts = [openers[0] + 1, *later]
    ends = [*(at - 1 for at in later[:-1]), words.before_comma(later[-1] - 1), len(words) - 1]
    items = [find_clause(words, start, end) for start, end in zip(starts, ends, strict=True)]
    if not all(it and it.subject == it.start and not has_stray_verb(words, it) for it in items):
        return None
    return starts, _are_whole(words, starts)
