"""Finds a paragraph's uses of a glossary's terms: which the author explains, and which could take an explanation."""

import functools
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from simplify_smt.english.articles import AN, A
from simplify_smt.english.familiarity import is_hard
from simplify_smt.english.glossary import ADJECTIVE, NOUN, VERB, Entry, Glossary, Match
from simplify_smt.english.wordlists import phrases, words
from simplify_smt.guards._protection import Protection
from simplify_smt.guards.objections import Objection
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence, Shape
from simplify_smt.text.edits import OPAQUE, Span
from simplify_smt.text.sentences import sentence_spans

_ENDS_A_STATEMENT = re.compile(rf"""[.!:;]["'”’)\]{OPAQUE}]*\s*\Z""")
_MIN_WORDS, _MIN_WORDS_WITH_NO_STOP = 3, 8
_SERIES_REACH = 12
_NOUNS, _VERBS = {"SINGULAR", "PLURAL", "NAME"}, {"INFINITIVE", "PRESENT_BASE"}
_FINITE = {"PRESENT_BASE", "PRESENT_S", "PAST", "MODAL"}
_IN_AN_ITEM = _NOUNS | {"ADJ", "DET"}
_DEPTHS = {"(": 1, "[": 1, ")": -1, "]": -1}
_UNTOUCHABLE = Objection.QUOTED, Objection.COMPOUND


def _signs(listed: list[str]) -> list[list[str]]:
    return [phrase.replace("comma", ",").split() for phrase in listed]


_BEFORE, _AFTER = _signs(phrases("before an explained term")), _signs(phrases("after an explained term"))
_AFTER_A_SUBJECT = _signs(phrases("after an explained subject"))


class Use(NamedTuple):
    start: int
    end: int
    sentence: Span
    entry: Entry
    explanation: str
    """It is empty if none can go here."""
    is_explained: bool


@functools.lru_cache(1 << 12)
def uses_in(paragraph: str, glossary: Glossary) -> tuple[Use, ...]:
    if not any(glossary.matches(Sentence(paragraph).words())):
        return ()
    uses: list[Use] = []
    depth = 0
    for span in sentence_spans(paragraph):
        reading = _Reading(paragraph, span, depth)
        uses += reading.uses(glossary)
        depth = reading.depths[-1]
    return tuple(uses)


def _can_stand_before_a_noun(explanation: str) -> bool:
    """As "disease-causing" and "sudden and severe" can, and "present from birth" cannot."""
    said = explanation.split()
    return len(said) % 2 == 1 and words("joins a series").issuperset(said[1::2])


class _Reading:
    """One sentence, which may start inside brackets."""

    def __init__(self, paragraph: str, span: Span, depth: int) -> None:
        self._span, self._sentence = span, Sentence(paragraph, *span)
        self._words = self._sentence.words()
        self.depths = list(accumulate(self._words, lambda at, word: max(at + _DEPTHS.get(word, 0), 0), initial=depth))

    @functools.cached_property
    def _tags(self) -> list[str]:
        return load_tagger().tags(self._sentence)

    @functools.cached_property
    def _protection(self) -> Protection:
        return Protection(self._sentence)

    @functools.cached_property
    def _is_running_prose(self) -> bool:
        """A heading or a label has no stop, or is a question. A long item of a list needs none."""
        text = self._sentence.text[slice(*self._span)]
        if _ENDS_A_STATEMENT.search(text[-20:]):
            return len(text.split()) >= _MIN_WORDS
        is_long = len(text.split()) >= _MIN_WORDS_WITH_NO_STOP
        return is_long and self._words[-1] != "?" and not _FINITE.isdisjoint(self._tags)

    def _word(self, index: int) -> str:
        return self._words[index] if 0 <= index < len(self._words) else ""

    def _tag(self, index: int) -> str:
        return self._tags[index] if 0 <= index < len(self._words) else ""

    def uses(self, glossary: Glossary) -> Iterator[Use]:
        matches = list(glossary.matches(self._words))
        terms = {index for match in matches for index in range(match.start, match.end)}
        for match in matches:
            first, last = self._sentence.start(match.start), self._sentence.end(match.end - 1)
            # "PIP" is not "pip".
            if match.spelling.isupper() and self._sentence.text[first:last].islower():
                continue
            fits = self._is_running_prose and self._is_free(match) and self._ends_its_phrase(match)
            fits = fits and not (match.entry.part and self._is_one_of_several(match, terms))
            yield Use(first, last, self._span, match.entry, match.explanation * fits, self._is_explained(match))

    def _is_explained(self, match: Match) -> bool:
        first, after = match.start, match.end
        while first > match.start - 3 and (self._tag(first - 1) in ("DET", "ADJ") or self._word(first - 1) in "\"'"):
            first -= 1
        first = max(first, 0)
        after += self._word(after) in ('"', "'")
        if self._word(first - 1) == "(" and self._word(after) == ")":
            return True
        if self._word(after) == "(":
            if not self._is_a_reference(after):
                return True
            after += 3 * (self._word(after + 2) == ")")
        if self._protection.why(match.end - 1) is Objection.DEFINED and self._word(match.end) != "(":
            return True
        is_subject = first <= self._sentence.first_word
        # "Statins are drugs that …"
        if is_subject and self._word(after) == "are" and self._tag(after + 1) == "PLURAL":
            return True
        signs = _AFTER + _AFTER_A_SUBJECT * is_subject
        if any(self._words[after : after + len(sign)] == sign for sign in signs):
            return True
        return any(self._words[max(first - len(sign), 0) : first] == sign for sign in _BEFORE)

    def _is_a_reference(self, bracket: int) -> bool:
        """Whether the bracket holds an abbreviation, a figure or a pointer, and so explains nothing."""
        if bracket + 1 == len(self._words):
            return True
        shape = self._sentence.shape(bracket + 1)
        is_short = shape & Shape.UPPER and self._word(bracket + 2) in (")", ",", ";")
        return bool(is_short or self._word(bracket + 1) in words("opens a reference")) or (
            self._word(bracket + 1)[0].isdigit() and not self._word(bracket + 3).isalpha()
        )

    def _is_free(self, match: Match) -> bool:
        """Not in brackets, a quotation, code or a name. A term may be a name itself."""
        if self.depths[match.start] or self._word(match.end) in ("(", "["):
            return False
        written = self._sentence.text[self._sentence.start(match.start) : self._sentence.end(match.end - 1)]
        is_as_listed = " ".join(written.replace("’", "'").split()).startswith(match.spelling[:-1] or match.spelling)
        for index in range(match.start, match.end):
            objection = self._protection.why(index)
            if objection in _UNTOUCHABLE or (objection is Objection.CODE and match.entry.part):
                return False
        if is_as_listed or written.islower():
            return True
        return match.start == self._sentence.first_word and written[1:].islower()

    def _ends_its_phrase(self, match: Match) -> bool:
        """Whether a bracket after the term would read well, and would be true of all that it seems to explain."""
        part, tag, following = match.entry.part, self._tag(match.end - 1), self._tag(match.end)
        if following in ("POSSESSIVE", "NUM") or self._word(match.end) in ("'s", "'", "/", "-"):
            return False
        if part == VERB:
            return tag in _VERBS
        goes_on = following in _NOUNS or (following in ("ADJ", "ING") and self._tag(match.end + 1) in _NOUNS)
        if part == ADJECTIVE:
            if following in ("SINGULAR", "PLURAL"):
                return _can_stand_before_a_noun(match.explanation)
            return not goes_on and following not in ("PREP", "ADJ") and self._follows_a_verb(match.start)
        is_noun = part == NOUN or match.explanation.startswith((f"{A} ", f"{AN} "))
        if goes_on or self._word(match.end) == "of" or (is_noun and tag in _VERBS | {"PRESENT_S", "PAST"}):
            return False
        if following == "CONJ" and self._tag(match.end + 1) == "SINGULAR" and self._tag(match.end + 2) in _NOUNS:
            return False
        return not self._is_narrowed(match)

    def _is_one_of_several(self, match: Match, terms: set[int]) -> bool:
        """Whether its series has another hard item: "A (an antibiotic) and B" would suggest that B is not one."""
        beside = [*self._series(match.start - 1, -1), *self._series(match.end, 1)]
        return any(self._word(index) in words("joins a series") for index in beside) and any(
            index in terms or (self._word(index).isalpha() and self._is_a_hard_word(index)) for index in beside
        )

    def _is_a_hard_word(self, index: int) -> bool:
        is_a_name = index > self._sentence.first_word and not self._sentence.written(index).islower()
        return not is_a_name and is_hard(self._word(index))

    def _series(self, start: int, step: int) -> Iterator[int]:
        """The places of the next few items in one direction, with the commas and conjunctions between them."""
        is_past_its_own = False
        for index in range(start, start + _SERIES_REACH * step, step):
            is_a_join = self._word(index) == "," or self._word(index) in words("joins a series")
            if not is_a_join and self._tag(index) not in _IN_AN_ITEM:
                return
            is_past_its_own |= is_a_join
            if is_past_its_own:
                yield index

    def _follows_a_verb(self, index: int) -> bool:
        return self._word(index - 1 - (self._tag(index - 1) == "ADV")) in words("linking verbs")

    def _is_narrowed(self, match: Match) -> bool:
        """Whether it may be the end of a longer term: "portal hypertension" is not high blood pressure."""
        before = match.start - 1
        if self._word(before) == "'s":
            return bool(self._sentence.shape(before - 1) & Shape.CAPITAL) if before else False
        if self._word(before) in words("leaves a term's sense"):
            return False
        return self._tag(before) in (*_NOUNS, "ADJ") or (self._tag(before) == "NUM" and not match.is_plural)
