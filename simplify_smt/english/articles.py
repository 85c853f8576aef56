"""Chooses between "a" and "an" by the sound that a word starts with."""

import re

from simplify_smt.english.wordlists import words
from simplify_smt.text._tagger import is_lone_capital
from simplify_smt.text._tokens import Sentence

A, AN = "a", "an"
_VOWEL_SOUND = re.compile(
    r"""(?!eu|ewe|onc?e\b|one-|ouija|ubiq|ukr|uku|unanim|unary|uni(?![dmn]|ll|rr)|unidirect|u[rst][aeiou]|uv|ufo|u-)[aeiou]
    |hour|hono[ur]|honest|heir|x-|8|1[18](\d\d)?(,\d{3})*(?![\d,])""",
    re.VERBOSE,
)


def takes_an(word: str) -> bool:
    """A word in capitals that could not be pronounced is read letter by letter."""
    if word.isupper() and (len(word) <= 3 or not re.search("[AEIOU]", word)) and word[0].isalpha():
        return word[0] in "AEFHILMNORSX"
    return bool(_VOWEL_SOUND.match(word.lower()))


def article_before(word: str, written: str, shouted: bool) -> str:
    """The form that an indefinite article, now `written`, takes before a word. `shouted` text is all in capitals."""
    if shouted:
        return (AN if takes_an(word.lower()) else A).upper()
    return written[:1] + "n" * takes_an(word)


def is_letter(sentence: Sentence, index: int) -> bool:
    """Whether a token is the letter of "vitamin A" or "plan A", and so no article."""
    if index <= sentence.first_word or sentence.written(index) != "A":
        return False
    return sentence.word(index - 1) in words("lettered") or is_lone_capital(sentence, index)
