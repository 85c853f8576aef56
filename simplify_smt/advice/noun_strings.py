"""Points at runs of nouns, whose links the reader has to work out."""

from collections.abc import Iterator
from itertools import groupby

from simplify_smt.advice.definitions import has_acronym, is_explained
from simplify_smt.advice.drugs import is_drug
from simplify_smt.advice.lists import entries, listed, times
from simplify_smt.advice.standing import Advice, Tagged
from simplify_smt.advice.text import Text
from simplify_smt.english.familiarity import is_hard, is_run_together
from simplify_smt.english.glossary import load_glossary
from simplify_smt.english.inflection import parts_of_speech
from simplify_smt.english.stems import stem
from simplify_smt.text import tags

SHORTEST, LONGEST = 3, 8
_FEWEST_LETTERS = 25
"""Three short nouns, as in "school bus driver", are easy."""
_NOUNS = "SINGULAR", "PLURAL"
_VERBS = tags.FINITE | tags.BITS["INFINITIVE"]


def noun_strings(text: Text) -> Iterator[Advice]:
    uses: dict[tuple[str, ...], list[tuple[Tagged, int, int]]] = {}
    for sentence in text.sentences:
        for first, stop in _runs(sentence):
            if not text.keeps(sentence, first, stop) and not sentence.is_quoted(first):
                uses.setdefault(tuple(map(stem, sentence.words[first:stop])), []).append((sentence, first, stop))
    for every in uses.values():
        its = [use for use in every if not text.is_off("noun-string", *use[:2])]
        if not its or any(_is_a_name(text, *use) for use in every):
            continue
        sentence, first, stop = its[0]
        message = (
            f'"{sentence.written(first, stop)}" is a string of {stop - first} nouns{times(len(its))}; start with '
            f'"{sentence.words[stop - 1]}", and link the rest with words such as "of" and "for"'
        )
        yield sentence.paragraph.advice("noun-string", sentence.span(first, stop), message, uses=len(its))


def _runs(sentence: Tagged) -> Iterator[tuple[int, int]]:
    stop = 0
    for is_noun, run in groupby(sentence.tags, _NOUNS.__contains__):
        first, stop = stop, stop + len(list(run))
        if not is_noun or not SHORTEST <= stop - first <= LONGEST:
            continue
        while first < stop and _is_modifier(sentence, first):
            first += 1
        is_phrase = _is_heavy(sentence.words[first:stop]) and _are_nouns(sentence, first, stop)
        if is_phrase and not _starts_earlier(sentence, first, stop) and not _may_hold_a_verb(sentence, first, stop):
            yield first, stop


def _is_modifier(sentence: Tagged, place: int) -> bool:
    """As "long-term" is, and the noun of "third party"."""
    word = sentence.words[place]
    if "-" in word or word in listed("in no string") or [sentence.word(place - 1), word] in entries("set modifiers"):
        return True
    return word.endswith(tuple(listed("endings of adjectives"))) and "ADJ" in parts_of_speech(word)


def _is_heavy(words: list[str]) -> bool:
    if len(words) < SHORTEST:
        return False
    joined = {at for at in range(len(words)) if words[at : at + 2] in entries("one noun in two words")}
    joined.update(at for term in load_glossary().matches(words) for at in range(term.start, term.end - 1))
    nouns = len(words) - len(joined)
    abstract = sum(word.removesuffix("s").endswith(tuple(listed("abstract endings"))) for word in words)
    return nouns > SHORTEST or (nouns == SHORTEST and abstract > 1 and sum(map(len, words)) >= _FEWEST_LETTERS)


def _are_nouns(sentence: Tagged, first: int, stop: int) -> bool:
    """The tagger takes a word that it does not know for a noun, and a list that has lost its commas is no phrase."""
    words = sentence.words[first:stop]
    if any(sentence.sentence.written(place)[0].isupper() for place in range(first + 1, stop)):
        return False
    if len(set(words)) < len(words) or not all(len(word) > 2 and word.replace("-", "").isalpha() for word in words):
        return False
    if any(
        sentence.tags[at] == "PLURAL" and sentence.words[at] not in listed("plurals before nouns")
        for at in range(first, stop - 1)
    ):
        return False
    if "-" in words[-1] or listed("in no string") & set(words) or any(map(is_run_together, words)):
        return False
    return all(map(_is_noun, words))


def _is_noun(word: str) -> bool:
    parts = parts_of_speech(word)
    return "NOUN" in parts if parts else "-" in word or not is_hard(word)


def _starts_earlier(sentence: Tagged, first: int, stop: int) -> bool:
    """The nouns of "fire and flood damage repair costs" and "low Earth orbit launch services" end a longer phrase."""
    if sentence.word(first - 1) in ("and", "or"):
        return sentence.tag(first - 2) in ("SINGULAR", "ADJ", "ING")
    # The adjective of "cultural awareness training provision" goes with one noun, which leaves too few.
    is_bound = sentence.tag(first - 1) == "ADJ" and sentence.word(first - 1).endswith(
        tuple(listed("endings of adjectives"))
    )
    if is_bound and stop - first == SHORTEST:
        return True
    is_after_name = first > sentence.sentence.first_word + 1 and sentence.sentence.written(first - 1).istitle()
    return is_after_name or sentence.word(first - 1) in listed("loose prefixes")


def _may_hold_a_verb(sentence: Tagged, first: int, stop: int) -> bool:
    """The tagger takes a verb among nouns for a noun, as in "the test records brain activity"."""
    words, before = sentence.words[first:stop], sentence.tag(first - 1)
    verbs = ["VERB" in parts_of_speech(word) for word in words]
    if listed("verbs among nouns") & set(words[1:-1]):
        return True
    is_gerund = verbs[0] and words[0].endswith("ing") and words[0] not in listed("nouns in ing")
    if is_gerund and before not in ("DET", "ADJ", "POSSESSIVE"):
        return True
    if verbs[0] and (before == "WH" or sentence.word(first - 1) == "that" or _continues_verbs(sentence, first)):
        return True
    if any(verbs[1:]) and listed("before an object and its verb") & set(sentence.words[max(first - 2, 0) : first]):
        return True
    if any(verbs[1:]) and sentence.words[-1] == "." and not any(tags.BITS[tag] & _VERBS for tag in sentence.tags):
        return True
    if not verbs[-1] or sentence.tags[stop - 1] != "PLURAL":
        return False
    if sentence.tag(stop) == "CONJ":
        return sentence.tag(stop + 1) == "PRESENT_S" or parts_of_speech(sentence.word(stop + 1)) == {"VERB"}
    has_verb = any(tags.BITS[tag] & _VERBS for tag in sentence.tags[: stop + 3])
    return sentence.tag(stop) in ("DET", "ADJ", "PRON", "NUM") or (not has_verb and sentence.words[-1] == ".")


def _continues_verbs(sentence: Tagged, place: int) -> bool:
    """As "stage" does in "to find, treat, and stage"."""
    last = place - 2 - (sentence.word(place - 2) == ",")
    return sentence.tag(place - 1) == "CONJ" and parts_of_speech(sentence.word(last)) == {"VERB"}


def _is_in(name: str, noun: str) -> bool:
    return noun in listed(name) or noun.removesuffix("s") in listed(name)


def _is_a_name(text: Text, sentence: Tagged, first: int, stop: int) -> bool:
    """A disease, a treatment or a defined term would no longer be itself with its nouns apart."""
    *others, head = sentence.words[first:stop]
    if _is_in("heads of medical names", head) or any(is_drug(sentence, place) for place in range(first, stop)):
        return True
    is_medical = any(
        _is_in("heads of medical names", it) or _is_in("medical words", it) or is_hard(it) for it in others
    )
    if is_medical and (_is_in("heads of medical names after a medical word", head) or is_hard(head)):
        return True
    if has_acronym(sentence, stop) or is_explained(sentence, first, stop):
        return True
    start, end = sentence.span(first, stop)
    return (start, end) in text.defined.spans(sentence.paragraph.text, start, end)
