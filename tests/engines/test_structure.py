"""Changes of structure as the product makes them: by level, beside word edits, and behind the guards."""

import functools
import random

import pytest

from simplify_smt import Simplifier
from simplify_smt.engines.structure.candidates import active_form, cuts
from simplify_smt.engines.structure.lexicon import OPERATIONS, Trust
from simplify_smt.engines.structure.signs import has_sign
from simplify_smt.english.wordlists import read_lists
from simplify_smt.text.edits import apply_edits

load = functools.cache(Simplifier.load)
OPENING = (
    "Although the new vaccine is now widely available at all the local health clinics in town, "
    "many older people have not had it yet."
)
VERBS = "A landlord must keep the deposit in a separate account prior to the move and give the tenant a receipt for it."
SOURCES = [
    line.split(" ", 1)[1].partition(" => ")[0] for lines in read_lists(OPERATIONS).values() for line in lines[1:]
]


def test_each_level_makes_the_cuts_that_it_trusts():
    text = f"{OPENING} {VERBS}"
    assert [load(level=level).simplify(text).text.count(".") for level in ("light", "standard", "thorough")] == [
        2,
        3,
        4,
    ]


def test_a_cut_is_one_finding_beside_the_word_edits():
    result = load(level="thorough").simplify(VERBS)
    assert result.text == (
        "A landlord must keep the deposit in a separate account before the move. "
        "The landlord must also give the tenant a receipt for it."
    )
    assert [finding.rule for finding in result.findings] == ["prior-to.before", "split.verbs"]


def test_words_are_simplified_where_they_move_to():
    text = "The form must be signed by the applicant prior to the visit. The plan was approved by numerous teachers."
    assert load(level="thorough").simplify(text).text == (
        "The applicant must sign the form before the visit. Many teachers approved the plan."
    )


def test_a_long_sentence_takes_several_cuts():
    text = (
        "Although the council has now approved the plans for the new bridge, the work on the north bank of the river "
        "will not start until the spring because the ground is still much too soft for heavy machines."
    ).replace("will not start until", "will start in")
    assert load(level="standard").simplify(text).text == (
        "The council has now approved the plans for the new bridge. But the work on the north bank of the river "
        "will start in the spring. This is because the ground is still much too soft for heavy machines."
    )


def test_an_operation_can_be_turned_off():
    text = VERBS.replace("prior to", "before")
    assert Simplifier.load(level="thorough", disable=["split.verbs"]).simplify(text).text == text


def test_a_kept_phrase_is_not_cut():
    text = VERBS.replace("prior to", "before")
    assert Simplifier.load(level="thorough", keep=["move and give"]).simplify(text).text == text


def test_a_quotation_is_not_cut():
    text = f'She wrote: "It is late. {VERBS.replace("prior to", "before")} That is all."'
    assert load(level="thorough").simplify(text).text == text


@pytest.mark.parametrize("level", ["standard", "thorough"])
def test_a_second_run_changes_nothing(level):
    chance, simplifier = random.Random(1), Simplifier.load(level=level, disable=["series.list"])
    for _ in range(40):
        first, second = chance.sample(SOURCES, 2)
        text = f"{first[:-1]}{chance.choice([', and', ';', ', but', ' because'])} {second[0].lower()}{second[1:]}"
        once = simplifier.simplify(text).text
        assert simplifier.simplify(once).text == once


def test_any_run_of_words_gives_sound_edits():
    chance, pool = random.Random(2), " ".join(SOURCES).replace(".", "").split()
    marks = [",", ", and", ";", ":", "(", ")", "(such as)", ", which", ", including", "by", "(a)", '"', "if"]
    for _ in range(1500):
        words = chance.choice(SOURCES)[:-1].split()
        for _ in range(chance.randrange(1, 4)):
            at = chance.randrange(len(words) + 1)
            words[at : at + chance.choice([0, 1, 30])] = [chance.choice(chance.choice([marks, pool]))]
        text = " ".join(words).replace(" ,", ",") + chance.choice([".", ".", ":", ";", " -", ""])
        for change in filter(None, [*cuts(text), active_form(text)]):
            places = [place for edit in change.edits for place in (edit.start, edit.end)]
            assert places == sorted(places) and places[-1] <= len(text), text


def test_cuts_are_ranked_and_doubtful_ones_are_offered():
    text = (
        "The report says that the roof is unsafe, and the school must close at once, although the hall can stay open."
    )
    assert [(it.rule, it.trust) for it in cuts(text)] == [
        ("split.contrast", Trust.STANDARD),
        ("split.clauses", Trust.DOUBTFUL),
    ]
    offered = cuts(text)[1].finding(text, applied=False)
    assert not offered.applied
    assert "unsafe. The school" in apply_edits(text, offered.fixes[0].edits)


@pytest.mark.parametrize("text", [it for it in SOURCES if any(cut.trust is Trust.STANDARD for cut in cuts(it))])
def test_the_quick_test_lets_through_each_example_of_a_standard_cut(text):
    assert has_sign(text)


def test_advice_offers_the_changes_that_are_not_made():
    text = (
        "The latest report from the council says that the roof of the old hall is no longer safe, and the school "
        "must close the whole building at once. The wall is damaged by frost."
    )
    findings = Simplifier.load(advice=["long-sentence", "passive"]).simplify(text).findings
    assert [apply_edits(text, it.fixes[0].edits) for it in findings if not it.applied] == [
        text.replace("safe, and the", "safe. The"),
        text.replace("The wall is damaged by frost", "Frost damages the wall"),
    ]
