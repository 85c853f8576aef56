from collections.abc import Iterable

from simplify_smt.grammar.rule import Clause
from simplify_smt.text._tokens import Sentence

class Conditions:
    def __init__(self, clauses: Iterable[Clause]) -> None: ...
    def failed_clause(self, sentence: Sentence, start: int, end: int) -> int: ...
