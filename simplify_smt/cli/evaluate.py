"""`evaluate`: one output's scores."""

import argparse
import json
import os
import sys
from dataclasses import asdict

from simplify_smt.cli import arguments, scoring
from simplify_smt.corpora.datasets import read_aligned
from simplify_smt.metrics import Scores, evaluate
from simplify_smt.metrics.sari import OPERATIONS
from simplify_smt.workbench import sentence_scores

_LABELS = {
    "bleu": "BLEU, corpus (sacreBLEU)",
    "bleu_sentence": "BLEU, sentence mean (Xu et al. 2016)",
    "ibleu": "iBLEU",
    "fkgl": "FKGL",
    "fkbleu": "FKBLEU",
}


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_corpus(parser)
    parser.add_argument(
        "--output",
        type=arguments.file_or_dash,
        required=True,
        metavar="FILE",
        help="the system's output, or - for standard input",
    )
    scoring.add_tokenize(parser)
    scoring.add_sentences(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=run)


def _table(scores: Scores) -> str:
    values = asdict(scores)
    lines = [
        f"{label:<38}{values[name]:6.2f}   "
        + "  ".join(f"{part} {values[f'{name}_{part}']:5.2f}" for part in OPERATIONS)
        for name, label in (("sari", "SARI, sentence mean (Xu et al. 2016)"), ("sari_corpus", "SARI, corpus (EASSE)"))
    ]
    lines += [f"{label:<38}{values[name]:6.2f}" for name, label in _LABELS.items()]
    return "\n".join([*lines, f"signature: {scores.signature}"])


def run(options: argparse.Namespace) -> None:
    corpus = arguments.read_corpus(options)
    scoring.check_written(options, [options.sentences], [options.output])
    if options.output and os.path.realpath(options.output) in map(os.path.realpath, options.refs or ()):
        print(f"warning: {options.output} is also one of the references", file=sys.stderr)
    outputs = read_aligned(options.output, corpus.sources, corpus.name, "output")
    scores = evaluate(corpus.sources, outputs, corpus.references, options.tokenize)
    if options.sentences:
        name = options.output.name if options.output else "-"
        scoring.write_sentences(options.sentences, {name: sentence_scores(corpus, outputs, tokenize=options.tokenize)})
    print(json.dumps(asdict(scores)) if options.json else _table(scores))
