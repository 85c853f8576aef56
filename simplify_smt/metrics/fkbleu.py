"""iBLEU, and FKBLEU, which joins it with the fall in reading grade."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from simplify_smt.metrics._ngrams import bleu_statistics
from simplify_smt.metrics.bleu import Bleu
from simplify_smt.metrics.metric import Extractor, Statistics, ratio
from simplify_smt.metrics.readability import Fkgl
from simplify_smt.metrics.tokenising import Tokeniser

_REFERENCE_WEIGHT = 0.9
_SENTENCES, _BLEU, _IBLEU, _FKBLEU = range(4)


@dataclass(frozen=True)
class FkBleu:
    """FKBLEU and its parts. Each is a mean over sentences, which is the reading that fits Xu et al.'s table."""

    tokeniser: Tokeniser = field(default_factory=Tokeniser)

    def prepare(self, source: str, references: Sequence[str]) -> Extractor:
        source_tokens = self.tokeniser(source)
        reference_tokens = list(map(self.tokeniser, references))
        bleu, fkgl = Bleu(effective_order=True), Fkgl()
        count = fkgl.prepare(source, references)
        source_grade = fkgl.score(count([source]))

        def extract(outputs: Sequence[str]) -> Statistics:
            tokens = list(map(self.tokeniser, outputs))
            against_references = bleu.score(bleu_statistics(reference_tokens, tokens))
            against_source = bleu.score(bleu_statistics([source_tokens], tokens))
            ibleu = _REFERENCE_WEIGHT * against_references - (1 - _REFERENCE_WEIGHT) * against_source
            # This form of the sigmoid cannot overflow.
            sigmoid = (1 + np.tanh((source_grade - fkgl.score(count(outputs))) / 2)) / 2
            # The geometric mean fits the paper's text and table, though its formula shows a product.
            fkbleu = 100 * np.sqrt(np.maximum(ibleu, 0) / 100 * sigmoid)
            return np.column_stack([np.ones(len(outputs)), against_references, ibleu, fkbleu])

        return extract

    def score(self, statistics: Statistics) -> Statistics:
        return ratio(statistics[..., _FKBLEU], statistics[..., _SENTENCES])

    def bleu(self, statistics: Statistics) -> Statistics:
        """The mean of sentence BLEU against the references."""
        return ratio(statistics[..., _BLEU], statistics[..., _SENTENCES])

    def ibleu(self, statistics: Statistics) -> Statistics:
        """BLEU against the references, less a penalty for BLEU against the source; from -10 to 90."""
        return ratio(statistics[..., _IBLEU], statistics[..., _SENTENCES])
