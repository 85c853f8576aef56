"""The Flesch-Kincaid grade level (FKGL), from counts of words, sentences and syllables."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from simplify_smt.english.syllables import syllables
from simplify_smt.system.patterns import deferred

_WORD = re.compile(r"[^\W_]+(?:(?:[-.'\u2019]|,(?=\d))[^\W_]+)*")
# Tokenised corpora spell out brackets and split off clitics, and neither is a word.
_TOKENISED = re.compile(r"-[lr][rsc]b-| (?=(?:n't|'(?:s|d|m|re|ve|ll))(?:\s|$))", re.IGNORECASE)
_STOP = re.compile(r"""[.!?\u2026](?<![.!?\u2026]{2})[.!?\u2026]*["'\u2019\u201d)\]]*(?=\s|$)|\n[^\S\n]*\n""")
_ABBREVIATION = deferred(
    r"""(?<![\w'\u2019\u00b0/-])
    (?: (?: [a-z] | mrs? | ms | dr | prof | st | mt | jr | sr | gen | col | lt | sgt | capt | rev | gov | sen
          | vs | etc | approx | ca | cf | al | inc | ltd | co | corp | dept | bros | ph\.d ) \ ?\.\s
      | (?: nos? | vol | fig | pp | op | jan | feb | aug | sept? | oct | nov | dec ) \ ?\.\s\d )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_ABBREVIATION = len("approx ")
PER_WORD, PER_SYLLABLE, OFFSET = 0.39, 11.8, 15.59
"""The formula's weights for the words in a sentence and the syllables in a word, and what it takes off."""


@dataclass(frozen=True)
class Counts:
    """What a grade is computed from. The counts of separate texts can be added."""

    words: int = 0
    sentences: int = 0
    syllables: int = 0

    def __add__(self, other: Counts) -> Counts:
        return Counts(self.words + other.words, self.sentences + other.sentences, self.syllables + other.syllables)


def count(text: str) -> Counts:
    """Count raw or tokenised text of any case. A blank line ends a sentence, and a single line break does not."""
    word_count = sentence_count = syllable_count = 0
    for sentence in _sentences(_TOKENISED.sub("", text)):
        if words := _WORD.findall(sentence):
            word_count += len(words)
            sentence_count += 1
            syllable_count += sum(map(syllables, words))
    return Counts(word_count, sentence_count, syllable_count)


def grade(counts: Counts) -> float:
    """The school grade needed to read a text: 0 if it has no words, and below 0 if it is very easy."""
    if counts.words <= 0:
        return 0.0
    length = counts.words / counts.sentences if counts.sentences > 0 else 0
    return PER_WORD * length + PER_SYLLABLE * (counts.syllables / counts.words) - OFFSET


def _sentences(text: str) -> Iterator[str]:
    """Split without regard to case, so that a lower-cased output is measured like its source."""
    start = 0
    for stop in _STOP.finditer(text):
        if stop.group() != "." or not _ends_abbreviation(text, stop.start()):
            yield text[start : stop.start()]
            start = stop.end()
    yield text[start:]


def _ends_abbreviation(text: str, dot: int) -> bool:
    nearby = _ABBREVIATION.finditer(text, max(0, dot - _LONGEST_ABBREVIATION), dot + len(". 1"))
    return any(match.start() < dot < match.end() for match in nearby)
