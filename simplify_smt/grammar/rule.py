"""The one record that every rule becomes, whichever file it came from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from simplify_smt.text import tags

MAX_PHRASE = 20
GAP = re.compile(r"\[([^\s\[\],]+),([12])\]")


class Kind(IntEnum):
    """The lowest level that trusts a rule. Indexes store these numbers, so compare kinds by their `risk`."""

    LIGHT = 0
    STANDARD = 1
    STRONG = 2
    UNREVIEWED = 3
    THOROUGH = 4

    @property
    def risk(self) -> int:
        return BY_RISK.index(self)

    @property
    def trusted(self) -> bool:
        """Whether its own conditions, and no tuned weight, decide where it applies."""
        return self.risk < Kind.STRONG.risk


BY_RISK = Kind.LIGHT, Kind.STANDARD, Kind.THOROUGH, Kind.STRONG, Kind.UNREVIEWED


class Item(NamedTuple):
    """One place in a pattern. It matches any of the words or tags."""

    words: tuple[str, ...] = ()
    tags: int = 0
    negated: bool = False
    repeat: str = ""


# Bits of Item.tags beyond the parts of speech.
EDGE, YEAR, WORD, MARK = (1 << place for place in range(24, 28))


class Pattern(NamedTuple):
    """The items on each side of the source, nearest first."""

    left: tuple[Item, ...]
    right: tuple[Item, ...]


class Clause(NamedTuple):
    """Holds if any of its patterns matches or, if it is a veto, if none does."""

    veto: bool
    patterns: tuple[Pattern, ...]
    text: str


@dataclass(frozen=True)
class Note:
    """What a rules file says about a rule besides its words."""

    reason: str
    origin: str
    clauses: tuple[Clause, ...] = ()
    spellings: tuple[str, ...] = ()
    """Words that the file writes with capitals."""
    name: str = ""
    """Empty in a model folder of format 1."""


@dataclass(frozen=True)
class Rule:
    source: tuple[str, ...]
    target: tuple[str, ...]
    features: Mapping[str, float] = field(default_factory=dict)
    kind: Kind = Kind.UNREVIEWED
    head: int = 0
    """The word of the source whose part of speech must be among `tags`."""
    tags: int = tags.ALL
    note: Note | None = None
