"""Finds the words that an acronym stands for, where a sentence gives them."""

import re
from collections.abc import Iterable
from itertools import groupby, takewhile
from typing import NamedTuple

from simplify_smt.advice.definitions import follows_a_naming
from simplify_smt.advice.lists import listed, signs
from simplify_smt.advice.standing import Standing, Tagged

_QUOTES = frozenset("\"'“”‘’")
_BEFORE_SHORT = frozenset("([,;-–—")
_BREAKS = frozenset(":;.!?")
_REACH = 16
_IN_A_PHRASE = frozenset("ADJ SINGULAR PLURAL NAME PARTICIPLE ING".split())
_LONGEST_ACRONYM = 7
_NAME = re.compile(r"\b[A-Z](?:[a-z]+|[A-Z])(?:\s(?:(?:of|for|and|the|on|&)\s){0,2}[A-Z][a-z]+){2,7}")


class LongForm(NamedTuple):
    words: str
    """Empty if the sentence gives them in a way that cannot be followed letter by letter."""
    is_before: bool


def long_form(sentence: Tagged, place: int, acronym: str) -> LongForm | None:
    """As in "body mass index (BMI)", "BMI (body mass index)", "body mass index, or BMI" and "BMI stands for …"."""
    letters, stop = [letter for letter in acronym.lower() if letter.isalpha()], place
    while sentence.word(stop - 1) in _QUOTES or sentence.word(stop - 1) in listed("before a short form"):
        stop -= 1
    bracketed = sentence.word(stop - 1) in ("(", "[") and _closes(sentence, place)
    is_other_name = sentence.words[max(stop - 1, 0) : stop + 1] == [",", "or"] and not _is_a_choice(sentence, stop - 1)
    stop -= sentence.word(stop - 1) in _BEFORE_SHORT
    if (start := _start_of(sentence, stop, letters, strict=not bracketed and not is_other_name)) is not None:
        return LongForm(_quoted(sentence, start, stop), True)
    first = place + 1
    while sentence.word(first) in _QUOTES:
        first += 1
    for link in signs("before a long form"):
        if sentence.words[first : first + len(link)] == link:
            first += len(link)
            first += sentence.word(first) in ("a", "an", "the")
            for stop in range(first + 1, min(first + _REACH, len(sentence) + 1)):
                start = _start_of(sentence, stop, letters, strict=True)
                if start is not None and start >= first:
                    return LongForm(_quoted(sentence, start, stop), False)
            if link == ["("] and ")" in (rest := sentence.words[first : first + _REACH]):
                stop = first + rest.index(")")
                if (
                    _start_of(sentence, stop, letters, strict=False) is not None
                    or sentence.word(first)[:1] == letters[0]
                ):
                    return LongForm(_quoted(sentence, first, stop), False)
            break
    if spelled := _close_by(sentence, place, letters):
        return LongForm(spelled, False)
    is_alone = (sentence.word(place - 1), sentence.word(place + 1)) == ("(", ")")
    return LongForm("", False) if is_alone or follows_a_naming(sentence, place) else None


def _is_a_choice(sentence: Tagged, comma: int) -> bool:
    """As in "a scan, a test, or MRA"."""
    return "," in sentence.words[max(comma - 4, 0) : comma]


def _close_by(sentence: Tagged, place: int, letters: list[str]) -> str:
    """The words near an acronym, and in its sentence, that have its letters as their initials."""
    # Two letters fit by chance, so they need a sign.
    if len(letters) > 2:
        stops = range(max(place - 2 * _REACH, 1), min(place + _REACH, len(sentence)) + 1)
    elif {"(", "or"} & set(sentence.words[max(place - 3, 0) : place]):
        stops = range(max(place - _REACH // 2, 1), place)
    else:
        return ""
    for stop in stops:
        if (start := _by_initials(sentence, stop, letters)) is not None and not start < place < stop:
            return _quoted(sentence, start, stop)
    return ""


def initials_of_phrases(sentences: Iterable[Tagged]) -> set[str]:
    """Of each run of adjectives and nouns, and of the ends of each, in capitals."""
    found = set[str]()
    for sentence in sentences:
        for is_phrase, run in groupby(
            zip(sentence.words, sentence.tags, strict=True), lambda it: it[1] in _IN_A_PHRASE
        ):
            initials = "".join(piece[:1] for word, _ in run for piece in word.split("-")).upper() if is_phrase else ""
            found.update(initials[-length:] for length in range(2, min(len(initials), _LONGEST_ACRONYM) + 1))
    return found


def names_by_initials(paragraphs: Iterable[Standing]) -> dict[str, str]:
    """The names of three words or more, by their initials with and without those of their small words."""
    found: dict[str, str] = {}
    for name in (name for paragraph in paragraphs for name in _NAME.findall(paragraph.text)):
        words = name.removeprefix("The ").split()
        for kept in ([word for word in words if word[0].isupper()], words) if len(words) > 2 else ():
            found.setdefault("".join(word if word.isupper() else word[0] for word in kept).upper(), " ".join(words))
    return found


def _closes(sentence: Tagged, place: int) -> bool:
    """A noun or two may share the bracket, as in "(PET scan)"."""
    nouns = sum(1 for _ in takewhile(("SINGULAR", "PLURAL").__contains__, sentence.tags[place + 1 : place + 3]))
    return sentence.word(place + 1 + nouns) == ")" or sentence.word(place + 1) in {"]", ",", ";", "or", "'s", *_QUOTES}


def _quoted(sentence: Tagged, start: int, stop: int) -> str:
    """Without a capital that it has only for opening the sentence."""
    text = re.sub(r" ?\([^()]*\)", "", sentence.written(start, stop))
    return text.lower() if start == sentence.sentence.first_word and text[1:].islower() else text


def _start_of(sentence: Tagged, stop: int, letters: list[str], *, strict: bool) -> int | None:
    start = _by_initials(sentence, stop, letters)
    return _by_letters(sentence, stop, letters) if start is None and not strict else start


def _by_initials(sentence: Tagged, stop: int, letters: list[str]) -> int | None:
    """Where the words start that end at `stop` and have just these initials, small words aside."""
    wanted, depth, last = list(letters), 0, stop - 1
    for place in range(stop - 1, max(stop - 2 * _REACH, -1), -1):
        word = sentence.words[place]
        # A bracket among the words may say how one of them sounds.
        if depth or word == ")":
            depth += (word == ")") - (word == "(")
            last -= place == last
            continue
        pieces = word.split("-")
        for at, piece in reversed([*enumerate(pieces)]):
            is_small = piece in listed("skipped in an acronym")
            if wanted and piece[:1] == wanted[-1] and not (is_small and len(wanted) == 1):
                wanted.pop()
            elif wanted and not at and (place == last or not (is_small or piece == ",")):
                return None
        if not wanted:
            return place if last > place or "-" in word else None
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
