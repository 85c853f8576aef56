"""Prints a sheet of the changes that a model's forecast would make if harm cost nothing, to be labelled for fit.py."""

import argparse
import csv
import sys
from pathlib import Path

from simplify_smt.forecast import read_forecast
from simplify_smt.forecast.decoder import assess, best_changes, written
from simplify_smt.forecast.proposals import Proposer
from simplify_smt.model import Model
from simplify_smt.system.files import read_lines
from simplify_smt.text._tokens import Sentence


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a model folder that was tuned with --forecast")
    parser.add_argument("text", type=Path, help="one sentence a line, from no tuning or test set")
    given = parser.parse_args()
    model = Model(given.model)
    forecast, propose = read_forecast(model.forecast_path()), Proposer(model)
    rows = []
    for line in filter(str.strip, read_lines(given.text)):
        assessment = assess(propose(Sentence(line)), forecast)
        for number in best_changes(assessment, forecast.prices, 0):
            signs = {name: f"{values[number]:.3g}" for name, values in assessment.signs.items()}
            rows.append({"label": "", "source": line, "output": written(assessment.found, [number]), **signs})
    if rows:
        writer = csv.DictWriter(sys.stdout, rows[0], delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
