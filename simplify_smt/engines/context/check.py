"""Weighs the masked model's evidence with what is known of the rule, and admits the options that pass."""

import json
import math
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from simplify_smt.decoder._options import Options
from simplify_smt.decoder.guarded import GuardedDecoder
from simplify_smt.decoder.writing import write_findings
from simplify_smt.engines.context.masked_model import Evidence, MaskedModel
from simplify_smt.engines.context.proposals import Proposal, proposals
from simplify_smt.system.parallel import batched
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.findings import Finding

WEIGHTS = Path(__file__).with_name("weights.json")
SENTENCES_A_BATCH = 48
SWAPS_A_BATCH = 128


def signs(proposal: Proposal, evidence: Evidence) -> dict[str, float]:
    """What the fitted weights multiply."""
    return {
        **evidence._asdict(),
        "reviewed": proposal.reviewed,
        "rank": proposal.rank,
        "log_rate": proposal.log_rate,
        "log_distance": math.log(1.001 - evidence.similarity),
        "loss": max(evidence.source_log_probability - evidence.target_log_probability, 0),
        "source_probability": math.exp(evidence.source_log_probability),
        "constant": 1,
    }


class ContextCheck:
    """An engine: the guarded decoder, with the unchecked options that fit their sentences."""

    def __init__(self, decoder: GuardedDecoder, model_name: str) -> None:
        self._decoder, self._model = decoder, MaskedModel(model_name)
        fitted = json.loads(WEIGHTS.read_bytes())
        self._weights: dict[str, float] = fitted["weights"]
        self._thresholds: dict[str, float] = fitted["thresholds"]

    def __call__(self, sentences: Iterable[Sentence]) -> Iterator[list[Finding]]:
        for batch in batched(map(self._decoder.options, sentences), SENTENCES_A_BATCH):
            self._admit(batch)
            for options in batch:
                yield write_findings(options, self._decoder.choose(options))

    def _admit(self, batch: list[Options]) -> None:
        taken = [self._decoder.choose(options) for options in batch]
        asked = [proposals(options, labels) for options, labels in zip(batch, taken, strict=True)]
        parts = batched((it.swap for found in asked for it in found), SWAPS_A_BATCH)
        evidence = chain.from_iterable(map(self._model.evidence, parts))
        for options, labels, found in zip(batch, taken, asked, strict=True):
            ranked = sorted(((self._chance(it, next(evidence)), it.label) for it in found), reverse=True)
            # One bad edit spoils a sentence's good ones too, so only a first edit is worth much risk.
            for place, (chance, label) in enumerate(ranked):
                if chance >= self._thresholds["further" if labels or place else "first"]:
                    self._decoder.admit(options, label, chance)

    def _chance(self, proposal: Proposal, evidence: Evidence) -> float:
        values = signs(proposal, evidence)
        return (1 + math.tanh(sum(self._weights[name] * value for name, value in values.items()) / 2)) / 2
