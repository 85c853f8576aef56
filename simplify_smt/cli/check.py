"""`check`: suggestions, with no file changed."""

import argparse
from pathlib import Path

from simplify_smt.advice.long_sentences import MAX_WORDS
from simplify_smt.batch.work import Task
from simplify_smt.cli import arguments, documents
from simplify_smt.cli.projects import Projects
from simplify_smt.review.suggestions import SuggestionLines, SuggestionRecords
from simplify_smt.review.tally import plural, total


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text", help="default: text")
    parser.add_argument(
        "--max-words",
        type=arguments.whole_number,
        metavar="N",
        help=f"point at sentences that would still be longer than this (default: {MAX_WORDS}; 0 for none)",
    )
    documents.add_arguments(parser)
    # The release took this as an abbreviation, which the rewriter's arguments would make ambiguous.
    parser.add_argument("--r", dest="rules", type=Path, action="append", help=argparse.SUPPRESS)
    parser.set_defaults(run=run, closed_pipe_status=1)


def run(options: argparse.Namespace) -> int:
    view = SuggestionRecords() if options.format == "json" else SuggestionLines()
    projects = Projects(options, lambda setup: Task(setup, view, "none"))
    sources = documents.find_sources(options, projects.search())
    batch = documents.run_batch(options, sources, projects.first.reading, projects.first.task, None)
    found = total(batch.tallies.values()).findings
    if not options.quiet and (batch.tallies or not batch.failures):
        documents.say(f"{plural(len(batch.tallies), 'file')} checked, {plural(found, 'suggestion')}")
    return 2 if batch.failures else 1 if found else 0
