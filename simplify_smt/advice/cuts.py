"""Points at long sentences, and says where each could be cut."""

from collections.abc import Iterator

from simplify_smt.advice.lists import listed
from simplify_smt.advice.long_sentences import MAX_WORDS_WITH_ADVICE
from simplify_smt.advice.standing import Advice, Tagged
from simplify_smt.advice.text import Text
from simplify_smt.engines.structure.candidates import cuts
from simplify_smt.engines.structure.changes import Change
from simplify_smt.text import tags
from simplify_smt.text._scanning import count_words
from simplify_smt.text.edits import Edit

MAX_FIXES = 3
_SHORTEST_HALF = 6
_SHORTEST_SERIES, _LONGEST_ITEM = 4, 8
_QUOTED_TOKENS = 4
_GRACE = 2
"""A sentence this few words too long is worth changing only if it parts cleanly."""


def sentences_to_cut(text: Text) -> Iterator[Advice]:
    limit = MAX_WORDS_WITH_ADVICE if text.setup.max_words is None else text.setup.max_words
    for sentence in text.sentences if limit else ():
        span = sentence.span(0, len(sentence))
        if (words := count_words(sentence.paragraph.text, *span)) > limit:
            changes = [it for it in cuts(sentence.paragraph.text, *span) if it.rule not in text.setup.disable]
            changes = [it for it in changes if not _cuts_at_figures(sentence, it)]
            remedy = _described(sentence, changes[0]) if changes else _clean_cut(sentence)
            if not remedy and text.setup.max_words is None and (words <= limit + _GRACE or _load(sentence) <= limit):
                continue
            remedy = remedy or _last_resort(sentence)
            fixes = (change.edits for change in changes[:MAX_FIXES])
            yield sentence.paragraph.advice("long-sentence", span, f"a sentence of {words} words; {remedy}", fixes)


def _described(sentence: Tagged, change: Change) -> str:
    def opening(edit: Edit) -> str:
        places = (at for at in range(len(sentence)) if sentence.sentence.start(at) >= edit.start)
        return _opening(sentence, next((at for at in places if sentence.words[at][0].isalnum()), 0))

    first, end = change.edits[0], sentence.sentence.start(len(sentence) - 1)
    if "\n" in first.replacement:
        return f'set out the items from "{opening(first)}" as a list'
    if cut := next((it for it in change.edits if it.replacement.startswith(".") and it.start < end), None):
        return f'split it before "{opening(cut)}"'
    return f'give the part that starts "{opening(first)}" a sentence of its own'


def _load(sentence: Tagged) -> int:
    """Its words, where a name is one however long, and a bracket of figures is none."""
    skipped = {
        at for first, stop in _brackets(sentence) if _is_figures(sentence, first, stop) for at in range(first, stop)
    }
    load, in_name = 0, False
    for place, word in enumerate(sentence.words):
        if place in skipped or (in_name and word in listed("skipped in an acronym") - {"at", "by", "in", "to"}):
            continue
        is_name = place > sentence.sentence.first_word and sentence.sentence.written(place)[0].isupper()
        load += word[0].isalnum() and not (is_name and in_name)
        in_name = is_name
    return load


def _brackets(sentence: Tagged) -> Iterator[tuple[int, int]]:
    """Where the words inside each outermost pair start and stop."""
    opened = list[int]()
    for place, word in enumerate(sentence.words):
        if word == "(":
            opened.append(place + 1)
        elif word == ")" and opened and (first := opened.pop()) and not opened:
            yield first, place


def _is_figures(sentence: Tagged, first: int, stop: int) -> bool:
    written = [it for it in map(sentence.sentence.written, range(first, stop)) if it[0].isalnum()]
    return 2 * sum(it.isalpha() and it.islower() for it in written) <= len(written)


def _cuts_at_figures(sentence: Tagged, change: Change) -> bool:
    """A bracket of figures makes no sentence."""
    openings = (sentence.sentence.start(at - 1) for at, stop in _brackets(sentence) if _is_figures(sentence, at, stop))
    return any(edit.start <= opening < edit.end for opening in openings for edit in change.edits)


def _likeliest(sentence: Tagged) -> tuple[float, int]:
    middle = len(sentence) / 2
    places = [(strength - 3 * abs(place - middle) / middle, place) for strength, place in _joints(sentence)]
    return max(places, default=(0, 0))


def _clean_cut(sentence: Tagged) -> str:
    """Where no cut is safe enough to write out, a writer can often still be shown the place."""
    best, place = _likeliest(sentence)
    if best < 2 and (first := _series(sentence)):
        return f'set out the items around "{_opening(sentence, first)}" as a list'
    if best > 1:
        return f'split it before "{_opening(sentence, place)}"'
    for first, stop in _brackets(sentence):
        if stop - first >= _SHORTEST_HALF - 1 and not _is_figures(sentence, first, stop):
            return f'give the brackets at "{_opening(sentence, first)}" a sentence of their own'
    return ""


def _last_resort(sentence: Tagged) -> str:
    if place := _likeliest(sentence)[1]:
        return f'try a new sentence for the part from "{_opening(sentence, place)}"'
    return "give its main point a sentence, and put the details in another"


def _opening(sentence: Tagged, place: int) -> str:
    stop = min(place + _QUOTED_TOKENS, len(sentence))
    return sentence.written(place, next((at for at in range(place + 2, stop) if sentence.tags[at] == "PUNCT"), stop))


def _joints(sentence: Tagged) -> Iterator[tuple[int, int]]:
    """How cleanly a second sentence could start at a place, and the place."""
    finite = [bool(tags.BITS[tag] & tags.FINITE) or tag == "INFINITIVE" for tag in sentence.tags]
    first_verb, depth = finite.index(True) if True in finite else len(finite), 0
    for place, word in enumerate(sentence.words[:-_SHORTEST_HALF]):
        before = sentence.word(place - 1)
        depth = max(depth + (before == "(") - (before == ")"), 0)
        if depth or place < _SHORTEST_HALF or place <= first_verb:
            continue
        opens_clause = any(finite[place + 1 : place + 7])
        if before in listed("marks between clauses"):
            yield 4 if opens_clause else 2, place
        elif word in listed("joining words") and opens_clause:
            following = sentence.tags[place + 1 + (sentence.tags[place + 1] == "ADV")]
            if following == "PRON" or word in listed("joins only clauses") or sentence.word(place + 1) == "that":
                yield 3 + (before == ","), place
            elif before == ",":
                yield 3 if following in ("DET", "MODAL") or finite[place + 1] else 1, place
            elif finite[place + 1] or following in ("PREP", "WH", "DET") or sentence.word(place + 1) == "to":
                yield 2 * (word == "and" and finite[place + 1]), place
        elif opens_clause and word in listed("clause openers") and sentence.word(place + 1) != "of":
            if word == "if" and (before in listed("before a question") or finite[place - 1]):
                continue
            yield 2 + (before == ","), place
        elif opens_clause and before == "," and word in listed("clause openers after a comma"):
            yield 3, place
        elif word in listed("detail openers") or (before == "," and sentence.tags[place] == "ING"):
            yield 1 + (before == ","), place
        elif before == "," or sentence.tags[place] == "WH":
            yield 0, place


def _series(sentence: Tagged) -> int:
    """Where the second item of a long series starts, or 0."""
    starts, depth = list[int](), 0
    for place, word in enumerate(sentence.words[:-1]):
        depth = max(depth + (word == "(") - (word == ")"), 0)
        if depth:
            continue
        if word in ("and", "or") and len(starts) + (sentence.word(place - 1) != ",") >= _SHORTEST_SERIES - 1:
            return starts[0]
        if (
            word in (",", ";")
            and sentence.tags[place + 1] not in ("ADV", "PREP", "WH")
            and (starts or sentence.tags[place + 1] != "CONJ")
        ):
            starts.append(place + 1)
        elif (
            word == ","
            or tags.BITS[sentence.tags[place]] & tags.FINITE
            or (starts and place - starts[-1] > _LONGEST_ITEM)
        ):
            starts.clear()
    return 0
