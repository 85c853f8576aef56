"""What `standard` and `thorough` do with words that have a special sense in law, medicine, research or software."""

import pytest

from simplify_smt import Simplifier


@pytest.fixture(scope="module")
def simplify():
    simplifier = Simplifier.load()
    return lambda text: simplifier.simplify(text).text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("He was unable to walk and in pain.", "was unable to walk"),
        ("They were unable to pay and in debt.", "were unable to pay"),
        ("Pressure can trigger a nerve in the neck.", "trigger"),
        ("Dust can trigger an attack.", "trigger"),
        ("A permit must be applied for in order to park here.", "for in order to"),
        ("The waste must be dealt with in order to reopen the site.", "with in order to"),
        ("The model starts from a uniform prior to avoid bias.", "prior to"),
        ("We chose a flat prior to keep the sums simple.", "prior to"),
        ("The firm must comply with the statutory requirements.", "requirements"),
        ("We log each visit to prevent fraud.", "prevent"),
        ("The vaccine may prevent further illness.", "prevent"),
        ("Report any unauthorized use of your card.", "unauthorized"),
        ("Relapse was significantly lower in the first group.", "significantly"),
        ("Two trials reported this outcome.", "outcome"),
        ("The landlord may require a deposit.", "require"),
        ("An individual who makes a loan shall register.", "individual"),
        ("The witness must produce copies for inspection.", "produce"),
        ("The test should not be routinely offered.", "routinely"),
        ("Build the site for a specific locale.", "specific"),
        ("The minimum age for entry is twelve.", "minimum"),
        ("You get the badge after you successfully complete the test.", "successfully"),
        ("The scan found an islet cell tumor.", "islet"),
        ("All participants were older than 15.", "participants"),
        ("The Act covers federally assisted programs.", "assisted"),
        ("Use of the model forms is not required.", "required"),
        ("A tie is not required.", "required"),
        ("The drug eased pain (two trials), however, this result is weak.", "however"),
        ("Bring papers such as a recent gas bill, a letter from your bank, or a copy of your lease.", "such as"),
        ("The interest is part of the base periodic payments.", "periodic"),
        ("A second signature is required on rare occasions.", "on rare occasions"),
        ("The review was exhaustive.", "exhaustive"),
        ("The cream may lessen the burden on carers.", "lessen"),
        ("Cars parked here are liable to be removed.", "liable"),
        ("He has minimal change disease.", "minimal"),
        ("More trials in adults and children are required to answer this question.", "to answer"),
    ],
)
def test_a_word_is_kept_where_the_plain_one_would_shift_its_sense(simplify, text, kept):
    assert kept in simplify(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He was unable to walk.", "He could not walk."),
        ("Wash your hands prior to eating.", "Wash your hands before eating."),
        ("The lid prevents dust from getting in.", "The lid stops dust from getting in."),
        ("We will tell you the outcome of your appeal.", "We will tell you the result of your appeal."),
        ("We identified six trials.", "We found six trials."),
        ("The undersigned agrees to these terms.", "The person signing below agrees to these terms."),
        ("It has been determined that you owe no tax.", "We have found that you owe no tax."),
        ("It is our understanding that you have moved.", "We understand that you have moved."),
        ("The fee is small; however, it is due now.", "The fee is small. But it is due now."),
    ],
)
def test_the_ordinary_sense_is_still_made_plain(simplify, text, expected):
    assert simplify(text) == expected


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("The offer is deemed to be a refusal.", "as to be"),
        ("Techniques for the treatment of burns have changed.", "Ways of the"),
        ("The review has three new studies in addition to the eight old ones.", " and "),
        ("The risk increases markedly with age.", "a lot"),
        ("Upon receipt of a notice, the firm must stop selling.", "getting"),
        ("We made a comprehensive analysis of her claim.", "careful"),
        ("List the drugs that you are currently taking.", "right now"),
    ],
)
def test_one_change_does_not_lead_to_a_wrong_one(simplify, text, wrong):
    assert wrong not in simplify(text)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("You have an obligation to report it.", "You have a duty to report it."),
        ("These terms shall apply to all orders.", "These terms will apply to all orders."),
        ("The building regulations have changed.", "The building rules have changed."),
        ("You may revoke this permission.", "You may withdraw this permission."),
        ("We may, in our sole discretion, close it.", "We may, as we see fit, close it."),
    ],
)
def test_a_riskier_word_is_changed_only_at_thorough(simplify, text, plain):
    assert simplify(text) == text
    assert Simplifier.load(level="thorough").simplify(text).text == plain
