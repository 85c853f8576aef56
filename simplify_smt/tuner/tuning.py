"""The tuning loop: decode n-best lists, pool them, rank them, and keep the best iteration."""

import pickle
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simplify_smt.corpora.datasets import Corpus
from simplify_smt.decoder.decoder import Decoder
from simplify_smt.decoder.levels import Level
from simplify_smt.grammar import features
from simplify_smt.grammar.references import count
from simplify_smt.metrics import Metric
from simplify_smt.model import Model
from simplify_smt.model.folder import UNTUNED
from simplify_smt.system.errors import InputError
from simplify_smt.system.parallel import batched, ordered_map
from simplify_smt.tuner import pro
from simplify_smt.tuner.calibration import calibrate
from simplify_smt.tuner.objectives import OBJECTIVES
from simplify_smt.tuner.pro import Vector
from simplify_smt.tuner.settings import Settings

MIN_HELD_OUT = 20
# These govern how much is changed, and how much is cut.
_AMOUNT_FEATURES = [features.ALL.index(name) for name in ("Edits", "LengthDiff", "Edits")]
_STEPS = np.linspace(-1.5, 1.5, 81) ** 3


class Iteration(NamedTuple):
    number: int
    score: float
    """The objective on all the sentences. Iteration 0 has the untuned weights."""
    held_out_score: float | None
    """None if there are too few sentences to hold any out."""
    weights: dict[str, float]


@dataclass(frozen=True)
class Tuning:
    best: Iteration
    iterations: list[Iteration]
    levels: dict[str, Level]


class _Candidates(NamedTuple):
    """One sentence's candidates: a key, a row of features and a row of the objective's statistics for each."""

    keys: NDArray[np.uint64]
    features: NDArray[np.float32]
    statistics: NDArray[np.float32]

    def merged(self, other: "_Candidates") -> "_Candidates":
        new = ~np.isin(other.keys, self.keys)
        return _Candidates(
            np.concatenate([self.keys, other.keys[new]]),
            np.concatenate([self.features, other.features[new]]),
            np.concatenate([self.statistics, other.statistics[new]]),
        )


@dataclass
class _Decoding:
    """Decodes numbered sentences, in whichever process it finds itself."""

    model: Path
    corpus: Corpus = field(repr=False)
    objective: Metric
    weights: dict[str, float]
    size: int

    @cached_property
    def _decoder(self) -> Decoder:
        return Model(self.model).decoder(weights=self.weights)

    def __call__(self, sentences: Sequence[tuple[int, bytes]]) -> list[_Candidates]:
        found = []
        for number, own_counts in sentences:
            source, references = self.corpus.sources[number], self.corpus.references_of(number)
            if own_counts:
                self._decoder.leave_out(pickle.loads(own_counts))
            texts, rows, _ = self._decoder.candidates(source, self.size)
            statistics = self.objective.prepare(source, references)(texts)
            keys = b"".join(blake2b(text.encode(), digest_size=8).digest() for text in texts)
            found.append(
                _Candidates(np.frombuffer(keys, np.uint64), rows.astype(np.float32), statistics.astype(np.float32))
            )
        return found


def _split(size: int, share: float) -> tuple[list[int], list[int]]:
    """The sentences to fit and those to hold out. A small corpus serves as both."""
    wanted = int(size * share)
    held = set(np.linspace(0, size - 1, wanted, dtype=int).tolist()) if wanted >= MIN_HELD_OUT else set()
    return [number for number in range(size) if number not in held], sorted(held or range(size))


def _gains(pool: _Candidates, others: Vector, objective: Metric, sentences: int) -> Vector:
    """What each candidate would do for the whole corpus's score, scaled to one sentence."""
    scores = objective.score(others + pool.statistics)
    gains: Vector = sentences * (scores - scores[0])
    return gains


def _settle_amount(weights: Vector, pools: Collection[_Candidates], objective: Metric, free: NDArray[np.bool_]) -> None:
    lists = [(pool.features, pool.statistics) for pool in pools]
    for feature in _AMOUNT_FEATURES:
        if free[feature]:
            weights[feature] += pro.best_step(lists, objective.score, weights, feature, _STEPS)


def _own_counts(examples: Sequence[tuple[str, Sequence[str]]]) -> list[bytes]:
    """Every iteration needs them. Pickled, they take little room and cost nothing to send to a worker."""
    return [pickle.dumps(count(*example)) for example in examples]


def iterate(
    model: Model,
    corpus: Corpus,
    metric: Metric,
    settings: Settings,
    without: Collection[str] = (),
    jobs: int | None = 1,
) -> Iterator[Iteration]:
    """PRO's iterations, from the untuned weights on."""
    size, random = len(corpus.sources), np.random.default_rng(settings.seed)
    fitted, held_out = _split(size, settings.held_out)
    free = np.array([feature not in without for feature in features.ALL])
    start = model.weights(UNTUNED)
    weights = np.array([start.get(feature, 0.0) for feature in features.ALL]) * free
    prior = weights[free]
    pools: dict[int, _Candidates] = {}
    own = [b""] * size
    if model.index.has_reference_counts:
        own = [counts for chunk in ordered_map(_own_counts, batched(corpus.examples(), 50), jobs) for counts in chunk]
    for number in range(settings.iterations + 1):
        last = number == settings.iterations
        named = {feature: weight for feature, weight in zip(features.ALL, weights.tolist(), strict=True) if weight}
        task = _Decoding(model.path, corpus, metric, named, 1 if last else settings.nbest)
        fresh = [found for chunk in ordered_map(task, batched(enumerate(own), 50), jobs) for found in chunk]
        tops = np.array([found.statistics[0] for found in fresh], np.float64)
        total = tops.sum(axis=0)
        held_out_score = float(metric.score(tops[held_out].sum(axis=0))) if held_out != fitted else None
        yield Iteration(number, float(metric.score(total)), held_out_score, named)
        if not last:
            pools = {at: pools[at].merged(fresh[at]) if pools else fresh[at] for at in fitted}
            lists = (
                (pool.features[:, free], _gains(pool, total - tops[at], metric, size)) for at, pool in pools.items()
            )
            if (ranked := pro.rank(lists, prior, settings, random)) is not None:
                # The untuned weights are on another scale, so they are not mixed in.
                share = settings.interpolation if number else 1
                weights[free] = (1 - share) * weights[free] + share * ranked
                _settle_amount(weights, pools.values(), metric, free)


def tune(
    model: Model,
    corpus: Corpus,
    objective: str | Metric = "sari",
    *,
    name: str | None = None,
    settings: Settings | None = None,
    without: Collection[str] = (),
    jobs: int | None = 1,
    on_iteration: Callable[[Iteration], None] = lambda iteration: None,
) -> Tuning:
    """Tunes the weights and calibrates the levels, and stores both in the model under `name` if one is given.

    If the model has learned from references, each sentence is decoded without what its own references taught.
    The features named in `without` keep a weight of 0.
    """
    settings = settings or Settings()
    if isinstance(objective, str) and objective not in OBJECTIVES:
        raise InputError(f'there is no objective "{objective}"; choose from {", ".join(OBJECTIVES)}')
    if unknown := set(without) - set(features.ALL):
        raise InputError(f'there is no feature "{min(unknown)}"; `model info` lists them')
    if (
        not corpus.sources
        or not corpus.references
        or any(len(lines) != len(corpus.sources) for lines in corpus.references)
    ):
        raise InputError("tuning needs sentences, and reference lists that have one line for each")
    if name is not None:
        model.check_writable(name)
    metric = OBJECTIVES[objective] if isinstance(objective, str) else objective
    iterations = []
    for iteration in iterate(model, corpus, metric, settings, without, jobs):
        iterations.append(iteration)
        on_iteration(iteration)
    _, held_out = _split(len(corpus.sources), settings.held_out)
    best = max(iterations, key=lambda iteration: iteration.score)
    levels = calibrate(model, best.weights, corpus.subset(held_out), metric)
    if name is not None:
        model.save_tuning(name, best.weights, levels, [iteration.score for iteration in iterations])
    return Tuning(best, iterations, levels)
