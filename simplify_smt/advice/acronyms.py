"""Points at acronyms that are used before they are spelled out, never spelled out, or spelled out and never used."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from simplify_smt.advice.lists import listed, signs, times
from simplify_smt.advice.long_forms import LongForm, initials_of_phrases, long_form, names_by_initials
from simplify_smt.advice.standing import Advice, Tagged
from simplify_smt.advice.text import Text
from simplify_smt.english.familiarity import zipf
from simplify_smt.english.inflection import parts_of_speech
from simplify_smt.english.wordlists import words
from simplify_smt.text.edits import Edit

_CAPITALS = re.compile(r"[A-Z][a-z\d&.]{0,2}[A-Z]")
_DOTTED = re.compile(r"(?:[A-Z]\.){2,5}[A-Z]\.?")
_LETTERS = re.compile(r"[A-Za-z&]+")
_PIECE = re.compile(r"[^\W_]+(?:&[A-Z]+)?")
_ACRONYM = re.compile(r"([a-z]?[A-Z](?:[a-z]{0,2}[A-Z]|&[A-Z]|\d(?=[A-Z])){1,6}(?:\d[A-Za-z]?)?)s?")
_CODE = re.compile(r"-\d|^[A-Z]+\d[A-Z\d]*$|YY")
_ROMAN = re.compile(r"X{0,3}(?:IX|IV|V?I{0,3})[ABC]?")
_POSTCODE = re.compile(r"[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|[A-Z]{2},? \d{5}\b")
_LONGEST_HEADING = 12
_COMMON_WORD = 4.0
_LONGEST_AMONG_CAPITALS = 5


class _Use(NamedTuple):
    sentence: Tagged
    place: int
    long_form: LongForm | None
    is_off: bool


class _Document:
    """What is looked up only if there is an acronym to judge."""

    def __init__(self, text: Text) -> None:
        self._text = text

    @cached_property
    def names(self) -> dict[str, str]:
        return names_by_initials(self._text.paragraphs)

    @cached_property
    def initials(self) -> set[str]:
        return initials_of_phrases(self._text.sentences)

    @cached_property
    def counts(self) -> Counter[str]:
        """Tables and codes count too."""
        return Counter(word.removesuffix("s") for it in self._text.paragraphs for word in _LETTERS.findall(it.text))


def acronyms(text: Text) -> Iterator[Advice]:
    uses = defaultdict[str, list[_Use]](list)
    for sentence in text.sentences:
        for place, acronym in _candidates(sentence):
            is_off = text.is_off("acronym", sentence, place)
            uses[acronym].append(_Use(sentence, place, long_form(sentence, place, acronym), is_off))
    document = _Document(text)
    for acronym, its in uses.items():
        is_known = acronym.replace(".", "") in listed("well-known acronyms")
        if not is_known and not text.keeps(*its[0][:2], its[0].place + 1):
            yield from _judged(acronym, its, document)


def _candidates(sentence: Tagged) -> Iterator[tuple[int, str]]:
    text = sentence.paragraph.text
    if not _CAPITALS.search(text, *sentence.span(0, len(sentence))):
        return
    for place, word in enumerate(sentence.words):
        written = sentence.sentence.written(place)
        # A person's initials come before a name.
        if _DOTTED.fullmatch(written) and not _is_before_capital(sentence, place):
            yield place, written.removesuffix(".") + "."
        if written == word or _POSTCODE.match(text, sentence.sentence.start(place)) or re.search(r"[.@_\\:]", word):
            continue
        for piece in () if _is_code_or_sound(sentence, place, written) else _PIECE.findall(written):
            if (found := _ACRONYM.fullmatch(piece)) and not _ROMAN.fullmatch(found[1]):
                yield place, found[1]


def _is_code_or_sound(sentence: Tagged, place: int, written: str) -> bool:
    """ "SF-424" stands for no words that would help, and "eh-DEE-ma" says how a word sounds."""
    if _CODE.search(written) or (len(set(written)) == 1 and sentence.word(place - 1) in listed("before a label")):
        return True
    small = [piece for piece in written.split("-") if piece.islower()]
    is_bracketed = "(" in sentence.words[max(place - 2, 0) : place]
    return any(not zipf(piece) or (len(piece) < 5 and is_bracketed) for piece in small)


def _is_before_capital(sentence: Tagged, place: int) -> bool:
    return place + 1 < len(sentence) and sentence.sentence.written(place + 1)[0].isupper()


def _is_a_name(use: _Use) -> bool:
    """The letters of "the ABL gene" and "Project ORION" are what the thing is called."""
    sentence, place, *_ = use
    after = sentence.sentence.written(place + 1) if place + 1 < len(sentence) else ""
    signs_before = signs("before a name in capitals")
    is_introduced = any(sentence.words[max(place - len(sign), 0) : place] == sign for sign in signs_before)
    return is_introduced or after in listed("after a name in capitals")


def _judged(acronym: str, uses: Sequence[_Use], document: _Document) -> Iterator[Advice]:
    defining = next((use for use in uses if use.long_form), None)
    if defining is None or defining.long_form is None:
        wanting = [use for use in uses if not use.is_off and not _is_shouted(use, acronym)]
        if wanting and not any(map(_is_a_name, wanting)):
            letters = acronym.upper().replace(".", "")
            spelled = document.names.get(letters, "")
            problem = (
                "is never linked to its words" if spelled or letters in document.initials else "is never spelled out"
            )
            message = f'"{acronym}" {problem}{times(len(wanting))}; '
            yield _spell_out(wanting[0], acronym, message, spelled, len(wanting))
    elif not defining.long_form.words:
        return
    elif early := [use for use in uses[: uses.index(defining)] if _comes_too_soon(use, defining, acronym)]:
        message = f'"{acronym}" is used before it is spelled out; '
        yield _spell_out(early[0], acronym, message, defining.long_form.words, len(uses))
    elif len(uses) == 1 and defining.long_form.is_before and document.counts[acronym] <= 1:
        sentence, place, *_ = defining
        start, end = sentence.sentence.end(place - 2), sentence.sentence.end(min(place + 1, len(sentence) - 1))
        is_alone = (sentence.word(place - 1), sentence.word(place + 1)) == ("(", ")")
        fixes = [[Edit(start, end, sentence.paragraph.text[start:end], "")]] if is_alone else []
        message = f'"{acronym}" is spelled out but never used again; leave it out'
        yield sentence.paragraph.advice("acronym", sentence.span(place, place + 1), message, fixes)


def _spell_out(use: _Use, acronym: str, problem: str, spelled: str, uses: int) -> Advice:
    sentence, place, *_ = use
    wording = f"{spelled} ({acronym})" if uses > 1 else spelled
    message = problem + (f'write "{wording}" here' if spelled else "give its words in full here")
    fixes = (
        [sentence.swap(place, place + 1, wording)] if spelled and sentence.sentence.written(place) == acronym else []
    )
    return sentence.paragraph.advice("acronym", sentence.span(place, place + 1), message, fixes, uses=uses)


def _comes_too_soon(use: _Use, defining: _Use, acronym: str) -> bool:
    """A heading may have the acronym that the text below it spells out."""
    sentence, paragraph = use.sentence, use.sentence.paragraph
    is_heading = len(paragraph.spans) == 1 and len(sentence) <= _LONGEST_HEADING and sentence.words[-1] not in ".:;"
    is_just_above = defining.sentence.paragraph.index - paragraph.index <= 1
    return not use.is_off and not (is_heading and is_just_above) and not _is_shouted(use, acronym)


def _is_shouted(use: _Use, acronym: str) -> bool:
    """Whether it is an ordinary word in capitals."""
    sentence, place, *_ = use
    word = acronym.lower()
    beside = (sentence.sentence.written(at) for at in (place - 1, place + 1) if len(sentence.word(at)) > 1)
    if sentence.sentence.shouted or any(it.isupper() and zipf(it.lower()) >= _COMMON_WORD for it in beside):
        return len(word) > _LONGEST_AMONG_CAPITALS or bool(parts_of_speech(word)) or zipf(word) >= _COMMON_WORD
    if acronym in listed("acronyms that are words"):
        return False
    if word in words("function words") | listed("stressed words"):
        return True
    return len(word) > 3 and zipf(word) > 0 and bool(parts_of_speech(word))
