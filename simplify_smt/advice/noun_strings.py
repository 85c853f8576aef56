"""Points at runs of nouns, whose links the reader has to work out."""

from collections.abc import Iterator
from itertools import groupby

from simplify_smt.advice.lists import entries, listed, times
from simplify_smt.advice.standing import Advice, Tagged
from simplify_smt.advice.text import Text
from simplify_smt.english.familiarity import is_run_together
from simplify_smt.english.inflection import parts_of_speech
from simplify_smt.english.stems import stem
from simplify_smt.text import tags

SHORTEST, LONGEST = 3, 8
_FEWEST_LETTERS = 25
"""Three short nouns, as in "school bus driver", are easy."""
_NOUNS = "SINGULAR", "PLURAL"


def noun_strings(text: Text) -> Iterator[Advice]:
    uses: dict[tuple[str, ...], list[tuple[Tagged, int, int]]] = {}
    for sentence in text.sentences:
        stop = 0
        for is_noun, run in groupby(sentence.tags, _NOUNS.__contains__):
            first, stop = stop, stop + len(list(run))
            is_string = is_noun and SHORTEST <= stop - first <= LONGEST and _is_string(sentence, first, stop)
            if is_string and not text.keeps(sentence, first, stop) and not sentence.is_quoted(first):
                uses.setdefault(tuple(map(stem, sentence.words[first:stop])), []).append((sentence, first, stop))
    for its in uses.values():
        sentence, first, stop = its[0]
        message = (
            f'"{sentence.written(first, stop)}" is a string of {stop - first} nouns{times(len(its))}; start with '
            f'"{sentence.words[stop - 1]}", and link the rest with words such as "of" and "for"'
        )
        yield sentence.paragraph.advice("noun-string", sentence.span(first, stop), message, uses=len(its))


def _is_heavy(words: list[str]) -> bool:
    nouns = len(words) - sum(words[at : at + 2] in entries("one noun in two words") for at in range(len(words)))
    abstract = sum(word.removesuffix("s").endswith(tuple(listed("abstract endings"))) for word in words)
    return nouns > SHORTEST or (nouns == SHORTEST and abstract > 1 and sum(map(len, words)) >= _FEWEST_LETTERS)


def _is_string(sentence: Tagged, first: int, stop: int) -> bool:
    """The tagger takes a verb between nouns for a noun, and a list that has lost its commas is no phrase."""
    words = sentence.words[first:stop]
    if not _is_heavy(words):
        return False
    if any(sentence.sentence.written(place)[0].isupper() for place in range(first + 1, stop)):
        return False
    if len(set(words)) < len(words) or not all(len(word) > 2 and word.replace("-", "").isalpha() for word in words):
        return False
    if any(
        tag == "PLURAL" and word not in listed("plurals before nouns")
        for word, tag in zip(words[:-1], sentence.tags[first:stop], strict=False)
    ):
        return False
    if listed("verbs among nouns") & set(words[1:-1]) or any(map(is_run_together, words)):
        return False
    if not all("NOUN" in (parts_of_speech(word) or {"NOUN"}) for word in words):
        return False
    return not _may_hold_the_verb(sentence, first, stop)


def _may_hold_the_verb(sentence: Tagged, first: int, stop: int) -> bool:
    """As "heart valve disease causes" does in a clause with no other."""
    last = sentence.words[stop - 1]
    if sentence.tags[stop - 1] != "PLURAL" or "VERB" not in parts_of_speech(last):
        return False
    if sentence.tag(stop) == "CONJ" and sentence.tag(stop + 1) == "PRESENT_S":
        return True
    has_verb = any(tags.BITS[tag] & tags.FINITE for tag in sentence.tags[: stop + 3])
    return sentence.tag(stop) in ("DET", "ADJ", "PRON", "NUM") or (not has_verb and sentence.words[-1] == ".")
