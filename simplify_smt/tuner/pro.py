"""Pairwise ranking optimisation (Hopkins and May 2011) over pooled n-best lists. It knows only numbers."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simplify_smt.tuner.settings import Settings

Vector = NDArray[np.float64]


def sample_pairs(features: NDArray[Any], gains: Vector, settings: Settings, random: np.random.Generator) -> Vector:
    """The feature differences, better minus worse, of pairs drawn uniformly from one sentence's candidates."""
    one, other = random.integers(len(gains), size=(2, settings.samples))
    gaps = gains[one] - gains[other]
    kept = np.flatnonzero(np.abs(gaps) > settings.threshold)[: min(settings.pairs, len(gains) ** 2)]
    differences: Vector = (features[one[kept]] - features[other[kept]]) * np.sign(gaps[kept])[:, None]
    return differences


def fit(differences: Vector, regularisation: float, prior: Vector) -> Vector:
    """Logistic regression on standardised features, drawn towards a multiple of the `prior` weights."""
    from scipy.optimize import minimize
    from scipy.special import expit

    # The prior's score is one more feature. Its large scale leaves it all but unpenalised.
    rows = np.column_stack([differences, differences @ prior])
    spread = np.sqrt(np.mean(rows**2, axis=0))
    used = spread > 1e-5
    spread[-1] /= 10
    rows = rows[:, used] / spread[used]

    def loss(weights: Vector) -> tuple[float, Vector]:
        margins = rows @ weights
        value = np.logaddexp(0, -margins).mean() + regularisation * weights @ weights / 2
        return value, regularisation * weights - expit(-margins) @ rows / len(rows)

    weights = np.zeros(len(spread))
    if used.any():
        found = minimize(loss, np.zeros(used.sum()), jac=True, method="L-BFGS-B", options={"maxiter": 150})
        weights[used] = found.x / spread[used]
    fitted: Vector = weights[:-1] + weights[-1] * prior
    return fitted


def rank(
    lists: Iterable[tuple[NDArray[Any], Vector]], prior: Vector, settings: Settings, random: np.random.Generator
) -> Vector | None:
    """Weights that order each sentence's candidates (their features and gains) as the gains do, if any differ."""
    pairs = [sample_pairs(features, gains, settings, random) for features, gains in lists]
    differences = np.concatenate(pairs)
    # One sentence's pairs are far from independent, so the evidence is counted in sentences.
    return fit(differences, settings.regularisation / len(pairs), prior) if len(differences) else None


def best_step(
    lists: Iterable[tuple[NDArray[Any], NDArray[Any]]],
    score: Callable[[Vector], Vector],
    weights: Vector,
    feature: int,
    steps: Vector,
) -> float:
    """The change to one weight under which the top candidates score best, given their features and statistics.

    Ranking pairs within n-best lists settles which edits are better, but hardly how many to make.
    """
    totals = sum(
        statistics[np.argmax((features @ weights)[:, None] + np.outer(features[:, feature], steps), axis=0)].astype(
            float
        )
        for features, statistics in lists
    )
    # Neighbouring steps vote too, so that one lucky step does not win.
    smoothed = np.convolve(np.pad(score(np.asarray(totals)), 2, "edge"), [1, 2, 3, 2, 1], "valid")
    return float(steps[np.lexsort((np.abs(steps), -smoothed.round(6)))[0]])
