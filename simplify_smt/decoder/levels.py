"""A level is a set of permitted kinds of rule and a bias on edits."""

from dataclasses import dataclass

from simplify_smt.grammar.rule import Kind


@dataclass(frozen=True)
class Level:
    kinds: frozenset[Kind]
    bias: float
    """How much an edit may cost in the language model's log10, over and above what the weights allow."""


UNCALIBRATED = {
    "light": Level(frozenset({Kind.LIGHT}), 4.0),
    "standard": Level(frozenset({Kind.LIGHT, Kind.STANDARD}), 4.0),
    "strong": Level(frozenset(Kind), 0.0),
}
LEVELS = tuple(UNCALIBRATED)
DEFAULT_LEVEL = "standard"
