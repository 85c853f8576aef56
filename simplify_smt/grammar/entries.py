"""A rule as a person writes it, with the lines below it, and the rules that it expands to."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from simplify_smt.english.inflection import FORMS, SLOTS, all_forms
from simplify_smt.grammar.inflection import Phrase, inflect_pair
from simplify_smt.grammar.names import rule_name
from simplify_smt.grammar.rule import Clause, Kind, Note, Pattern, Rule
from simplify_smt.text._tokens import Sentence


class Example(NamedTuple):
    """A `yes` or `no` line."""

    line: int
    applies: bool
    sentence: str
    result: str | None = None


@dataclass
class Entry:
    path: Path
    line: int
    source: Phrase
    targets: list[Phrase]
    kind: Kind
    reason: str
    spellings: tuple[str, ...]
    forms: frozenset[str] = frozenset(FORMS)
    wanted: list[tuple[Pattern, ...]] = field(default_factory=list)
    wanted_text: list[str] = field(default_factory=list)
    vetoes: list[Clause] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    feeds: dict[str, int] = field(default_factory=dict)
    """The names in its `feeds` lines, each with its line."""
    warns: bool = False
    """Whether it changes nothing. Its reason is then its warning, and its targets are only offered."""

    @cached_property
    def name(self) -> str:
        target = ["warn"] if self.warns else ["keep"] if self.keeps else _marked(self.targets[0])
        return rule_name(_marked(self.source), target)

    @cached_property
    def origin(self) -> str:
        return f"{self.path.name}:{self.line}"

    @property
    def conditional(self) -> bool:
        return bool(self.wanted or self.vetoes) or self.forms != frozenset(FORMS)

    @property
    def clauses(self) -> tuple[Clause, ...]:
        wanted = [Clause(False, sum(self.wanted, ()), "; ".join(self.wanted_text))] if self.wanted else []
        return (*wanted, *self.vetoes)

    @property
    def keeps(self) -> bool:
        return self.targets[0] == self.source

    @cached_property
    def rules(self) -> list[Rule]:
        """One for each target in each form. Ask only once the lines below the rule have been read."""
        return list(self._expand())

    def may_be_in(self, sentence: Sentence) -> bool:
        """Whether the sentence has the words of the source, its head in any form."""
        source, words = self.source, set(sentence.words())
        head = source.words[source.head]
        forms = all_forms(head, source.part) if source.part in SLOTS else {head}
        return bool(words & forms) and words >= set(source.words) - {head}

    def made(self, rule: Rule) -> bool:
        return rule.note is not None and rule.note.origin == self.origin and rule.note.name == self.name

    def _expand(self) -> Iterator[Rule]:
        note = Note(self.reason, self.origin, self.clauses, self.spellings, self.name)
        # Tuned weights have no feature for thorough rules, and weigh them as strong ones.
        weighed_as = Kind.STRONG if self.kind == Kind.THOROUGH else self.kind
        for rank, target in enumerate(self.targets):
            features = {weighed_as.name.title(): 1.0, "Rank": float(rank)}
            for form in inflect_pair(self.source, target, self.forms):
                form_note = replace(note, clauses=(*note.clauses, form.agreement)) if form.agreement else note
                yield Rule(form.source, form.target, features, self.kind, self.source.head, form.tags, form_note)


def _marked(phrase: Phrase) -> tuple[str, ...]:
    after = phrase.head + 1
    return (*phrase.words[:after], phrase.part, *phrase.words[after:]) if phrase.part else phrase.words
