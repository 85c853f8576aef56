"""Writes the options that the search chose as findings, or as text."""

import functools
from collections.abc import Sequence

from simplify_smt.decoder._options import Options
from simplify_smt.decoder._writer import Splice, Writer
from simplify_smt.decoder.reasons import name_of, origin_of, reason_for
from simplify_smt.grammar.rule import Rule
from simplify_smt.text.edits import Edit, apply_edits
from simplify_smt.text.findings import Finding, applied_edits, edit_finding

MAX_ALTERNATIVES = 5


def write_findings(options: Options, labels: Sequence[int], *, repairs: bool = True) -> list[Finding]:
    """With `repairs`, an edit takes in the article and the commas that must change with it."""
    writer, text, findings = Writer(options, repairs), options.sentence.text, []
    for splice in writer.write(labels):
        name, reason, origin = _described(splice.rules)
        start, end, others = splice.start, splice.end, tuple(writer.alternatives(splice)[:MAX_ALTERNATIVES])
        findings.append(
            edit_finding(name, Edit(start, end, text[start:end], splice.replacement, reason, origin, others))
        )
    return findings


def write_edits(options: Options, labels: Sequence[int], *, repairs: bool) -> list[Edit]:
    return applied_edits(write_findings(options, labels, repairs=repairs))


def _described(rules: Sequence[Rule]) -> tuple[str, str, str]:
    if len(rules) == 1:
        return name_of(rules[0]), reason_for(rules[0]), origin_of(rules[0])
    names, reasons, origins = (dict.fromkeys(map(describe, rules)) for describe in (name_of, reason_for, origin_of))
    return "+".join(names), "; ".join(reasons), "; ".join(origins)


def write_text(options: Options, labels: Sequence[int]) -> str:
    """Has exactly the words that the search scored."""
    return apply_edits(options.sentence.text, Writer(options, False).write(labels))


def write_texts(options: Options, paths: Sequence[Sequence[int]]) -> list[str]:
    """As `write_text` for each path. Paths share most of their edits, so each cluster of close ones is written once."""
    span, write = functools.cache(options.span), functools.cache(Writer(options, False).write)
    texts = []
    for labels in paths:
        changes: list[Splice] = []
        first = reach = 0
        for place, label in enumerate(labels):
            start, end = span(label)
            if place and start > reach + 1:
                changes += write(tuple(labels[first:place]))
                first = place
            if end > reach:
                reach = end
        texts.append(apply_edits(options.sentence.text, changes + write(tuple(labels[first:]))))
    return texts
