"""Points at the words that many readers will not know, once each."""

import re
from collections.abc import Iterator

from simplify_smt.advice.lists import entries, times
from simplify_smt.advice.plainer import plainer_wordings
from simplify_smt.advice.standing import Advice, Tagged
from simplify_smt.advice.text import Text
from simplify_smt.english.familiarity import is_hard
from simplify_smt.english.glossary import load_glossary
from simplify_smt.english.inflection import parts_of_speech
from simplify_smt.english.stems import stem

_LENGTHS = range(4, 40)
_IN_SYNTAX = re.compile(r"[`{<$@#&\\/=_.][^\W_]*\Z")
_MOST_QUOTED = 2


def hard_words(text: Text) -> Iterator[Advice]:
    uses: dict[str, list[tuple[Tagged, int]]] = {}
    vocabulary = set[str]().union(*(sentence.words for sentence in text.sentences))
    hard = {it for it in vocabulary if len(it) in _LENGTHS and it.isascii() and it.isalpha() and is_hard(it)}
    for sentence in text.sentences:
        for place, word in () if hard.isdisjoint(sentence.words) else enumerate(sentence.words):
            if word in hard and _is_plain_use(sentence, place) and not text.keeps(sentence, place, place + 1):
                uses.setdefault(stem(word), []).append((sentence, place))
    for its in uses.values():
        sentence, place = its[0]
        if all(_may_be_a_name(*use) for use in its):
            continue
        if not _is_explained(sentence, place) and not _is_defined(text, sentence, place):
            yield _advice(text, sentence, place, len(its))


def _is_plain_use(sentence: Tagged, place: int) -> bool:
    """Not a name, a quotation or a piece of code."""
    written, start = sentence.sentence.written(place), sentence.sentence.start(place)
    if not written.islower() and not (place == sentence.sentence.first_word and written.istitle()):
        return False
    return not _IN_SYNTAX.search(sentence.paragraph.text, max(start - 1, 0), start) and not sentence.is_quoted(place)


def _may_be_a_name(sentence: Tagged, place: int) -> bool:
    """A capital that opens a sentence proves nothing either way."""
    is_capital = sentence.sentence.written(place).istitle()
    return is_capital and (sentence.tags[place] == "NAME" or not parts_of_speech(sentence.words[place]))


def _is_explained(sentence: Tagged, place: int) -> bool:
    """Whether the writer glosses the word here, or gives it as the name of what has just been described."""
    stop = place + 1
    while sentence.tag(stop) in ("SINGULAR", "PLURAL") and stop < place + 3:
        stop += 1
    first = place
    while sentence.tag(first - 1) in ("SINGULAR", "ADJ", "DET") and first > place - 3:
        first -= 1
    if (
        sentence.word(stop) == "("
        and sentence.word(stop + 1).isalpha()
        and sentence.written(stop + 1, stop + 2).islower()
    ):
        return True
    if sentence.word(first - 1) == "(" and sentence.word(stop) == ")":
        return True
    after, before = sentence.words[stop : stop + 4], sentence.words[max(first - 3, 0) : first]
    signs = [[word.replace("comma", ",") for word in sign] for sign in entries("after a term")]
    if any(after[: len(sign)] == sign for sign in signs if sign[0] == "," or first <= sentence.sentence.first_word):
        return True
    return any(before[-len(sign) :] == sign for sign in entries("before a term"))


def _is_defined(text: Text, sentence: Tagged, place: int) -> bool:
    start, end = sentence.span(place, place + 1)
    near = sentence.span(max(place - 5, 0), min(place + 6, len(sentence)))
    return any(low <= start and end <= high for low, high in text.defined.spans(sentence.paragraph.text, *near))


def _meaning(text: Text, sentence: Tagged, place: int) -> str:
    """What the glossary says of the word, or of the longer term that it is part of."""
    for match in load_glossary(text.setup.glossary).matches(sentence.words):
        if match.start <= place < match.end:
            return f"{match.spelling}: {match.entry.explanation}"
    return ""


def _advice(text: Text, sentence: Tagged, place: int, uses: int) -> Advice:
    offers = plainer_wordings(text, sentence, place)
    quoted = " or ".join(f'"{offer.words}"' for offer in offers[:_MOST_QUOTED])
    remedy = f"try {quoted}, or explain it" if offers else "use an everyday word, or explain it here"
    if meaning := _meaning(text, sentence, place):
        remedy += f" ({meaning})"
    span = sentence.span(place, place + 1)
    message = f'"{sentence.written(place, place + 1)}" is a hard word{times(uses)}; {remedy}'
    return sentence.paragraph.advice("hard-word", span, message, (offer.edits for offer in offers), uses=uses)
