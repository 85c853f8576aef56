import pytest

from simplify_smt.engines.rewrites import Refused, Stretch
from simplify_smt.text.edits import OPAQUE, apply_edits


def rewritten(text, reply, labels=()):
    return Stretch(text, 0, len(text), labels).rewritten(reply, "test", "Plainer")


@pytest.mark.parametrize(
    ("text", "reply", "edits"),
    [
        ("We utilise tools.", "We use tools.", [("utilise", "use")]),
        ("It rained, and we left.", "It rained. We left.", [(", and we", ". We")]),
        (
            "Payment of the sum is due\ntoday.",
            "Settle the bill by today.",
            [("Payment of the sum is due", "Settle the bill by")],
        ),
        ("It’s the “red” form’s turn now.", "It's the \"red\" form's turn, it's said.", [(" now", ", it’s said")]),
        ("Pay 1,500.50 by e-mail.", "Pay 1,500 by mail.", [("1,500.50 by e-mail", "1,500 by mail")]),
    ],
)
def test_a_rewrite_is_one_finding_in_whole_words(text, reply, edits):
    finding = rewritten(text, reply)
    assert (finding.kind, finding.applied, finding.original) == ("rewrite", True, text)
    assert [(edit.original, edit.replacement) for edit in finding.fixes[0].edits] == edits


def test_the_same_words_are_no_finding():
    assert rewritten("It’s  all\nhere. ", "It's all here.") is None


def test_opaque_pieces_are_numbered_and_may_change_places():
    text = f"Read on. {OPAQUE} is called by {OPAQUE}. "
    stretch = Stretch(text, 9, len(text))
    assert stretch.shown == "⟦1⟧ is called by ⟦2⟧."
    (fix,) = stretch.rewritten("⟦2⟧ calls ⟦1⟧.", "test", "").fixes
    assert apply_edits(text, fix.edits) == f"Read on. {OPAQUE} calls {OPAQUE}. "
    assert fix.order == (24, 9)


def test_a_label_is_told_from_the_same_word_in_prose():
    text = f"To run it, employ {OPAQUE} daily."
    edits = rewritten(text, "To run it, use run daily.", ["run"]).fixes[0].edits
    assert apply_edits(text, edits) == f"To run it, use {OPAQUE} daily."


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ('Call it and say "not yet".', "placeholder"),
        ('Call ⟦1⟧ or ⟦1⟧ and say "not yet".', "markup"),
        ('Call ⟦1⟧ and say "not now".', "quotation"),
        ("Call ⟦1⟧ and say not yet.", "quotation"),
        *(
            (f'Call ⟦1⟧ {added} and say "not yet".', "link")
            for added in ("at https://a.example", "at www.a.example", "at a.example/b", "me@a.example")
        ),
        *(
            (f'Call ⟦1⟧ {added} and say "not yet".', "markup")
            for added in ("**now**", "<b>now", "{{ now }}", "a | b", "[now]", "&copy;", ":smile:", "\u202e", "\n- now")
        ),
        *((f'{mark}Call ⟦1⟧ and say "not yet".', "markup") for mark in ("# ", "1. ", "- ", "> ", "=", "+")),
        (" ", "empty"),
    ],
)
def test_a_reply_is_only_text(reply, cause):
    with pytest.raises(Refused) as refused:
        rewritten(f'Invoke {OPAQUE} and state "not yet".', reply)
    assert refused.value.cause == cause


def test_syntax_in_plain_text_may_move_but_not_change():
    text = "The --force flag is needed by the nightly backup script."
    assert rewritten(text, "The nightly backup script needs the --force flag.")
    with pytest.raises(Refused, match="code"):
        rewritten(text, "The nightly backup script needs the --hard flag.")
