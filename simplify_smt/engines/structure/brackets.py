"""Makes a sentence of the bracket that ends one, if it holds a clause, examples or a study's figures."""

import re
from collections.abc import Iterator

from simplify_smt.engines.structure.changes import (
    FEWEST_WORDS,
    Change,
    can_end,
    change,
    doubting,
    is_pointed_at,
    starting,
)
from simplify_smt.engines.structure.clauses import Clause, find_clause, has_stray_verb, sure_clause
from simplify_smt.engines.structure.examples import including
from simplify_smt.engines.structure.lexicon import Trust, listed, phrases
from simplify_smt.engines.structure.words import FINITE, NOUNS, Words
from simplify_smt.text._scanning import count_words

_FIGURES = re.compile(r"\d\s?% (?:CI|confidence interval)|\d CI -?\d|\b[Pp] ?[=<>] ?0?\.\d|\d participants\b")
_COUNTED = re.compile(r"\d (?:stud|trial|RCT|people)[^()]{0,40}\)")
_ESTIMATE = re.compile(
    r"(?:(?P<counts>(?:n ?=|\w+ (?:stud|trial|RCT|participant))[\w ,=]{0,50}?)[,;:] )?"
    r"(?P<name>(?:[A-Za-z-]+ ){0,3}[A-Za-z]+(?: \([A-Za-z]+\))?)(?P<link>[,:]? | ?= ?)"
    r"[-−]?\d*\.?\d+%?(?: [A-Za-z/]+)?(?P<gap>[,;]? \(?)(?=9\d ?% |CI )"
)
_LONG, _LONG_RESULT = 7, 14
Opening = tuple[str, Trust, int, str]
"""A rule and its trust, and the words that replace the start of the bracket up to an offset."""


def _figures(words: Words, left: Clause, inside: Words, stop: int) -> Iterator[Change]:
    """The estimate becomes a sentence, and the rest stays in brackets. One of several must stay beside its result."""
    (start, end), text = words.brackets[-1], words.text
    found = _ESTIMATE.match(text, start + 1, end - 1)
    if not found or found["name"].split(" (")[0].split()[-1].lower() not in listed("estimates"):
        return
    shared = (
        _FIGURES.search(text, words.starts[0], start)
        or text[start - 2] == ")"
        or _COUNTED.search(text, words.starts[0], start)
        or words.has("contrasts", 1, len(words))
        or left.joined
        or has_stray_verb(words, left)
        or text.count(found["name"], start, end) > 1
    )
    size = count_words(text, words.starts[0], stop)
    doubtful = shared or inside.has("be", 0, len(inside)) or "X" in inside.tags
    trust = doubting(Trust.STANDARD, thorough=size < _LONG_RESULT, doubtful=doubtful)
    steps = [(stop, found.start("name"), ". The "), (*found.span("link"), " was "), (*found.span("gap"), " (")]
    if found["counts"]:
        steps.append((end - 1, end, f"; {found['counts']})"))
    if found["gap"].endswith("("):
        closing = text.index(")", found.end())
        steps.append((closing, closing + 1, ""))
    yield change(words, "split.figures", trust, steps, min(size, count_words(text, start, end)))


def _examples(words: Words, left: Clause, inside: Words, first: int) -> Opening | None:
    first += inside.tags[first] == ","
    if inside.tags[first] not in "DNSMJG" or inside.has_tag(FINITE, 0, len(inside)):
        return None
    if inside.words[0] == "including":
        opening, sure = including(words, left)
    elif "C" in inside.tags:
        opening, sure = "examples include", True
    else:
        opening, sure = "one example is", "," not in inside.tags[first:] and words.tags[-2] in NOUNS
    doubtful = not sure or (opening.startswith("one") and is_pointed_at(words))
    doubtful = doubtful or words.is_negative(0, len(words)) or words.has_tag(",", left.verb, len(words))
    return "split.examples", doubting(Trust.THOROUGH, doubtful=doubtful), inside.end_before(first), opening.capitalize()


def _clause(inside: Words) -> Opening | None:
    if inside.tags[0] not in "DPNSMJ" or inside.has_tag(".;:", 0, len(inside)):
        return None
    clause = sure_clause(inside, 0, len(inside))
    if not clause or inside.has_tag("Wh", 0, clause.verb) or not (first := starting(inside, 0)):
        return None
    trust = doubting(Trust.STANDARD, thorough=inside.tags[0] not in "DP", doubtful=inside.words[0] == "that")
    return "split.bracket", trust, inside.ends[0], first


def last_bracket(words: Words) -> Iterator[Change]:
    if not words.brackets or words.brackets[-1][1] != words.starts[-1] or words.tags[-1] != ".":
        return
    (start, end), text = words.brackets[-1], words.text
    stop = words.starts[0] + len(text[words.starts[0] : start].rstrip())
    shorter = min(count_words(text, words.starts[0], stop), size := count_words(text, start, end))
    if (
        shorter < FEWEST_WORDS
        or stop == start
        or text[start] != "("
        or not (can_end(words, stop) and can_end(words, end - 1))
    ):
        return
    inside = Words(text, start + 1, end - 1)
    if len(inside) < 3 or not (left := find_clause(words, 0, len(words) - 1)):
        return
    if _FIGURES.search(text, start, end):
        yield from _figures(words, left, inside, stop) if size >= _LONG else ()
        return
    if inside.starts[0] != start + 1:
        opening = None
    elif first := inside.phrase_at(0, (*phrases("examples"), "including")):
        opening = _examples(words, left, inside, first) if size >= _LONG and first < len(inside) - 1 else None
    elif any(count_words(text, *earlier) >= _LONG for earlier in words.brackets[:-1]):
        opening = None  # It may be one of a pair, each about its own phrase.
    else:
        opening = _clause(inside)
    if opening:
        rule, trust, replaced, new = opening
        yield change(words, rule, trust, [(stop, replaced, f". {new}"), (end - 1, end, "")], shorter)
