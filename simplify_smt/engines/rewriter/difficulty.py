"""Says whether a rewrite is easier than what it would replace."""

import re
from typing import NamedTuple

from simplify_smt.english.likeness import rarity
from simplify_smt.english.readability import count, grade
from simplify_smt.english.stems import stem
from simplify_smt.english.syllables import syllables
from simplify_smt.text.sentences import sentence_spans

_WORD = re.compile(r"[^\W\d_]+")
_EVERYDAY = 0.65
"""The rarity of about the thousandth commonest word."""
_EASY_LENGTH = 12
_REAL_GAIN = 0.5


class Difficulty(NamedTuple):
    """The grade rises when short, empty words are cut, and is blind to rare short ones. The effort is neither."""

    grade: float
    effort: float
    """A point is about one rare word, three more words in a long sentence, or ten in short ones."""

    @classmethod
    def of(cls, text: str) -> "Difficulty":
        lengths = [len(text[start:end].split()) for start, end in sentence_spans(text)]
        # A word that a split repeats is not met afresh.
        words = {stem(word): word for word in _WORD.findall(text.lower())}.values()
        vocabulary = sum(3 * max(rarity(word) - _EVERYDAY, 0) + 0.3 * max(syllables(word) - 2, 0) for word in words)
        length = sum(0.1 * words + 0.25 * max(words - _EASY_LENGTH, 0) for words in lengths)
        return cls(grade(count(text)), vocabulary + length)

    def gain_over(self, other: "Difficulty") -> float:
        """The greater gain by either measure, less part of any loss by the other."""
        worse, better = sorted((other.grade - self.grade, other.effort - self.effort))
        return better + min(worse, 0) / 4


def is_easier(rewrite: str, source: str, by_rules: str) -> bool:
    """It must gain on the source, and be no harder than the rules' own version, which it would replace."""
    new = Difficulty.of(rewrite)
    return new.gain_over(Difficulty.of(source)) >= _REAL_GAIN and new.gain_over(Difficulty.of(by_rules)) > -_REAL_GAIN
