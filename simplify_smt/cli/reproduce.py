"""`reproduce`: the paper's experiments, from the packs to the tables."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from simplify_smt.cli import arguments
from simplify_smt.corpora.datasets import Corpus, fetch
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import write_data
from simplify_smt.system.parallel import cores, ordered_map
from simplify_smt.tuner import Settings, read_settings
from simplify_smt.workbench import paper_corpus, paper_systems, published_systems
from simplify_smt.workbench.experiments import ALL, ON_ASSET, Experiment, Outcome, Runner
from simplify_smt.workbench.reproduction import asset_report, report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rules", type=Path, metavar="RULES", help="the project's rules/ folder")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="for tables, outputs, weights")
    parser.add_argument("--settings", type=Path, metavar="FILE", help="PRO's settings, as in tuning/pro.toml")
    parser.add_argument("--resume", action="store_true", help="keep the systems that an earlier run into DIR finished")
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
    tuning_sets = {"turkcorpus": Corpus.named("turkcorpus", tuning=True)}
    try:
        asset, tuning_sets["asset"] = Corpus.named("asset"), Corpus.named("asset", tuning=True)
    except InputError as error:
        print(f"the tables for ASSET are left out: {error}", file=sys.stderr)
    settings = read_settings(options.settings) if options.settings else Settings()

    def outcomes(
        name: str, chosen: Sequence[Experiment], test_sets: dict[str, Corpus], folder: Path
    ) -> dict[Experiment, Outcome]:
        print(f"tuning {len(chosen)} systems on {name}, which takes a minute or two each", file=sys.stderr)
        found = {}
        with TemporaryDirectory() as models:
            runner = Runner(packs, tuning_sets[name], test_sets, settings, folder, Path(models), options.resume)
            for experiment, outcome in zip(chosen, ordered_map(runner, chosen, options.jobs or cores()), strict=True):
                found[experiment] = outcome
                print(f"{len(found)} of {len(chosen)} done: {experiment.name}", file=sys.stderr)
        return found

    first = outcomes("turkcorpus", ALL, {"raw": raw, "tokenised": tokenised}, options.output)
    sections = list(report(first, raw, published, tokenised, papers))
    if "asset" in tuning_sets:
        second = outcomes("asset", ON_ASSET, {"raw": asset}, options.output / "asset")
        sections += asset_report(second, asset, published_systems(asset))
    tables = "\n".join(sections)
    with write_data(options.output / "tables.md") as stream:
        stream.write(tables)
    print(tables, end="")
