"""A second run changes nothing, and the result is still edits to the original. The sentences are model-written."""

import functools

import pytest
import tiny
from hypothesis import given, settings
from hypothesis import strategies as st

from simplify_smt import Simplifier
from simplify_smt.text.composing import compose
from simplify_smt.text.edits import Edit, apply_edits
from simplify_smt.text.findings import applied_edits, edit_finding

OPENERS = ["", "Accordingly, ", "It should be noted that ", "Upon receipt of the notice, ", "Prior to May, "]
SUBJECTS = ["the purchaser", "an individual", "the tenants' group", "we"]
VERBS = ["must furnish", "will ordinarily obtain", "is not required to utilize", "may permit staff to ascertain"]
OBJECTS = ["additional assistance", "a significant amount of data", "comprehensive information", '"specific" expenses']
ENDINGS = [
    ".",
    "; there is no fee.",
    " on an individual basis.",
    ", and the council shall furnish a copy.",
    ".Then go.",
]
SENTENCES = st.tuples(*map(st.sampled_from, (OPENERS, SUBJECTS, VERBS, OBJECTS, ENDINGS))).map(
    lambda words: "{}{} {} {}{}".format(*words).capitalize()
)
starter = functools.cache(lambda level: Simplifier.load(level=level))


def load(tmp_path, rules, own=""):
    (tmp_path / "user.rules").write_text(own)
    return Simplifier.load(tiny.model(tmp_path, rules, name="own.rules").path, rules=tmp_path / "user.rules")


@pytest.mark.parametrize("level", ["light", "standard"])
@settings(max_examples=150)
@given(st.lists(SENTENCES, min_size=1, max_size=3).map(" ".join))
def test_the_result_is_a_fixed_point_made_of_edits_to_the_original(level, text):
    result = starter(level).simplify(text)
    assert starter(level).simplify(result.text).edits == []
    assert apply_edits(text, result.edits) == result.text
    assert all(text[edit.start : edit.end] == edit.original != edit.replacement for edit in result.edits)
    assert applied_edits(result.findings) == result.edits
    assert all(finding.rule for finding in result.findings)


@settings(max_examples=60)
@given(SENTENCES, st.integers(0, 20), st.integers(1, 3), st.sampled_from(["**{}**", "[{}](a.md)", "`{}`"]))
def test_markup_that_refuses_an_edit_leaves_a_fixed_point(tmp_path_factory, sentence, first, length, markup):
    words, path = sentence.split(), tmp_path_factory.getbasetemp() / "marked.md"
    first %= len(words)
    words[first : first + length] = [markup.format(" ".join(words[first : first + length]))]
    path.write_text(" ".join(words))
    starter("standard").simplify_file(path).save(path)
    assert starter("standard").simplify_file(path).edits == []


@given(st.data())
def test_composing_gives_the_text_that_two_rounds_do(data):
    def round_of(text):
        cuts = sorted(data.draw(st.sets(st.integers(0, len(text)), max_size=6)))
        spans = zip(cuts[::2], cuts[1::2], strict=False)
        edits = [Edit(start, end, text[start:end], data.draw(st.text("xy", max_size=3))) for start, end in spans]
        return [edit_finding("rule", edit) for edit in edits], apply_edits(text, edits)

    earlier, output = round_of("abcdefghij")
    later, expected = round_of(output)
    assert apply_edits("abcdefghij", applied_edits(compose("abcdefghij", earlier, output, later))) == expected


def test_a_chain_is_one_finding_that_names_its_rules(tmp_path):
    result = load(tmp_path, "furnish/v -> provide\nprovide/v -> give").simplify("It rained. We furnished a copy.")
    [finding] = result.findings
    assert (finding.original, finding.rule) == ("furnished", "furnish-v.provide+provide-v.give")
    assert result.text == "It rained. We gave a copy."


@pytest.mark.parametrize(
    ("rules", "own", "text", "expected"),
    [
        (
            "purchase/v -> buy",
            "buy/v -> purchase",
            "We buy it. They purchased it.",
            "We purchase it. They purchased it.",
        ),
        ("assistance -> help", "aid -> assistance", "We need aid.", "We need assistance."),
        ("assistance -> help", "fee -> service fee", "Pay the fee.", "Pay the service fee."),
        (
            "big -> large\nlarge -> big\nassistance -> help",
            "",
            "A big dog needs assistance.",
            "A large dog needs help.",
        ),
        ("assistance -> help", "pay [NP,1] -> pay [NP,1] at once", "We pay the fee.", "We pay the fee."),
    ],
)
def test_rules_that_undo_or_feed_themselves_come_to_rest(tmp_path, rules, own, text, expected):
    simplifier = load(tmp_path, rules, own)
    assert simplifier.simplify(text).text == simplifier.simplify(expected).text == expected


def test_markup_that_refuses_a_later_edit_keeps_the_earlier_one(tmp_path):
    (tmp_path / "a.md").write_text("We wait preceding to [the day](a.md) now.")
    simplifier = load(tmp_path, "preceding -> prior\nprior to the day -> (nothing)")
    assert simplifier.simplify_file(tmp_path / "a.md").text == "We wait prior to [the day](a.md) now."
