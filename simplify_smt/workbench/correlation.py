"""Measures how well each metric's sentence scores agree with people's ratings."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from simplify_smt.corpora.datasets import Corpus
from simplify_smt.metrics import Statistics, Tokeniser
from simplify_smt.metrics.evaluation import Measurement
from simplify_smt.workbench.ratings import Rated
from simplify_smt.workbench.tables import Table

Correlations = dict[str, dict[str, float | None]]
"""Spearman's ρ by metric and aspect. It is None where the scores or the ratings do not vary."""

_WITH_REFERENCES = {"sari": "SARI", "bleu": "BLEU", "ibleu": "iBLEU", "fkbleu": "FKBLEU"}
_SINGLE = "_single_reference"


def correlate(corpus: Corpus, rated: Sequence[Rated], *, tokenize: str = "13a") -> Correlations:
    """Scores against all the references, and against each reference file alone, of which it gives the mean ρ."""
    sources, outputs = [item.source for item in rated], [item.output for item in rated]
    references = corpus.subset([item.number for item in rated]).references
    aspects = sorted({aspect for item in rated for aspect in item.ratings})
    ratings = {aspect: np.array([item.ratings.get(aspect, np.nan) for item in rated]) for aspect in aspects}
    together, *alone = (
        Measurement.of(sources, outputs, files, Tokeniser(tokenize)).sentences()
        for files in (references, *([file] for file in references))
    )
    scores = {metric: [together[metric]] for metric in (*_WITH_REFERENCES, "fkgl")}
    scores |= {metric + _SINGLE: [found[metric] for found in alone] for metric in _WITH_REFERENCES}
    return {
        metric: {aspect: _mean_spearman(runs, values) for aspect, values in ratings.items()}
        for metric, runs in scores.items()
    }


def correlation_table(correlations: Correlations, reference_count: int) -> Table:
    labels = [
        (metric + suffix, label, str(references))
        for metric, label in _WITH_REFERENCES.items()
        for suffix, references in (("", reference_count), (_SINGLE, 1))[:reference_count]
    ]
    rows = [
        [label, references, *("n/a" if rho is None else f"{rho:.3f}" for rho in correlations[key].values())]
        for key, label, references in (*labels, ("fkgl", "FKGL", "0"))
    ]
    note = (
        "Spearman's ρ of sentence scores against ratings. With 1 reference it is the mean over the reference files. "
        "A lower FKGL is simpler, so FKGL agrees with a rating when ρ is negative."
    )
    return Table(["metric", "references", *correlations["sari"]], rows, note)


def _mean_spearman(runs: list[Statistics], ratings: Statistics) -> float | None:
    from scipy.stats import spearmanr

    known = ~np.isnan(ratings)
    # Rounding keeps equal scores tied, whatever order their sums were made in.
    varied = [scores for run in runs if np.ptp(scores := run[known].round(9))]
    if not varied or not np.ptp(ratings[known]):
        return None
    return fmean(spearmanr(scores, ratings[known]).statistic for scores in varied)
