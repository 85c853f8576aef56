"""Points at verbs in the passive."""

from collections.abc import Iterator

from simplify_smt.advice.lists import entries, listed
from simplify_smt.advice.standing import Advice, Tagged
from simplify_smt.advice.text import Text
from simplify_smt.engines.structure.candidates import active_form
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text.edits import OPAQUE, apply_edits, moved

_PARTICIPLE = tags.BITS["PARTICIPLE"]
_NOMINAL = frozenset("DET ADJ SINGULAR PLURAL NAME PRON NUM POSSESSIVE".split())
_REACH = 12
_LONGEST_QUOTED = 16


def passives(text: Text) -> Iterator[Advice]:
    auxiliaries = listed("forms of be") | listed("forms of get")
    for sentence in text.sentences:
        if auxiliaries.isdisjoint(sentence.words):
            continue
        done = 0
        for first, word in enumerate(sentence.words):
            if first >= done and word in auxiliaries and (verb := _participle(sentence, first)):
                done = verb + 1
                if not _describes(sentence, first, verb) and not sentence.is_quoted(verb):
                    verb = _last_in_a_row(sentence, verb)
                    yield _advice(sentence, first, verb)
                    if second := _joined(sentence, verb):
                        yield _advice(sentence, second, second)


def _advice(sentence: Tagged, first: int, verb: int) -> Advice:
    first -= sentence.words[first].startswith("'") and first > 0
    doer = _doer(sentence, verb)
    remedy = f'make "{doer}" the subject' if doer else "say who does it"
    span, whole = sentence.span(first, verb + 1), sentence.span(0, len(sentence))
    change = active_form(sentence.paragraph.text, *whole) if doer else None
    is_its = change and change.edits[0].start < span[1] and sentence.sentence.end(verb) < change.edits[-1].end
    fixes = [change.edits] if change and is_its else []
    if fixes and len(sentence) <= _LONGEST_QUOTED:
        active = apply_edits(sentence.paragraph.text[slice(*whole)], (moved(edit, -whole[0]) for edit in fixes[0]))
        remedy = 'try "{}"'.format(" ".join(active.replace(OPAQUE, "…").split()))
    message = f'"{sentence.written(first, verb + 1)}" is passive; {remedy}'
    return sentence.paragraph.advice("passive", span, message, fixes)


def _participle(sentence: Tagged, auxiliary: int) -> int:
    """The place of the participle that goes with a form of "be" or "get", or 0."""
    word, place = sentence.words[auxiliary], _after_adverbs(sentence, auxiliary + 1)
    if word == "'s" and (sentence.tags[auxiliary] == "POSSESSIVE" or not _stands_for_is(sentence, place)):
        return 0
    if sentence.word(place) == "," and sentence.tag(auxiliary - 1) != "PRON":
        aside = sentence.words[place + 1 : place + _REACH]
        place = _after_adverbs(sentence, place + 2 + aside.index(",")) if "," in aside else place
    elif sentence.words[-1] == "?" and _opens_question(sentence, auxiliary):
        while sentence.tag(place) in _NOMINAL and place < auxiliary + _REACH:
            place = _after_adverbs(sentence, place + 1)
    if sentence.word(place) in listed("forms of be") | listed("forms of get") or not _is_participle(sentence, place):
        return 0
    if sentence.tag(place + 1) == "PARTICIPLE" and sentence.tag(place + 2) in ("SINGULAR", "PLURAL"):
        return 0  # Both describe the noun, as in "are printed signed copies".
    # "Get written consent" and "there are limited places" have no passive.
    is_before_noun = sentence.tag(place + 1) in ("SINGULAR", "PLURAL", "ADJ")
    has_object = word in listed("forms of get") or "there" in sentence.words[max(auxiliary - 2, 0) : auxiliary]
    return 0 if is_before_noun and has_object else place


def _last_in_a_row(sentence: Tagged, verb: int) -> int:
    """The place of "sold" in "is copied, lent or sold". Participles side by side are put right together."""
    place = verb
    while sentence.word(place + 1) in (",", "and", "or"):
        has_joint = sentence.word(place + 1) != "," or sentence.word(place + 2) in ("and", "or")
        place += 2 + (has_joint and sentence.word(place + 1) == ",")
        if not _is_participle(sentence, place) or not sentence.word(place).isalpha():
            break
        if has_joint:
            # In "was fined and left the town", the second verb is active.
            return verb if sentence.tag(place + 1) in ("DET", "PRON") else place
    return verb


def _joined(sentence: Tagged, verb: int) -> int:
    """The place of "stored" in "is checked by us and stored in a safe", or 0."""
    for place in range(verb + 1, min(verb + _REACH, len(sentence))):
        if sentence.tags[place] == "CONJ":
            second = _after_adverbs(sentence, place + 1)
            is_verb = sentence.tag(second) == "PARTICIPLE" and sentence.tag(second + 1) in ("PREP", "PUNCT", "ADV")
            return second if is_verb and not _describes(sentence, second, second) else 0
        if sentence.tags[place] not in _NOMINAL | {"PREP", "ADV"}:
            break
    return 0


def _after_adverbs(sentence: Tagged, place: int) -> int:
    while sentence.tag(place) == "ADV" or sentence.word(place) in listed("inside a verb group"):
        place += 1
    return place


def _stands_for_is(sentence: Tagged, verb: int) -> bool:
    """In "it's taken a week" it is "has"."""
    return sentence.tag(verb + 1) in ("PREP", "PUNCT", "ADV")


def _opens_question(sentence: Tagged, auxiliary: int) -> bool:
    asks = auxiliary == sentence.sentence.first_word or sentence.tag(auxiliary - 1) == "WH"
    return asks and sentence.words[auxiliary] in listed("forms of be")


def _is_participle(sentence: Tagged, place: int) -> bool:
    word, tag = sentence.word(place), sentence.tag(place)
    if tag in ("PARTICIPLE", "PAST") and not word.endswith(("able", "ible")):
        return word.endswith("ed") or bool(load_tagger().possible_tags(word) & _PARTICIPLE)
    return tag == "ADJ" and word.endswith("ed") and sentence.word(place + 1) == "by"


def _describes(sentence: Tagged, auxiliary: int, verb: int) -> bool:
    """Whether the participle tells of a state, as an adjective does, and of nobody's deed."""
    word, after = sentence.words[verb], sentence.word(_after_adverbs(sentence, verb + 1))
    if word in listed("never passive") or (word.startswith("un") and word not in listed("verbs in un")):
        return True
    if after == "by":
        return False
    if [word, after] in entries("naming verbs") or (
        [word] in entries("naming verbs") and sentence.tag(verb + 1) != "PREP"
    ):
        return True
    if "-" in word and word.partition("-")[0] not in listed("verb prefixes"):
        return True
    if word in listed("needs no doer") or word in listed("states") or sentence.word(verb - 1) in listed("degree words"):
        return True
    if sentence.words[auxiliary] in listed("forms of get"):
        return word not in listed("passive after get")
    return [word, after] in entries("states before a word")


def _doer(sentence: Tagged, verb: int) -> str:
    """The words after "by", if they name one."""
    by = _after_adverbs(sentence, verb + 1)
    if sentence.word(by) != "by":
        return ""
    stop = by + 1
    while sentence.tag(stop) in _NOMINAL and stop < by + _REACH:
        if sentence.tags[stop] in ("DET", "PRON") and sentence.tags[stop - 1] not in ("PREP", "DET"):
            break
        stop += 1
        if sentence.word(stop) == "of" and sentence.tag(stop + 1) in _NOMINAL:
            stop += 1
    if stop == by + 1 or "NUM" in sentence.tags[by:stop] or listed("no doers") & set(sentence.words[by:stop]):
        return ""
    return sentence.written(by + 1, stop)
