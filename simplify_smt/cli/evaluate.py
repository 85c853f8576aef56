"""`evaluate`: one output's scores."""

import argparse
import json
from dataclasses import asdict

from simplify_smt.cli import arguments
from simplify_smt.datasets import read_aligned
from simplify_smt.metrics import Scores, evaluate


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_corpus(parser)
    parser.add_argument(
        "--output",
        type=arguments.file_or_dash,
        required=True,
        metavar="FILE",
        help="the system's output, or - for standard input",
    )
    parser.add_argument("--tokenize", choices=("13a", "none"), default="13a", help="default: 13a")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def _table(scores: Scores) -> str:
    values = asdict(scores)
    lines = [
        f"{label:<38}{values[name]:6.2f}   "
        + "  ".join(f"{part} {values[f'{name}_{part}']:5.2f}" for part in ("add", "keep", "delete"))
        for name, label in (("sari", "SARI, sentence mean (Xu et al. 2016)"), ("sari_corpus", "SARI, corpus (EASSE)"))
    ]
    lines += [f"{label:<38}{values[label.lower()]:6.2f}" for label in ("BLEU", "iBLEU", "FKGL", "FKBLEU")]
    return "\n".join([*lines, f"signature: {scores.signature}"])


def run(options: argparse.Namespace) -> None:
    corpus = arguments.read_corpus(options)
    outputs = read_aligned(options.output, corpus.sources, corpus.name, "output")
    scores = evaluate(corpus.sources, outputs, corpus.references, options.tokenize)
    print(json.dumps(asdict(scores)) if options.json else _table(scores))
