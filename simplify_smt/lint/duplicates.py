"""Finds rules that add nothing to another, and classes that nothing needs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from simplify_smt.grammar.entries import Entry
from simplify_smt.grammar.rule import Rule
from simplify_smt.grammar.rules_file import RulesFile
from simplify_smt.lint.faults import Fault


def duplicates(entries: Sequence[Entry]) -> Iterator[Fault]:
    """Of two rules that say just the same, the later is at fault."""
    by_source: dict[tuple[str, ...], dict[int, Entry]] = defaultdict(dict)
    for place, entry in enumerate(entries):
        for rule in entry.rules:
            by_source[rule.source][place] = entry
    for place, entry in enumerate(entries):
        for other_place, other in by_source[entry.rules[0].source].items() if entry.rules else ():
            if other is entry:
                continue
            if _covers(other, entry):
                if other_place < place or not _covers(entry, other):
                    yield Fault.of(entry, f"adds nothing to {other.origin}")
                    break
            elif other_place < place and _rivals(other, entry) and not _covers(entry, other):
                yield Fault.of(entry, f'has the source of {other.origin}; give one rule all the targets, between "|"')
                break


def _rivals(one: Entry, other: Entry) -> bool:
    alike = (one.source, one.kind, one.keeps) == (other.source, other.kind, other.keeps)
    return alike and not one.conditional and not other.conditional


def _covers(wide: Entry, narrow: Entry) -> bool:
    """Whether one rule offers all that another does, at least as readily."""
    return (
        wide.kind <= narrow.kind
        and {veto.patterns for veto in wide.vetoes} <= {veto.patterns for veto in narrow.vetoes}
        and (not wide.wanted or (bool(narrow.wanted) and set(narrow.wanted) <= set(wide.wanted)))
        and all(any(_offers(one, other) for one in wide.rules) for other in narrow.rules)
    )


def _offers(wide: Rule, narrow: Rule) -> bool:
    return (
        (wide.source, wide.target) == (narrow.source, narrow.target)
        and not narrow.tags & ~wide.tags
        and wide.features["Rank"] <= narrow.features["Rank"]
    )


def idle_classes(file: RulesFile, *, users_read: bool) -> Iterator[Fault]:
    """A file of classes alone can be judged only once the files that use it have been read."""
    lines: dict[str, int] = {}
    for defined in file.classes:
        if lines.setdefault(defined.name, defined.line) != defined.line:
            yield Fault(file.path, defined.line, f"${defined.name} is already defined on line {lines[defined.name]}")
        elif not defined.used and (file.entries or users_read):
            yield Fault(file.path, defined.line, f"${defined.name} is never used")
