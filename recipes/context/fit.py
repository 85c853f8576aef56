"""Fits the context check's weights and thresholds to labelled swaps."""

import argparse
import csv
import json
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from simplify_smt.engines.context.check import WEIGHTS

FOLDS, PENALTY = 10, 1.0
MAX_HARM = {"first": 0.145, "further": 0.05}
"""Of the swaps that are admitted as a sentence's first edit, or as a further one, in cross-validation."""
_TEXT_COLUMNS = ("label", "left", "source", "target", "right")


def _fit(rows: np.ndarray, good: np.ndarray) -> np.ndarray:
    def loss(weights: np.ndarray) -> float:
        return np.logaddexp(0, np.where(good, -1, 1) * (rows @ weights)).sum() + PENALTY * weights @ weights / 20

    return minimize(loss, np.zeros(rows.shape[1])).x


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path, help="from draw.py, with harmed, simpler or neutral in its label column")
    with parser.parse_args().sheet.open(encoding="utf-8", newline="") as stream:
        swaps = list(csv.DictReader(stream, delimiter="\t"))
    names = [name for name in swaps[0] if name not in _TEXT_COLUMNS]
    rows = np.array([[float(swap[name]) for name in names] for swap in swaps])
    good = np.array([swap["label"] != "harmed" for swap in swaps])

    chances, folds = np.zeros(len(rows)), np.arange(len(rows)) % FOLDS
    for fold in range(FOLDS):
        chances[folds == fold] = expit(rows[folds == fold] @ _fit(rows[folds != fold], good[folds != fold]))
    order = np.argsort(-chances)
    harm = np.cumsum(~good[order]) / np.arange(1, len(rows) + 1)
    print(f"{len(rows)} swaps, {np.mean(~good):.0%} of them harmful. In cross-validation:")
    thresholds = {}
    for name, limit in MAX_HARM.items():
        last = np.flatnonzero(harm <= limit)[-1]
        thresholds[name] = round(chances[order[last]], 3)
        kept = good[order[: last + 1]].sum() / good.sum()
        print(f"{name} edits: {last + 1} pass, {harm[last]:.0%} of them harmful; {kept:.0%} of the good ones pass")
    weights = dict(zip(names, _fit(rows, good).round(4).tolist(), strict=True))
    WEIGHTS.write_text(json.dumps({"thresholds": thresholds, "weights": weights}, indent=1) + "\n")


if __name__ == "__main__":
    main()
