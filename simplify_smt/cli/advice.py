"""The arguments and messages about what is still hard."""

import argparse
from collections.abc import Iterable, Mapping

from simplify_smt.batch.plan import Source
from simplify_smt.cli.messages import tell
from simplify_smt.review.excerpts import printable
from simplify_smt.review.summary import summary
from simplify_smt.review.tally import Tally
from simplify_smt.text.findings import ADVICE_KINDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--advice",
        action="append",
        metavar="all|KIND,...",
        help=f"also point at what is still hard after the edits: {', '.join(ADVICE_KINDS)}; or none",
    )


def summarise(sources: Iterable[Source], tallies: Mapping[str, Tally]) -> None:
    """Says how each document that got advice stands."""
    for source in sources:
        setup = source.project and source.project.task.setup
        if setup and source.name in tallies and setup.advice:
            for line in summary(source.name, tallies[source.name], setup.target_grade):
                tell(printable(line))
