"""The protected spans of model-written sentences."""

import pytest

from simplify_smt.guards.spans import protected_spans
from simplify_smt.text._tokens import Sentence


def spans(text, **options):
    sentence = Sentence(text)
    return [
        (text[sentence.start(start) : sentence.end(end - 1)], why.name)
        for start, end, why in protected_spans(sentence, **options)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("Then I went home.", []),
        ("Take 20 mg for three days.", [("20 mg", "NUMBER"), ("three days", "NUMBER")]),
        ("He moved to Newcastle upon Tyne.", [("Newcastle upon Tyne", "NAME")]),
        ("Write to help@example.org or call obtain() first.", [("help@example.org", "CODE"), ("obtain", "CODE")]),
        ("We sell short- and long-term plans.", [("short", "COMPOUND")]),
        ("She wrote “go home” in ink.", [("“go home”", "QUOTED")]),
        ("She wrote “go to Leeds” in ink.", [("“go to", "QUOTED"), ("Leeds", "NAME"), ("”", "QUOTED")]),
        ("We treat a problem known as acid reflux in adults.", [("acid reflux", "DEFINED")]),
        ("YOU MUST LEAVE NOW.", []),
    ],
)
def test_each_span_comes_with_its_reason(text, expected):
    assert spans(text) == expected


def test_quotations_and_defined_terms_are_protected_only_when_careful():
    assert spans('A drug called warfarin is "safe" at 5 mg.', careful=False) == [("5 mg", "NUMBER")]


def test_a_kept_span_is_protected_as_far_as_the_sentence_goes():
    assert spans("We meet prior to lunch", kept=[(2, 99)]) == [("prior to lunch", "KEPT")]
