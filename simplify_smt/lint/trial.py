"""Runs rules as their files now stand, beside the rest of the built-in grammar as it was last indexed."""

from collections.abc import Iterator, Sequence

from simplify_smt.decoder.guarded import GuardedDecoder
from simplify_smt.decoder.levels import DEFAULT_LEVEL, LEVELS
from simplify_smt.grammar.entries import Entry
from simplify_smt.grammar.index import Index
from simplify_smt.grammar.rule import Kind, Rule
from simplify_smt.grammar.rules_file import RulesFile
from simplify_smt.model import Model


class Trial:
    def __init__(self, files: Sequence[RulesFile], *, own: bool, whole: bool = False) -> None:
        """The files are a user's `own`, or else some of the built-in grammar's, or the `whole` of it."""
        model, fresh = Model(), Index.of_rules(rule for file in files for rule in file.rules())
        indexes = [model.index if own else fresh]
        if not own and not whole:
            stale = [file.path.name for file in files]
            indexes.append(Index(model.path / "index", model.manifest["features"], omit=stale))
        self._indexes = [*indexes, fresh] if own else indexes
        self._decoders = {
            level: GuardedDecoder(
                indexes, model.scorer, model.weights(), model.levels(), level, fresh if own else None, explains=True
            )
            for level in LEVELS
        }

    def decoders(self, entry: Entry) -> list[GuardedDecoder]:
        """At the default level, unless the rule needs a stronger one. A light rule may also show its use at light."""
        levels = [DEFAULT_LEVEL, "light"] if entry.kind == Kind.LIGHT else [entry.kind.name.lower()]
        return [self._decoders[level] for level in levels]

    def rules_for(self, source: Sequence[str]) -> Iterator[Rule]:
        """The written rules with this source."""
        for index in self._indexes:
            yield from (rule for rule in map(index.rule, index.find(list(source))) if rule.note)
