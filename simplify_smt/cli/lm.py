"""`lm train`."""

import argparse
import sys
from pathlib import Path

from simplify_smt.cli import arguments
from simplify_smt.language_model.arpa import write_arpa
from simplify_smt.language_model.kneser_ney import estimate
from simplify_smt.system.files import read_lines, write_data
from simplify_smt.system.progress import counted, progress_bar
from simplify_smt.text._tokens import Sentence


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    train = commands.add_parser("train", help="estimate interpolated modified Kneser-Ney, and write ARPA")
    train.add_argument(
        "texts", nargs="+", type=arguments.file_or_dash, metavar="TEXT", help="one sentence a line, plain or compressed"
    )
    train.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    train.add_argument("--order", type=arguments.positive, default=3, metavar="N", help="2 to 6 (default: 3)")
    train.add_argument(
        "--prune",
        type=arguments.whole_number,
        nargs="+",
        default=[],
        metavar="COUNT",
        help="for each order, drop n-grams seen this often or less, as lmplz does",
    )
    train.add_argument("--tokenized", action="store_true", help="split at spaces only, and keep letter case")
    train.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    arguments.check_not_input(options.output, *options.texts)
    lines = (line for text in options.texts for line in read_lines(text) if line.strip())
    with write_data(options.output) as stream, progress_bar() as report:
        sentences = (
            line.split() if options.tokenized else Sentence(line).words()
            for line in counted(lines, "sentences", report)
        )
        model = estimate(sentences, options.order, options.prune)
        write_arpa(model, stream)
    sizes = ", ".join(f"{len(ngrams):,} {order}-grams" for order, ngrams in enumerate(model.orders, 1))
    print(f"wrote {options.output}: {sizes}", file=sys.stderr)
