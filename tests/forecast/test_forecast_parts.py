"""Each part of the forecast against something that is plainly right."""

import itertools
import random

import numpy as np
import pytest
import tiny

from simplify_smt.engines.structure.lexicon import Trust
from simplify_smt.forecast import network
from simplify_smt.forecast.choosing import Candidate, choose
from simplify_smt.forecast.decoder import written
from simplify_smt.forecast.evidence import by_order
from simplify_smt.forecast.gains import prices_at
from simplify_smt.forecast.proposals import CUT, Proposer
from simplify_smt.metrics import Sari
from simplify_smt.text._tokens import Sentence

PACK = "".join(
    tiny.ppdb(*rule)
    for rule in [
        ("purchase", "buy"),
        ("will purchase", "will buy"),
        ("additional", "spare"),
        ("( old", "old"),
        ("take [X,1] into account", "consider [X,1]"),
    ]
)


@pytest.fixture(scope="module")
def propose(tmp_path_factory):
    proposer = Proposer(tiny.model(tmp_path_factory.mktemp("parts"), PACK))
    return lambda text: proposer(Sentence(text))


def outputs(proposals):
    """Each change's number, by what it alone makes of the sentence."""
    return {written(proposals.found, [number]): number for number in range(len(proposals.origins))}


def total(candidates):
    score, end = 0, None
    for one in candidates:
        distance = 3 if end is None else min(one.start - end, 3)
        if distance < one.least_distance:
            return -np.inf
        score, end = score + one.scores[distance], one.end
    return score


def test_the_choice_is_that_of_exhaustive_search():
    draw = random.Random(1)
    for _ in range(150):
        spans = [(start, start + draw.randrange(4)) for start in draw.choices(range(12), k=7)]
        candidates = [
            Candidate(start, end, [draw.uniform(-1, 2) for _ in range(4)], draw.randint(start == end, 2), label)
            for label, (start, end) in enumerate(spans)
        ]
        subsets = (subset for size in range(8) for subset in itertools.combinations(sorted(candidates), size))
        assert total(candidates[label] for label in choose(candidates)) == pytest.approx(max(map(total, subsets)))


def test_the_prices_are_the_slopes_of_corpus_sari():
    source, references = "a b c d e f g h", ["a b x d e f g h", "a b x d e y z", "b c d e f"]
    totals = 1e6 * Sari().prepare(source, references)(["a b x d e f g q"])[0]
    prices, (add, keep, delete), (overlap, done) = prices_at(totals, 1e6, 3), range(3), range(2)
    steps = {
        "added": {(add, done): 1},
        "added_well": {(add, overlap): 1},
        "lost": {(keep, done): -3, (delete, done): 3, (delete, overlap): 3},
        "lost_badly": {(keep, overlap): -3, (delete, overlap): -3},
    }
    for (name, step), order in itertools.product(steps.items(), range(4)):
        moved = totals.copy()
        for (operation, part), amount in step.items():
            Sari.counts(moved)[operation, order, part] += amount
        slope = 1e6 * (Sari().corpus(moved) - Sari().corpus(totals))
        assert getattr(prices, name)[order] == pytest.approx(slope, abs=1e-4)


def test_a_change_adds_and_loses_the_ngrams_that_sari_counts(propose):
    source = "We will purchase an additional house (old but cheap) in town, and they take the cost into account."
    proposals = propose(source)
    extract, size = Sari().prepare(source, [source]), len(proposals.origins)
    assert size > 5
    for output, number in outputs(proposals).items():
        added, _, deleted = Sari.counts(extract([output])[0])[..., 1]
        assert by_order(proposals.found.added, size)[number].tolist() == added.tolist(), output
        assert by_order(proposals.found.lost, size)[number].tolist() == deleted.tolist(), output


def test_rules_that_give_the_same_words_make_one_change(propose):
    assert propose("We will purchase it.").found.owners.tolist() == [0, 0]


@pytest.mark.parametrize(
    ("source", "output", "origin"),
    [
        ("We need an additional room.", "We need a spare room.", None),
        ("We take the cost into account.", "We consider the cost.", None),
        ("The mill (built in 1820) is shut.", "The mill is shut.", CUT),
        ("After the war, the mill was shut.", "The mill was shut.", CUT),
        (
            "The council has approved the new bridge, and work will start in Leeds in May.",
            "The council has approved the new bridge. Work will start in Leeds in May.",
            Trust.STANDARD,
        ),
        (
            "Although the new vaccine is widely available in Wales, many older people have not had it.",
            "The new vaccine is widely available in Wales. But many older people have not had it.",
            Trust.STANDARD,
        ),
        (
            "the council has approved the new bridge , and work will start in the spring .",
            "the council has approved the new bridge . Work will start in the spring .",
            Trust.STANDARD,
        ),
    ],
)
def test_rules_gaps_cuts_and_splits_are_proposed(propose, source, output, origin):
    proposals = propose(source)
    assert np.flatnonzero(proposals.origins[outputs(proposals)[output]]).tolist() == [origin] * (origin is not None)


def test_no_cut_takes_a_negative(propose):
    found = outputs(propose("The old mill, which is not safe, was never sold."))
    assert "The mill, which is not safe, was never sold." in found
    assert all("not" in output and "never" in output for output in found)


def test_no_change_leaves_half_a_bracket(propose):
    assert all(it.count("(") == it.count(")") for it in outputs(propose("The mill (old and cold) is shut.")))


def test_a_network_learns_rates_from_numbers_and_from_keys():
    draw = np.random.default_rng(1)
    inputs = network.Inputs(100 + draw.random((4000, 1), np.float32) * 50, draw.integers(2, size=(4000, 1), dtype="u8"))
    rates = np.column_stack([(inputs.numbers - 100) / 50, np.where(inputs.keys, 0.9, 0.2)])
    examples = network.Examples(inputs, draw.binomial(5, rates), np.full(rates.shape, 5))
    trained = network.train([examples], network.Schedule(20, 10, 0, 0), draw)
    assert np.abs(trained(inputs) - rates).mean() < 0.03
