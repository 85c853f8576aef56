"""Numbers the words that the network reads and those that it can add."""

from collections import Counter
from collections.abc import Iterable, Sequence

from simplify_smt.engines.editnts.examples import Example
from simplify_smt.text import tags

# EDGE stands for the end of a source, and for the start of a program and of its output.
UNKNOWN, EDGE, KEPT, DELETED, RESERVED = range(5)
TAG_IDS = {name: place for place, name in enumerate(tags.NAMES)}
EDGE_TAG = len(TAG_IDS)
MIN_COUNT = 2


class Vocabulary:
    def __init__(self, words: Sequence[str], addable: int) -> None:
        """The first `addable` words are those that a program can add."""
        self.words, self.addable = list(words), addable
        self._ids = {word: number for number, word in enumerate(words, RESERVED)}

    @classmethod
    def of(cls, examples: Sequence[Example], size: int, addable: int) -> "Vocabulary":
        added = Counter(step.word for example in examples for step in example.program if step.word)
        read = Counter(word for example in examples for word in example.words)
        first = _commonest(added)[: min(addable, size)]
        return cls(list(dict.fromkeys(first + _commonest(read)))[:size], len(first))

    def ids(self, words: Iterable[str]) -> list[int]:
        return [self._ids.get(word, UNKNOWN) for word in words]

    def word(self, number: int) -> str:
        return self.words[number - RESERVED]


def _commonest(counts: Counter[str]) -> list[str]:
    return [word for word, count in counts.most_common() if count >= MIN_COUNT]
