"""`tune`: PRO on sources and references."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from simplify_smt.cli import arguments
from simplify_smt.model import Model
from simplify_smt.tuner import OBJECTIVES, Iteration, Settings, read_settings, tune


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", type=Path, required=True, metavar="DIR", help="the model folder, which gets the weights"
    )
    arguments.add_corpus(parser, tuning=True)
    parser.add_argument("--objective", choices=OBJECTIVES, default="sari", help="the metric to tune to (default: sari)")
    parser.add_argument("--iterations", type=arguments.positive, metavar="N", help=f"default: {Settings.iterations}")
    parser.add_argument("--seed", type=arguments.whole_number, metavar="N", help=f"default: {Settings.seed}")
    parser.add_argument("--settings", type=Path, metavar="FILE", help="PRO's settings, as in tuning/pro.toml")
    arguments.add_jobs(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    model, corpus = Model(options.model), arguments.read_corpus(options, tuning=True)
    settings = read_settings(options.settings) if options.settings else Settings()
    given = {name: value for name in ("iterations", "seed") if (value := getattr(options, name)) is not None}
    label = "SARI (3/4 corpus, 1/4 sentence)" if options.objective == "sari" else options.objective.upper()

    def show(iteration: Iteration) -> None:
        held_out = "" if iteration.held_out_score is None else f", held out {iteration.held_out_score:.2f}"
        print(f"iteration {iteration.number}: {label} {iteration.score:.2f}{held_out}", file=sys.stderr)

    tuning = tune(
        model,
        corpus,
        options.objective,
        name=options.objective,
        settings=replace(settings, **given),
        jobs=options.jobs,
        on_iteration=show,
    )
    biases = ", ".join(f"{name} {level.bias:g}" for name, level in tuning.levels.items())
    print(f"kept iteration {tuning.best.number} in {model.path}; biases of the levels: {biases}", file=sys.stderr)
