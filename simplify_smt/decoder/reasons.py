"""Names a rule, and says in a few words why it makes text easier and where it came from."""

from simplify_smt.grammar.features import ORIGINS
from simplify_smt.grammar.names import rule_name
from simplify_smt.grammar.rule import Rule


def name_of(rule: Rule) -> str:
    """An unreviewed rule, or one from a model folder of format 1, is named after its words as they stand."""
    return (rule.note and rule.note.name) or rule_name(rule.source, rule.target)


def origin_of(rule: Rule) -> str:
    return rule.note.origin if rule.note else ", ".join(text for name, text in ORIGINS.items() if name in rule.features)


def reason_for(rule: Rule) -> str:
    if rule.note:
        return rule.note.reason
    if set(rule.target) < set(rule.source):
        return "words that can often go (unreviewed rule)"
    shorter = len("".join(rule.target)) < len("".join(rule.source))
    return f"{'a shorter' if shorter else 'another'} way to say it (unreviewed rule)"
