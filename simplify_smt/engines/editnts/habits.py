"""Recognises the network's bad habits: kinds of change that mostly break a sentence or change who it is about."""

from collections.abc import Sequence

from simplify_smt.engines.editnts.examples import content_words
from simplify_smt.engines.editnts.programs import Change
from simplify_smt.english import wordlists

_PRONOUNS, _NOUNS = wordlists.words("vague pronouns"), wordlists.words("noun tags")


def is_bad_habit(words: Sequence[str], tags: Sequence[str], change: Change) -> bool:
    start, end, target = change
    if not target:
        return _strands_a_phrase(tags, start, end) or _joins_marks(words, start, end)
    return (
        not content_words(words[start:end])
        or not _PRONOUNS.isdisjoint(target)
        or (not any(words[place][0].isalnum() for place in range(start)) and not content_words(target))
    )


def _strands_a_phrase(tags: Sequence[str], start: int, end: int) -> bool:
    """Whether a deletion takes the noun from "the …" or the verb from "to …"."""
    if tags[start] in wordlists.words("infinitive tags") and end - start <= 2:
        return True
    opened = start > 0 and tags[start - 1] in wordlists.words("phrase opening tags")
    goes_on = end < len(tags) and tags[end] in wordlists.words("phrase continuing tags")
    return opened and tags[end - 1] in _NOUNS and not goes_on


def _joins_marks(words: Sequence[str], start: int, end: int) -> bool:
    """Whether a deletion takes the mark that sets off a quotation or a bracket."""
    return end - start == 1 and start > 0 and not (words[start][0].isalnum() or words[start - 1][0].isalnum())
