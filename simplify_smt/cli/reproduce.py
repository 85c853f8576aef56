"""`reproduce`: the paper's experiments, from the packs to the tables."""

import argparse
import sys
from pathlib import Path

from simplify_smt.cli import arguments
from simplify_smt.corpora.datasets import Corpus, fetch
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import write_data
from simplify_smt.system.parallel import ordered_map
from simplify_smt.tuner import Settings, read_settings
from simplify_smt.workbench import experiments, paper_corpus, paper_systems, published_systems
from simplify_smt.workbench.reproduction import report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rules", type=Path, metavar="RULES", help="the project's rules/ folder")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="for tables, outputs, weights")
    parser.add_argument("--settings", type=Path, metavar="FILE", help="PRO's settings, as in tuning/pro.toml")
    arguments.add_jobs(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    learned, grammar = options.rules / "learned.gz", sorted(options.rules.glob("*.rules"))
    if not learned.is_file() or not grammar:
        raise InputError(f"{options.rules} lacks learned.gz or .rules files; name the project's rules/ folder")
    packs = {
        "ppdb": [fetch("ppdb/ppdb-1.0-m-lexical.gz")],
        "meteor": [fetch("ppdb/meteor-paraphrase-en.gz")],
        "learned": [learned],
        "grammar": grammar,
    }
    raw, tokenised = Corpus.named("turkcorpus"), paper_corpus()
    published, papers = published_systems(raw), paper_systems()
    runner = experiments.Runner(
        packs,
        Corpus.named("turkcorpus", tuning=True),
        {"raw": raw, "tokenised": tokenised},
        read_settings(options.settings) if options.settings else Settings(),
        options.output,
    )
    print(f"tuning {len(experiments.ALL)} systems, which takes a few minutes each", file=sys.stderr)
    outcomes = {}
    for experiment, outcome in zip(experiments.ALL, ordered_map(runner, experiments.ALL, options.jobs), strict=True):
        outcomes[experiment] = outcome
        print(f"{len(outcomes)} of {len(experiments.ALL)} done: {experiment.name}", file=sys.stderr)
    tables = "\n".join(report(outcomes, raw, published, tokenised, papers))
    with write_data(options.output / "tables.md") as stream:
        stream.write(tables)
    print(tables, end="")
