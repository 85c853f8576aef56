"""Writes out all that the network's programs do, and measures how much they copy and add."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from simplify_smt.engines.editnts.checkpoint import Checkpoint
from simplify_smt.engines.editnts.decoding import READ_AHEAD, propose
from simplify_smt.engines.editnts.programs import Change, apply_changes
from simplify_smt.engines.editnts.settings import ByAction
from simplify_smt.system.parallel import batched
from simplify_smt.text._tokens import Sentence

_NO_SPACE_BEFORE = re.compile(r"[,.;:!?)\]]|['’]s$")


@dataclass
class OutputMeasures:
    """The measures of the paper's control experiment."""

    lines: int = 0
    unchanged: int = 0
    source_tokens: int = 0
    tokens: int = 0
    new_tokens: int = 0

    def add(self, source: Sequence[str], output: Sequence[str]) -> None:
        known = set(source)
        self.lines += 1
        self.unchanged += source == output
        self.source_tokens += len(source)
        self.tokens += len(output)
        self.new_tokens += sum(word not in known for word in output)

    def __str__(self) -> str:
        lines = max(self.lines, 1)
        return (
            f"{self.tokens / lines:.1f} tokens a line (source {self.source_tokens / lines:.1f}), "
            f"{self.unchanged / lines:.1%} of lines copied whole, "
            f"{self.new_tokens / max(self.tokens, 1):.1%} new tokens"
        )


def written(sentence: Sentence, changes: Sequence[Change]) -> str:
    """Kept stretches come back as they were written. Added words are in lower case, and nothing is repaired."""
    parts, done = [], 0
    for start, end, words in [*changes, Change(len(sentence), len(sentence), ())]:
        if done < start:
            parts.append(sentence.text[sentence.start(done) : sentence.end(start - 1)])
        parts += words
        done = end
    return "".join(part if _NO_SPACE_BEFORE.match(part) else f" {part}" for part in parts).lstrip()


def decode_lines(
    checkpoint: Checkpoint, lines: Iterable[str], biases: ByAction | None, tally: OutputMeasures
) -> Iterator[str]:
    for sentences in batched(map(Sentence, lines), READ_AHEAD):
        for sentence, changes in zip(sentences, propose(checkpoint, sentences, biases), strict=True):
            tally.add(sentence.words(), apply_changes(sentence.words(), changes))
            yield written(sentence, changes)
