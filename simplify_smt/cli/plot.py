"""`plot`: pictures of a model."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from simplify_smt.cli import arguments, scoring
from simplify_smt.corpora.datasets import Corpus
from simplify_smt.model import Model
from simplify_smt.system.errors import InputError
from simplify_smt.system.extras import require
from simplify_smt.system.files import atomic_write
from simplify_smt.workbench import compare, pictures, published_systems, strength
from simplify_smt.workbench.published import SOURCE

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _bias(text: str) -> float:
    try:
        if abs(float(text)) <= 1000:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f'expected a number from -1000 to 1000, found "{text}"')


def _tuning(model: Model, objective: str, options: argparse.Namespace) -> "Figure":
    return pictures.tuning_curve(pictures.read_curve(model, objective), objective)


def _weights(model: Model, objective: str, options: argparse.Namespace) -> "Figure":
    return pictures.learned_weights(model.weights(objective), objective)


def _strength(model: Model, objective: str, options: argparse.Namespace) -> "Figure":
    named = options.data_set or options.source or options.refs
    corpus = arguments.read_corpus(options) if named else Corpus.named("turkcorpus")
    scoring.check_written(options, [options.output], [])
    others = {SOURCE: corpus.sources} if options.source else published_systems(corpus)
    return pictures.sari_against_bleu(
        compare(corpus, others, tokenize=options.tokenize, samples=0).systems,
        strength.sweep(model, corpus, objective, options.biases, options.tokenize),
        strength.levels(model, corpus, objective, options.tokenize),
    )


def configure(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(title="pictures", metavar="PICTURE", required=True)
    for name, draw, summary in (
        ("tuning", _tuning, "the objective's score after each iteration of tuning"),
        ("weights", _weights, "the learned weights"),
        ("strength", _strength, "SARI against BLEU as strength changes (default test set: turkcorpus)"),
    ):
        kind = kinds.add_parser(name, help=summary, description=f"Draw {summary}.")
        kind.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="a .png, .svg or .pdf file")
        arguments.add_model(kind)
        arguments.add_objective(kind)
        kind.set_defaults(run=run, draw=draw)
    sweep = kinds.choices["strength"]
    arguments.add_corpus(sweep)
    scoring.add_tokenize(sweep)
    sweep.add_argument(
        "--biases", type=_bias, nargs="+", default=strength.BIASES, metavar="X", help="added to the weight of Edits"
    )


def run(options: argparse.Namespace) -> None:
    file_type = options.output.suffix.lower().removeprefix(".")
    if file_type not in pictures.FILE_TYPES:
        raise InputError(f"{options.output}: a picture's name must end in .png, .svg or .pdf")
    require("plots", "matplotlib")
    model = Model(options.model)
    picture = pictures.render(options.draw(model, model.resolve_objective(options.objective), options), file_type)
    with atomic_write(options.output) as stream:
        stream.write(picture)
