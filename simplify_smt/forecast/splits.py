"""Proposes the splits of `engines/structure/`, each as one replacement of tokens."""

from collections.abc import Iterator
from typing import NamedTuple

from simplify_smt.engines.structure import candidates
from simplify_smt.engines.structure.lexicon import Trust
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import apply_edits


class Split(NamedTuple):
    start: int
    end: int
    words: tuple[str, ...]
    spellings: tuple[str, ...]
    """Those of the words that have capitals of their own."""
    trust: Trust


def _shared(one: list[str], other: list[str]) -> int:
    """How many words they have in common at the start."""
    return next((at for at, word in enumerate(one) if other[at : at + 1] != [word]), len(one))


def splits(sentence: Sentence) -> Iterator[Split]:
    statement, old = candidates.statement(sentence.text, 0, len(sentence.text)), sentence.words()
    for change in candidates.splits(statement) if statement else ():
        result = Sentence(apply_edits(sentence.text, change.edits))
        new = result.words()
        # An option replaces at least one token, so a bare full stop takes in the word before it.
        after = _shared(old[:0:-1], new[:0:-1])
        start = min(_shared(old, new), len(old) - after - 1, len(new) - after)
        places = range(start, len(new) - after)
        written = {result.written(at) for at in places if at and new[at - 1] != "."}
        # The writer spells a word alike wherever it stands in a replacement.
        if len(written) == len({word.lower() for word in written}):
            spellings = tuple(sorted(word for word in written if word != word.lower()))
            yield Split(start, len(old) - after, tuple(new[at] for at in places), spellings, change.trust)
