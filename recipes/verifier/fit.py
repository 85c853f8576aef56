"""Fits the weights with which `verify` adds up its doubts, and their limits, to labelled rewrites."""

import json
import sys
from pathlib import Path

import numpy as np
from rewrites import Labelled, read_sheet
from scipy.optimize import minimize
from scipy.special import expit

from simplify_smt.guards.facts.problems import Sign
from simplify_smt.guards.verifying import WEIGHTS, evidence_of, model_signs, rule_signs

FOLDS, PENALTY = 10, 1.0
SOUND_KEPT = {"rules alone": 0.86, "with a verifier": 0.765}
"""In cross-validation."""


def _fit(rows: np.ndarray, harmed: np.ndarray) -> np.ndarray:
    """No weight is negative, so that a doubt never excuses another. The last is the intercept."""

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores, penalised = rows @ weights[:-1] + weights[-1], np.append(weights[:-1], 0)
        errors = expit(scores) - harmed
        value = np.logaddexp(0, scores).sum() - scores @ harmed + PENALTY * penalised @ penalised / 2
        return value, np.append(errors @ rows, errors.sum()) + PENALTY * penalised

    bounds = [(0, None)] * rows.shape[1] + [(None, None)]
    return minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x


def fitted(name: str, sheet: list[Labelled], signs: list[list[Sign]]) -> dict[str, object]:
    evidence = list(map(evidence_of, signs))
    names = sorted(set().union(*evidence))
    rows = np.array([[found.get(it, 0) for it in names] for found in evidence])
    harmed = np.array([it.harmed for it in sheet])
    doubtful = np.array([not any(sign.is_sure(name == "with a verifier") for sign in found) for found in signs])
    scores, folds = np.full(len(rows), np.inf), np.arange(len(rows)) % FOLDS
    for fold in range(FOLDS):
        learn, test = doubtful & (folds != fold), doubtful & (folds == fold)
        weights = _fit(rows[learn], harmed[learn])
        scores[test] = rows[test] @ weights[:-1] + weights[-1]
    limit = np.quantile(scores[~harmed], SOUND_KEPT[name], method="lower")
    if np.isinf(limit):
        sys.exit(f"error: the sure checks alone keep only {doubtful[~harmed].mean():.1%} of the sound rewrites")
    caught, kept = np.mean(scores[harmed] > limit), np.mean(scores[~harmed] <= limit)
    print(f"{name}: in cross-validation, catches {caught:.1%} of the harmed and keeps {kept:.1%} of the sound")
    *weights, intercept = _fit(rows[doubtful], harmed[doubtful]).round(3).tolist()
    return {"limit": round(limit - intercept, 3), "weights": {it: w for it, w in zip(names, weights, strict=True) if w}}


def main() -> None:
    sheet = read_sheet(Path(__file__).with_name("fitting.tsv"))
    alone = [rule_signs(it.pair) for it in sheet]
    both = [[*signs, *model_signs(it.pair, *it.odds)] for it, signs in zip(sheet, alone, strict=True)]
    found = {name: fitted(name, sheet, signs) for name, signs in zip(SOUND_KEPT, (alone, both), strict=True)}
    WEIGHTS.write_text(json.dumps(found, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
