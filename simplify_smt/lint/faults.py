"""The one record that every check gives."""

from pathlib import Path
from typing import NamedTuple

from simplify_smt.grammar.entries import Entry


class Fault(NamedTuple):
    path: Path
    line: int
    message: str

    @classmethod
    def of(cls, entry: Entry, message: str, line: int | None = None) -> "Fault":
        return cls(entry.path, line or entry.line, f"{entry.name} {message}")

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}"
