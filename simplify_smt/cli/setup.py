"""The arguments that say how to simplify."""

import argparse
import re
import warnings
from dataclasses import replace
from pathlib import Path

from simplify_smt.cli import advice, arguments, rewriter
from simplify_smt.cli.project import ProjectSettings, find_settings, read_settings
from simplify_smt.decisions.homes import DECISIONS_NAME
from simplify_smt.decoder.levels import DEFAULT_LEVEL, LEVELS
from simplify_smt.engines.setup import DEFAULT_TARGET_GRADE, ENGINES, Setup
from simplify_smt.english.spelling import AUTO, SPELLINGS
from simplify_smt.system.errors import InputWarning
from simplify_smt.system.files import read_lines


def add_keep(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--keep",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="words and phrases never to change, one a line",
    )


def add_settings(parser: argparse.ArgumentParser) -> None:
    settings = parser.add_mutually_exclusive_group()
    settings.add_argument(
        "--settings", type=Path, metavar="FILE", help="a project's settings (default: the nearest simplify-smt.toml)"
    )
    settings.add_argument("--no-settings", action="store_true", help="read no settings file")


def add_decoder_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--level",
        choices=LEVELS,
        type=str.lower,
        help="light: only edits that are safe in any context; standard (default): every edit that is very likely "
        "right; thorough: also reshapes sentences, for someone who will read each change; "
        "strong: goes for SARI, and its output needs review",
    )
    arguments.add_model(parser)
    arguments.add_objective(parser)
    add_keep(parser)
    parser.add_argument(
        "--rules",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="your own rules, which win over the model's",
    )
    parser.add_argument(
        "--disable",
        action="append",
        default=[],
        metavar="NAME",
        help="turn off the rule with this name, as `rules lookup` shows it",
    )
    add_settings(parser)
    parser.set_defaults(context_model=None, engine="smt", max_words=None, spelling=None, paths=[])
    parser.set_defaults(advice=None, target_grade=None, max_grade=None, decisions=None, glossary=None)


def add_engine_arguments(parser: argparse.ArgumentParser) -> None:
    add_decoder_arguments(parser)
    parser.add_argument(
        "--spelling",
        choices=SPELLINGS,
        type=str.lower,
        help="how to spell the words that edits write (default: auto, which follows each document)",
    )
    parser.add_argument("--engine", choices=ENGINES, help="default: smt")
    parser.add_argument(
        "--context-model",
        metavar="NAME|DIR",
        help="a masked language model that admits unreviewed edits where they fit the sentence; "
        "needs the context extra, and is slow",
    )
    parser.add_argument(
        "--decisions",
        type=Path,
        metavar="FILE",
        help=f"findings that were refused for good (default: {DECISIONS_NAME} beside the settings file)",
    )
    parser.add_argument(
        "--glossary",
        type=Path,
        action="append",
        metavar="FILE",
        help="your own terms and their explanations, as CSV or TSV, which win over the built-in ones; "
        "terms are explained at --level thorough",
    )
    advice.add_arguments(parser)
    rewriter.add_arguments(parser)


def project_settings(options: argparse.Namespace) -> ProjectSettings:
    if options.no_settings:
        return ProjectSettings()
    return read_settings(options.settings) if options.settings else find_settings(options.paths)


def keep_terms(options: argparse.Namespace, settings: ProjectSettings) -> list[str]:
    lines = [line for path in (*settings.keep_files, *options.keep) for line in read_lines(path)]
    return [*settings.keep, *(term for line in lines for term in re.split(r"[;\t]|,(?!\d)", line))]


def read_setup(options: argparse.Namespace, settings: ProjectSettings | None = None) -> Setup:
    """An argument wins over a setting, and lists are joined."""
    settings = settings or project_settings(options)
    if options.decisions and not options.decisions.exists():
        warnings.warn(f"{options.decisions} does not exist yet, so it holds no decisions", InputWarning, stacklevel=2)
    setup = Setup.of(
        options.model or settings.model,
        options.level or settings.level or DEFAULT_LEVEL,
        options.objective or settings.objective,
        keep_terms(options, settings),
        [*options.rules, *settings.rules],
        options.context_model,
        options.engine,
        max_words=settings.max_words if options.max_words is None else options.max_words,
        disable=[*settings.disable, *options.disable],
        spelling=options.spelling or settings.spelling or AUTO,
        rewriting=rewriter.read_rewriting(options, settings),
        decisions=options.decisions or settings.decisions,
        advice=settings.advice if options.advice is None else options.advice,
        glossary=[*settings.glossary, *(options.glossary or ())],
    )
    if options.max_words and setup.advice and "long-sentence" not in setup.advice:
        setup = replace(setup, advice=("long-sentence", *setup.advice))
    limit = settings.max_grade if options.max_grade is None else options.max_grade
    targets = options.target_grade, settings.target_grade, limit, DEFAULT_TARGET_GRADE
    return replace(setup, max_grade=limit, target_grade=next(it for it in targets if it is not None))
