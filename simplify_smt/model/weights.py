"""Reads and writes weights in Joshua's format: one "name value" a line."""

import math
from collections.abc import Mapping
from pathlib import Path

from simplify_smt.grammar import features
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import read_lines, write_data

_NAMES = {name.lower(): name for name in features.ALL}
MAX_WEIGHT = 1e12


def read_weights(path: Path) -> dict[str, float]:
    """A feature that the file does not name has a weight of 0."""
    weights = {}
    for number, line in enumerate(read_lines(path), 1):
        fields = line.partition("#")[0].split()
        if not fields:
            continue
        try:
            name, text = fields
            value = float(text)
        except ValueError:
            value = math.nan
        if not abs(value) < MAX_WEIGHT:
            raise InputError(
                f'{path}, line {number}: expected a name and a number, such as "Edits -0.5", found "{line[:60]}"'
            )
        if name.lower() not in _NAMES:
            raise InputError(f'{path}, line {number}: there is no feature "{name[:60]}"; `model info` lists them')
        weights[_NAMES[name.lower()]] = value
    if not weights:
        raise InputError(f"{path} has no weights in it")
    return weights


def write_weights(path: Path, weights: Mapping[str, float]) -> None:
    with write_data(path) as stream:
        stream.writelines(f"{name} {value:.8g}\n" for name, value in weights.items())
