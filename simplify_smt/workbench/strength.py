"""Runs a model at a range of strengths, to show what each gain in SARI costs in BLEU."""

from collections.abc import Sequence

from simplify_smt.corpora.datasets import Corpus
from simplify_smt.decoder.levels import LEVELS
from simplify_smt.model import Model
from simplify_smt.simplifier import Simplifier
from simplify_smt.workbench.comparison import System, compare

BIASES = (-2, -1, -0.5, -0.25, -0.1, 0, 0.1, 0.25)


def sweep(
    model: Model, corpus: Corpus, objective: str | None = None, biases: Sequence[float] = BIASES, tokenize: str = "13a"
) -> list[System]:
    """Scores the unguarded decoder with each bias added to the weight of Edits, from the least to the greatest."""
    weights, outputs = model.weights(objective), {}
    for bias in sorted(biases):
        decoder = model.decoder(weights={**weights, "Edits": weights.get("Edits", 0) + bias})
        outputs[f"{bias:+g}" if bias else "0"] = list(map(decoder.decode, corpus.sources))
    return compare(corpus, outputs, tokenize=tokenize, samples=0).systems


def levels(model: Model, corpus: Corpus, objective: str | None = None, tokenize: str = "13a") -> list[System]:
    """Scores the guarded product at each of its levels."""
    outputs = {}
    for level in LEVELS:
        simplifier = Simplifier.load(model.path, level=level, objective=objective)
        outputs[level] = [result.text for result in simplifier.simplify_many(corpus.sources)]
    return compare(corpus, outputs, tokenize=tokenize, samples=0).systems
