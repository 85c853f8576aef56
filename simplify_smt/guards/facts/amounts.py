"""Reads the numbers of a text, in figures or in words, each with its unit and its bound."""

import functools
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from simplify_smt.english.phrases import phrases, rows
from simplify_smt.guards.facts.wording import Wording

_MINUS = re.compile(r"[\s(][-−]$")


class Unit(NamedTuple):
    measures: str
    size: float


class Amount(NamedTuple):
    start: int
    end: int
    """In words, with the unit."""
    value: float
    unit: Unit | None
    spelled: bool
    bound: str = ""
    """"lower", "upper" or nothing."""
    rough: bool = False


@functools.cache
def values(name: str) -> dict[str, float]:
    return {word: float(value) for value, *words in rows(name) for word in words}


@functools.cache
def units() -> dict[str, Unit]:
    return {word: Unit(measures, float(size)) for measures, size, *words in rows("units") for word in words}


def _figures(word: str) -> float | None:
    if word in ("½", "¼", "¾"):
        return unicodedata.numeric(word)
    digits = word.replace(",", "")
    return float(digits) if digits.replace(".", "", 1).isdecimal() else None


def _number(text: Wording, at: int) -> tuple[float, int] | None:
    """The value that starts at a word, and its end."""
    names, multipliers, fractions = values("values"), values("multipliers"), values("fractions")
    first, second = text.word(at), text.word(at + 1)
    if first in ("a", "an") and (second in multipliers or (second in fractions and text.word(at + 2) == "of")):
        value: float | None = 1.0
    elif first == "second" and text.word(at - 1) in ("per", "every", "one"):
        return None
    elif (value := _figures(first)) is None:
        value = names.get(first)
    if value is None:
        return None
    if first[0].isdigit() and second[:1].isdigit() and text.between(at + 1) == "/" and value < 10:
        below = _figures(second) or 0
        if value < below <= 10 and text.text[text.words[at + 1].end :][:1] != "/":
            return value / below, at + 2
    total, end = 0.0, at + 1
    while end < len(text.words) and not text.between(end).strip(" -\n"):
        word, spelled = text.word(end), not text.word(end - 1)[0].isdigit()
        if word in multipliers:
            value *= multipliers[word]
            if multipliers[word] >= 1000:
                total, value = total + value, 0.0
        elif word in fractions and spelled and 1 <= value < fractions[word]:
            value /= fractions[word]
        elif word in names and spelled and value % (10 if names[word] < 10 else 100) == 0 and total + value >= 20:
            value += names[word]
        elif (word, text.word(end + 1), text.word(end + 2)) == ("and", "a", "half"):
            value, end = value + 0.5, end + 2
        elif not (word == "and" and text.word(end - 1) in multipliers and text.word(end + 1) in names):
            break
        end += 1
    return total + value, end


def _with_unit(text: Wording, start: int, end: int) -> tuple[int, int, Unit | None]:
    if text.word(start - 1) in ("$", "£", "€", "¥"):
        return start - 1, end, units()[text.word(start - 1)]
    if (text.word(end), text.word(end + 1)) == ("per", "cent"):
        return start, end + 2, units()["%"]
    at = end
    while at < end + 2 and (text.word(at) in phrases("before a unit") or text.word(at) in ("a", "an")):
        at += 1
    if text.word(at) in units() and text.words[at].clause == text.words[end - 1].clause:
        is_rate = text.word(end) in ("a", "an") and text.word(start) != "half"
        unit = units()[text.word(at)]
        if text.word(at - 1) in phrases("working"):
            unit = unit._replace(measures="working time")
        return (start, end, None) if is_rate else (start, at + 1, unit)
    return start, end, None


def _bounds(text: Wording) -> tuple[dict[int, str], dict[int, str]]:
    """The bound that ends before each word, and the one that starts at it."""
    before = sorted((-start, end, it) for it in ("lower", "upper") for start, end in text.find(f"{it} bound before"))
    after = {start: it for it in ("lower", "upper") for start, _ in text.find(f"{it} bound after")}
    return {end: bound for _, end, bound in before}, after


def read_amounts(text: Wording, skipped: set[int]) -> Iterator[Amount]:
    skipped = skipped.union(*(range(*span) for span in text.find("no number")))
    (before, after), at = _bounds(text), 0
    rough = {end for _, end in text.find("rough")}
    while at < len(text.words):
        if at in skipped or not (number := _number(text, at)):
            at += 1
            continue
        start, end, unit = _with_unit(text, at, number[1])
        bound = after.get(number[1]) or after.get(end) or before.get(start, "")
        value = -number[0] if text.word(start - 1) == "minus" or _MINUS.search(text.between(start)) else number[0]
        yield Amount(start, end, value, unit, text.word(at)[0].isalpha(), bound, start in rough)
        at = number[1]
