"""Finds rules that add nothing to another, and classes that nothing needs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from simplify_smt.grammar.entries import Entry
from simplify_smt.grammar.rule import Rule
from simplify_smt.grammar.rules_file import RulesFile
from simplify_smt.lint.faults import Fault


def duplicates(entries: Sequence[Entry]) -> Iterator[Fault]:
    """Of two rules that say just the same, the later is at fault."""
    filed: dict[object, set[int]] = defaultdict(set)
    for place, entry in enumerate(entries):
        # A rule can cover only those that have one of its if lines, and its first unless line.
        first_veto = entry.vetoes[0].patterns if entry.vetoes else ()
        for key in product({rule.source for rule in entry.rules}, entry.wanted or [()], [first_veto]):
            filed[key].add(place)
    for place, entry in enumerate(entries):
        sources, vetoes = [rule.source for rule in entry.rules[:1]], [veto.patterns for veto in entry.vetoes]
        keys = product(sources, [(), *entry.wanted[:1]], [(), *vetoes])
        for other_place in sorted(set[int]().union(*(filed.get(key, ()) for key in keys))):
            other = entries[other_place]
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
        wide.kind.risk <= narrow.kind.risk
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
