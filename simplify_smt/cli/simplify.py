"""`simplify`: the product."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from simplify_smt.batch import plan
from simplify_smt.batch.running import Batch
from simplify_smt.batch.work import Task
from simplify_smt.cli import advice, arguments, documents
from simplify_smt.cli.projects import Projects
from simplify_smt.documents.document import Marks
from simplify_smt.review.tally import plural, total
from simplify_smt.review.view import SameFormat, View
from simplify_smt.system.errors import InputError


def configure(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    place = group.add_mutually_exclusive_group()
    place.add_argument(
        "-o", "--output", metavar="PATH", help="a file, or a folder for several (default: standard output)"
    )
    place.add_argument("--in-place", action="store_true", help="overwrite the inputs")
    group.add_argument(
        "--format",
        choices=("text", "json", "diff", "html"),
        default="text",
        help="text (default): each document in its own format; json: the text and its edits; "
        "diff: a word diff on a terminal, else a patch; html: one page to review",
    )
    group.add_argument("--track-changes", action="store_true", help="write Word's edits as revisions")
    group.add_argument("--comments", action="store_true", help="add reasons and advice to a Word file as comments")
    group.add_argument("--report", type=Path, metavar="FILE", help="write each file's figures as CSV, hardest first")
    documents.add_arguments(parser)
    arguments.keep_abbreviations(
        parser, {"--track-changes": "--t", "--report": "--re", "--no-settings": "--n --no --no-"}
    )
    parser.set_defaults(run=run)


def _check_format(options: argparse.Namespace, output: Path | None) -> None:
    if options.format == "text":
        return
    if options.in_place or options.track_changes or options.comments:
        raise InputError(
            f"--in-place, --track-changes and --comments write documents; leave out --format {options.format}"
        )
    if output and output.is_dir():
        raise InputError(f"{output} is a folder, and --format {options.format} writes one file; name that with -o")
    plan.check_name(output, options.format, "the result")


def _view(options: argparse.Namespace, output: Path | None, target_grade: float) -> View[Any]:
    if options.format == "text":
        return SameFormat(Marks(options.track_changes, options.comments))
    from simplify_smt.review.page import Page
    from simplify_smt.review.patch import Patch
    from simplify_smt.review.records import FileRecords, LineRecords
    from simplify_smt.review.terminal import WordDiff

    if options.format == "json":
        return LineRecords() if options.lines else FileRecords()
    if options.format == "html":
        return Page(target_grade)
    return WordDiff(coloured=not os.environ.get("NO_COLOR")) if not output and sys.stdout.isatty() else Patch()


def _with_outputs(options: argparse.Namespace, sources: list[plan.Source], output: Path | None) -> list[plan.Source]:
    paths = options.paths or [None]
    folders = [path for path in paths if path and path.is_dir()]
    if options.in_place:
        return plan.in_place(sources)
    if output and (folders or len(paths) > 1 or output.is_dir() or options.output.endswith(("/", os.sep))):
        return plan.mirrored(sources, paths, output)
    if output:
        return [plan.to_file(source, output) for source in sources]
    if folders:
        raise InputError(f"{folders[0]} is a folder; name one for the results with -o, or add --in-place")
    for source in sources:
        if source.format == "docx" and (len(sources) > 1 or sys.stdout.isatty()):
            raise InputError(f"{source.name} is a Word file; name the result with -o, or see it with --format diff")
    return sources


def _summary(batch: Batch, skipped: int) -> str:
    others = [
        f"{number:,} {what}" for number, what in ((len(batch.failures), "failed"), (skipped, "skipped")) if number
    ]
    return "; ".join([f"{plural(len(batch.tallies), 'file')}, {total(batch.tallies.values())}", *others])


def run(options: argparse.Namespace) -> int:
    output = arguments.file_or_dash(options.output or "-")
    grades = "exact" if options.report or options.format == "html" else "none" if options.quiet else "sampled"
    _check_format(options, output)
    projects = Projects(options, lambda setup: Task(setup, _view(options, output, setup.target_grade), grades))
    search = projects.search(output, in_place=options.in_place)
    sources = documents.find_sources(options, search)
    if options.format == "text":
        sources, output = _with_outputs(options, sources, output), None
    outputs = [output, *(source.output for source in sources if not options.in_place)]
    inputs = [*(source.path for source in sources), *projects.inputs]
    plan.check_apart(outputs, inputs, "is also an input; name another output, or use --in-place")
    plan.check_apart([options.report], [*inputs, *outputs], "is also an input or an output; name another report")
    plan.check_name(options.report, "csv", "the report")
    batch = documents.run_batch(options, sources, projects.first.reading, projects.first.task, output)
    if options.report:
        from simplify_smt.batch.report import write_report

        write_report(options.report, batch.tallies, batch.failures)
    if not options.quiet and (batch.tallies or len(sources) != 1):
        advice.summarise(sources, batch.tallies)
        documents.say(_summary(batch, len(search.skipped)))
    return 2 if batch.failures else 0
