"""What the commands that score systems share."""

import argparse
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from simplify_smt.cli import arguments
from simplify_smt.metrics.tokenising import TOKENISERS
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import write_data


def add_tokenize(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tokenize", choices=TOKENISERS, default="13a", help="default: 13a")


def add_sentences(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sentences", type=Path, metavar="FILE", help="write each sentence's scores as JSON lines")


def check_written(options: argparse.Namespace, written: Sequence[Path | None], read: Sequence[Path | None]) -> None:
    """Refuses to write over the corpus, over the files in `read`, or twice to one file."""
    paths = [path for path in written if path]
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise InputError(f"{paths[0]} is named for two results; give each its own file")
    for path in paths:
        arguments.check_not_input(path, options.source, *(options.refs or ()), *read)


def write_sentences(path: Path, systems: Mapping[str, Sequence[Mapping[str, float]]]) -> None:
    with write_data(path) as stream:
        for name, sentences in systems.items():
            for line, scores in enumerate(sentences, 1):
                print(json.dumps({"system": name, "line": line, **scores}), file=stream)
