"""Takes an aside out of the middle of a sentence, and makes a sentence of it."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from simplify_smt.engines.structure.changes import Change, cut, doubting, move
from simplify_smt.engines.structure.clauses import (
    as_inside,
    find_clause,
    has_stray_verb,
    is_framed,
    is_past,
    is_plural,
    is_surely_verb,
    noun_phrase_end,
    noun_phrase_start,
    subject_again,
    verb_is_plural,
)
from simplify_smt.engines.structure.lexicon import Trust, listed, phrases
from simplify_smt.engines.structure.words import FINITE, Words

_RELATIVE = re.compile("WR*[BZTX]")
_EXAMPLES = re.compile("(?<=S),(?:JI|I)[^BZTXWhs;:-]+?,(?=[IWhBZTX]|tV)")
_LONG_BRACKET = 35
"""In characters."""


def _agrees_with_head_alone(words: Words, head_end: int, comma: int) -> bool:
    """As in "the signs of gout, which come on quickly, …"."""
    relative = _RELATIVE.match(words.tags, comma + 1)
    if not relative or (plural := verb_is_plural(words, relative.end() - 1)) is None:
        return False
    return (words.tags[head_end - 1] == "S") == plural and not words.has_tag("SC" if plural else "NM", head_end, comma)


def between_commas(words: Words) -> Iterator[Change]:
    clause = find_clause(words, 0, len(words) - 1)
    if not clause or clause.is_command or has_stray_verb(words, clause) or not is_surely_verb(words, clause.verb):
        return
    subject, closing = clause.subject, len(words.tags[: clause.verb].rstrip("R")) - 1
    opening = words.tags.find(",", subject, closing)
    if opening < 0 or words.tags[closing] != "," or (head_end := noun_phrase_end(words, subject)) is None:
        return
    first, plural = opening + 1, is_plural(words, subject, opening)
    if size := words.phrase_at(first, (*phrases("such as"), "including")):
        start = first + size
        if words.tags[head_end - 1] == "S" and "C" in words.tags[start:closing] and words.tags[start] in "DNSMJG":
            doubtful = (
                head_end != opening
                or words.has("unrepeatable", subject, opening)
                or words.has_tag(FINITE, start, closing)
            )
            trust = doubting(Trust.THOROUGH, doubtful=doubtful or words.has_brackets(opening, start))
            lead = f"These {words.words[head_end - 1]} {'included' if is_past(words, clause) else 'include'}"
            taken = words.end_before(opening), words.ends[closing], ""
            yield from move(words, "split.aside", trust, taken, (words.starts[start], words.end_before(closing)), lead)
        return
    if not (again := subject_again(words, subject, opening, clause.verb)):
        return
    # After "the cause of the disease", an aside may be about either noun. "Some people are …" would be a new claim.
    is_of_head = head_end == opening or _agrees_with_head_alone(words, head_end, opening)
    doubtful = not is_of_head or is_framed(words, clause) or words.words[subject] in ("a", "an", "each", "every")
    trust = doubting(Trust.THOROUGH, doubtful=doubtful or words.has("quantifiers", subject, opening))
    gap, be = (words.end_before(opening), words.ends[opening]), "are" if plural else "is"
    if _RELATIVE.match(words.tags, first) and words.words[first] in ("which", "who"):
        if words.words[first] == "which" or again != "it":
            yield from cut(words, "split.aside", trust, closing, closing + 1, again, (gap[0], words.ends[first], ""))
    elif plural is not None and words.phrase_at(first, phrases("namings")):
        yield from cut(words, "split.aside", trust, closing, closing + 1, again, (*gap, f" {be}"))
    elif words.words[first] in ("a", "an", "the") and plural is False and "," not in words.tags[first:closing]:
        # What was so of "the second study" still is. What was so of a named person may not be.
        is_dated = is_past(words, clause) and words.words[head_end - 1] not in listed("things")
        trust = doubting(trust, doubtful=is_dated or is_plural(words, first, closing))
        be = " was" if is_past(words, clause) else " is"
        yield from cut(words, "split.aside", trust, closing, closing + 1, again, (*gap, be))


def examples_of_a_class(words: Words) -> Iterator[Change]:
    """Examples between commas, after a noun such as "changes", go after the sentence."""
    for found in _EXAMPLES.finditer(words.tags):
        opening, closing = found.start(), found.end() - 1
        size = words.phrase_at(opening + 1, (*phrases("such as"), "including"))
        if not size or not words.has("classes", opening - 1, opening) or words.words[closing + 1] in ("which", "who"):
            continue
        start, clause = opening + 1 + size, find_clause(words, 0, len(words) - 1)
        if not clause or words.tags[start] not in "DNSMJG" or words.has_brackets(opening, start):
            continue
        is_series = (
            "," not in words.tags[start:closing] or "C" in words.tags[words.tags.rindex(",", 0, closing) : closing]
        )
        doubtful = (
            not is_series
            or words.has_tag(",s", clause.subject, opening)
            or words.tags[0] == "s"
            or words.words[closing + 1] in ("such", "including", "as")
            or words.is_negative(0, opening)
        )
        lead = f"These {words.words[opening - 1]} {'included' if is_past(words, clause) else 'include'}"
        taken, part = (
            (words.end_before(opening), words.ends[closing], ""),
            (words.starts[start], words.end_before(closing)),
        )
        yield from move(words, "split.aside", doubting(Trust.THOROUGH, doubtful=doubtful), taken, part, lead)


def examples(words: Words) -> Iterator[Change]:
    """Examples in brackets inside a sentence go after it, with the noun that they are examples of."""
    for start, end in words.brackets:
        after = bisect_left(words.starts, end)
        if end - start < _LONG_BRACKET or not 0 < after < len(words) - 1 or words.ends[after - 1] != start - 1:
            continue
        inside, noun = Words(words.text, start + 1, end - 1), noun_phrase_start(words, after)
        if (
            not len(inside)
            or not (first := inside.phrase_at(0, phrases("examples")))
            or words.tags[after - 1] not in "NS"
        ):
            continue
        first += inside.tags[first : first + 1] == ","
        if (
            "C" not in inside.tags[first:]
            or inside.tags[first] not in "DNSMJG"
            or inside.has_tag(FINITE, 0, len(inside))
        ):
            continue
        # After "a kind of record" or "a house or other asset", it is not sure which noun they are examples of.
        is_alone = noun == 0 or words.tags[noun - 1] in FINITE + "V" or words.tags[noun - 2 : noun] in ("EI", "VI")
        is_alone = is_alone and words.tags[after - 1] == "S" and not words.has_tag("Whs", 0, noun)
        is_alone = is_alone or (
            words.has("classes", after - 1, after) and after - noun > 1 and words.tags[noun - 1] != "C"
        )
        noun += words.tags[noun] == "D" and words.words[noun] not in ("a", "an")
        doubtful = not is_alone or words.has("quantifiers", noun, after) or words.has_brackets(noun, after - 1)
        doubtful = doubtful or ";" in inside.tags or words.has("unrepeatable", 0, after)
        lead = f"Examples of {as_inside(words, noun, after)} include"
        trust, part = doubting(Trust.THOROUGH, doubtful=doubtful), (inside.starts[first], end - 1)
        yield from move(words, "split.aside", trust, (start - 1, end, ""), part, lead)
