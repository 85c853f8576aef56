"""Tells whether a sentence itself says what some of its words mean."""

from simplify_smt.advice.lists import listed, signs
from simplify_smt.advice.standing import Tagged

_LONGEST_BRACKET = 12
_MOST_MODIFIERS = 3


def is_explained(sentence: Tagged, first: int, stop: int) -> bool:
    """Whether the writer glosses the term that has these words, or gives it as the name of what has been described."""
    if sentence.word(first - 1) in listed("kinds of thing") and sentence.tag(stop) not in ("SINGULAR", "PLURAL"):
        return True
    for _ in range(_MOST_MODIFIERS):
        first -= sentence.tag(first - 1) in ("SINGULAR", "NAME", "ADJ", "DET")
        if _is_gloss(sentence, stop):
            return True
        if sentence.word(first - 1) == "(" and sentence.word(stop) == ")":
            return True
        stop = _after_bracket(sentence, stop)
        stop += sentence.tag(stop) in ("SINGULAR", "PLURAL")
    is_subject = first <= sentence.sentence.first_word or sentence.word(first - 1) == ","
    after = [sign for sign in signs("after a term") if is_subject or not sign[0].isalpha()]
    if any(sentence.words[stop : stop + len(sign)] == sign for sign in after):
        return True
    return follows_a_naming(sentence, first)


def follows_a_naming(sentence: Tagged, place: int) -> bool:
    """As the last word of "known as the 'PIP'" does."""
    while sentence.tag(place - 1) == "DET" or sentence.word(place - 1) in tuple("\"'“‘"):
        place -= 1
    return any(sentence.words[max(place - len(sign), 0) : place] == sign for sign in signs("before a term"))


def has_acronym(sentence: Tagged, stop: int) -> bool:
    """Whether the words that end at `stop` are a name that is given its letters."""
    if sentence.word(stop) != "(" or _after_bracket(sentence, stop) != stop + 3:
        return False
    return sum(map(str.isupper, sentence.sentence.written(stop + 1))) > 1


def _is_gloss(sentence: Tagged, place: int) -> bool:
    word = sentence.word(place + 1)
    if sentence.word(place) != "(" or not word.replace("-", "").isalpha() or word in listed("opens no gloss"):
        return False
    # A gloss may open with how the word sounds: "(eh-DEE-ma; swelling)".
    is_plain = sentence.sentence.written(place + 1).islower() or ("-" in word and sentence.word(place + 2) == ";")
    return is_plain and sentence.word(place + 2) != "="


def _after_bracket(sentence: Tagged, place: int) -> int:
    inside = sentence.words[place : place + _LONGEST_BRACKET]
    return place + inside.index(")") + 1 if inside[:1] == ["("] and ")" in inside else place
