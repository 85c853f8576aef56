"""`data`: where a public data file is."""

import argparse

from simplify_smt.corpora.datasets import fetch


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME", help="such as ppdb/ppdb-1.0-m-lexical.gz")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    for name in options.names:
        print(fetch(name))
