"""Chooses the command, and turns errors into messages and exit codes."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from simplify_smt.cli.messages import plain_warnings, tell
from simplify_smt.system.errors import InputError
from simplify_smt.system.signals import unwind_when_told_to_stop
from simplify_smt.system.streams import flush_or_drop_output, mend_standard_streams
from simplify_smt.system.version import VERSION

# Each is a module of this package with `configure(parser)`, which sets `run`. Only the one named is imported.
COMMANDS = {
    "simplify": "rewrite text or documents in plainer English",
    "review": "decide each change on a page in your browser",
    "check": "list suggestions without changing anything; exit 1 if there are any",
    "verify": "check that anyone's rewrite keeps the facts, and carry it into the source; exit 1 if any part fails",
    "lsp": "show suggestions in a text editor: a language server on standard input and output",
    "decode": "run the paper's unguarded system, one sentence a line",
    "tune": "tune a model's weights with PRO, and calibrate its levels",
    "evaluate": "score an output with SARI, BLEU, FKGL and FKBLEU",
    "compare": "set several systems' scores side by side, with significance tests",
    "correlate": "measure how well each metric agrees with people's ratings",
    "plot": "draw a model's tuning curve, its weights, or SARI against BLEU",
    "reproduce": "tune and decode every row of the paper's table, with ablations",
    "model": "build or describe a model folder",
    "rules": "learn rules from sentence pairs, look rules up, or check rules files",
    "lm": "train a language model",
    "editnts": "train the neural engine, or run it unguarded",
    "data": "print the paths of public data files, downloading any that are missing",
}


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("simplify-smt", description="Rewrites English into plainer English, offline.")
    parser.add_argument("--version", action="version", version=f"simplify-smt {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in arguments[:1]:
            import_module(f"simplify_smt.cli.{name}").configure(command)
    return parser


def _fail(message: object) -> int:
    tell(f"error: {message}")
    return 2


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        arguments = sys.argv[1:]
        # Work is shared out between processes. Threads in NumPy would slow its import, vary its sums and bar forks.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Little here makes cycles, and each collection walks the caches and unshares workers' pages.
        # `decode` makes none, and its caches are the largest.
        gc.set_threshold(2_000_000 if arguments[:1] == ["decode"] else 200_000)
        # Python would look for garbage among all that it has loaded, only to exit.
        atexit.register(gc.freeze)
        unwind_when_told_to_stop()
        mend_standard_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = argparse.Namespace()
    try:
        _parser(arguments).parse_args(arguments, options)
        with plain_warnings():
            status: int = options.run(options) or 0
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        return getattr(options, "closed_pipe_status", 0)
    except InputError as error:
        return _fail(error)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
    except MemoryError:
        return _fail("out of memory; try a smaller input")
    except KeyboardInterrupt:
        return 130
    finally:
        flush_or_drop_output()
