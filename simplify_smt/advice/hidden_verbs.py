"""Points at nouns that do the work of a verb, as in "make a decision" and "for the removal of"."""

import functools
from collections.abc import Iterator

from simplify_smt.advice.lists import entries, listed
from simplify_smt.advice.standing import Advice, Tagged
from simplify_smt.advice.text import Text
from simplify_smt.english.inflection import SLOTS, all_forms, spellings
from simplify_smt.english.spelling import variants
from simplify_smt.english.stems import stem
from simplify_smt.text import tags

_PENN = {tag: penn for _, penn, tag in SLOTS["v"]}
_MOST_MODIFIERS = 3
_HEAVY_NOUN = 11
"""Where the verb cannot simply take its place, a noun of fewer letters is not worth the rewriting."""


@functools.cache
def _verbs() -> dict[str, list[str]]:
    """For each noun in either spelling, its verb and then the empty verbs that go with it."""
    found = {}
    for noun, *verbs in entries("hidden verbs"):
        for form in {noun, noun.replace("ization", "isation")}:
            its = [verbs[0].replace("ize", "ise") if form != noun else verbs[0], *verbs[1:]]
            found[form] = found[f"{form[:-2]}es" if form.endswith("is") else f"{form}s"] = its
    return found


@functools.cache
def _forms(verb: str) -> set[str]:
    return {form for it in (listed("doing verbs") if verb == "do" else [verb]) for form in all_forms(it, "v")}


def hidden_verbs(text: Text) -> Iterator[Advice]:
    verbs = _verbs()
    for sentence in text.sentences:
        for place, word in () if verbs.keys().isdisjoint(sentence.words) else enumerate(sentence.words):
            if (
                word in verbs
                and word not in listed("plurals that are things")
                and _is_head(sentence, place)
                and not text.keeps(sentence, place, place + 1)
            ):
                verb, *marks = verbs[word]
                if verb in variants() and text.spelling:
                    verb = variants()[verb].spelt(text.spelling) or verb
                empty = set[str]().union(*(_forms(mark) for mark in marks if mark != "-"))
                found = _as_object(sentence, place, verb, empty) or _as_subject(sentence, place, verb, empty)
                if found := found or (None if "-" in marks else _before_of(sentence, place, verb)):
                    yield found


def _is_head(sentence: Tagged, place: int) -> bool:
    nouns = "SINGULAR", "PLURAL"
    is_name = place > sentence.sentence.first_word and sentence.sentence.written(place)[0].isupper()
    is_last = sentence.tags[place] in nouns and sentence.tag(place + 1) not in (*nouns, "POSSESSIVE")
    return is_last and not is_name and not sentence.is_quoted(place)


def _advice(sentence: Tagged, first: int, stop: int, verb: str, wording: str = "") -> Advice:
    remedy = f'write "{wording}"' if wording else "use that verb"
    message = f'"{sentence.written(first, stop)}" hides the verb "{verb}"; {remedy if wording != verb else "use it"}'
    fixes = [sentence.swap(first, stop, wording)] if wording else []
    return sentence.paragraph.advice("hidden-verb", sentence.span(first, stop), message, fixes)


def _names_a_kind(sentence: Tagged, first: int, noun: int) -> bool:
    """ "A careful check" is checking carefully, but "a periodic payment" is a kind of thing."""
    endings = tuple(listed("endings of adjectives"))
    return any(it.endswith(endings) and it not in listed("adjectives of manner") for it in sentence.words[first:noun])


def _as_object(sentence: Tagged, noun: int, verb: str, empty: set[str]) -> Advice | None:
    """As in "carry out a full assessment of"."""
    start = noun
    while sentence.tag(start - 1) == "ADJ" and noun - start < _MOST_MODIFIERS:
        start -= 1
    if _names_a_kind(sentence, start, noun):
        return None
    is_bare = start == noun
    start -= sentence.word(start - 1) in ("a", "an", "the", "any")
    first = start - 1 - (sentence.word(start - 1) == "out")
    if sentence.word(first) not in empty or sentence.tag(first) not in _PENN:
        return None
    if sentence.words[first] in _forms("carry") and first != start - 2:
        return None
    # "The completed application" and "is given notice" have no such verb.
    is_passive = sentence.tags[first] == "PARTICIPLE" and (
        start == noun or sentence.word(first - 1) in listed("forms of be")
    )
    if sentence.tag(first - 1) == "DET" or is_passive:
        return None
    # "Makes the request" speaks of one that is already known, and "gives more protection" of an amount.
    if (sentence.word(start) == "the" and sentence.word(noun + 1) != "of") or sentence.words[start] in listed(
        "amounts"
    ):
        return None
    # "It makes comparisons hard" makes none.
    if sentence.tag(noun + 1) == "ADJ" and sentence.tag(noun + 2) in ("PUNCT", "CONJ", ""):
        return None
    after = sentence.word(noun + 1)
    # Other words after the noun would need a preposition of the verb's own.
    fits = after == "of" or (after in (".", ",", "that", "whether") and verb in listed("verbs that need no object"))
    can_swap = is_bare and fits and sentence.word(start) != "any"
    wording = spellings(verb, _PENN[sentence.tags[first]])[0] if can_swap else ""
    return _advice(sentence, first, noun + 1 + (can_swap and after == "of"), verb, wording)


def _as_subject(sentence: Tagged, noun: int, verb: str, empty: set[str]) -> Advice | None:
    """As in "payment must be made"."""
    place = noun + 1
    while sentence.tag(place) in ("MODAL", "ADV") or sentence.word(place) in listed("before a passive verb"):
        place += 1
    is_passive = sentence.tag(place) == "PARTICIPLE" and listed("forms of be") & set(sentence.words[noun:place])
    if not is_passive or sentence.words[place] not in empty or sentence.word(noun + 1) == "to":
        return None
    first = noun
    while sentence.tag(first - 1) in ("ADJ", "SINGULAR", "PARTICIPLE"):
        first -= 1
    # In "the tests in this review were done", it is the tests that were done.
    if sentence.tag(first - 1) == "CONJ" and sentence.tag(first - 2) in ("SINGULAR", "PLURAL"):
        return None
    before = sentence.word(first - 1 - (sentence.tag(first - 1) == "DET"))
    if (
        _names_a_kind(sentence, first, noun)
        or sentence.tag(noun - 1) == "SINGULAR"
        or before in listed("inside a subject")
    ):
        return None
    return _advice(sentence, noun, place + 1 + (sentence.word(place + 1) == "out"), verb)


def _is_a_source(sentence: Tagged, first: int, noun: int) -> bool:
    """In "the analysis of the samples showed", the noun is what came of the work."""
    verbs = (at for at in range(noun, len(sentence)) if tags.BITS[sentence.tags[at]] & tags.FINITE)
    is_subject = sentence.tag(first - 1) in ("", "PUNCT")
    return is_subject and stem(sentence.word(next(verbs, -1))) in map(stem, listed("reporting verbs"))


def _before_of(sentence: Tagged, noun: int, verb: str) -> Advice | None:
    """As in "for the removal of"."""
    if sentence.word(noun + 1) != "of" or sentence.tags[noun] != "SINGULAR" or sentence.tag(noun + 2) == "ING":
        return None
    if [sentence.words[noun], "of", sentence.word(noun + 2)] in entries("terms with of"):
        return None
    first = noun - (sentence.word(noun - 1) == "the")
    before = sentence.word(first - 1)
    if before in listed("before a definition") or _is_a_source(sentence, first, noun):
        return None
    # A label has no verb to be made plain.
    if not any(tags.BITS[tag] & (tags.FINITE | tags.BITS["INFINITIVE"]) for tag in sentence.tags):
        return None
    if before in listed("before a gerund") or first <= sentence.sentence.first_word:
        return _advice(sentence, first, noun + 2, verb, spellings(verb, "VBG")[0])
    is_heavy = first < noun and len(sentence.words[noun]) >= _HEAVY_NOUN
    return _advice(sentence, first, noun + 2, verb) if is_heavy else None
