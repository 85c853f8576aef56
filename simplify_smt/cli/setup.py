"""The arguments that say how to simplify."""

import argparse
from pathlib import Path

from simplify_smt.cli import arguments
from simplify_smt.decoder.levels import DEFAULT_LEVEL, LEVELS
from simplify_smt.engines import ENGINES, Setup
from simplify_smt.files import read_lines


def add_decoder_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--level",
        choices=LEVELS,
        type=str.lower,
        help="light: only edits that are safe in any context; standard (default): every edit that is very likely "
        "right; strong: goes for SARI, and its output needs review",
    )
    arguments.add_model(parser)
    arguments.add_objective(parser)
    parser.add_argument(
        "--keep",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="words and phrases never to change, one a line",
    )
    parser.add_argument(
        "--rules",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="your own rules, which win over the model's",
    )
    parser.set_defaults(context_model=None, engine="smt")


def add_engine_arguments(parser: argparse.ArgumentParser) -> None:
    add_decoder_arguments(parser)
    parser.add_argument("--engine", choices=ENGINES, help="default: smt")


def read_setup(options: argparse.Namespace) -> Setup:
    keep = [line for path in options.keep for line in read_lines(path)]
    return Setup.of(
        options.model,
        options.level or DEFAULT_LEVEL,
        options.objective,
        keep,
        options.rules,
        options.context_model,
        options.engine,
    )
