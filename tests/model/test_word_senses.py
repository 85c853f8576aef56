"""The built-in grammar at `standard` keeps a word's sense in formal text. The sentences are model-written."""

import pytest

from simplify_smt import Simplifier


@pytest.fixture(scope="module")
def simplifier():
    return Simplifier.load(level="standard")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Tell us about any change of circumstances.", "change of circumstances"),
        ("Completed forms should be sent in.", "Completed forms"),
        ("We did so by ensuring that checks be made.", "ensuring that checks be"),
        ("Each component has its own state.", "component"),
        ("You must not disclose personal data.", "disclose"),
        ("They are unable to walk and in pain.", "are unable to"),
        ("There is too little evidence to assess the impact on sleep.", "assess"),
        ("The disease is characterized by weak muscles.", "characterized by"),
        ("This document contains the whole agreement.", "contains"),
        ("Any additional clauses must be in writing.", "additional clauses"),
        ("The results give further support to the theory.", "further support"),
        ("The camera showed erythema in the stomach.", "erythema"),
        ("The insurance covers certain treatments.", "certain"),
        ("Take a maximum of 8 tablets a day.", "a maximum of"),
        ("All employees have the right to a pension.", "employees"),
        ("Allow five days to process the form.", "Allow five days to"),
        ("It is an offence to evade the tax.", "evade"),
        ("You can create objects and convert them to strings.", "create objects and convert"),
        ("It is useful to store some data globally.", "globally"),
        ("The property is currently considered unstable.", "currently"),
    ],
)
def test_a_word_stays_where_the_plainer_one_would_shift_its_sense(simplifier, text, kept):
    assert kept in simplifier.simplify(text).text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Do not exceed the recommended dose of this cream.", "Do not go over the recommended dose of this cream."),
        ("Enclosed please find a copy of the lease.", "Here is a copy of the lease."),
        ("We hereby give notice of the sale.", "We give notice of the sale."),
        ("The form must be accompanied by a fee.", "The form must come with a fee."),
        ("The tool is useful for the diagnosis of asthma.", "The tool is useful for diagnosing asthma."),
    ],
)
def test_official_wording_becomes_plain(simplifier, text, expected):
    assert simplifier.simplify(text).text == expected
