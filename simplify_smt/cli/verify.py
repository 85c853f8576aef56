"""`verify`: does anyone's rewrite keep the facts of its source?"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from simplify_smt.batch.plan import check_apart
from simplify_smt.cli import arguments, setup
from simplify_smt.cli.messages import tell
from simplify_smt.documents.document import Marks
from simplify_smt.documents.formats import Reading, check_marks, check_output_name, format_of
from simplify_smt.documents.parts import Place
from simplify_smt.review.excerpts import printable
from simplify_smt.review.tally import plural
from simplify_smt.system.errors import InputError
from simplify_smt.verification.comparison import Comparison
from simplify_smt.verification.groups import Group


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="SOURCE", help="the original, in any format")
    parser.add_argument(
        "rewrite", type=arguments.file_or_dash, metavar="REWRITE", help="its rewrite; - is standard input"
    )
    parser.add_argument("--lines", action="store_true", help="compare each line with the same line of the other file")
    parser.add_argument("--format", choices=("text", "json"), default="text", help="of the report (default: text)")
    parser.add_argument(
        "--verifier",
        metavar="NAME|DIR",
        help="an entailment model that also checks the meaning; needs the verifier extra",
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="PATH", help="write the source with the sentences that pass rewritten"
    )
    parser.add_argument(
        "--track-changes", action="store_true", help="write Word's edits as revisions, and comment on what failed"
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="print no summary")
    parser.add_argument("--encoding", metavar="NAME", help="default: UTF-8, UTF-16 or Windows-1252, as found")
    parser.add_argument(
        "--column", action="append", default=[], metavar="NAME", help="a column or field of a table that holds prose"
    )
    setup.add_keep(parser)
    setup.add_settings(parser)
    parser.set_defaults(run=run)


def _check_output(options: argparse.Namespace, reading: Reading, inputs: list[Path | None]) -> None:
    if not options.output:
        if options.track_changes:
            raise InputError("--track-changes writes a document; name it with -o")
        return
    if options.output.is_dir() or options.output == Path("-"):
        raise InputError(f"-o names the file to write, and {options.output} is not one")
    if options.source.exists() and not (options.source.is_file() or options.source.is_dir()):
        raise InputError(f"with -o, the source must be a file, and {options.source} is not")
    kind = format_of(options.source, reading)
    check_marks(str(options.source), kind, Marks(options.track_changes))
    check_output_name(options.output, kind, options.source)
    check_apart([options.output], inputs, "is also an input; name another output")


def _where(place: Place, line: int | None) -> str:
    return f"{place.name}, paragraph {line}" if place.format == "docx" else f"{place.name}:{line}"


def _described(comparison: Comparison, group: Group, left_out: str | None) -> Iterator[str]:
    sides = [
        (comparison.source_place, group.source_line, group.source),
        (comparison.rewrite_place, group.rewrite_line, group.rewrite),
    ]
    label = "ignored: " * (group.change == "ignored")
    yield from (f"{_where(place, line)}: {label}{text}" for place, line, text in sides if line is not None)
    yield from (f"  {problem.kind}: {problem.message}" for problem in group.problems)
    if left_out:
        yield f"  passed, but not carried over: {left_out}"
    if not label:
        yield ""


def _record(group: Group, left_out: str | None) -> dict[str, object]:
    problems = [{"kind": problem.kind, "message": problem.message} for problem in group.problems]
    return {"passed": group.passed, "problems": problems} | ({"left_out": left_out} if left_out else {})


def _report(comparison: Comparison, options: argparse.Namespace, left_out: dict[int, str]) -> Iterator[str]:
    groups = [(group, left_out.get(number)) for number, group in enumerate(comparison.groups)]
    if options.format == "text":
        shown = [(group, why) for group, why in groups if why or group.problems]
        shown += (it for it in groups if it[0].change == "ignored")
        yield from (printable(line) for it in shown for line in _described(comparison, *it))
    elif options.lines:
        yield from (json.dumps(_record(*it)) for it in groups)
    else:
        records = [group._asdict() | _record(group, why) for group, why in groups]
        yield json.dumps({"passed": comparison.passed, "verifier": options.verifier, "groups": records})


def _summary(comparison: Comparison, options: argparse.Namespace) -> str:
    counts = Counter(
        ("passed" if it.passed else "failed") if it.change == "reworded" else it.change for it in comparison.groups
    )
    names = "passed", "failed", "dropped", "added", "unchanged", "ignored"
    parts = [", ".join(f"{counts[name]:,} {name}" for name in names if counts[name] or name in names[:2])]
    if options.output:
        made = sum(finding.applied for finding in comparison.revision.findings)
        parts.append(f"{plural(made, 'rewrite')} carried into {options.output}")
    if not options.verifier:
        parts.append("no --verifier, so only the checks that need no model ran")
    return printable("; ".join(parts))


def run(options: argparse.Namespace) -> int:
    options.paths = [options.source]
    settings = setup.project_settings(options)
    options.verifier = options.verifier or settings.verifier
    columns = tuple(options.column or settings.columns)
    reading = Reading(
        None, options.encoding, options.lines, columns, settings.skip_styles, edit_quotes=settings.edit_quotes
    )
    inputs = [options.source, options.rewrite, options.settings, *options.keep, *settings.keep_files]
    _check_output(options, reading, inputs)
    keep = setup.keep_terms(options, settings)
    comparison = Comparison(options.source, options.rewrite, reading, keep, options.verifier)
    options.closed_pipe_status = status = 0 if comparison.passed else 1
    if options.output:
        comparison.revision.save(options.output, track_changes=options.track_changes)
    for line in _report(comparison, options, comparison.left_out if options.output else {}):
        print(line)
    if not options.quiet:
        tell(_summary(comparison, options))
    return status
