"""Proposes whole modifiers and asides for deletion. There is no parser, so this goes by tags and marks."""

from collections.abc import Iterator, Sequence

from simplify_smt.english import wordlists
from simplify_smt.text import tags

MAX_CUT = 20

_MODIFIER = tags.mask("ADJ ADV")
_PREPOSITION = tags.mask("PREP")
_OPENS_PHRASE = tags.mask("PREP CONJ WH ING PARTICIPLE")
_ENDS_PHRASE = tags.NOUN | tags.mask("NAME NUM")
_FOLLOWS_PHRASE = tags.FINITE | tags.mask("PREP CONJ WH")
_PAUSES, _STOPS = frozenset(",;:"), frozenset(".!?")
_NEGATIVES = wordlists.words("negatives")


def cuts(words: Sequence[str], bits: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The first and last-plus-one tokens of each cut, given each token's word and the bit of its tag."""
    for start, word in enumerate(words):
        if bits[start] & _MODIFIER and word not in _NEGATIVES:
            yield start, start + 1
        depth, quoted = 0, False
        for end in range(start + 1, min(start + MAX_CUT, len(words) - 1) + 1):
            last = words[end - 1]
            depth += (last == "(") - (last == ")")
            quoted ^= last == '"'
            if depth < 0 or last in _NEGATIVES:
                break
            if depth or quoted:
                continue
            if word == "(":
                yield start, end
                break
            if _is_whole(words, bits, start, end):
                yield start, end


def _is_whole(words: Sequence[str], bits: Sequence[int], start: int, end: int) -> bool:
    at_mark = words[end] in _PAUSES or words[end] in _STOPS
    if start == 0:
        return words[end - 1] in _PAUSES
    if words[start] in _PAUSES:
        return end > start + 1 and (at_mark or words[end - 1] == words[start] == ",")
    if not bits[start] & _OPENS_PHRASE or words[start - 1] in _PAUSES or end == start + 1:
        return False
    return at_mark or bool(bits[start] & _PREPOSITION and bits[end - 1] & _ENDS_PHRASE and bits[end] & _FOLLOWS_PHRASE)
