from collections.abc import Sequence

from simplify_smt.decoder._options import Options
from simplify_smt.grammar.rule import Rule

class Splice:
    start: int
    end: int
    replacement: str
    rules: list[Rule]

class Writer:
    def __init__(self, options: Options, repairs: bool) -> None: ...
    def write(self, labels: Sequence[int]) -> list[Splice]: ...
    def alternatives(self, change: Splice) -> list[str]: ...
