"""Points at runs of nouns, whose links the reader has to work out."""

from collections.abc import Iterator
from itertools import groupby

from simplify_smt.advice.lists import entries, listed
from simplify_smt.advice.standing import Advice, Tagged
from simplify_smt.advice.text import Text
from simplify_smt.english.inflection import parts_of_speech

SHORTEST, LONGEST = 4, 8
_NOUNS = "SINGULAR", "PLURAL"


def noun_strings(text: Text) -> Iterator[Advice]:
    for sentence in text.sentences:
        stop = 0
        for is_noun, run in groupby(sentence.tags, _NOUNS.__contains__):
            first, stop = stop, stop + len(list(run))
            if is_noun and SHORTEST <= stop - first <= LONGEST and _is_string(sentence, first, stop):
                if text.keeps(sentence, first, stop) or sentence.is_quoted(first):
                    continue
                message = (
                    f'"{sentence.written(first, stop)}" is a string of {stop - first} nouns; start with '
                    f'"{sentence.words[stop - 1]}", and link the rest with words such as "of" and "for"'
                )
                yield sentence.paragraph.advice("noun-string", sentence.span(first, stop), message)


def _is_string(sentence: Tagged, first: int, stop: int) -> bool:
    """The tagger takes a verb between nouns for a noun, and a list that has lost its commas is no phrase."""
    words = sentence.words[first:stop]
    if any(sentence.sentence.written(place)[0].isupper() for place in range(first + 1, stop)):
        return False
    if len(set(words)) < len(words) or not all(len(word) > 2 and word.replace("-", "").isalpha() for word in words):
        return False
    if any(
        tag == "PLURAL" and word not in listed("plurals before nouns")
        for word, tag in zip(words[:-1], sentence.tags[first:stop], strict=False)
    ):
        return False
    if not all("NOUN" in (parts_of_speech(word) or {"NOUN"}) for word in words):
        return False
    pairs = sum(words[place : place + 2] in entries("one noun in two words") for place in range(len(words)))
    return len(words) - pairs >= SHORTEST and not _may_hold_the_verb(sentence, first, stop)


def _may_hold_the_verb(sentence: Tagged, first: int, stop: int) -> bool:
    """As "heart valve disease causes" does in a clause with no other."""
    last = sentence.words[stop - 1]
    if sentence.tags[stop - 1] != "PLURAL" or "VERB" not in parts_of_speech(last):
        return False
    return sentence.tag(stop) in ("DET", "ADJ", "PRON", "NUM")
