"""`check`: suggestions, with no file changed."""

import argparse
import sys
import warnings
from typing import Any

from simplify_smt.advice.long_sentences import MAX_WORDS, MAX_WORDS_WITH_ADVICE
from simplify_smt.batch.work import Task
from simplify_smt.cli import advice, arguments, documents
from simplify_smt.cli.projects import Projects
from simplify_smt.engines.setup import Setup
from simplify_smt.review.annotations import Annotations, command
from simplify_smt.review.suggestions import SuggestionLines, SuggestionRecords
from simplify_smt.review.tally import Tally, plural, total
from simplify_smt.review.view import View
from simplify_smt.system.errors import InputWarning

_VIEWS: dict[str, View[Any]] = {"text": SuggestionLines(), "json": SuggestionRecords(), "github": Annotations()}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=tuple(_VIEWS), default="text", help="default: text; github: annotations for GitHub Actions"
    )
    parser.add_argument(
        "--max-words",
        type=arguments.whole_number,
        metavar="N",
        help="point at sentences that would still be longer than this "
        f"(default: {MAX_WORDS}, or {MAX_WORDS_WITH_ADVICE} with --advice; 0 for none)",
    )
    parser.add_argument(
        "--max-grade",
        type=arguments.grade,
        metavar="N",
        help="exit 1 if a document as written is above this reading grade, and 0 if none is, whatever is suggested",
    )
    documents.add_arguments(parser)
    arguments.keep_abbreviations(
        parser, {"--rules": "--r", "--max-words": "--ma --max --max-", "--no-settings": "--n --no --no-"}
    )
    parser.set_defaults(run=run, closed_pipe_status=1)


def _task(options: argparse.Namespace, setup: Setup) -> Task:
    if setup.house_style.rules and not setup.advice and not options.quiet:
        warnings.warn("your rules have warnings; add --advice house-style to see them", InputWarning, stacklevel=2)
    grades = "exact" if setup.max_grade is not None else "sampled" if setup.advice and not options.quiet else "none"
    return Task(setup, _VIEWS[options.format], grades)


def _fails(name: str, tally: Tally, limit: float | None, options: argparse.Namespace) -> bool:
    if limit is None:
        return tally.findings > 0
    # The grade is compared as it is shown.
    grade = tally.grades[0]
    if not grade or float(grade) <= limit:
        return False
    message = f"reading grade {grade} is above the limit of {limit:g}"
    documents.say(f"{name}: {message}")
    if options.format == "github":
        sys.stdout.buffer.write(command("error", name, message, title="max-grade"))
    return True


def run(options: argparse.Namespace) -> int:
    projects = Projects(options, lambda setup: _task(options, setup))
    sources = documents.find_sources(options, projects.search())
    batch = documents.run_batch(options, sources, projects.first.reading, projects.first.task, None)
    if not options.quiet:
        advice.summarise(sources, batch.tallies)
    limits = {it.name: (it.project or projects.first).task.setup.max_grade for it in sources}
    failed = [name for name, tally in batch.tallies.items() if _fails(name, tally, limits[name], options)]
    found = total(batch.tallies.values()).findings
    if not options.quiet and (batch.tallies or not batch.failures):
        documents.say(f"{plural(len(batch.tallies), 'file')} checked, {plural(found, 'suggestion')}")
    return 2 if batch.failures else 1 if failed else 0
