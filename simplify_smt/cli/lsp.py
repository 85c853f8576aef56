"""`lsp`: a language server on standard input and output."""

import argparse
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from simplify_smt.batch.plan import is_excluded
from simplify_smt.cli import arguments, projects, setup
from simplify_smt.decisions.homes import new_home
from simplify_smt.grammar.rules_file import SUFFIX
from simplify_smt.review.deciding import Decider
from simplify_smt.review.lsp.files import Project
from simplify_smt.review.lsp.server import Server
from simplify_smt.system.errors import InputError, InputWarning


def configure(parser: argparse.ArgumentParser) -> None:
    setup.add_engine_arguments(parser)
    parser.add_argument(
        "--max-words", type=arguments.whole_number, metavar="N", help="point at sentences longer than this; 0 for none"
    )
    parser.add_argument("--edit-quotes", action=argparse.BooleanOptionalAction, help="also look at block quotations")
    parser.add_argument("--stdio", action="store_true", help="changes nothing; some editors add it")
    parser.set_defaults(run=run)


class _Loaded(NamedTuple):
    inputs: list[Path | None]
    stamps: object
    project: Project | str
    """Or what is wrong with its files."""


def _stamps(paths: Iterable[Path | None]) -> object:
    found = (os.stat(path) if path and os.path.exists(path) else None for path in paths)
    return [it and (it.st_mtime_ns, it.st_size, it.st_ino) for it in found]


class _Projects:
    """Each is read again when any file that it relies on changes, comes or goes."""

    def __init__(self, options: argparse.Namespace, warn: Callable[[str], None]) -> None:
        self._options, self._warn = options, warn
        self._loaded: dict[object, _Loaded] = {}

    def at(self, folder: Path, opened: Sequence[Path]) -> Project:
        options = self._options
        file, decisions = projects.files_of(options, folder)
        # Even with --no-settings, what is decided in the editor must take effect there.
        decisions = None if file else decisions or new_home(folder, opened)
        known = self._loaded.get((file, decisions))
        if not known or known.stamps != _stamps(known.inputs):
            known = self._loaded[file, decisions] = self._load(file, decisions)
        if isinstance(known.project, str):
            raise InputError(known.project)
        return known.project

    def _load(self, file: Path | None, decisions: Path | None) -> _Loaded:
        options = self._options
        inputs, stamps = [file], _stamps([file])
        try:
            with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
                settings = projects.settings_of(file, decisions)
                used = (it for rules in (*options.rules, *settings.rules) for it in rules.parent.glob(f"*{SUFFIX}"))
                inputs = [*projects.inputs_of(options, file, settings), *options.keep, *options.rules, *used]
                inputs += options.glossary or ()
                stamps = _stamps(inputs)
                chosen = setup.read_setup(options, settings)
        except (InputError, OSError) as error:
            # Settings that name a missing file may be mended without being changed, so they are read each time.
            return _Loaded(inputs, stamps if inputs[1:] else None, str(error))
        for warning in caught or ():
            self._warn(str(warning.message))
        decider = Decider(options.decisions or settings.decisions or "", settings.rules)
        edit_quotes = settings.edit_quotes if options.edit_quotes is None else options.edit_quotes
        return _Loaded(
            inputs, stamps, Project(chosen, edit_quotes, lambda it: is_excluded(it, settings.exclude), decider)
        )


def run(options: argparse.Namespace) -> int:
    known = _Projects(options, lambda message: server.tell(message))
    server: Server = Server(known.at)
    # Whatever a library prints goes to standard error, where it cannot break the protocol.
    with open(os.dup(sys.stdout.fileno()), "wb") as protocol:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        server.start_io(stdout=protocol)
    return 0 if server.was_shut_down else 1
