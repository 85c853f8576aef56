"""Points at the words that many readers will not know, once each."""

import re
from collections.abc import Iterator

from simplify_smt.advice.definitions import has_acronym, is_explained
from simplify_smt.advice.drugs import is_drug
from simplify_smt.advice.lists import times
from simplify_smt.advice.plainer import plainer_wordings
from simplify_smt.advice.standing import Advice, Tagged
from simplify_smt.advice.text import Text
from simplify_smt.english.familiarity import is_hard, zipf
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
        if all(_may_be_a_name(*use) for use in its) or is_drug(sentence, place) or _is_in_a_long_form(sentence, place):
            continue
        near = (use for use in its if use[0].paragraph.index <= sentence.paragraph.index + 1)
        if any(is_explained(it, at, at + 1) for it, at in near) or _is_defined(text, sentence, place):
            continue
        if heeded := [use for use in its if not text.is_off("hard-word", *use)]:
            yield _advice(text, *heeded[0], len(heeded))


def _is_plain_use(sentence: Tagged, place: int) -> bool:
    """Not a name, a quotation or a piece of code."""
    written, start = sentence.sentence.written(place), sentence.sentence.start(place)
    if not written.islower() and not (place == sentence.sentence.first_word and written.istitle()):
        return False
    return not _IN_SYNTAX.search(sentence.paragraph.text, max(start - 1, 0), start) and not sentence.is_quoted(place)


def _may_be_a_name(sentence: Tagged, place: int) -> bool:
    """A capital that opens a sentence proves nothing either way, and the second word of a species has none."""
    is_unknown = not parts_of_speech(sentence.words[place])
    if sentence.sentence.written(place).istitle():
        return is_unknown or sentence.tags[place] == "NAME"
    before = sentence.sentence.written(place - 1) if place > sentence.sentence.first_word + 1 else ""
    return is_unknown and before.istitle() and not parts_of_speech(before.lower()) and not zipf(before.lower())


def _is_in_a_long_form(sentence: Tagged, place: int) -> bool:
    """As "sedimentation" is in the name "sedimentation rate (ESR)"."""
    stop = place + 1
    while sentence.tag(stop - 1) == "SINGULAR" and sentence.tag(stop) in ("SINGULAR", "PLURAL"):
        stop += 1
    return has_acronym(sentence, stop)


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
