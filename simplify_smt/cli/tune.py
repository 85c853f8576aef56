"""`tune`: PRO on sources and references."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from simplify_smt.cli import arguments
from simplify_smt.forecast import train_forecast, write_forecast
from simplify_smt.model import Model
from simplify_smt.system.errors import InputError
from simplify_smt.tuner import OBJECTIVES, Iteration, Settings, read_settings, tune

ENOUGH_SENTENCES = 1600
"""The fewest with which a forecast has been measured."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", type=Path, required=True, metavar="DIR", help="the model folder, which gets the weights"
    )
    arguments.add_corpus(parser, tuning=True)
    parser.add_argument("--objective", choices=OBJECTIVES, default="sari", help="the metric to tune to (default: sari)")
    parser.add_argument("--iterations", type=arguments.positive, metavar="N", help=f"default: {Settings.iterations}")
    parser.add_argument("--seed", type=arguments.whole_number, metavar="N", help=f"default: {Settings.seed}")
    parser.add_argument("--settings", type=Path, metavar="FILE", help="PRO's settings, as in tuning/pro.toml")
    parser.add_argument(
        "--forecast", action="store_true", help="also train the networks with which decode gets a higher SARI"
    )
    arguments.add_jobs(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    if options.forecast and options.objective != "sari":
        raise InputError(f"a forecast aims at SARI alone; leave out --forecast to tune to {options.objective}")
    model, corpus = Model(options.model), arguments.read_corpus(options, tuning=True)
    settings = read_settings(options.settings) if options.settings else Settings()
    given = {name: value for name in ("iterations", "seed") if (value := getattr(options, name)) is not None}
    settings = replace(settings, **given)
    label = "SARI (3/4 corpus, 1/4 sentence)" if options.objective == "sari" else options.objective.upper()

    def show(iteration: Iteration) -> None:
        held_out = "" if iteration.held_out_score is None else f", held out {iteration.held_out_score:.2f}"
        print(f"iteration {iteration.number}: {label} {iteration.score:.2f}{held_out}", file=sys.stderr)

    tuning = tune(
        model,
        corpus,
        options.objective,
        name=options.objective,
        settings=settings,
        jobs=options.jobs,
        on_iteration=show,
    )
    biases = ", ".join(f"{name} {level.bias:g}" for name, level in tuning.levels.items())
    print(f"kept iteration {tuning.best.number} in {model.path}; biases of the levels: {biases}", file=sys.stderr)
    if options.forecast:
        print("training the forecast", file=sys.stderr)
        write_forecast(model.forecast_path("sari"), train_forecast(model, corpus, settings.seed))
        if len(corpus.sources) < ENOUGH_SENTENCES:
            print(f"with under {ENOUGH_SENTENCES:,} sentences, check that it beats the weights", file=sys.stderr)
        print("decode now uses the forecast; give it --linear for the weights alone", file=sys.stderr)
