"""`editnts train` and `editnts decode`."""

import argparse
import math
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path

from simplify_smt.cli import arguments
from simplify_smt.corpora.datasets import TEST_SETS, fetch
from simplify_smt.engines.editnts.settings import ByAction, Hyperparameters, Sizes
from simplify_smt.system.extras import require
from simplify_smt.system.files import read_lines, write_data
from simplify_smt.system.progress import counted, progress_bar


def _number(wanted: str, fits: Callable[[float], bool]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not (math.isfinite(value := float(text)) and fits(value)):
            raise argparse.ArgumentTypeError(f'expected {wanted}, found "{text}"')
        return value

    return number


_ABOVE_ZERO = _number("a number above 0", lambda value: value > 0)
_SHARE = _number("a number above 0 and below 1", lambda value: 0 < value < 1)
_RATE = _number("a number from 0 to below 1", lambda value: 0 <= value < 1)
_BIAS = _number("a number from -100 to 100", lambda value: abs(value) <= 100)
_BY_ACTION = ("ADD", "KEEP", "DELETE")
_SETTINGS = {
    "epochs": (arguments.positive, "passes over the pairs"),
    "batch": (arguments.positive, "pairs in a batch"),
    "learning_rate": (_SHARE, "Adam's rate, which falls to 0 over the second half"),
    "dropout": (_RATE, "the share of units dropped"),
    "validation": (_SHARE, "the share of pairs held out"),
    "words": (arguments.positive, "words that the network tells apart"),
    "addable": (arguments.positive, "words that it can add"),
    "seed": (arguments.whole_number, "for every random choice"),
}
_SIZES = {"word": "a word's embedding", "tag": "a part of speech's embedding", "hidden": "each LSTM's state"}


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    _configure_train(commands.add_parser("train", help="train on sentence pairs; repeat the command to resume"))
    _configure_decode(commands.add_parser("decode", help="run the network with no guards, one sentence a line"))


def _configure_train(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pairs", type=Path, metavar="PAIRS", help="a complex sentence, a tab and a simple one a line")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the checkpoint folder")
    for name, (kind, text) in _SETTINGS.items():
        flag, default = f"--{name.replace('_', '-')}", getattr(Hyperparameters, name)
        parser.add_argument(flag, type=kind, default=default, metavar="N", help=f"{text} (default: {default})")
    for name, text in _SIZES.items():
        flag, default = f"--{name}-size", getattr(Sizes, name)
        parser.add_argument(
            flag, type=arguments.positive, default=default, metavar="N", help=f"of {text} (default: {default})"
        )
    parser.add_argument(
        "--loss-weights", type=_ABOVE_ZERO, nargs=3, metavar=_BY_ACTION, help="default: their inverse frequencies"
    )
    parser.add_argument("--max-pairs", type=arguments.positive, metavar="N", help="use a random N of the usable pairs")
    parser.add_argument("--no-filter", action="store_true", help="learn every rewrite, however loose")
    parser.set_defaults(run=_train)


def _configure_decode(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=arguments.file_or_dash, metavar="FILE", help="default: standard input")
    source.add_argument("--test-set", choices=TEST_SETS, help="decode the sources of a public test set")
    parser.add_argument("-o", "--output", type=arguments.file_or_dash, metavar="FILE", help="default: standard output")
    parser.add_argument("--model", type=Path, metavar="DIR", help="a checkpoint folder (default: the built-in one)")
    parser.add_argument(
        "--biases",
        type=_BIAS,
        nargs=3,
        metavar=_BY_ACTION,
        help="added to the log probability of each edit, in place of the loss's weights",
    )
    parser.set_defaults(run=_decode)


def _require_extra() -> None:
    require("editnts", "torch")
    require("editnts", "safetensors")


def _train(options: argparse.Namespace) -> None:
    _require_extra()
    from simplify_smt.engines.editnts.training import Trainer

    settings = Hyperparameters(
        Sizes(*(getattr(options, f"{field.name}_size") for field in fields(Sizes))),
        loss_weights=ByAction(*options.loss_weights) if options.loss_weights else None,
        filters=not options.no_filter,
        max_pairs=options.max_pairs,
        **{name: getattr(options, name) for name in _SETTINGS},
    )
    with progress_bar() as report:
        trainer = Trainer(options.pairs, options.output, settings, report)
        resuming = f"; resuming after batch {trainer.step:,}" if trainer.step else ""
        print(
            f"{len(trainer.training):,} pairs to train on and {len(trainer.validation):,} to validate with{resuming}",
            file=sys.stderr,
        )
        trainer.run(lambda epoch, loss: print(f"epoch {epoch}: validation loss {loss:.4f}", file=sys.stderr))
    print(f"wrote {options.output}: epoch {trainer.losses.index(min(trainer.losses)) + 1}", file=sys.stderr)


def _decode(options: argparse.Namespace) -> None:
    _require_extra()
    from simplify_smt.engines.editnts.checkpoint import load_checkpoint
    from simplify_smt.engines.editnts.unguarded import OutputMeasures, decode_lines

    path = fetch(TEST_SETS[options.test_set][0]) if options.test_set else options.file
    arguments.check_not_input(options.output, path)
    checkpoint, tally = load_checkpoint(options.model), OutputMeasures()
    biases = ByAction(*options.biases) if options.biases else None
    with write_data(options.output) as stream, progress_bar(writes_stdout=not options.output) as report:
        lines = counted(read_lines(path), "lines", report)
        stream.writelines(f"{line}\n" for line in decode_lines(checkpoint, lines, biases, tally))
    print(tally, file=sys.stderr)
