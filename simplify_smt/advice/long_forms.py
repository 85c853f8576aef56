"""Finds the words that an acronym stands for, where a sentence gives them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from simplify_smt.advice.lists import entries, listed
from simplify_smt.advice.standing import Standing, Tagged

_QUOTES = frozenset("\"'“”‘’")
_BEFORE_SHORT = frozenset("([,;-–—")
_BREAKS = frozenset(":;.!?")
_REACH = 16
_NAME = re.compile(r"\b[A-Z][a-z]+(?:\s(?:(?:of|for|and|the|on|&)\s){0,2}[A-Z][a-z]+){2,7}")


class LongForm(NamedTuple):
    words: str
    is_before: bool


def long_form(sentence: Tagged, place: int, acronym: str) -> LongForm | None:
    """As in "body mass index (BMI)", "BMI (body mass index)", "body mass index, or BMI" and "BMI stands for …"."""
    letters, stop = [letter for letter in acronym.lower() if letter.isalpha()], place
    while sentence.word(stop - 1) in _QUOTES or sentence.word(stop - 1) in listed("before a short form"):
        stop -= 1
    bracketed = sentence.word(stop - 1) in ("(", "[") and _closes(sentence, place)
    stop -= sentence.word(stop - 1) in _BEFORE_SHORT
    if (start := _start_of(sentence, stop, letters, strict=not bracketed)) is not None:
        return LongForm(_quoted(sentence, start, stop), True)
    first = place + 1
    while sentence.word(first) in _QUOTES:
        first += 1
    for link in entries("before a long form"):
        if sentence.words[first : first + len(link)] == [word.replace("comma", ",") for word in link]:
            first += len(link)
            first += sentence.word(first) in ("a", "an", "the")
            for stop in range(first + 1, min(first + _REACH, len(sentence) + 1)):
                start = _start_of(sentence, stop, letters, strict=True)
                if start is not None and start >= first:
                    return LongForm(_quoted(sentence, start, stop), False)
            if link == ["("] and ")" in (rest := sentence.words[first : first + _REACH]):
                stop = first + rest.index(")")
                if _start_of(sentence, stop, letters, strict=False) is not None and stop - first > 1:
                    return LongForm(_quoted(sentence, first, stop), False)
            break
    # Other words may stand between the long form and its bracket.
    spelled = initials_before(sentence, place, acronym) if sentence.word(place - 1) == "(" else ""
    return LongForm(spelled, False) if spelled else None


def initials_before(sentence: Tagged, place: int, acronym: str) -> str:
    """The words close before an acronym that have its letters as their initials, or nothing."""
    letters = list(acronym.lower())
    for stop in range(place, max(place - 3 * _REACH, 1), -1) if len(letters) > 2 else ():
        if (start := _by_initials(sentence, stop, letters)) is not None:
            return _quoted(sentence, start, stop)
    return ""


def names_by_initials(paragraphs: Iterable[Standing]) -> dict[str, str]:
    """The names of three words or more, by their initials with and without those of their small words."""
    found: dict[str, str] = {}
    for name in (name for paragraph in paragraphs for name in _NAME.findall(paragraph.text)):
        words = name.removeprefix("The ").split()
        for kept in ([word for word in words if word.istitle()], words) if len(words) > 2 else ():
            found.setdefault("".join(word[0] for word in kept).upper(), " ".join(words))
    return found


def _closes(sentence: Tagged, place: int) -> bool:
    return sentence.word(place + 1) in {")", "]", ",", ";", "or", "'s", *_QUOTES}


def _quoted(sentence: Tagged, start: int, stop: int) -> str:
    """Without a capital that it has only for opening the sentence."""
    text = re.sub(r" ?\([^()]*\)", "", sentence.written(start, stop))
    return text.lower() if start == sentence.sentence.first_word and text[1:].islower() else text


def _start_of(sentence: Tagged, stop: int, letters: list[str], *, strict: bool) -> int | None:
    start = _by_initials(sentence, stop, letters)
    return _by_letters(sentence, stop, letters) if start is None and not strict else start


def _by_initials(sentence: Tagged, stop: int, letters: list[str]) -> int | None:
    """Where the words start that end at `stop` and have just these initials, small words aside."""
    wanted = list(letters)
    for place in range(stop - 1, max(stop - _REACH, -1), -1):
        for piece in reversed(sentence.words[place].split("-")):
            is_small = piece in listed("skipped in an acronym")
            if wanted and piece[:1] == wanted[-1] and not (is_small and len(wanted) == 1):
                wanted.pop()
            elif place == stop - 1 or not (is_small or piece == ","):
                return None
        if not wanted:
            return place if stop - place > 1 or "-" in sentence.words[place] else None
    return None


def _by_letters(sentence: Tagged, stop: int, letters: list[str]) -> int | None:
    """Where the fewest words start that have the first letter as an initial, and nearly all the others after it."""
    for start in range(stop - 1, max(stop - 2 * len(letters) - 6, -1), -1):
        if sentence.words[start] in _BREAKS:
            break
        if sentence.words[start] not in listed("skipped in an acronym") and any(
            piece[:1] == letters[0] for piece in sentence.words[start].split("-")
        ):
            phrase = "".join(sentence.words[start:stop])
            rest = iter(phrase)
            in_order = all(letter in rest for letter in letters)
            initials = [word[0] for word in sentence.words[start:stop]]
            if in_order or sum(letter in initials for letter in letters) >= max(len(letters) - 1, 2):
                return start
    return None
