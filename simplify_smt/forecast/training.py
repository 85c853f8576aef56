"""Fits a forecast to a tuning set."""

import pickle
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from simplify_smt.corpora.datasets import Corpus
from simplify_smt.forecast import network
from simplify_smt.forecast._changes import ngram_keys
from simplify_smt.forecast.decoder import MAX_TOKENS, Assessment, assess, best_changes, written
from simplify_smt.forecast.evidence import ORDERS, by_order, change_inputs, occurrences, token_inputs
from simplify_smt.forecast.gains import Tally, prices_at
from simplify_smt.forecast.harm import risks
from simplify_smt.forecast.network import Examples, Schedule
from simplify_smt.forecast.proposals import Proposals, Proposer
from simplify_smt.forecast.stored import Forecast
from simplify_smt.grammar.references import count
from simplify_smt.metrics import Sari, Statistics
from simplify_smt.model import Model
from simplify_smt.system.errors import InputError
from simplify_smt.text._tokens import Sentence

PRICING_SENTENCES, PRICING_ROUNDS = 400, 8
LEAST_RISK_PRICE = 0.4
MOST_FAULTS = 1.2
"""The price of risk rises until the mean sentence is expected to have no more harmful changes than this."""
KEEPING = Schedule(epochs=6, least_count=100, decay=1.0, dropout=0.3)
ADDING = Schedule(epochs=5, least_count=200, decay=0.3, dropout=0.1)


class _TuningSet:
    """Proposes each sentence's changes as if its own references had not been learned from."""

    def __init__(self, model: Model, corpus: Corpus) -> None:
        self.examples = [it for it in corpus.examples() if 0 < len(Sentence(it[0])) <= MAX_TOKENS]
        self._own_counts = [pickle.dumps(count(*example)) for example in self.examples]
        self._propose = Proposer(model)

    def proposals(self, step: int = 1) -> Iterator[tuple[Proposals, list[str]]]:
        for (source, references), counts in zip(self.examples[::step], self._own_counts[::step], strict=True):
            self._propose.leave_out(pickle.loads(counts))
            yield self._propose(Sentence(source)), references


def _ngrams(references: list[str]) -> NDArray[np.uint64]:
    return np.concatenate([ngram_keys(Sentence(reference)) for reference in references])


def _keeping(proposals: Proposals, references: list[str]) -> Examples:
    """What share of the references have each of the source's n-grams."""
    ngrams = proposals.found.tokens["ngrams"]
    shares = occurrences(ngrams, _ngrams(references)) / occurrences(ngrams, ngrams) / len(references)
    return Examples(token_inputs(proposals.found), np.minimum(shares, 1), ngrams > 0)


def _adding(proposals: Proposals, references: list[str], keeping: network.Network) -> Examples:
    """How many of each change's new n-grams some reference has, and whether they have all its seams."""
    found, wanted, size = proposals.found, _ngrams(references), len(proposals.origins)
    hits = by_order(found.added, size, occurrences(found.added["key"], wanted) > 0)
    attested = ~by_order(found.seams, size, occurrences(found.seams["key"], wanted) == 0).any(axis=1)
    return Examples(
        change_inputs(proposals, keeping(token_inputs(found))),
        np.column_stack([hits, attested]),
        np.column_stack([by_order(found.added, size), np.ones(size)]),
    )


def _prices(cases: list[tuple[Assessment, list[str]]]) -> tuple[Tally, float]:
    """The best outputs depend on the prices, and the prices on the outputs. Averaging the rounds makes them settle."""
    assessments, references = zip(*cases, strict=True)
    extractors = [Sari().prepare(it.found.options.sentence.text, its_own) for it, its_own in cases]

    def totals_of(outputs: Iterable[str]) -> Statistics:
        return np.asarray(sum(extract([output])[0] for extract, output in zip(extractors, outputs, strict=True)))

    totals, risk_price = totals_of(its_own[0] for its_own in references), LEAST_RISK_PRICE
    for number in range(PRICING_ROUNDS):
        prices = prices_at(totals, len(cases), len(references[0]))
        chosen = [(it, best_changes(it, prices, risk_price)) for it in assessments]
        fresh = totals_of(written(it.found, numbers) for it, numbers in chosen)
        totals = (totals + fresh) / 2 if number else fresh
        faults = np.mean([-np.expm1(-risks(it.signs)[numbers]).sum() for it, numbers in chosen])
        risk_price = max(LEAST_RISK_PRICE, risk_price * float(faults / MOST_FAULTS) ** 2)
    return prices_at(totals, len(cases), len(references[0])), risk_price


def train_forecast(model: Model, corpus: Corpus, seed: int = 1) -> Forecast:
    """The result depends on the seed, the corpus and the model's rules, and not on any tuned weights."""
    tuning_set, random = _TuningSet(model, corpus), np.random.default_rng(seed)
    if not corpus.references or not any(len(proposals.origins) for proposals, _ in tuning_set.proposals()):
        raise InputError(f"a forecast needs references, and sentences of up to {MAX_TOKENS} tokens that rules match")
    keeping = network.train([_keeping(*case) for case in tuning_set.proposals()], KEEPING, random)
    adding = network.train([_adding(*case, keeping) for case in tuning_set.proposals()], ADDING, random)
    unpriced = Forecast(keeping, adding, Tally(*np.zeros((len(Tally._fields), ORDERS))), 0)
    sample = tuning_set.proposals(max(len(tuning_set.examples) // PRICING_SENTENCES, 1))
    return Forecast(keeping, adding, *_prices([(assess(it, unpriced), references) for it, references in sample]))
