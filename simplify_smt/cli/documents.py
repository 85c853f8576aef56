"""The arguments and messages that `simplify`, `check` and `review` share."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from simplify_smt.batch.plan import Search, Source
from simplify_smt.batch.running import Batch, choose_mapper
from simplify_smt.batch.work import Task
from simplify_smt.cli import arguments, rewriter, setup
from simplify_smt.cli.project import ProjectSettings
from simplify_smt.documents.formats import FORMATS, Reading
from simplify_smt.documents.remarks import warn_of
from simplify_smt.review.excerpts import printable
from simplify_smt.system.progress import progress_bar, silent


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser, "standard input")
    workers = parser.add_argument_group("workers").add_mutually_exclusive_group()
    arguments.add_jobs(workers)  # type: ignore[arg-type]
    workers.add_argument("--scheduler", metavar="ADDRESS", help="run on a Dask cluster; needs the cluster extra")


def add_input_arguments(parser: argparse.ArgumentParser, without_paths: str) -> None:
    setup.add_engine_arguments(parser)
    parser.add_argument("-q", "--quiet", action="store_true", help="print no progress, skipped files or summary")
    group = parser.add_argument_group("input")
    group.add_argument(
        "paths",
        nargs="*",
        type=arguments.file_or_dash,
        metavar="PATH",
        help=f"files and folders (default: {without_paths})",
    )
    group.add_argument(
        "--input-format",
        choices=FORMATS,
        type=_format_name,
        help="the format of standard input and of named files (default: by extension, else text)",
    )
    group.add_argument("--lines", action="store_true", help="take each line of plain text alone")
    group.add_argument("--encoding", metavar="NAME", help="default: UTF-8, UTF-16 or Windows-1252, as found")
    for flag, meaning in (
        ("--column", "a column of CSV or TSV, or a field of JSON Lines, that holds prose"),
        ("--skip-style", "a Word style whose text is left alone"),
    ):
        group.add_argument(flag, action="append", default=[], metavar="NAME", help=f"{meaning}; can be repeated")
    group.add_argument(
        "--edit-quotes",
        action=argparse.BooleanOptionalAction,
        help="also edit block quotations, which are left alone as someone else's words",
    )
    parser.set_defaults(track_changes=False, comments=False)


def _format_name(text: str) -> str:
    name = text.lower().lstrip(".")
    return next((kind for kind, suffixes in FORMATS.items() if f".{name}" in suffixes), name)


def read_reading(options: argparse.Namespace, settings: ProjectSettings) -> Reading:
    return Reading(
        options.input_format,
        options.encoding,
        options.lines,
        tuple(options.column or settings.columns),
        (*settings.skip_styles, *options.skip_style),
        options.track_changes,
        options.comments,
        edit_quotes=settings.edit_quotes if options.edit_quotes is None else options.edit_quotes,
    )


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def find_sources(options: argparse.Namespace, search: Search) -> list[Source]:
    sources = search.sources(options.paths or [None])
    for path, reason in () if options.quiet else search.skipped:
        say(f"skipped {path}: {reason}")
    return sources


def run_batch(
    options: argparse.Namespace, sources: Sequence[Source], reading: Reading, task: Task, shared_output: Path | None
) -> Batch:
    writes_stdout = not shared_output and not all(source.output for source in sources)
    tasks = list({id(it): it for it in (one.project.task if one.project else task for one in sources)}.values())
    rewriter.announce(tasks, options)
    with progress_bar(writes_stdout=writes_stdout) as report:
        batch = Batch(sources, reading, task, lambda text: say(f"error: {text}"), silent if options.quiet else report)
        batch.run(choose_mapper(task.setup, options.jobs, options.scheduler), shared_output)
    warn_of(remarks for tally in batch.tallies.values() for remarks in tally.remarks)
    rewriter.summarise(tasks, options)
    return batch
