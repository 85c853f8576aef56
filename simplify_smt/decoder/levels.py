"""A level is a set of permitted kinds of rule and a bias on edits."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from simplify_smt.grammar.rule import Kind


@dataclass(frozen=True)
class Level:
    kinds: frozenset[Kind]
    bias: float
    """How much an edit may cost in the language model's log10, over and above what the weights allow."""


TUNED_LEVELS = "light", "standard", "strong"
"""Those that a model folder stores."""


def with_thorough(tuned: Mapping[str, Level]) -> dict[str, Level]:
    """Adds the level that no folder stores: `standard` with the thorough rules, which `strong` has too."""
    thorough, strong = (replace(it, kinds=it.kinds | {Kind.THOROUGH}) for it in (tuned["standard"], tuned["strong"]))
    return {"light": tuned["light"], "standard": tuned["standard"], "thorough": thorough, "strong": strong}


UNCALIBRATED = with_thorough(
    {
        "light": Level(frozenset({Kind.LIGHT}), 4.0),
        "standard": Level(frozenset({Kind.LIGHT, Kind.STANDARD}), 4.0),
        "strong": Level(frozenset(Kind), 0.0),
    }
)
LEVELS = tuple(UNCALIBRATED)
DEFAULT_LEVEL = "standard"
