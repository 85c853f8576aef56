"""Learns rules from sentence pairs, by counting the edits that turn one side into the other."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from sys import intern

from simplify_smt.grammar.rule import Rule
from simplify_smt.text._tokens import Sentence, Shape

MAX_EDIT = 4
MAX_SENTENCE = 300
# Added to a source's occurrences, so that one edit in one occurrence does not read as certainty.
SMOOTHING = 4
RARE_SOURCE = 6
MIN_RATE = 0.002

Words = tuple[str, ...]


@dataclass(frozen=True)
class Difference:
    """What one pair shows."""

    edits: list[tuple[Words, Words, int]]
    """Source, target, and how many of their words are unchanged context."""
    stretches: list[Words]
    """The source without its long rewritten parts, which say nothing for or against any short edit."""


def difference(source: Words, target: Words) -> Difference:
    edits, stretches, stretch_start = [], [], 0
    for operation, start, end, target_start, target_end in SequenceMatcher(None, source, target, False).get_opcodes():
        if operation == "equal":
            continue
        if max(end - start, target_end - target_start) > MAX_EDIT:
            stretches.append(source[stretch_start:start])
            stretch_start = end
            continue
        for left in range(2 if start else 1):
            for right in range(2 if end < len(source) else 1):
                if old := source[start - left : end + right]:
                    edits.append((old, target[target_start - left : target_end + right], left + right))
    return Difference(edits, [*stretches, source[stretch_start:]])


def adds_paired_mark(source: Words, target: Words) -> bool:
    """Whether an edit adds a quotation mark or a bracket, whose partner another edit would have to add."""
    return any(target.count(mark) > source.count(mark) for mark in '"()[]')


def occurrences(stretches: Iterable[Words], sources: Iterable[Words]) -> Counter[Words]:
    prefixes = {source[:length] for source in sources for length in range(1, len(source) + 1)}
    counts: Counter[Words] = Counter()
    for words in stretches:
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                if (phrase := words[start:end]) not in prefixes:
                    break
                counts[phrase] += 1
    return counts


class Learner:
    def __init__(self) -> None:
        self.edits: Counter[tuple[Words, Words]] = Counter()
        self._context: dict[tuple[Words, Words], int] = {}
        self._stretches: list[Words] = []
        self._capitals: Counter[str] = Counter()
        self._seen: set[tuple[Words, Words]] = set()

    def _words(self, text: str) -> Words:
        sentence = Sentence(text)
        words = tuple(map(intern, sentence.words()))
        if not text.islower():
            for place in range(sentence.first_word + 1, len(words)):
                self._capitals[words[place]] += 1 if sentence.shape(place) & int(Shape.CAPITAL) else -1
        return words

    def add(self, complex_side: str, simple_side: str) -> None:
        pair = self._words(complex_side), self._words(simple_side)
        if pair in self._seen or max(map(len, pair)) > MAX_SENTENCE:
            return
        self._seen.add(pair)
        found = difference(*pair)
        self._stretches += found.stretches
        for source, target, context in found.edits:
            self.edits[source, target] += 1
            self._context[source, target] = context

    def _is_particular(self, source: Words, target: Words) -> bool:
        """Whether an edit changes a name or a number, which is true of one sentence and not of the language."""
        return (
            any(
                self._capitals[word] > 0 or any(map(str.isdigit, word)) or "|" in word for word in {*source} ^ {*target}
            )
            or "|" in source
        )

    def rules(self) -> Iterator[Rule]:
        candidates = sorted(
            pair
            for pair, count in self.edits.items()
            if (count > 1 or (not self._context[pair] and len(pair[0]) <= 2 and 0 < len(pair[1]) <= 2))
            and not self._is_particular(*pair)
            and not adds_paired_mark(*pair)
        )
        seen = occurrences(self._stretches, (source for source, _ in candidates))
        for source, target in candidates:
            edits = self.edits[source, target]
            total = max(seen[source], edits)
            rate = edits / (total + SMOOTHING)
            if rate >= MIN_RATE and (edits > 1 or total <= RARE_SOURCE):
                features = {
                    "FromPairs": 1,
                    "LogRate": math.log(rate),
                    "SqrtRate": math.sqrt(rate),
                    "LogEdits": math.log(edits),
                    "LogOccurrences": math.log(total),
                    "ContextWords": self._context[source, target],
                }
                yield Rule(source, target, features)


def pack_line(rule: Rule) -> str:
    """A rule in PPDB's format."""
    features = " ".join(f"{name}={round(value, 4):.10g}" for name, value in rule.features.items())
    return f"[X] ||| {' '.join(rule.source)} ||| {' '.join(rule.target)} ||| {features}\n"
