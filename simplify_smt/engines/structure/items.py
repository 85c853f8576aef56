"""Finds where each item starts in the series that ends a sentence."""

import re
from itertools import pairwise
from operator import itemgetter

from simplify_smt.engines.structure.clauses import (
    Clause,
    find_clause,
    is_surely_verb,
    noun_phrase_start,
    verb_is_plural,
)
from simplify_smt.engines.structure.lexicon import listed, phrases
from simplify_smt.engines.structure.parallels import inner_clauses, may_be_results, verb_phrases
from simplify_smt.engines.structure.words import FINITE, Words

FEWEST_ITEMS, LONG_ITEM, _FEWEST_BEFORE = 3, 3, 2
_LONG_IN_A_PAIR, _FEWEST_BEFORE_A_PAIR, FEWEST_WITH_A_PAIR = 6, 3, 24
NUMBER = re.compile(r"\((?:\d|[a-hA-H]|[ivx]{1,4})\)")
_CLAUSE = re.compile("[^,;Whs]*[BZTX]")
_SUBJECT_AND_VERB = re.compile("[D#JG]*[NSP]+[BZTX]")
_SECOND_OF_A_PAIR = re.compile(",?C(?=tV|[IhsW]|[VG][DP])")
_SHORT_CONDITION = re.compile("sPR?[BZ]")
_NOMINAL = re.compile(r"R?[DNSMJ#EG]")
_PREPOSITION = re.compile("(?:R?[EJ]R?)?[It]")
_ENDS_IN_A_RELATIVE = re.compile("[NS][Wh]?PX?R?[BZTV]E?$")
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
    return _first_noun(words, verb, later) if all(_NOMINAL.match(letters, at) for at in later) else None


def _first_noun(words: Words, verb: int, later: list[int]) -> tuple[int, bool] | None:
    letters, end = words.tags, later[0] - 1
    found = [
        at + 1
        for at in range(verb, end)
        if words.words[at] in listed("verbs of including") and letters[at - 1] not in "ID"
    ]
    examples = ((at, words.phrase_at(at, phrases("such as"))) for at in range(verb, end) if letters[at - 1] in "NS,")
    found += [at + size for at, size in examples if size]
    after_verb = len(letters) - len(letters[verb:].lstrip("BZTXVR"))
    governed = _PREPOSITION.match(letters, after_verb)
    if not found and governed and words.words[governed.end() - 1] in listed("before a series"):
        after_verb = governed.end()
    first = max(found, default=after_verb + letters.startswith("PD", after_verb))
    if first >= end or not _NOMINAL.match(letters, first) or (not found and letters[first] in "EG"):
        return None
    is_named = words.words[first - 1] in ("are", "were") and words.has("classes", 0, verb)
    is_led = bool(found) or is_named
    # In "damage to the heart, lungs and liver", the series starts inside what looks like its first item.
    nested = words.has_tag("ItWhsV", first, end) and not all(
        (is_led and letters[at] == letters[first] == "D") or _FOLLOWS_A_HEAD.search(letters, at, stop)
        for at, stop in pairwise([*later, len(words)])
    )
    nested = nested and not (is_led and _stands_apart(words, first, later))
    tails = [len(_FOLLOWS_A_HEAD.findall(body)) for body in _bodies(words, [first, *later])]
    nested = nested or (not is_led and tails[0] > max(tails[1:]) + (letters[later[0]] != "D"))
    nested = nested or (not is_led and "tV" in letters[first:end] and "tV" not in letters[end : later[1]])
    # After another verb, "no" may be of every item, and a later item may be a clause that leaves its verb out.
    is_object = not words.has("be", first - 1, first) and not words.is_negative(first, end)
    if letters[first - 1] in "It":
        is_object = is_object and "E" not in letters[first + 1 : end]
    else:
        is_object = is_object and not words.has("be", verb, first)
    is_object = is_object and len({letters[at] == "#" for at in [first, *later]}) == 1
    return first, not nested and (is_led or is_object)


def _stands_apart(words: Words, first: int, later: list[int]) -> bool:
    """Whether the second item is too unlike the noun that ends the first to be its partner."""
    letters, end = words.tags, later[0] - 1
    noun = noun_phrase_start(words, end)
    if letters[end - 1] not in "NSM" or _FOLLOWS_A_HEAD.search(letters, later[0], later[1]):
        return True
    has_article = words.words[later[0]] in ("a", "an")
    return words.words[noun] == "the" and (has_article or letters[later[0]] in "JEG") and words.words[first] != "the"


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
    if len(starts) < FEWEST_ITEMS - (len(words) > FEWEST_WITH_A_PAIR) or len(starts) < len(ends):
        return None
    # Some writers put the "or" after the last number.
    is_joined = not {"and", "or", "and/or"}.isdisjoint(words.words[words.before_comma(starts[-1]) - 1 : starts[-1] + 1])
    marks = {words.tags[at - 1] for at in starts[1:]}
    return starts if marks == {";"} or (is_joined and marks <= set(",;C")) else None


def _bodies(words: Words, starts: list[int]) -> list[str]:
    """The tags of each item."""
    return [words.tags[start:end].rstrip(",;C.") for start, end in pairwise([*starts, len(words)])]


def _have_heads(bodies: list[str]) -> bool:
    return all(body.endswith(tuple("NSMG#RP")) or _ENDS_IN_A_RELATIVE.search(body) for body in bodies)


def _owns_its_ending(words: Words, starts: list[int], bodies: list[str]) -> bool:
    """Whether the words after the last item's head are likely to be about that head alone."""
    ending = _FOLLOWS_A_HEAD.search(words.tags, starts[-1])
    if not ending or re.search("tV|s|[NSM]G", bodies[-1]) or len(bodies[-2]) < 2:
        return False
    if words.has("prepositions or subordinators", starts[-1], len(words)):
        return False
    word = words.words[ending.end() - 1]
    if word in listed("bound to a noun") or words.phrase_at(ending.end() - 1, phrases("namings")):
        return len(bodies[-2]) > 2 or words.has("verbs of including", starts[0] - 1, starts[0])
    has_own_tail = any(map(_FOLLOWS_A_HEAD.search, bodies[:-1]))
    is_led = words.has("verbs of including", starts[0] - 1, starts[0]) or all(body[0] == "D" for body in bodies)
    return has_own_tail and is_led


def _is_clean(words: Words, starts: list[int]) -> bool:
    """Whether each item is whole, and nothing in the last one belongs to them all."""
    letters = words.tags
    bodies = _bodies(words, starts)
    if not all(bodies) or words.has("conditions", starts[-1], len(words)) or may_be_results(words, starts):
        return False
    if re.fullmatch("G.*GD?J*[NS]+", bodies[0]) and bodies[1][0] != "G":
        return False  # As in "resting or taking pills, vitamins or herbs".
    # "A, B and C in children" may share its ending, and "federal, state or local law" shares its head.
    *tails, last_tail = (len(_FOLLOWS_A_HEAD.findall(body)) for body in bodies)
    last_tail -= (
        last_tail == 1 and words.has("bound to a noun", starts[-1], len(words)) and len(bodies[-1]) <= LONG_ITEM
    )
    is_longer = last_tail > max(tails) + (letters[starts[0]] == letters[starts[-1]] == "G") or (
        last_tail and len(bodies[-1]) > max(map(len, bodies[:-1])) + 4
    )
    if is_longer and not _owns_its_ending(words, starts, bodies):
        return False
    if letters[starts[0]] == "V":
        return all(len(body) > 1 and body[-1] not in "ItD" for body in bodies)
    if not _have_heads(bodies) or re.search("[NS]J[It]", bodies[-1]):
        return False
    if any(body.startswith("EI") for body in bodies) or words.words[starts[1]] == "every" != words.words[starts[0]]:
        return False
    if words.words[starts[1]] == "the" != words.words[starts[0]] and letters[starts[-1] - 2] != ",":
        return False  # As in "loss of neurons, the cells in the brain and spine".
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
        is_sure = is_sure and (separator == ";" or not _CLAUSE.match(letters, later[-1]))
        are_figures = "respectively" in words.words or sum(body.endswith("#") for body in bodies) * 2 > len(bodies)
        return [colon + 1, *later], is_sure and not are_figures and (separator == ";" or _have_heads(bodies))
    if not (clause := find_clause(words, 0, letters.index(";") if ";" in letters else len(words) - 1)):
        return None
    found = [_series(words, clause, separator)]
    if separator == "," and not (found[0] and found[0][1]):
        found += (find(words, clause) for find in (verb_phrases, inner_clauses, _pair))
    return max(filter(None, found), key=itemgetter(1), default=None)


def _earliest_start(words: Words, clause: Clause) -> int:
    """The main verb, or a "such as" that comes after the first comma or after the end of an earlier series."""
    comma = words.tags.find(",", clause.verb)
    for at in range(comma + 1, len(words)) if comma > 0 else ():
        if words.phrase_at(at, (*phrases("such as"), "including")):
            is_after_series = ",C" in words.tags[comma:at] and not {";", "well"} & set(words.words)
            return at if at == comma + 1 or is_after_series else clause.verb
    return clause.verb


def _series(words: Words, clause: Clause, separator: str) -> tuple[list[int], bool] | None:
    letters = words.tags
    if len(later := _later_items(words, separator, _earliest_start(words, clause)) or []) < FEWEST_ITEMS - 1:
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
        is_sure = is_sure and not any(_SUBJECT_AND_VERB.match(letters, at) for at in later)
        is_marked = letters[first[0]] == "I" and words.words[first[0]] == words.words[later[0]]
        return starts, is_sure and (is_marked or not re.search(",[EGW]", letters[first[0] : later[0]]))
    return starts, first[1] and (are_clauses or _is_clean(words, starts))
