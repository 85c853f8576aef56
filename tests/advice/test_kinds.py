"""What each kind of advice points at, and what it lets be. The sentences are model-written."""

from dataclasses import replace

import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from simplify_smt import InputError, Simplifier
from simplify_smt.advice.advisers import ADVISERS
from simplify_smt.text.edits import apply_edits
from simplify_smt.text.findings import ADVICE_KINDS

RULES = """
[light: plainer]
prior to -> before
in order to -> to
completed -> checked
arrears of rent -> unpaid rent
; however , -> . but
"""
BRIDGE = "The council has approved the plan for a new bridge over the river near the old mill"
CLAUSE = "we will look at all the forms that you sent to the office last week"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny.model(tmp_path_factory.mktemp("advice"), RULES, name="plain.rules").path


@pytest.fixture(scope="module")
def advise(model):
    simplifier = Simplifier.load(model, level="light", advice="all")
    return lambda text, kind=None: [
        it for it in simplifier.simplify(text).findings if not it.applied and kind in (None, it.kind)
    ]


def fixed(text, finding):
    return apply_edits(text, finding.fixes[0].edits)


def test_every_kind_has_an_adviser():
    assert tuple(ADVISERS) == ADVICE_KINDS


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("passive", "The form was signed by the tenant.", ["was signed"]),
        ("passive", "Your claim has not yet been paid, and it won't be reviewed.", ["been paid", "be reviewed"]),
        ("passive", "The drug is being widely tested.", ["being widely tested"]),
        ("passive", "How is the disease treated?", ["is the disease treated"]),
        ("passive", "It's usually paid in May.", ["It's usually paid"]),
        ("passive", "You get paid on Friday.", ["get paid"]),
        ("passive", "The office is located in Leeds, and we are interested in it.", []),
        ("passive", "The rate is based on age. You are entitled to it. She was very worried.", []),
        ("passive", "It's taken a week. We have signed it. There are limited places. Get written consent.", []),
        ("passive", "This is called a lease.", []),
        ("passive", 'She said "the form was signed" at once.', []),
        ("hidden-verb", "They will carry out a full assessment of the house.", ["carry out a full assessment"]),
        ("hidden-verb", "Payment must be made today.", ["Payment must be made"]),
        ("hidden-verb", "The decision was hard. We read the description of the house.", []),
        ("hidden-verb", "We make payment cards for the Department of Transport.", []),
        ("noun-string", "We changed the staff pension scheme review process.", ["staff pension scheme review process"]),
        (
            "noun-string",
            "It sets out the information collection requirements.",
            ["information collection requirements"],
        ),
        ("noun-string", "We know how changes in diet affect kidney stone formation.", []),
        ("noun-string", "The school bus driver saw the National Health Service Pension Board.", []),
        ("hard-word", "We found a lien and an encumbrance.", ["lien", "encumbrance"]),
        ("hard-word", "Unfortunately my grandmother's neighbourhood has no international supermarkets.", []),
        ("hard-word", "He sneezed on the toothbrushes unhelpfully, and took atorvastatin.", []),
        ("hard-word", "Ask Dr Okonkwo in Llandudno about `tachycardia` or $edema.", []),
        ("hard-word", "You may get edema (swelling) or a fast pulse, called tachycardia.", []),
        ("acronym", "Send the P45 to the DWP. The DWP's staff use TVs and a PDF in the UK.", ["DWP"]),
        ("acronym", "Your body mass index (BMI) matters. A high BMI is a risk.", []),
        ("acronym", "Your BMI (body mass index) matters. A high BMI is a risk.", []),
        ("acronym", "We ran randomised controlled trials (RCTs). One RCT failed.", []),
        ("acronym", "Your BMI\n\nYour body mass index, or BMI, matters.", []),
        ("acronym", "Do NOT sign Part III of form SF-424. WARNING: KEEP THIS LETTER SAFE.", []),
        ("acronym", "It causes swelling (eh-DEE-ma). Write to us at Leeds LS1 4AP.", []),
        ("long-sentence", f"Today {CLAUSE} and then we will call you at your new home.", ["Today"]),
        ("long-sentence", f"Today {CLAUSE} and then we will call you at your home.", []),
    ],
)
def test_what_is_pointed_at(advise, kind, text, expected):
    found = [it.original for it in advise(text, kind)]
    assert [it.split()[0] for it in found] == expected if kind == "long-sentence" else found == expected


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("hidden-verb", "She made an assessment of the risk.", "She assessed the risk."),
        ("hidden-verb", "We charge for the removal of waste.", "We charge for removing waste."),
        ("hidden-verb", "The installation of meters takes a day.", "Installing meters takes a day."),
        ("passive", "The form must be signed by the applicant.", "The applicant must sign the form."),
        (
            "long-sentence",
            f"{BRIDGE} because the old bridge is too weak for the heavy buses.",
            f"{BRIDGE}. This is because the old bridge is too weak for the heavy buses.",
        ),
        ("hard-word", "The storm abated.", "The storm eased."),
        (
            "acronym",
            "Claim your PIP now. We pay Personal Independence Payment (PIP) monthly.",
            "Claim your Personal Independence Payment (PIP) now. We pay Personal Independence Payment (PIP) monthly.",
        ),
        ("acronym", "Your body mass index (BMI) matters.", "Your body mass index matters."),
        (
            "acronym",
            "Ask the OMB.\n\nThe Office of Management and Budget knows.",
            "Ask the Office of Management and Budget.\n\nThe Office of Management and Budget knows.",
        ),
    ],
)
def test_a_fix_is_offered(advise, kind, text, expected):
    (finding,) = advise(text, kind)
    assert fixed(text, finding) == expected


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("noun-string", "She has iron storage enzyme deficiency and needs thyroid hormone replacement therapy."),
        ("noun-string", "We measure your blood oxygen saturation level."),
        ("noun-string", "You will get warfarin dose adjustment letters."),
        ("noun-string", "Send the vehicle excise duty refund (VEDR) today."),
        ("noun-string", "A budget variance summary report is a list of what we overspent."),
        ("noun-string", "This is known as the tenant deposit protection scheme."),
        ("noun-string", "The meter records water use."),
        ("noun-string", "The app helps the team control project travel costs."),
        ("noun-string", "We offer long-term maintenance agreements and third party payment services."),
        ("noun-string", "We pay fire and flood damage repair costs."),
        ("noun-string", "They use low Earth orbit launch service contracts."),
        ("noun-string", "He spends the day reporting equipment failures."),
        ("noun-string", "We fund cultural awareness training provision."),
        ("noun-string", "Send your customer service contact details."),
        ("acronym", "We hired a research company, QRX."),
        ("hidden-verb", "Dialysis is the removal of waste from the blood."),
        ("hidden-verb", "You may need a nephrectomy (the removal of a kidney)."),
        ("hidden-verb", "The inspection of the roof showed a leak."),
        ("hidden-verb", "The trials in this review were conducted in Spain."),
        ("hidden-verb", "List the payments to be made. You make a periodic payment."),
        ("hidden-verb", "The gaps make comparisons difficult, so we cannot draw conclusions."),
        ("hard-word", "An audiogram (AG) is a chart of your hearing."),
        ("hard-word", "Ascites (uh-SY-teez) is a build-up of fluid."),
        ("hard-word", "Your body makes the hormone aldosterone."),
        ("hard-word", "Ascites\n\nAscites is a build-up of fluid."),
        ("hard-word", "We gave baclofen, ketotifen or tirzepatide, and then elagolix 150 mg."),
        ("hard-word", "We test your sedimentation rate (ESR). Kaposi sarcoma is a cancer."),
        ("hard-word", "Take tranexamic acid."),
        ("acronym", "You need an electromyogram (EMG test). She has HELLP syndrome. The EMG is quick."),
        ("hidden-verb", "Pain comes with the formation of stones."),
        ("hard-word", "The tick Ixodes scapularis bites."),
        ("hard-word", "The baby was writhing in the incubator."),
        ("acronym", "Project ORION starts today. ORION is late."),
        ("acronym", "A change in the HEXB gene causes it. We run SQL Server."),
        ("acronym", "You need a CT scan, says the CDC. J.R.R. Tolkien never saw the U.S.A. at all."),
        ("acronym", "Deep vein (VAYN) thrombosis (throm-BO-sis), or DVT, is a clot. DVT hurts."),
        ("acronym", "An electromyogram, or EMG, tests nerves. The EMG is quick."),
        ("acronym", "An EMG (electromyogram) tests nerves."),
        ("acronym", "We follow the UK-US Data Access Agreement (UK-US DAA). The DAA is new."),
        ("acronym", "TIA-transient ischaemic attack-is a small stroke."),
        ("acronym", "We take a chest film (CXR). The CXR is quick."),
        ("acronym", "The mean difference (MD) was small: MD-0.3 in all."),
        ("passive", "More tests are needed, as the cause is not known. You could be fined."),
        ("long-sentence", f"{BRIDGE} at the far end of the long lane behind us."),
        (
            "long-sentence",
            f"{BRIDGE} with the Royal Society for the Protection of Birds and the National Farmers Union.",
        ),
        ("long-sentence", f"{BRIDGE} at a lower cost (RR 0.64, 95% CI 0.45 to 0.90) and risk (RR 0.55, 95% CI 0.42)."),
    ],
)
def test_what_is_let_be(advise, kind, text):
    assert [it.message for it in advise(text, kind)] == []


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("noun-string", "Fill in the customer account closure request form.", "customer account closure request form"),
        ("noun-string", "Our data protection review committee met.", "data protection review committee"),
        ("noun-string", "We raised the staff travel expense mileage rate.", "staff travel expense mileage rate"),
        ("noun-string", "Read our long-term waste collection service plan.", "waste collection service plan"),
        (
            "noun-string",
            "Employee performance evaluation procedures have changed.",
            "Employee performance evaluation procedures",
        ),
        ("noun-string", "Housing benefit overpayment recovery policy", "Housing benefit overpayment recovery policy"),
        ("hidden-verb", "We will make a decision soon.", "make a decision"),
        ("hidden-verb", "We will make a final decision soon.", "make a final decision"),
        ("hidden-verb", "We reached a conclusion.", "reached a conclusion"),
        ("hidden-verb", "After a decision has been made, we will write.", "decision has been made"),
        ("hard-word", "You may be given a diuretic.", "diuretic"),
        ("hard-word", "The landlord may distrain.", "distrain"),
        ("hard-word", "The scan showed ascites (see page 2).", "ascites"),
        ("acronym", "It is set out in 29 U.S.C. 791.", "U.S.C."),
        ("acronym", "We follow NICE advice.", "NICE"),
        ("acronym", "Ask the council, a charity, or DWP.", "DWP"),
        ("acronym", "We call the DWP each week.", "DWP"),
        ("acronym", "You may get help (ESA, for example).", "ESA"),
    ],
)
def test_what_is_like_it_is_still_found(advise, kind, text, expected):
    assert [it.original for it in advise(text, kind)] == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The book may not be copied, printed, or sold.", "be copied, printed, or sold"),
        ("You will be watched and given oxygen.", "be watched and given"),
        ("He was checked and left the ward.", "was checked"),
    ],
)
def test_participles_side_by_side_are_one_passive(advise, text, expected):
    assert [it.original for it in advise(text, "passive")] == [expected]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("hard-word", "Ask to see a radiologista doctor who reads scans."),
        ("hard-word", "You may have edema (eh-DEE-ma; swelling) in your legs."),
        ("hidden-verb", "Stress slows the production of milk."),
        ("hidden-verb", "Identification of parties."),
        ("passive", "All fees are non-refundable, and you are not obliged to pay early."),
        ("hidden-verb", "Tell us who made the request."),
        ("hidden-verb", "This law gives greater protection to tenants."),
    ],
)
def test_what_only_looks_hard_is_let_be(advise, kind, text):
    assert not advise(text, kind)


def test_a_second_participle_shares_the_first_ones_verb(advise):
    found = advise("The blood is tested in a lab and stored in a fridge.", "passive")
    assert [it.original for it in found] == ["is tested", "stored"]
    assert len(advise("The form was signed by Ann and she left. It is signed and dated.", "passive")) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Sick pay is due. SSP lasts a month.", '"SSP" is never spelled out; give its words in full here'),
        (
            "We owe you statutory sick pay. SSP lasts a month.",
            '"SSP" is never linked to its words; give its words in full here',
        ),
        ("Ask the UK Space Agency. UKSA knows.", '"UKSA" is never linked to its words; write "UK Space Agency" here'),
    ],
)
def test_an_acronym_whose_words_are_elsewhere_is_not_said_to_lack_them(advise, text, message):
    assert [it.message for it in advise(text, "acronym")] == [message]


def test_a_bracket_of_figures_is_no_place_to_cut(advise):
    (finding,) = advise(
        f"Today {CLAUSE} and at the notes that came in from all the other towns (RR 0.4, 95% CI 0.1 to 1.0).",
        "long-sentence",
    )
    assert "RR" not in finding.message
    assert not finding.fixes


def test_a_limit_that_the_user_sets_has_no_grace(model):
    simplifier = Simplifier(replace(Simplifier.load(model, level="light", advice="long-sentence").setup, max_words=25))
    assert len(simplifier.simplify(f"{BRIDGE} at the far end of the long lane behind us.").findings) == 1


def test_a_long_sentence_is_told_where_to_cut(advise):
    (finding,) = advise(f"Today {CLAUSE}, but {CLAUSE}.")
    assert finding.message.startswith('a sentence of 32 words; split it before "but we')


def test_a_passive_names_its_doer_but_not_its_deadline(advise):
    one, other = advise("We hope that fees are set by the council. Fees must be paid by Friday.", "passive")
    assert 'make "the council" the subject' in one.message
    assert other.message == '"be paid" is passive; say who does it'


def test_advice_goes_by_the_edited_text_and_points_at_the_original(advise):
    text = "In order to pay arrears of rent, work is completed prior to the arrears."
    found = [(it.start, it.original, it.message.split('"')[1], it.uses) for it in advise(text)]
    assert found == [(38, "is completed", "is checked", 1), (64, "arrears", "arrears", 1)]
    assert not advise(f"Today {CLAUSE}; however, {CLAUSE}.")


def test_a_hard_word_is_one_finding_for_all_its_forms(advise):
    (finding,) = advise("Lesions hurt.\n\nWe saw a lesion.\n\nBoth lesions healed.")
    assert (finding.start, finding.uses) == (0, 3)
    assert "used 3 times" in finding.message


def test_kept_terms_get_no_advice(model):
    simplifier = Simplifier.load(model, advice="all", keep=["lesion", "DWP"])
    assert not simplifier.simplify("The DWP saw two lesions.").findings


@pytest.mark.parametrize("advice", ["passive,acronym", ["Acronyms", "passive"], "passive, acronym"])
def test_only_the_kinds_asked_for_are_given(model, advice):
    findings = Simplifier.load(model, advice=advice).simplify("The lesion was seen by the DWP.").findings
    assert [it.kind for it in findings] == ["passive", "acronym"]


@pytest.mark.parametrize("advice", ["passive,jargon", True, [3]])
def test_an_unknown_kind_is_refused(model, advice):
    with pytest.raises(InputError, match="advice"):
        Simplifier.load(model, advice=advice)


PIECES = [*"( ) , . ? \n \n\n \" 's is by a the of DWP BMI lesion completed make payment é".split(" "), CLAUSE]


@given(st.lists(st.sampled_from([*PIECES, "prior to", "in order to", "; however,"])))
def test_findings_and_fixes_fit_any_text(advise, pieces):
    text = " ".join(pieces)
    for finding in advise(text):
        assert text[finding.start : finding.end] == finding.original != ""
        for edit in (edit for fix in finding.fixes for edit in fix.edits):
            assert text[edit.start : edit.end] == edit.original
