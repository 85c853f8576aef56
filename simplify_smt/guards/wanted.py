"""The wording that a user's rules ask for. Once a text has it, it is where the user wants it."""

from collections import defaultdict
from collections.abc import Iterable

from simplify_smt.grammar.rule import GAP, Rule
from simplify_smt.guards.terms import Terms
from simplify_smt.text.edits import Edit


class WantedWording:
    def __init__(self, own_rules: Iterable[Rule]) -> None:
        self._targets = Terms()
        self._longer: dict[str, Terms] = defaultdict(Terms)
        for rule in own_rules:
            if rule.note and rule.target != rule.source:
                longer, target = self._longer[rule.note.origin], [" ".join(rule.target)]
                if not any(map(GAP.fullmatch, rule.target)):
                    self._targets.update(target)
                    longer.update(target if len(rule.target) > len(rule.source) else ())

    def __bool__(self) -> bool:
        return bool(self._targets)

    def undone_by(self, text: str, edit: Edit) -> bool:
        """Whether a built-in rule would change a user's target, or `fee -> service fee` would add to its own."""
        own = [self._longer[origin] for origin in edit.origin.split("; ") if origin in self._longer]
        # An edit may have taken in the article before it.
        first = edit.start + (edit.original.lower().startswith(("a ", "an ")) and edit.original.index(" ") + 1)
        uses = (span for terms in own or [self._targets] for span in terms.around(text, edit))
        return any(start <= first and edit.end <= end for start, end in uses)
