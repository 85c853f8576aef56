"""PRO's settings, and the TOML file that can hold them."""

import tomllib
from dataclasses import asdict, dataclass
from pathlib import Path

from simplify_smt.system.errors import InputError
from simplify_smt.system.files import read_lines

_RANGES = {
    "iterations": (1, 1000),
    "nbest": (2, 10_000),
    "samples": (1, 1_000_000),
    "pairs": (1, 10_000),
    "threshold": (0, 100),
    "interpolation": (0.01, 1),
    "regularisation": (0, 100),
    "held_out": (0, 0.9),
    "seed": (0, 2**63),
}


@dataclass(frozen=True)
class Settings:
    iterations: int = 6
    nbest: int = 100
    samples: int = 2000
    """Pairs of candidates drawn for each sentence."""
    pairs: int = 100
    """How many of those are kept."""
    threshold: float = 0.5
    """The least difference between a kept pair's scores, which run from 0 to 100."""
    interpolation: float = 0.7
    """The new weights' share."""
    regularisation: float = 2.0
    """How hard the weights are drawn towards the untuned ones. It counts for less the more sentences there are."""
    held_out: float = 0.2
    """The share of the sentences that PRO does not fit, on which the levels are calibrated."""
    seed: int = 1

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            (low, high), whole = _RANGES[name], isinstance(getattr(Settings, name), int)
            if not isinstance(value, int if whole else int | float) or not low <= value <= high:
                raise InputError(f"{name} must be a {'whole ' * whole}number from {low} to {high}, not {value!r}")


def read_settings(path: Path) -> Settings:
    text = "\n".join(read_lines(path))
    try:
        values = {name.lower(): value for name, value in tomllib.loads(text).items()}
        if unknown := set(values) - set(_RANGES):
            raise InputError(f'there is no setting "{min(unknown)}"; the settings are {", ".join(_RANGES)}')
        return Settings(**values)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
