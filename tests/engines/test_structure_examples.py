"""Runs the examples that stand beside each operation on sentence structure."""

import pytest

from simplify_smt.engines.structure.candidates import active_form, cuts
from simplify_smt.engines.structure.lexicon import OPERATIONS
from simplify_smt.english.wordlists import read_lists
from simplify_smt.text.edits import apply_edits
from simplify_smt.text.sentences import sentence_spans

EXAMPLES = [(rule, *line.split(" ", 1)) for rule, lines in read_lists(OPERATIONS).items() for line in lines[1:]]


@pytest.mark.parametrize(("rule", "verdict", "example"), EXAMPLES)
def test_an_operation_does_what_its_example_says(rule, verdict, example):
    text, _, result = example.partition(" => ")
    span = sentence_spans(text)[0]
    changes = [it for it in (*cuts(text, *span), active_form(text, *span)) if it and it.rule == rule]
    assert (changes[0].trust.name.lower() if changes else "no") == verdict
    if result:
        assert apply_edits(text, changes[0].edits) == result.replace("⏎", "\n")


def test_each_operation_has_an_example_that_it_changes_and_one_that_it_does_not():
    for rule in read_lists(OPERATIONS):
        assert {verdict in ("no", "doubtful") for name, verdict, _ in EXAMPLES if name == rule} == {True, False}, rule
