"""`review`: a page in the browser, on which an editor decides each finding."""

import argparse
import threading
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from simplify_smt.batch.plan import Project, Source
from simplify_smt.batch.sharing import links_among
from simplify_smt.batch.work import Task
from simplify_smt.cli import arguments, documents, rewriter
from simplify_smt.cli.messages import tell
from simplify_smt.cli.project import MAX_PORT, ProjectSettings
from simplify_smt.cli.projects import Projects, decider_for
from simplify_smt.cli.setup import project_settings
from simplify_smt.engines.setup import Setup
from simplify_smt.review.deciding import Decider
from simplify_smt.review.editor.desk import Desk
from simplify_smt.review.editor.entry import Entry
from simplify_smt.review.editor.server import Server
from simplify_smt.review.editor.workshop import Workshop
from simplify_smt.review.view import SameFormat
from simplify_smt.system.errors import InputError
from simplify_smt.system.replacing import fingerprint
from simplify_smt.text.findings import ADVICE_KINDS

_DEFAULTS = ProjectSettings(level="thorough", advice=ADVICE_KINDS)


def _port(text: str) -> int:
    if (port := arguments.whole_number(text)) > MAX_PORT:
        raise argparse.ArgumentTypeError(f"expected a port of up to {MAX_PORT}, found {port}")
    return port


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Here the level starts at thorough, with all advice, unless an option or a setting says otherwise."
    parser.add_argument("--port", type=_port, metavar="N", help="default: any that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")
    parser.add_argument(
        "--max-words", type=arguments.whole_number, metavar="N", help="point at longer sentences (0 for none)"
    )
    documents.add_input_arguments(parser, "none, to paste text or drop a file on the page")
    word = parser.add_argument_group("Word files")
    word.add_argument("--track-changes", action="store_true", help="start with tracked changes switched on")
    word.add_argument("--comments", action="store_true", help="save each accepted change's reason as a comment")
    parser.set_defaults(run=run, scheduler=None)


class _Settings:
    """Is read again after the page, or anyone else, has changed one of a project's files."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self.forget()

    def forget(self) -> None:
        self.projects = Projects(self._options, lambda setup: Task(setup, SameFormat(), "none"), _DEFAULTS)
        self._as_read: dict[Path, str | None] = {}

    def setup(self, folder: Path) -> Setup:
        setup = self.projects.at(folder).task.setup
        self._as_read.update({it: fingerprint(it) for it in self.projects.inputs if it and it not in self._as_read})
        return setup

    def have_changed(self) -> bool:
        return any(fingerprint(path) != as_read for path, as_read in self._as_read.items())

    def decider(self, folder: Path) -> Decider:
        return decider_for(self._options, folder, self._options.paths)


def _entries(sources: Sequence[Source], first: Project, *, one_path: bool) -> Iterator[Entry]:
    links = links_among(sources, first.reading)
    for source in sources:
        if not source.path or not source.path.is_file():
            raise InputError(f"{source.name} is not a file or a folder; name one, or none to paste text into the page")
        reading = replace(source.project.reading if source.project else first.reading, anchors=links.to(source.path))
        name = str(source.relative or source.path.name) if one_path else source.name
        yield Entry(source.path.absolute(), name, source.format, reading, source.path.parent)


def open_desk(options: argparse.Namespace) -> Desk:
    settings = _Settings(options)
    projects = settings.projects
    sources = documents.find_sources(options, projects.search(in_place=True)) if options.paths else []
    if options.paths and not sources:
        raise InputError("there is no document to review there; name a file, or nothing to paste text into the page")
    entries = list(_entries(sources, projects.first, one_path=len(options.paths) == 1))
    rewriter.announce([projects.first.task, *(it.project.task for it in sources if it.project)], options)
    desk = Desk(entries, projects.at(Path()).reading, Workshop(settings))
    desk.try_out()
    return desk


def run(options: argparse.Namespace) -> int:
    desk, settings = open_desk(options), project_settings(options)
    server = Server(desk, settings.port if options.port is None else options.port)
    print(server.address, flush=True)
    if not options.quiet:
        tell("The page is at that address. Press Ctrl-C here to stop; your decisions are kept.")
    if not (options.no_browser or settings.no_browser):
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()
    return 0
