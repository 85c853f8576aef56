"""`decode`: the paper's system, or a model's forecast."""

import argparse
from pathlib import Path

from simplify_smt.batch.line_decoding import decode_file
from simplify_smt.cli import arguments
from simplify_smt.corpora.datasets import TEST_SETS, fetch
from simplify_smt.model import Model
from simplify_smt.model.weights import read_weights
from simplify_smt.system.files import write_data
from simplify_smt.system.progress import progress_bar


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=arguments.file_or_dash, metavar="FILE", help="default: standard input")
    source.add_argument("--test-set", choices=TEST_SETS, help="decode the sources of a public test set")
    parser.add_argument("-o", "--output", type=arguments.file_or_dash, metavar="FILE", help="default: standard output")
    arguments.add_model(parser)
    weights = parser.add_mutually_exclusive_group()
    arguments.add_objective(weights)
    weights.add_argument("--weights", type=Path, metavar="FILE", help="weights in Joshua's format")
    parser.add_argument("--nbest", type=arguments.positive, metavar="N", help="print n-best lists in Joshua's format")
    parser.add_argument(
        "--beam", type=arguments.positive, metavar="N", help="keep N hypotheses a position, and prune no other way"
    )
    parser.add_argument(
        "--linear",
        action="store_true",
        help="use the paper's linear model even if the model has a forecast, as --weights, --nbest and --beam do",
    )
    arguments.add_jobs(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    model = Model(options.model)
    weights = read_weights(options.weights) if options.weights else model.weights(options.objective)
    stored = model.forecast_path(options.objective)
    is_linear = options.linear or options.weights or options.nbest or options.beam or not stored.is_file()
    forecast = None if is_linear else stored
    path = fetch(TEST_SETS[options.test_set][0]) if options.test_set else options.file
    arguments.check_not_input(options.output, path, options.weights)
    with write_data(options.output) as stream, progress_bar(writes_stdout=not options.output) as report:
        stream.writelines(
            decode_file(path, model, weights, options.nbest, options.beam, options.jobs, report, forecast)
        )
