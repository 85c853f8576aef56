"""Reads rules files, and runs every check on them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from simplify_smt.engines.dead_rules import kept_phrases, spans, why_dead
from simplify_smt.grammar.rules_file import SUFFIX, RulesFile, Shelf
from simplify_smt.lint.conventions import CLASSES, broken_conventions
from simplify_smt.lint.duplicates import duplicates, idle_classes
from simplify_smt.lint.examples import failed_examples
from simplify_smt.lint.faults import Fault
from simplify_smt.lint.feeding import feeding
from simplify_smt.lint.trial import Trial
from simplify_smt.lint.warnings import faulty_warnings
from simplify_smt.model.sources import grammar_folder
from simplify_smt.system.errors import InputError


class Outcome(NamedTuple):
    faults: list[Fault]
    rules: int
    examples: int


def lint(paths: Sequence[Path] = ()) -> Outcome:
    """Checks files and folders, by default the built-in grammar. A user's files are taken as used together."""
    grammar = grammar_folder().resolve()
    named = {path.resolve(): path for given in paths or [grammar] for path in _files(given)}
    own = [path for place, path in named.items() if place.parent != grammar]
    built_in = [path for place, path in named.items() if place.parent == grammar]
    # A class may bear on any rule.
    whole = any(path.name == CLASSES for path in built_in)
    if whole:
        built_in = _files(built_in[0].parent)
    shelf = Shelf()
    own_files, built_in_files = ([shelf.read(path) for path in group] for group in (own, built_in))
    faults = [*_faults(own_files, own=True), *_faults(built_in_files, own=False, whole=whole)]
    entries = [entry for file in own_files + built_in_files for entry in (*file.entries, *file.warnings)]
    return Outcome(sorted(faults), len(entries), sum(len(entry.examples) for entry in entries))


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if not (found := sorted(file for file in path.iterdir() if file.suffix.lower() == SUFFIX)):
        raise InputError(f"{path} has no {SUFFIX} files in it")
    return found


def _faults(files: Sequence[RulesFile], *, own: bool, whole: bool = False) -> Iterator[Fault]:
    if not files:
        return
    entries = [entry for file in files for entry in file.entries]
    trial = Trial(files, own=own, whole=whole)
    rules = [rule for entry in entries for rule in entry.rules]
    if not own and not whole:
        parts = {rule.source[first:last] for rule in rules for first, last in spans(len(rule.source))}
        rules = [rule for part in parts for rule in trial.rules_for(part)]
    kept = kept_phrases(rules)
    for file in files:
        yield from idle_classes(file, users_read=len(files) > 1)
        if not own:
            yield from broken_conventions(file)
    yield from faulty_warnings([entry for file in files for entry in file.warnings])
    yield from duplicates(entries)
    for entry in entries:
        if reason := why_dead(entry, kept, own=own):
            yield Fault.of(entry, f"can never apply: {reason}")
        else:
            yield from failed_examples(entry, trial.decoders(entry), own=own)
            yield from feeding(entry, trial)
