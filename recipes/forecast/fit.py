"""Fits the weights of the forecast's risk of harm to labelled changes."""

import argparse
import csv
import json
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from simplify_smt.forecast.harm import WEIGHTS

FOLDS, PENALTY = 10, 0.3
_TEXT_COLUMNS = ("label", "source", "output")


def _fit(rows: np.ndarray, harmed: np.ndarray) -> np.ndarray:
    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = rows @ weights
        value = (np.logaddexp(0, log_odds) - harmed * log_odds).sum() + PENALTY * weights @ weights / 2
        return value, (expit(log_odds) - harmed) @ rows + PENALTY * weights

    return minimize(loss, np.zeros(rows.shape[1]), jac=True).x


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path, help="from draw.py, with harmed or unharmed in its label column")
    with parser.parse_args().sheet.open(encoding="utf-8", newline="") as stream:
        changes = list(csv.DictReader(stream, delimiter="\t"))
    names = [name for name in changes[0] if name not in _TEXT_COLUMNS]
    rows = np.array([[float(change[name]) for name in names] for change in changes])
    harmed = np.array([change["label"] == "harmed" for change in changes])

    # Each fold is one stretch of the sheet, so that a sentence's changes stay together.
    log_odds, folds = np.zeros(len(rows)), np.arange(len(rows)) * FOLDS // len(rows)
    for fold in range(FOLDS):
        log_odds[folds == fold] = rows[folds == fold] @ _fit(rows[folds != fold], harmed[folds != fold])
    right = np.mean((log_odds > 0) == harmed)
    print(f"{harmed.mean():.0%} of {len(rows)} changes harm; in cross-validation, {right:.0%} are judged rightly")
    weights = dict(zip(names, _fit(rows, harmed).round(3).tolist(), strict=True))
    WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
