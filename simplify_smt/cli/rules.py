"""`rules learn`, `rules tally`, `rules lookup` and `rules lint`."""

import argparse
import sys
from pathlib import Path

from simplify_smt.cli import arguments, setup
from simplify_smt.corpora.pairs import read_pairs
from simplify_smt.engines.explaining import explain
from simplify_smt.grammar.learner import Learner, pack_line
from simplify_smt.grammar.references import write_tally
from simplify_smt.lint.checks import lint
from simplify_smt.system.files import write_data
from simplify_smt.system.progress import counted, progress_bar


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    learn = commands.add_parser("learn", help="learn a pack in PPDB's format from sentence pairs")
    learn.add_argument(
        "pairs", type=Path, metavar="PAIRS", help="a complex sentence, a tab and a simple one on each line"
    )
    learn.add_argument("-o", "--output", type=Path, required=True, metavar="PACK", help="gzipped if it ends in .gz")
    learn.set_defaults(run=run_learn)
    tally = commands.add_parser("tally", help="count the edits in a tuning set's references, as a pack")
    arguments.add_corpus(tally, tuning=True)
    tally.add_argument("-o", "--output", type=Path, required=True, metavar="PACK", help="gzipped if it ends in .gz")
    tally.set_defaults(run=run_tally)
    lookup = commands.add_parser("lookup", help="show a phrase's rules, or why a sentence's words do or do not change")
    lookup.add_argument("phrase", nargs="+", metavar="PHRASE", help="a word, a phrase, a rule's name or a sentence")
    setup.add_decoder_arguments(lookup)
    lookup.set_defaults(run=run_lookup)
    check = commands.add_parser("lint", help="run the examples in rules files, and list their faults; exit 1 if any")
    check.add_argument("files", nargs="*", type=Path, metavar="FILE", help="or a folder; default: the built-in grammar")
    check.set_defaults(run=run_lint, closed_pipe_status=1)


def run_learn(options: argparse.Namespace) -> None:
    arguments.check_not_input(options.output, options.pairs)
    learner = Learner()
    with write_data(options.output) as stream, progress_bar() as report:
        for pair in counted(read_pairs(options.pairs), "pairs", report):
            learner.add(*pair)
        lines = [pack_line(rule) for rule in learner.rules()]
        stream.writelines(lines)
    print(f"wrote {len(lines):,} rules to {options.output}", file=sys.stderr)


def run_tally(options: argparse.Namespace) -> None:
    arguments.check_not_input(options.output, options.source, *options.refs or ())
    corpus = arguments.read_corpus(options, tuning=True)
    write_tally(corpus.examples(), options.output)
    print(f"wrote the counts from {len(corpus.sources):,} sentences to {options.output}", file=sys.stderr)


def run_lookup(options: argparse.Namespace) -> None:
    settings = setup.project_settings(options)
    files = [*options.rules, *settings.rules]
    print("\n".join(explain(" ".join(options.phrase), setup.read_setup(options, settings), files)))


def run_lint(options: argparse.Namespace) -> int:
    faults, rules, examples = lint(options.files)
    for fault in faults:
        print(fault)
    counts = {"rule": rules, "example": examples, "fault": len(faults)}
    print(", ".join(f"{count:,} {what}{'s' * (count != 1)}" for what, count in counts.items()), file=sys.stderr)
    return 1 if faults else 0
