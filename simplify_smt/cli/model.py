"""`model build` and `model info`."""

import argparse
import sys
import textwrap
from pathlib import Path

from simplify_smt.cli import arguments
from simplify_smt.grammar import features
from simplify_smt.grammar.rule import BY_RISK
from simplify_smt.model import Model
from simplify_smt.model.building import RETIRED, build_model
from simplify_smt.model.folder import tuned_objectives
from simplify_smt.system.progress import progress_bar


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    build = commands.add_parser("build", help="index packs into a model folder")
    build.add_argument(
        "packs",
        nargs="+",
        type=Path,
        metavar="PACK",
        help="a PPDB pack, a Moses or METEOR table, a .rules file, or a folder of .rules and .gz files",
    )
    build.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    build.add_argument("--lm", type=Path, metavar="FILE", help="a KenLM file, ARPA or binary (default: the starter's)")
    build.add_argument(
        "--best", type=arguments.positive, metavar="N", help="keep the N likeliest unreviewed rules a source"
    )
    build.add_argument(
        "--filter", type=Path, action="append", default=[], metavar="FILE", help="keep only rules that match this text"
    )
    build.add_argument("--keep-weights", action="store_true", help="keep the tuned weights and levels already in DIR")
    build.set_defaults(run=run_build)
    info = commands.add_parser("info", help="describe a model folder")
    info.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="default: the built-in model")
    info.set_defaults(run=run_info)


def _counts(model: Model) -> str:
    counts = model.manifest["counts"]
    kinds = ", ".join(f"{counts.get(kind.name.lower(), 0):,} {kind.name.lower()}" for kind in BY_RISK)
    return (
        f"{counts['rules']:,} rules ({kinds}), {counts.get('with_nonterminals', 0):,} of them with nonterminals; "
        f"{counts.get('read', 0):,} read before merging, {counts.get('skipped', 0):,} skipped as too long or unchanged"
    )


def run_build(options: argparse.Namespace) -> None:
    tuned = tuned_objectives(options.output)
    with progress_bar() as report:
        model = build_model(
            options.packs,
            options.output,
            options.lm,
            best=options.best,
            only_for=options.filter,
            keep_weights=options.keep_weights,
            report=report,
        )
    print(f"built {model.path}: {_counts(model)}", file=sys.stderr)
    if tuned and not options.keep_weights:
        print(
            f"the weights for {', '.join(tuned)} were for the old rules, and are now in {model.path / RETIRED}; "
            "tune again, or build with --keep-weights",
            file=sys.stderr,
        )


def run_info(options: argparse.Namespace) -> None:
    model = Model(options.folder)
    lm = model.manifest["language_model"]
    rows = {
        "folder": str(model.path),
        "format version": str(model.manifest["format_version"]),
        "rules": _counts(model),
        "built from": ", ".join(source["name"] for source in model.manifest["sources"]),
        "language model": f"{lm.get('name')}, order {model.scorer.order}, {lm['bytes'] / 1e6:.1f} MB",
        "tuned to": ", ".join(model.objectives) or "nothing yet; it decodes with untuned weights",
        **({"forecast": str(forecast)} if (forecast := model.forecast_path()).is_file() else {}),
        "levels": ", ".join(f"{name} (bias {level.bias:g})" for name, level in model.levels().items()),
        "features": " ".join(features.ALL),
    }
    for name, text in rows.items():
        print(
            textwrap.fill(
                text,
                110,
                initial_indent=f"{name:<16}",
                subsequent_indent=" " * 16,
                break_long_words=False,
                break_on_hyphens=False,
            )
        )
