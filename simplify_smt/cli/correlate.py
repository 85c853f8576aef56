"""`correlate`: the metrics against people's ratings."""

import argparse
import json
from pathlib import Path

from simplify_smt.cli import arguments, scoring
from simplify_smt.corpora.datasets import Corpus
from simplify_smt.workbench import correlate, correlation_table, read_ratings
from simplify_smt.workbench.tables import FORMATS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The references are ASSET's unless others are named."
    parser.add_argument("--ratings", type=Path, metavar="FILE", help="a CSV file (default: simplicity_DA.csv)")
    arguments.add_corpus(parser)
    scoring.add_tokenize(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--format", choices=(*FORMATS, "json"), help="default: text")
    form.add_argument("--json", dest="format", action="store_const", const="json", help="the same as --format json")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    named = options.data_set or options.source or options.refs
    corpus = arguments.read_corpus(options) if named else Corpus.named("asset")
    correlations = correlate(corpus, read_ratings(corpus, options.ratings), tokenize=options.tokenize)
    if options.format == "json":
        print(json.dumps(correlations))
    else:
        print(FORMATS[options.format or "text"](correlation_table(correlations, len(corpus.references))))
