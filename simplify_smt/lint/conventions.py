"""Holds the built-in grammar to its layout, and to having examples."""

from collections.abc import Iterator
from itertools import pairwise
from string import ascii_lowercase

from simplify_smt.grammar.entries import Entry
from simplify_smt.grammar.rule import GAP
from simplify_smt.grammar.rules_file import SUFFIX, RulesFile
from simplify_smt.lint.faults import Fault

CLASSES = f"classes{SUFFIX}"


def sort_key(entry: Entry) -> list[str]:
    return [word for word in entry.source.words if not GAP.fullmatch(word)]


def home_of(entry: Entry) -> str:
    letter = "".join(sort_key(entry))[:1]
    return f"{letter if letter and letter in ascii_lowercase else 'marks'}{SUFFIX}"


def broken_conventions(file: RulesFile) -> Iterator[Fault]:
    for defined in file.classes if file.path.name != CLASSES else ():
        yield Fault(file.path, defined.line, f"${defined.name} belongs in {CLASSES}")
    at_home = []
    for entry in file.entries:
        if home_of(entry) == file.path.name:
            at_home.append(entry)
        else:
            yield Fault.of(entry, f"belongs in {home_of(entry)}")
        if entry.conditional and entry.kind.trusted:
            for applies in {True, False} - {example.applies for example in entry.examples}:
                yield Fault.of(entry, f"has conditions, so it needs a {'yes' if applies else 'no'} example")
    for before, entry in pairwise(at_home):
        if sort_key(entry) < sort_key(before):
            yield Fault.of(entry, f"is out of alphabetical order: it comes before {before.name} (line {before.line})")
