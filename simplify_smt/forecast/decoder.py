"""Makes the changes with the highest expected SARI, less a price for their risk of harm."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from simplify_smt.decoder.decoder import Decoder, tokenised
from simplify_smt.decoder.writing import write_edits
from simplify_smt.forecast import harm
from simplify_smt.forecast._changes import Changes
from simplify_smt.forecast.choosing import Candidate, choose
from simplify_smt.forecast.evidence import ORDERS, by_order, change_inputs, token_inputs
from simplify_smt.forecast.gains import Tally, gains
from simplify_smt.forecast.proposals import Proposals, Proposer
from simplify_smt.forecast.stored import Forecast
from simplify_smt.model import Model
from simplify_smt.text._tokens import Sentence, Shape
from simplify_smt.text.edits import apply_edits

MAX_TOKENS = 300
"""A longer line is no sentence of the kind that the networks know, so the linear model decodes it."""
CROWDING = np.array([1.0, 0.2, 0, 0])
"""The cost of each distance from the change before. Each was judged with the other's words still in place."""


class Assessment(NamedTuple):
    found: Changes
    tally: Tally
    signs: harm.Signs


def assess(proposals: Proposals, forecast: Forecast) -> Assessment:
    found, size = proposals.found, len(proposals.origins)
    kept = forecast.keeping(token_inputs(found))
    rates = forecast.adding(change_inputs(proposals, kept))
    added, lost = by_order(found.added, size), by_order(found.lost, size)
    lost_badly = by_order(found.lost, size, kept[found.lost["key"], found.lost["order"]])
    tally = Tally(added, added * rates[:, :ORDERS], lost, lost_badly)
    return Assessment(found, tally, harm.signs_of(proposals, tally, rates[:, ORDERS]))


def best_changes(assessment: Assessment, prices: Tally, risk_price: float) -> list[int]:
    """The numbers of the changes to make."""
    scores = gains(assessment.tally, prices) - risk_price * harm.risks(assessment.signs)[:, None] - CROWDING
    useful = np.flatnonzero(scores.max(axis=1) > 0)
    spans = assessment.found.changes[useful][["start", "end", "context"]].tolist()
    # A rule's context must still be there, and nothing is inserted right after another change.
    return choose(
        Candidate(start, end, row, max(context, start == end), number)
        for (start, end, context), row, number in zip(spans, scores[useful].tolist(), useful.tolist(), strict=True)
    )


def written(found: Changes, numbers: list[int]) -> str:
    """Articles and commas are repaired, except in tokenised text, where that would join marks to words."""
    sentence = found.options.sentence
    last = len(sentence) - 1
    is_tokenised = sentence.word(last) in ".!?" and not sentence.shape(last) & Shape.ATTACHED
    edits = write_edits(found.options, found.changes["label"][numbers].tolist(), repairs=not is_tokenised)
    return apply_edits(sentence.text, edits)


class ForecastDecoder:
    """Like `Decoder`, it has no guards. The model must have the rules that the forecast was trained with."""

    def __init__(self, model: Model, forecast: Forecast) -> None:
        self._model, self._forecast, self._propose = model, forecast, Proposer(model)

    @cached_property
    def _linear(self) -> Decoder:
        return self._model.decoder()

    def decode(self, text: str) -> str:
        return next(self.decode_all([tokenised(text)]))

    def decode_all(self, sentences: Iterable[Sentence]) -> Iterator[str]:
        for sentence in sentences:
            if 0 < len(sentence) <= MAX_TOKENS:
                assessment = assess(self._propose(sentence), self._forecast)
                numbers = best_changes(assessment, self._forecast.prices, self._forecast.risk_price)
                yield written(assessment.found, numbers)
            else:
                yield from self._linear.decode_all([sentence])
