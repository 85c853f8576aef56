"""Sets each level's bias on sentences that the weights were not fitted to."""

from dataclasses import replace

import numpy as np

from simplify_smt.corpora.datasets import Corpus
from simplify_smt.decoder.decoder import Weights
from simplify_smt.decoder.levels import UNCALIBRATED, Level, with_thorough
from simplify_smt.grammar.references import count
from simplify_smt.metrics import Metric
from simplify_smt.model import Model
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import Edit, apply_edits

# No metric sees harm, so light and standard are not set by the objective. Each gets the bias at which the language
# model vetoes this share of its rules' edits: those that fit their context worst.
VETOED_SHARE = {"light": 0.02, "standard": 0.03}
MIN_EDITS = 50
_TRUSTED_BIASES = np.arange(2.0, 8.1, 0.25).tolist()
_STRONG_BIASES = [0.0, *(sign * step for step in (0.5, 1, 2, 3) for sign in (-1, 1))]


def calibrate(model: Model, weights: Weights, corpus: Corpus, objective: Metric) -> dict[str, Level]:
    levels = dict(UNCALIBRATED)
    sentences = [Sentence(source) for source in corpus.sources]
    own_counts = [count(*example) for example in corpus.examples()] if model.index.has_reference_counts else []

    def edits(name: str, bias: float) -> list[list[Edit]]:
        decoder = model.guarded_decoder(weights, {**levels, name: replace(levels[name], bias=bias)}, name)
        found = []
        for at, sentence in enumerate(sentences):
            if own_counts and name == "strong":
                decoder.leave_out(own_counts[at])
            found.append(decoder.edits(sentence))
        return found

    for name, share in VETOED_SHARE.items():
        possible = sum(map(len, edits(name, 100)))
        if possible >= MIN_EDITS:
            enough = (bias for bias in _TRUSTED_BIASES if sum(map(len, edits(name, bias))) >= (1 - share) * possible)
            levels[name] = replace(levels[name], bias=next(enough, _TRUSTED_BIASES[-1]))

    extractors = [objective.prepare(*example) for example in corpus.examples()]

    def score(bias: float) -> float:
        outputs = map(apply_edits, corpus.sources, edits("strong", bias))
        rows = [extract([output])[0] for extract, output in zip(extractors, outputs, strict=True)]
        return float(objective.score(np.sum(rows, axis=0)))

    levels["strong"] = replace(levels["strong"], bias=max(_STRONG_BIASES, key=score))
    return with_thorough(levels)
