"""An editor's decisions about one file, as steps that can be undone. Each belongs to a sentence, not to an offset."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from simplify_smt.review.editor.storage import Record, Store
from simplify_smt.text.edits import Edit, moved
from simplify_smt.text.findings import Finding, Fix


class State(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class Decision(NamedTuple):
    """It holds all that it needs, so it outlasts a change of level or of rules. An open one is a rewriter's offer."""

    state: State
    finding: Finding
    made: Finding | None = None
    """The applied finding that an accepted one comes to."""
    own: bool = False
    """Whether the editor typed the wording."""

    def moved(self, distance: int) -> "Decision":
        return self._replace(finding=_moved(self.finding, distance), made=self.made and _moved(self.made, distance))


class Address(NamedTuple):
    sentence: str
    key: str


Changes = Mapping[Address, Decision | None]


@dataclass
class Step:
    label: str
    at: str
    """The mark that it began with."""
    source: str
    """The fingerprint of the file that it was made on."""
    lasting: Sequence[Any] = ()
    """What it wrote in the project's own files."""
    before: dict[Address, Decision | None] = field(default_factory=dict)
    after: dict[Address, Decision | None] = field(default_factory=dict)


class History:
    """Offsets count from the start of each sentence."""

    def __init__(self, store: Store, source: str) -> None:
        self._store, self._source = store, source
        self._decisions = defaultdict[str, dict[str, Decision]](dict)
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._current = Step("", "", source)
        for record in store.records():
            self._replay(record)

    def of(self, sentence: str) -> Mapping[str, Decision]:
        return self._decisions.get(sentence, {})

    @contextmanager
    def step(self, label: str, at: str) -> Iterator[Step]:
        """All the changes made meanwhile are one step. It is stored, or else taken back."""
        self._current = step = Step(label, at, self._source)
        try:
            yield step
            if step.after:
                changes = [[*address, decision] for address, decision in step.after.items()]
                self._store.add(
                    {"step": step.label, "at": at, "source": step.source, "lasting": step.lasting, "changes": changes}
                )
                self._push(step)
        except BaseException:
            self._set(step.before)
            raise

    def change(self, changes: Changes) -> None:
        for address in changes:
            self._current.before.setdefault(address, self.of(address.sentence).get(address.key))
        self._current.after.update(changes)
        self._set(changes)

    def next_step(self, *, back: bool) -> Step | None:
        """The one to undo, or to redo. Those made before someone else changed the file are out of reach."""
        steps = self._done if back else self._undone
        return steps[-1] if steps and steps[-1].source == self._source else None

    def travel(self, *, back: bool) -> None:
        self._store.add({"back": back})
        self._travel(back)

    def _travel(self, back: bool) -> None:
        here, there = (self._done, self._undone) if back else (self._undone, self._done)
        if here:
            there.append(step := here.pop())
            self._set(step.before if back else step.after)

    def _push(self, step: Step) -> None:
        self._done.append(step)
        self._undone.clear()

    def _set(self, changes: Changes) -> None:
        for (sentence, key), decision in changes.items():
            if decision:
                self._decisions[sentence][key] = decision
            else:
                self._decisions[sentence].pop(key, None)

    def _replay(self, record: Record) -> None:
        if "step" in record:
            self._current = Step(record["step"], record["at"], record["source"], record["lasting"])
            self.change({Address(*address): it and _decision(*it) for *address, it in record["changes"]})
            self._push(self._current)
        elif "back" in record:
            self._travel(record["back"])
        elif "inherited" in record:
            self._set({Address(*address): _decision(*it) for *address, it in record["inherited"]})


def _moved(finding: Finding, distance: int) -> Finding:
    fixes = tuple(
        Fix(tuple(moved(edit, distance) for edit in fix.edits), tuple(at + distance for at in fix.order))
        for fix in finding.fixes
    )
    return finding._replace(start=finding.start + distance, end=finding.end + distance, fixes=fixes)


def _finding(fields: list[Any]) -> Finding:
    finding = Finding(*fields)
    fixes = [
        Fix(
            tuple(edit._replace(alternatives=tuple(edit.alternatives)) for edit in map(Edit._make, edits)), tuple(order)
        )
        for edits, order in finding.fixes
    ]
    return finding._replace(fixes=tuple(fixes))


def _decision(state: str, finding: list[Any], made: list[Any] | None, own: bool) -> Decision:
    return Decision(State(state), _finding(finding), _finding(made) if made else None, own)
