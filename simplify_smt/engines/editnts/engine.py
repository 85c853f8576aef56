"""EditNTS as the product uses it: at a level, behind the guards, with the user's rules on top."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from simplify_smt.engines.editnts.checkpoint import load_checkpoint
from simplify_smt.engines.editnts.decoding import READ_AHEAD, propose
from simplify_smt.engines.editnts.guarding import Gate
from simplify_smt.engines.editnts.levels import BIASES
from simplify_smt.grammar.rule import Rule
from simplify_smt.system.parallel import batched
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.findings import Finding


def load_editnts(
    model: Path | None, level: str, own_rules: tuple[Rule, ...], disabled: tuple[str, ...] = ()
) -> Callable[[Iterable[Sentence]], Iterator[list[Finding]]]:
    """`model` is a checkpoint folder, or None for the one that ships."""
    checkpoint, gate = load_checkpoint(model), Gate(level, own_rules, disabled)

    def engine(sentences: Iterable[Sentence]) -> Iterator[list[Finding]]:
        for batch in batched(sentences, READ_AHEAD):
            yield from gate.findings(batch, propose(checkpoint, batch, BIASES[level]))

    return engine
