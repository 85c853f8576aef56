"""Says in a few words why a rule makes text easier, and where it came from."""

from simplify_smt.grammar.features import ORIGINS
from simplify_smt.grammar.rule import Rule


def name_of(rule: Rule) -> str:
    return f"{'-'.join(rule.source)}.{'-'.join(rule.target) or 'nothing'}"


def origin_of(rule: Rule) -> str:
    return rule.note.origin if rule.note else ", ".join(text for name, text in ORIGINS.items() if name in rule.features)


def reason_for(rule: Rule) -> str:
    if rule.note:
        return rule.note.reason
    if set(rule.target) < set(rule.source):
        return "words that can often go (unreviewed rule)"
    shorter = len("".join(rule.target)) < len("".join(rule.source))
    return f"{'a shorter' if shorter else 'another'} way to say it (unreviewed rule)"
