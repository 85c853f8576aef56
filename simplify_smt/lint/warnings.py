"""Checks the rules that warn."""

from collections.abc import Iterator, Sequence

from simplify_smt.grammar.entries import Entry, Example
from simplify_smt.grammar.house_style import HouseStyle
from simplify_smt.lint.faults import Fault
from simplify_smt.text._tokens import Sentence


def faulty_warnings(entries: Sequence[Entry]) -> Iterator[Fault]:
    first: dict[object, Entry] = {}
    for entry in entries:
        other = first.setdefault((entry.source, entry.forms, entry.clauses, entry.spellings), entry)
        if other is not entry:
            yield Fault.of(entry, f"warns of the same words as {other.origin}")
        for example in entry.examples:
            if problem := _problem(entry, example):
                yield Fault.of(entry, problem, example.line)


def _problem(entry: Entry, example: Example) -> str | None:
    sentence, style = Sentence(example.sentence), HouseStyle(tuple(entry.rules))
    match = next(style.matches(sentence), None)
    if not example.applies:
        if match:
            return "warns of its no example"
        return None if entry.may_be_in(sentence) else "does not match its example: the source is not in it"
    if not match:
        return "does not warn of its yes example"
    start, end = sentence.start(match.first), sentence.end(match.stop - 1)
    results = [example.sentence[:start] + wording + example.sentence[end:] for wording in match.wordings]
    if example.result is None or _loosely(example.result) in map(_loosely, results):
        return None
    return f'offers "{results[0]}", not "{example.result}"' if results else "offers no words, so it has no result"


def _loosely(sentence: str) -> list[str]:
    """Capitals and articles are mended when the words are offered."""
    return ["a" if word == "an" else word for word in sentence.lower().split()]
