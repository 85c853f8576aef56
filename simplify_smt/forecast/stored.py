"""What training a forecast yields, and the file that holds it."""

from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from simplify_smt.forecast.gains import Tally
from simplify_smt.forecast.network import Network
from simplify_smt.system.errors import ModelError
from simplify_smt.system.files import atomic_write

FORMAT_VERSION = 1
"""A network is fitted to the columns of evidence.py, so a change to those makes a new version."""
_PARTS: dict[str, Any] = {"keeping": Network, "adding": Network, "prices": Tally}


class Forecast(NamedTuple):
    keeping: Network
    """For each of the source's n-grams, the share of references that keep it."""
    adding: Network
    """For each change, how likely its new n-grams of each order are to be in a reference, and then all its bigrams."""
    prices: Tally
    risk_price: float
    """What a unit of `harm.risks` costs, in points of one sentence's SARI. Raise it for fewer and safer changes."""


def write_forecast(path: Path, forecast: Forecast) -> None:
    arrays: dict[str, Any] = {
        f"{name}.{field}": array for name in _PARTS for field, array in getattr(forecast, name)._asdict().items()
    }
    with atomic_write(path) as stream:
        np.savez(stream, format_version=FORMAT_VERSION, risk_price=forecast.risk_price, **arrays)


def read_forecast(path: Path) -> Forecast:
    try:
        with path.open("rb") as stream, np.lib.npyio.NpzFile(stream) as stored:
            version = int(stored["format_version"])
            if version <= FORMAT_VERSION:
                keeping, adding, prices = (
                    kind(*(stored[f"{name}.{field}"] for field in kind._fields)) for name, kind in _PARTS.items()
                )
                return Forecast(keeping, adding, prices, float(stored["risk_price"]))
    except (BadZipFile, EOFError, KeyError, NotImplementedError, OSError, TypeError, ValueError) as error:
        raise ModelError(f"{path} is damaged ({error}); tune the model again, or decode with --linear") from None
    raise ModelError(
        f"{path} has format version {version} and this release reads up to {FORMAT_VERSION}; upgrade simplify-smt"
    )
