"""Draws swaps that the context check would be asked about, as a sheet to label."""

import argparse
import csv
import sys
from pathlib import Path
from random import Random

from simplify_smt.engines.context.check import signs
from simplify_smt.engines.context.masked_model import MaskedModel
from simplify_smt.engines.context.proposals import proposals
from simplify_smt.engines.setup import Setup, load_decoder
from simplify_smt.system.files import read_lines
from simplify_smt.system.parallel import batched
from simplify_smt.text._tokens import Sentence


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="one sentence a line, from no test set")
    parser.add_argument("--swaps", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--context-model", default="distilbert/distilbert-base-uncased")
    given = parser.parse_args()
    decoder, model = load_decoder(Setup(context_model=given.context_model)), MaskedModel(given.context_model)
    found = [
        proposal
        for options in map(decoder.options, map(Sentence, read_lines(given.text)))
        for proposal in proposals(options, decoder.choose(options))
    ]
    rows = []
    for part in batched(Random(given.seed).sample(found, min(given.swaps, len(found))), 128):
        for it, evidence in zip(part, model.evidence([it.swap for it in part]), strict=True):
            values = signs(it, evidence)
            rows.append({"label": "", **it.swap._asdict(), **{name: f"{value:.4g}" for name, value in values.items()}})
    writer = csv.DictWriter(sys.stdout, list(rows[0]), delimiter="\t", lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)


if __name__ == "__main__":
    main()
