"""Finds where each item starts in the series that ends a sentence."""

import re
from itertools import pairwise

from simplify_smt.engines.structure.clauses import Clause, find_clause, is_surely_verb, verb_is_plural
from simplify_smt.engines.structure.lexicon import listed, phrases
from simplify_smt.engines.structure.words import FINITE, Words

FEWEST_ITEMS, LONG_ITEM, _FEWEST_BEFORE = 3, 3, 2
_LONG_IN_A_PAIR, _FEWEST_BEFORE_A_PAIR, FEWEST_WITH_A_PAIR = 7, 3, 24
NUMBER = re.compile(r"\((?:\d|[a-hA-H]|[ivx]{1,4})\)")
_CLAUSE = re.compile("[^,;Whs]*[BZTX]")
_SECOND_OF_A_PAIR = re.compile(",?C(?=tV|[Ihs]|[VG][DP])")
_SHORT_CONDITION = re.compile("sPR?[BZ]")
_NOMINAL = re.compile(r"R?[DNSMJ#EG]")
_FOLLOWS_A_HEAD = re.compile(r"[NSM][ItWhsEG]")


def _later_items(words: Words, separator: str, low: int) -> list[int] | None:
    """Where each item but the first starts, going back from the last for as far as `low`."""
    letters = words.tags
    marks = [at for at in range(low, len(words) - 1) if letters[at] == separator]
    if not marks:
        return None
    if letters[marks[-1] + 1] == "C":
        conjunction, starts = marks[-1] + 1, [at + 1 for at in marks[:-1]]
    elif separator == ";" and letters[low] == ":":
        return [at + 1 for at in marks] if ";C" not in letters else None
    elif letters.count("C", marks[-1]) == 1 and separator == ",":
        conjunction, starts = letters.index("C", marks[-1]), [at + 1 for at in marks]
    else:
        return None
    if words.words[conjunction] not in ("and", "or", "and/or") or any(letters[at] == "C" for at in starts):
        return None
    return [*starts, conjunction + 1]


def _first_item(words: Words, verb: int, later: list[int]) -> tuple[int, bool] | None:
    """Where the first item starts, and whether that is sure."""
    letters, end = words.tags, later[0] - 1
    kinds = {letters[words.past_adverbs(at)] for at in later}
    leads = {words.words[at] for at in later}
    if len(leads) == 1 and kinds <= set("IthWs"):
        verbs = {letters[at + 1] == "V" for at in later}
        found = [at for at in range(verb + 1, end) if words.words[at] in leads and verbs == {letters[at + 1] == "V"}]
        return (found[-1], len(found) == 1) if found else None
    after_verb = verb + len(re.split("[^BZTXVR]", letters[verb:], maxsplit=1)[0])
    if kinds == {"I"} and words.words[after_verb] == words.words[later[0]]:
        # As in "pay by card, by cheque or in cash".
        return after_verb, words.words[after_verb:end].count(words.words[after_verb]) == 1
    if kinds <= set("VB") or kinds == {"G"}:
        found = [at for at in range(verb + 1, end) if letters[at] in kinds | ({"V"} if "B" in kinds else set())]
        found = [at for at in found if letters[at - 1] in "XtI" or words.words[at - 1] in listed("verbs of including")]
        return (found[-1], len(found) == 1) if found else None
    if not all(_NOMINAL.match(letters, at) for at in later):
        return None
    found = [
        at + 1
        for at in range(verb, end)
        if words.words[at] in listed("verbs of including") and letters[at - 1] not in "ID"
    ]
    examples = ((at, words.phrase_at(at, phrases("such as"))) for at in range(verb, end) if letters[at - 1] in "NS,")
    found += [at + size for at, size in examples if size]
    first = max(found, default=after_verb + letters.startswith("PD", after_verb))
    if first >= end or not _NOMINAL.match(letters, first) or (not found and letters[first] in "EG"):
        return None
    # In "damage to the heart, lungs and liver", the series starts inside what looks like its first item.
    nested = words.has_tag("ItWhsV", first, end) and not all(
        (found and letters[at] == letters[first] == "D") or _FOLLOWS_A_HEAD.search(letters, at, stop)
        for at, stop in pairwise([*later, len(words)])
    )
    tails = [len(_FOLLOWS_A_HEAD.findall(body)) for body in _bodies(words, [first, *later])]
    nested = nested or (not found and tails[0] > max(tails[1:]) + (letters[later[0]] != "D"))
    # After another verb, "no" may be of every item, and a later item may be a clause that leaves its verb out.
    is_object = not words.has("be", verb, first) and not words.is_negative(first, end)
    is_object = is_object and len({letters[at] == "#" for at in [first, *later]}) == 1
    return first, not nested and (bool(found) or is_object)


def _pair(words: Words, clause: Clause) -> tuple[list[int], bool] | None:
    """Two long items that start alike, as in "to find … and to treat …"."""
    letters, last = words.tags, len(words) - 1
    for found in _SECOND_OF_A_PAIR.finditer(letters, clause.verb) if last >= FEWEST_WITH_A_PAIR else ():
        second = found.end()
        is_marked = letters[second] in "VG" or words.has("starts of a pair", second, second + 1)
        if words.words[second - 1] not in ("and", "or") or not is_marked:
            continue
        if not (first := _first_item(words, clause.verb, [second])) or not first[1]:
            continue
        start, sizes = first[0], (found.start() - first[0], last - second)
        if min(sizes) < _LONG_IN_A_PAIR or start < _FEWEST_BEFORE_A_PAIR:
            continue
        if letters[second] in "hsW":
            is_whole = all(
                find_clause(words, at + 1, at + size) for at, size in zip((start, second), sizes, strict=True)
            )
        else:
            # A verb may have another partner, and the end of the second item may belong to both.
            rivals = {"V": "VB", "G": "G"}.get(letters[second], "")
            is_whole = not words.has_tag(rivals, start + 1, second) and not (
                rivals == "VB" and letters[clause.verb] == "B"
            )
            is_whole = is_whole and not words.has("conditions", start, last) and sizes[1] <= 2 * sizes[0]
        is_inside = any(at > start and letters[at] in FINITE for at in clause.inner + clause.joined)
        has_commas = "," in letters[start : found.start()] + letters[second:]
        return [start, second], is_whole and not is_inside and not has_commas and letters[start - 1] != "C"
    return None


def _predicates(words: Words, clause: Clause, later: list[int]) -> tuple[list[int], bool] | None:
    """Three or more things that are said of one subject, each with a verb in a tense of its own."""
    verbs = [clause.verb, *map(words.past_adverbs, later)]
    if clause.is_command or clause.verb < _FEWEST_BEFORE or not all(words.tags[at] in FINITE for at in verbs):
        return None
    is_sure = (
        all(is_surely_verb(words, at) for at in verbs)
        and not {True, False} <= {verb_is_plural(words, at) for at in verbs}
        and not words.has_tag(FINITE, clause.verb + 1, later[0])
        and not words.has("conditions", later[-1], len(words))
        and words.tags[clause.verb - 1] in "NSMP"
        and (words.tags[clause.verb] != "X" or all(words.tags[at] != "B" for at in verbs))
    )
    return [clause.verb, *later], is_sure


def _last_verb(words: Words, clause: Clause, end: int) -> int:
    """The main verb, or that of a last condition such as "if you have", where a series may follow."""
    found = list(_SHORT_CONDITION.finditer(words.tags, clause.verb, end))
    return found[-1].end() - 1 if found else clause.verb


def _numbered(words: Words) -> list[int] | None:
    """The words after "(a)", "(b)" and "(c)", if those mark the items of one series."""
    text = words.text
    ends = [end for start, end in words.brackets if NUMBER.fullmatch(text, start, end) and text[start - 1].isspace()]
    starts = [at for at in range(1, len(words)) if words.end_before(at) in ends]
    if (
        len(starts) < FEWEST_ITEMS - (len(words) > FEWEST_WITH_A_PAIR)
        or len(starts) < len(ends)
        or words.words[words.before_comma(starts[-1]) - 1] not in ("and", "or")
    ):
        return None
    return starts if all(words.tags[at - 1] in ",;C" for at in starts[1:]) else None


def _bodies(words: Words, starts: list[int]) -> list[str]:
    """The tags of each item."""
    return [words.tags[start:end].rstrip(",;C.") for start, end in pairwise([*starts, len(words)])]


def _have_heads(bodies: list[str]) -> bool:
    return all(body.endswith(tuple("NSMG#RP")) for body in bodies)


def _is_clean(words: Words, starts: list[int]) -> bool:
    """Whether each item is whole, and nothing in the last one belongs to them all."""
    letters = words.tags
    bodies = _bodies(words, starts)
    if not all(bodies) or words.has("conditions", starts[-1], len(words)):
        return False
    # "A, B and C in children" may share its ending, and "federal, state or local law" shares its head.
    *tails, last_tail = (len(_FOLLOWS_A_HEAD.findall(body)) for body in bodies)
    last_tail -= (
        last_tail == 1 and words.has("bound to a noun", starts[-1], len(words)) and len(bodies[-1]) <= LONG_ITEM
    )
    if last_tail > max(tails) + (letters[starts[0]] == letters[starts[-1]] == "G") or (
        last_tail and len(bodies[-1]) > max(map(len, bodies[:-1])) + 4
    ):
        return False
    if letters[starts[0]] == "V":
        return all(len(body) > 1 and body[-1] not in "ItD" for body in bodies)
    if not _have_heads(bodies) or re.search("[NS]J[It]", bodies[-1]):
        return False
    if bodies[0][0] != "G" and len(bodies[1]) > 1 and words.words[starts[1]].endswith("ing") and bodies[-1][0] != "G":
        return False  # As in "eight trials, testing yoga, music and massage".
    return not any(words.phrase_at(at, phrases("inside an item")) for at in range(starts[0], starts[-1] + 1))


def find_items(words: Words) -> tuple[list[int], bool] | None:
    """Where each item starts, and whether that is sure."""
    if numbered := _numbered(words):
        return numbered, (";" in words.tags or not words.has_tag(",s", numbered[-1], len(words))) and words.has_tag(
            FINITE, 0, numbered[0]
        )
    letters = words.tags
    separator = ";" if ";" in letters else ","
    if (colon := letters.find(":")) > 0:
        later = _later_items(words, separator, colon)
        if not later or len(later) < FEWEST_ITEMS - 1:
            return None
        bodies = _bodies(words, [colon + 1, *later])
        is_led = letters[colon - 1] in "sh" or not _CLAUSE.match(letters, colon + 1)
        is_sure = letters.count(":") == 1 and is_led and words.has_tag(FINITE, 0, colon)
        is_sure = is_sure and (separator == ";" or not words.has_tag(FINITE, later[-1], len(words)))
        are_figures = "respectively" in words.words or sum(body.endswith("#") for body in bodies) * 2 > len(bodies)
        return [colon + 1, *later], is_sure and not are_figures and (separator == ";" or _have_heads(bodies))
    if not (clause := find_clause(words, 0, letters.index(";") if ";" in letters else len(words) - 1)):
        return None
    found = _series(words, clause, separator)
    return found if found and found[1] else (separator == "," and _pair(words, clause)) or found


def _series(words: Words, clause: Clause, separator: str) -> tuple[list[int], bool] | None:
    letters = words.tags
    comma = letters.find(",", clause.verb)
    low = comma + 1 if comma > 0 and words.phrase_at(comma + 1, (*phrases("such as"), "including")) else clause.verb
    if len(later := _later_items(words, separator, low) or []) < FEWEST_ITEMS - 1:
        return None
    if predicates := _predicates(words, clause, later):
        return predicates
    are_clauses = all(letters[at] in "hsW" for at in later)
    if not (first := _first_item(words, clause.verb if are_clauses else _last_verb(words, clause, later[0]), later)):
        return None
    starts = [first[0], *later]
    if re.match(",[BZTV]", letters[first[0] - 2 :]):
        return None  # That verb is itself an item.
    if first[0] < _FEWEST_BEFORE or any(at > first[0] and letters[at] in FINITE for at in clause.inner + clause.joined):
        return None
    if separator == ";":
        is_sure = first[1] or words.has("verbs of including", first[0] - 1, first[0])
        return starts, is_sure and not re.search(",[EGW]", letters[first[0] : later[0]])
    return starts, first[1] and (are_clauses or _is_clean(words, starts))
