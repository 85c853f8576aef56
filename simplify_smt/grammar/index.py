"""A rule index, opened by mapping its files."""

import functools
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from simplify_smt.grammar import stored
from simplify_smt.grammar._conditions import Conditions
from simplify_smt.grammar._index import IndexArrays
from simplify_smt.grammar.names import rule_name
from simplify_smt.grammar.notes import NoteReader
from simplify_smt.grammar.rule import Kind, Rule
from simplify_smt.system.arrays import read_array
from simplify_smt.system.errors import ModelError


class Index(IndexArrays):
    def __init__(
        self,
        folder: Path,
        neutral_values: dict[str, float],
        *,
        mapped: bool = True,
        reference_counts: bool = False,
        omit: Collection[str] = (),
    ) -> None:
        """Leaves out the rules that came from the rules files named in `omit`."""
        self.has_reference_counts = reference_counts
        try:
            arrays = {name: read_array(folder / f"{name}.npy", it, mapped=mapped) for name, it in stored.ARRAYS.items()}
            self._notes = NoteReader(arrays["note_ends"], arrays["note_text"], self.damaged)
            if omit:
                from simplify_smt.grammar.sifting import without_notes

                arrays = without_notes(arrays, self._notes.from_files(omit))
            super().__init__(str(folder), arrays, neutral_values)
        except (OSError, ValueError, TypeError, OverflowError) as error:
            raise ModelError(f"the rule index in {folder} is damaged ({error}); build the model again") from None
        self.rule = functools.lru_cache(1 << 16)(self._read_rule)
        self._arrays = arrays
        self.note = functools.cache(self._notes.read)
        self.conditions = functools.cache(self._compile_conditions)

    @classmethod
    def of_rules(cls, rules: Iterable[Rule]) -> "Index":
        """Indexes a few rules in memory, without the word measures that only tuned weights need."""
        import tempfile

        from simplify_smt.grammar.builder import IndexBuilder

        with tempfile.TemporaryDirectory() as folder:
            builder = IndexBuilder(Path(folder))
            builder.add_rules(rules)
            return cls(Path(folder), builder.finish(measure_words=False)["features"], mapped=False)

    def name_of(self, number: int) -> str:
        source, target, *_, note = self.fields(number)
        return (note >= 0 and self.note(note).name) or rule_name(source, target)

    def named(self, name: str) -> list[int]:
        """The numbers of the rules with this name."""
        if notes := self._notes.named(name):
            candidates = self.with_notes(notes)
        else:
            from simplify_smt.grammar.sifting import opening_like

            candidates = opening_like(self._arrays, name)
        return [number for number in candidates if self.name_of(number) == name]

    def conditional_keeps(self, wanted: Callable[[str], object]) -> list[Rule]:
        """The rules that keep their words in some contexts only, for a `wanted` reason."""
        notes = [note for note in self._notes.conditional_keeps() if wanted(self._notes.reason(note))]
        return list(map(self.rule, self.with_notes(notes)))

    def _read_rule(self, number: int) -> Rule:
        source, target, kind, head, tags, note = self.fields(number)
        return Rule(
            source, target, self.given_features(number), Kind(kind), head, tags, self.note(note) if note >= 0 else None
        )

    def _compile_conditions(self, note: int) -> Conditions | None:
        clauses = self.note(note).clauses
        try:
            return Conditions(clauses) if clauses else None
        except (TypeError, OverflowError):
            raise self.damaged() from None
