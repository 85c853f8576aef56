"""Picks the unchecked options that are worth a masked language model's time."""

from collections.abc import Collection
from typing import NamedTuple

from simplify_smt.decoder._options import Options, Verdict
from simplify_smt.english import wordlists
from simplify_smt.grammar import features
from simplify_smt.grammar.rule import Kind
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger

WINDOW = 14
"""How many tokens the model reads on each side."""
TARGETS_A_SPAN = 2
MAX_WORDS = 3
_CONTENT = tags.NOUN | tags.VERB | tags.mask("ADJ ADV")
_COLUMNS = [features.RULE_FEATURES.index(name) for name in ("FluencyDiff", "SyllablesDiff", "LogRate", "Rank")]


class Swap(NamedTuple):
    left: str
    source: str
    target: str
    right: str


class Proposal(NamedTuple):
    label: int
    swap: Swap
    reviewed: bool
    rank: float
    """Of a reviewed rule's target, from 0."""
    log_rate: float
    """Of an unreviewed rule."""


def _is_plain_swap(source: list[str], target: tuple[str, ...]) -> bool:
    """The model can judge words for words, but not what a deletion or new punctuation does."""
    return all(0 < len(side) <= MAX_WORDS and all(map(str.isalpha, side)) for side in (source, target))


def _is_like_for_like(target: str, source: str, tag: str) -> bool:
    """Whether one content word stands for another that plays the same part, and is not just another form of it."""
    return bool(
        load_tagger().possible_tags(target) & tags.BITS[tag] & _CONTENT
        and source[:4] != target[:4]
        and wordlists.words("function words").isdisjoint((source, target))
    )


def proposals(options: Options, taken: Collection[int]) -> list[Proposal]:
    """Leaves out options that are no easier, and those next to or within the `taken` options."""
    sentence = options.sentence
    busy = {at for label in taken for start, end, *_ in [options.match(label)] for at in range(start - 1, end + 1)}
    sentence_tags: list[str] = []
    by_span: dict[tuple[int, int], dict[str, Proposal]] = {}
    for label in options.labels(Verdict.UNCHECKED):
        start, end, target, rule, gaps = options.match(label)
        source = [sentence.word(at) for at in range(start, end)]
        if gaps or not _is_plain_swap(source, target) or not busy.isdisjoint(range(*options.span(label))):
            continue
        commoner, syllables, log_rate, rank = options.features(label)[_COLUMNS].tolist()
        reviewed = rule.kind != Kind.UNREVIEWED
        if not reviewed:
            sentence_tags = sentence_tags or load_tagger().tags(sentence)
            easier = len(source) == len(target) == 1 and len(source[0]) > 5 and syllables <= 0
            easier = easier and commoner > (0 if syllables else 0.4)
            if not (easier and _is_like_for_like(target[0], source[0], sentence_tags[start])):
                continue
        swap = _swap(options, start, end, " ".join(target))
        found = by_span.setdefault((start, end), {})
        found.setdefault(swap.target, Proposal(label, swap, reviewed, rank * reviewed, log_rate * (not reviewed)))
    return [
        proposal
        for found in by_span.values()
        for proposal in sorted(found.values(), key=lambda it: (not it.reviewed, it.rank, -it.log_rate))[:TARGETS_A_SPAN]
    ]


def _swap(options: Options, start: int, end: int, target: str) -> Swap:
    sentence = options.sentence
    first, last = sentence.start(start), sentence.end(end - 1)
    left = sentence.text[sentence.start(max(start - WINDOW, 0)) : first]
    right = sentence.text[last : sentence.end(min(end + WINDOW, len(sentence)) - 1)]
    return Swap(left, sentence.text[first:last], target, right)
