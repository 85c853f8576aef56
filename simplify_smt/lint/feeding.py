"""Finds rules whose new words another rule would change again, were the text simplified twice."""

from collections.abc import Iterator
from itertools import chain

from simplify_smt.decoder.reasons import name_of, origin_of
from simplify_smt.decoder.writing import write_edits
from simplify_smt.engines.dead_rules import spans
from simplify_smt.grammar.entries import Entry
from simplify_smt.grammar.rule import Kind, Rule
from simplify_smt.lint.faults import Fault
from simplify_smt.lint.trial import Trial
from simplify_smt.text import tags
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import apply_edits


def feeding(entry: Entry, trial: Trial) -> Iterator[Fault]:
    fed: dict[str, str] = {}
    for rule, other in () if entry.keeps else chain(_in_targets(entry, trial), _in_examples(entry, trial)):
        name, origin = name_of(other), origin_of(other)
        if (other.source, other.target) == (rule.target, rule.source):
            fed[name] = f"is undone by {name} ({origin})"
        else:
            fed.setdefault(name, f'writes "{" ".join(rule.target)}", which {name} ({origin}) changes again')
    for name, message in fed.items():
        if name not in entry.feeds:
            yield Fault.of(entry, f'{message}; mend one of them, or add the line "feeds {name}"')
    for name, line in entry.feeds.items():
        if name not in fed:
            yield Fault.of(entry, f"does not feed {name}", line)


def _in_targets(entry: Entry, trial: Trial) -> Iterator[tuple[Rule, Rule]]:
    """Pairs a rule with those that match its new words, whatever stands around them."""
    level = max(entry.kind.risk, Kind.STANDARD.risk)
    for rule in entry.rules:
        matching = [
            (range(first, last), other)
            for first, last in spans(len(rule.target))
            for other in trial.rules_for(rule.target[first:last])
            if other.note and not other.note.clauses and other.kind.risk <= level
        ]
        kept = {place for places, other in matching if other.source == other.target for place in places}
        for places, other in matching:
            changed = {place for place in places if rule.target[place] not in other.target}
            is_new = any(rule.target[place] not in rule.source for place in changed)
            same_part = other.tags == tags.ALL or (rule.tags != tags.ALL and rule.tags & other.tags)
            if is_new and same_part and not changed & kept:
                yield rule, other


def _in_examples(entry: Entry, trial: Trial) -> Iterator[tuple[Rule, Rule]]:
    """Pairs a rule with those that go on to change its new words, and no others, in a yes example."""
    decoder = trial.decoders(entry)[0]
    for text in (example.sentence for example in entry.examples if example.applies):
        options = decoder.options(Sentence(text))
        for label in decoder.choose(options):
            rule = options.match(label)[3]
            if not entry.made(rule) or not (edits := write_edits(options, [label], repairs=True)):
                continue
            result = Sentence(apply_edits(text, edits))
            written = range(edits[0].start, edits[-1].end + len(result.text) - len(text))
            again = decoder.options(result)
            for start, end, words, other, _ in map(again.match, decoder.choose(again)):
                changed = {result.word(place) for place in range(start, end)} - set(words)
                inside = all(result.start(place) in written for place in range(start, end))
                if other.note and inside and changed - set(rule.source):
                    yield rule, other
