"""iBLEU, and FKBLEU, which joins it with the fall in reading grade."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from simplify_smt.metrics._ngrams import bleu_statistics
from simplify_smt.metrics.bleu import BLEU_COLUMNS, Bleu
from simplify_smt.metrics.metric import Extractor, Statistics
from simplify_smt.metrics.readability import Fkgl
from simplify_smt.metrics.tokenising import Tokeniser

_REFERENCE_WEIGHT = 0.9

_AGAINST_REFERENCES = slice(0, BLEU_COLUMNS)
_AGAINST_SOURCE = slice(BLEU_COLUMNS, 2 * BLEU_COLUMNS)
_OUTPUT_COUNTS, _SOURCE_COUNTS = slice(-6, -3), slice(-3, None)


@dataclass(frozen=True)
class FkBleu:
    """FKBLEU of Xu et al. 2016. Set `effective_order` to score single sentences."""

    tokeniser: Tokeniser = field(default_factory=Tokeniser)
    effective_order: bool = False

    def prepare(self, source: str, references: Sequence[str]) -> Extractor:
        source_tokens = self.tokeniser(source)
        reference_tokens = list(map(self.tokeniser, references))
        count = Fkgl().prepare(source, references)
        source_counts = count([source])

        def extract(outputs: Sequence[str]) -> Statistics:
            tokens = list(map(self.tokeniser, outputs))
            return np.hstack(
                [
                    bleu_statistics(reference_tokens, tokens),
                    bleu_statistics([source_tokens], tokens),
                    count(outputs),
                    source_counts.repeat(len(outputs), axis=0),
                ]
            )

        return extract

    def score(self, statistics: Statistics) -> Statistics:
        """The geometric mean, which fits the paper's text and table though its formula shows a product."""
        fall = Fkgl().score(statistics[..., _SOURCE_COUNTS]) - Fkgl().score(statistics[..., _OUTPUT_COUNTS])
        # This form of the sigmoid cannot overflow.
        sigmoid = (1 + np.tanh(fall / 2)) / 2
        return np.asarray(100 * np.sqrt(np.maximum(self.ibleu(statistics), 0) / 100 * sigmoid))

    def ibleu(self, statistics: Statistics) -> Statistics:
        """BLEU against the references, less a penalty for BLEU against the source; from -10 to 90."""
        bleu = Bleu(self.tokeniser, self.effective_order)
        reward = _REFERENCE_WEIGHT * bleu.score(statistics[..., _AGAINST_REFERENCES])
        return reward - (1 - _REFERENCE_WEIGHT) * bleu.score(statistics[..., _AGAINST_SOURCE])
