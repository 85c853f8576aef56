"""Arguments that several commands share."""

import argparse
import math
from pathlib import Path

from simplify_smt.corpora.datasets import TEST_SETS, TUNING_SETS, Corpus
from simplify_smt.system.errors import InputError


def whole_number(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise argparse.ArgumentTypeError(f'expected a whole number of up to 9 digits, found "{text}"')
    return int(text)


def positive(text: str) -> int:
    if not text.isdecimal() or not whole_number(text):
        raise argparse.ArgumentTypeError(f'expected a whole number of 1 or more, found "{text}"')
    return int(text)


def grade(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not number >= 0:
        raise argparse.ArgumentTypeError(f'expected a school grade of 0 or more, such as 8, found "{text}"')
    return number


def file_or_dash(text: str) -> Path | None:
    return None if text == "-" else Path(text)


def keep_abbreviations(parser: argparse.ArgumentParser, flags: dict[str, str]) -> None:
    """Takes flags, each with the abbreviations that the release allowed and a later flag would make ambiguous.

    A second, hidden argument would be outside the flag's group, and errors would name it in the flag's place.
    """
    actions = parser._option_string_actions
    actions.update({short: actions[flag] for flag, shorts in flags.items() for short in shorts.split()})


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", type=Path, metavar="DIR", help="a model folder (default: the built-in model)")


def add_objective(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument("--objective", metavar="NAME", help="whose weights to use: sari (default), bleu or fkbleu")


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs", type=positive, metavar="N", help="processes (default: all cores for large input, else 1)"
    )


def add_corpus(parser: argparse.ArgumentParser, *, tuning: bool = False) -> None:
    parser.add_argument("--source", type=Path, metavar="FILE", help="source sentences, one a line")
    parser.add_argument("--refs", type=Path, nargs="+", action="extend", metavar="FILE", help="reference files")
    parser.add_argument(
        "--tuning-set" if tuning else "--test-set",
        dest="data_set",
        choices=TUNING_SETS if tuning else TEST_SETS,
        help="a public data set, in place of --source and --refs",
    )


def read_corpus(options: argparse.Namespace, *, tuning: bool = False) -> Corpus:
    if options.data_set and not options.source and not options.refs:
        return Corpus.named(options.data_set, tuning=tuning)
    if options.source and options.refs and not options.data_set:
        return Corpus.read(options.source, options.refs)
    raise InputError(f"give either --source and --refs, or {'--tuning-set' if tuning else '--test-set'}")


def check_not_input(output: Path | None, *inputs: Path | None) -> None:
    if output and output.is_file() and any(path and path.exists() and output.samefile(path) for path in inputs):
        raise InputError(f"{output} is also an input; name another output")
