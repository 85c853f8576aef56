"""The arguments and messages of the rewriter. Its own code is imported only if one is named."""

import argparse
import os
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

from simplify_smt.batch.work import Task
from simplify_smt.cli import arguments
from simplify_smt.cli.messages import tell
from simplify_smt.cli.project import ProjectSettings
from simplify_smt.system.errors import InputError, InputWarning

if TYPE_CHECKING:
    from simplify_smt.engines.rewriter.settings import Rewriting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("whole-sentence rewrites")
    group.add_argument(
        "--rewriter",
        metavar="URL",
        help="send the sentences that are still hard to this OpenAI-compatible API, such as "
        "http://localhost:11434/v1; a key is read from SIMPLIFY_SMT_API_KEY",
    )
    group.add_argument("--rewriter-model", metavar="NAME", help="default: the server's only model")
    group.add_argument(
        "--verifier",
        metavar="NAME|DIR",
        help="an entailment model that also checks each rewrite's meaning; needs the verifier extra",
    )
    group.add_argument(
        "--target-grade",
        type=arguments.grade,
        metavar="N",
        help="the reading grade to aim for: only sentences above it are sent, and summaries "
        "are given against it (default: 8)",
    )


def read_rewriting(options: argparse.Namespace, settings: ProjectSettings) -> "Rewriting | None":
    if "rewriter" not in options:
        return None
    chosen = os.environ.get("SIMPLIFY_SMT_REWRITER") if options.rewriter is None else options.rewriter
    url = chosen or settings.rewriter
    if not url or url.lower() == "off":
        if not url and (options.rewriter_model or options.verifier):
            message = "--rewriter-model and --verifier do nothing without --rewriter URL"
            warnings.warn(message, InputWarning, stacklevel=2)
        return None
    from simplify_smt.engines.rewriter.settings import Rewriting, check_stays_here

    grade = settings.target_grade if options.target_grade is None else options.target_grade
    model, verifier = options.rewriter_model or settings.rewriter_model, options.verifier or settings.verifier
    rewriting = Rewriting.of(url, model, verifier, grade, sends_key=bool(chosen))
    if rewriting.address.is_local or not chosen:
        check_stays_here(rewriting.address, None if options.rewriter_model else model)
    return rewriting


def announce(tasks: Iterable[Task], options: argparse.Namespace) -> None:
    """Not even --quiet hides that text leaves this machine."""
    for address in dict.fromkeys(task.setup.rewriting.address for task in tasks if task.setup.rewriting):
        if options.scheduler:
            raise InputError("a rewriter's requests all go from this machine; leave out --scheduler")
        if not address.is_local:
            bare = ", with no encryption" * (address.scheme == "http")
            tell(f"sending hard sentences and their paragraphs to {address}, on another machine{bare}")
        elif not options.quiet:
            tell(f"sending hard sentences to {address}, on this machine")


def summarise(tasks: Iterable[Task], options: argparse.Namespace) -> None:
    engines = [rewriter.engine for task in tasks if task.setup.rewriting and (rewriter := task.simplifier.rewriter)]
    if not engines:
        return
    usage = sum((engine.usage for engine in engines[1:]), engines[0].usage)
    if not options.quiet:
        is_full = all(engine.settings.verifier for engine in engines)
        tell(f"rewriter: {usage}" + "; no --verifier, so only the checks that need no model ran" * (not is_full))
    usage.warn_if_weak()
