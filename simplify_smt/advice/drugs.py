"""Tells the names of drugs from other rare words. No other word will do for a name."""

import re

from simplify_smt.advice.lists import listed
from simplify_smt.advice.standing import Tagged
from simplify_smt.english.glossary import load_glossary
from simplify_smt.english.inflection import parts_of_speech

_DOSE = re.compile(r"[\d.,]+ ?(?:mg|mcg|µg|ml)\b")


def is_drug(sentence: Tagged, place: int) -> bool:
    word = sentence.words[place]
    if word.endswith(tuple(listed("endings of drugs"))) or sentence.word(place + 1) in listed("after a drug"):
        return True
    if match := next(load_glossary().matches([word]), None):
        # A kind of drug, as "diuretic" is, has a plural.
        is_single = match.entry.part == "n" and not match.entry.plural
        return is_single and not listed("words for a drug").isdisjoint(match.entry.explanation.split()[:4])
    if parts_of_speech(word):
        return False
    has_dose = _DOSE.match(" ".join(sentence.words[place + 1 : place + 4]).lstrip("( "))
    is_verb = sentence.tag(place - 1) == "MODAL" or sentence.tags[place] == "INFINITIVE"
    return bool(has_dose) or (not is_verb and word.endswith(tuple(listed("endings of substances"))))
