"""`compare`: several systems side by side."""

import argparse
import json
import sys
from pathlib import Path

from simplify_smt.cli import arguments, scoring
from simplify_smt.corpora.datasets import Corpus, read_aligned
from simplify_smt.system.errors import InputError
from simplify_smt.system.extras import require
from simplify_smt.system.files import write_data
from simplify_smt.workbench import Comparison, compare, comparison_tables, published_systems
from simplify_smt.workbench.comparison import SAMPLES, SEED
from simplify_smt.workbench.score_tables import HEADINGS
from simplify_smt.workbench.tables import FORMATS

_SUFFIXES = {".json": "json", ".md": "markdown", ".tex": "latex", ".html": "html", ".htm": "html"}


def configure(parser: argparse.ArgumentParser) -> None:
    arguments.add_corpus(parser)
    add = parser.add_argument
    add("--outputs", type=Path, nargs="+", action="extend", default=[], metavar="FILE", help="the baseline first")
    add("--names", nargs="+", metavar="NAME", help="a name for each output (default: the file's)")
    add("--published", action="store_true", help="add the source and eight published systems; needs --test-set")
    scoring.add_tokenize(parser)
    scoring.add_sentences(parser)
    add("--samples", type=arguments.whole_number, default=SAMPLES, metavar="N", help=f"resamples (default: {SAMPLES})")
    add("--seed", type=arguments.whole_number, default=SEED, metavar="N", help=f"default: {SEED}")
    add("--columns", nargs="+", choices=HEADINGS, metavar="NAME", help=f"one table of: {', '.join(HEADINGS)}")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--format", choices=(*FORMATS, "json", "html"), help="default: by the ending of -o, else text")
    form.add_argument("--json", dest="format", action="store_const", const="json", help="the same as --format json")
    add("-o", dest="report", type=arguments.file_or_dash, metavar="FILE", help="default: standard output")
    add("--model", type=Path, metavar="DIR", help="add this model's pictures to the HTML page")
    arguments.add_objective(parser)
    parser.set_defaults(run=run)


def _names(paths: list[Path], given: list[str] | None) -> list[str]:
    if given and len(given) != len(paths):
        raise InputError(f"--names has {len(given)} names but --outputs has {len(paths)} files; give one for each")
    short = [path.name for path in paths]
    return given or (short if len(set(short)) == len(set(paths)) else list(map(str, paths)))


def _systems(options: argparse.Namespace, corpus: Corpus) -> dict[str, list[str]]:
    if options.published and not options.data_set:
        raise InputError("the published outputs are for the public test sets; give --test-set with --published")
    outputs = [read_aligned(path, corpus.sources, corpus.name, "output") for path in options.outputs]
    named = list(zip(_names(options.outputs, options.names), outputs, strict=True))
    named += published_systems(corpus).items() if options.published else ()
    if not named:
        raise InputError("give the systems' files with --outputs, or use --published")
    systems: dict[str, list[str]] = {}
    for row, (name, lines) in enumerate(named, 1):
        systems[f"{name} (row {row})" if name in systems else name] = lines
    return systems


def _page(comparison: Comparison, options: argparse.Namespace) -> str:
    from simplify_smt.model import Model
    from simplify_smt.workbench.page import figures, page

    tables = comparison_tables(comparison, options.columns)
    try:
        require("plots", "matplotlib")
    except InputError as error:
        print(f"warning: the page has no pictures: {error}", file=sys.stderr)
        return page(comparison, tables)
    model = Model(options.model) if options.model or options.objective else None
    return page(comparison, tables, figures(comparison, model, options.objective, options.tokenize))


def _report(comparison: Comparison, form: str, options: argparse.Namespace) -> str:
    if form == "json":
        return json.dumps(comparison.as_json())
    if form == "html":
        return _page(comparison, options)
    signature = {"text": "signature: {}", "markdown": "Signature: `{}`", "latex": "% signature: {}"}[form]
    tables = comparison_tables(comparison, options.columns)
    return "\n\n".join([*map(FORMATS[form], tables), signature.format(comparison.signature)])


def run(options: argparse.Namespace) -> None:
    form = options.format or _SUFFIXES.get(options.report.suffix.lower() if options.report else "", "text")
    if form != "html" and (options.model or options.objective):
        raise InputError("--model and --objective only add pictures to a page; give --format html with them")
    corpus = arguments.read_corpus(options)
    scoring.check_written(options, [options.report, options.sentences], options.outputs)
    systems = _systems(options, corpus)
    comparison = compare(corpus, systems, tokenize=options.tokenize, samples=options.samples, seed=options.seed)
    report = _report(comparison, form, options)
    if options.sentences:
        scoring.write_sentences(options.sentences, {system.name: system.sentences for system in comparison.systems})
    with write_data(options.report) as stream:
        # A file's name need not be valid Unicode.
        stream.reconfigure(errors="backslashreplace")
        print(report, file=stream)
