"""Counts what a tuning set's references do to their sources, as a pack.

Counts are stored in place of rates, so that tuning can take each sentence's own references out again. Without that,
PRO would see every one of these rules succeed, and trust them far too much.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from simplify_smt.grammar.learner import MAX_EDIT, MAX_SENTENCE, Words, adds_paired_mark, difference, pack_line
from simplify_smt.grammar.rule import Rule
from simplify_smt.system.files import write_data
from simplify_smt.text._tokens import Sentence, Shape

_LONGEST_SOURCE = MAX_EDIT + 2


@dataclass
class Counts:
    edits: Counter[tuple[Words, Words]] = field(default_factory=Counter)
    uses: Counter[Words] = field(default_factory=Counter)
    """How many references had the chance to change a phrase."""
    drops: Counter[Words] = field(default_factory=Counter)
    """How many of them do not have it."""


def _phrases(words: Words) -> set[Words]:
    return {words[start : start + length] for length in range(1, _LONGEST_SOURCE + 1) for start in range(len(words))}


def count(source: str, references: Sequence[str]) -> Counts:
    """What one sentence's references contribute."""
    counts, sentence = Counts(), Sentence(source)
    words = tuple(sentence.words())
    if len(words) > MAX_SENTENCE or "|" in words:
        return counts
    phrases = _phrases(words)
    for reference in map(Sentence, references):
        target = tuple(reference.words())
        if not 0 < len(target) <= MAX_SENTENCE or "|" in target:
            continue
        particular = {
            word
            for at, word in enumerate(target)
            if reference.shape(at) & int(Shape.DIGIT if at == 0 else Shape.CAPITAL | Shape.DIGIT)
        }
        counts.edits.update(
            {
                (old, new)
                for old, new, _ in difference(words, target).edits
                if particular.isdisjoint({*new} - {*old}) and not adds_paired_mark(old, new)
            }
        )
        counts.uses.update(phrases)
        counts.drops.update(phrases - _phrases(target))
    return counts


def reference_rules(sentences: Iterable[tuple[str, Sequence[str]]]) -> Iterator[Rule]:
    """A rule for each edit, and for each phrase a record of its uses, in the form of a rule that changes nothing."""
    total = Counts()
    for source, references in sentences:
        counts = count(source, references)
        total.edits.update(counts.edits)
        total.uses.update(counts.uses)
        total.drops.update(counts.drops)
    for (source_words, target), edits in sorted(total.edits.items()):
        yield Rule(source_words, target, {"FromReferences": 1, "ReferenceEdits": edits})
    for phrase, uses in sorted(total.uses.items()):
        yield Rule(phrase, phrase, {"FromReferences": 1, "ReferenceUses": uses, "ReferenceDrops": total.drops[phrase]})


def write_tally(sentences: Iterable[tuple[str, Sequence[str]]], path: Path) -> None:
    with write_data(path) as stream:
        stream.writelines(map(pack_line, reference_rules(sentences)))
