"""The guards let the stock phrases of official letters change."""

import pytest

from simplify_smt import Simplifier
from simplify_smt.text.edits import OPAQUE
from simplify_smt.text.sentences import sentence_spans


@pytest.fixture(scope="module")
def simplifier():
    return Simplifier.load()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Please do not hesitate to call us.", "Please call us."),
        ("Please don’t hesitate to call us.", "Please call us."),
        ("This is to inform you that they have moved.", "They have moved."),
        ("N.B. The shop is shut.", "Note: The shop is shut."),
        ("It is to be noted that the shop is shut.", "The shop is shut."),
        ("It has been determined that you owe no tax.", "We have found that you owe no tax."),
        ("Bring proof (e.g. a bill).", "Bring proof (for example, a bill)."),
        ("Pay the rest, i.e. the sum shown.", "Pay the rest, that is, the sum shown."),
        ("Open docs/e.g. now.", "Open docs/e.g. now."),
        ("A purchase is defined as a sale.", "A purchase is defined as a sale."),
    ],
)
def test_stock_phrases(simplifier, text, expected):
    assert simplifier.simplify(text).text == expected


@pytest.mark.parametrize("marks", [OPAQUE, OPAQUE * 2])
def test_a_mark_glued_to_a_stop_hides_no_break(marks):
    text = f"We shut at noon.{marks}\nGo prior to that."
    assert [text[start:end].strip() for start, end in sentence_spans(text)] == text.split("\n")
