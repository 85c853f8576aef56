"""What no rule may touch, and the repairs that belong to an edit, on model-written sentences."""

import functools
import re
from pathlib import Path

import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from simplify_smt import InputError, Model, Simplifier
from simplify_smt.text.edits import apply_edits

LEVELS = ("light", "standard", "strong")


@functools.cache
def starter(level, keep=()):
    return Simplifier.load(level=level, keep=keep)


@pytest.fixture
def rewrite(tmp_path):
    """Simplifies with a model that holds just these rules."""

    def run(rules, text, level="standard", name="own.rules"):
        return Simplifier.load(tiny.model(tmp_path, rules, name=name).path, level=level).simplify(text).text

    return run


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        (
            "additional -> extra\nerror -> mistake",
            "Pay an additional fee for an error.",
            "Pay an extra fee for a mistake.",
        ),
        ("dwelling -> house\nsingular -> odd", "A singular dwelling stood there.", "An odd house stood there."),
        ("truthful -> honest", "She gave a truthful answer.", "She gave an honest answer."),
        ("permit/v -> allow", "They permit dogs if you have a permit.", "They allow dogs if you have a permit."),
        ("purchase/v -> buy", "We purchased it, and it was purchased twice.", "We bought it, and it was bought twice."),
        ("commence/v -> begin", "It commenced, and has commenced before.", "It began, and has begun before."),
        ("individual/n -> person", "Two individuals met an individual.", "Two people met a person."),
        ("needless of course -> (nothing)", "Needless of course, we left.", "We left."),
        ("as it were -> (nothing)", "It was, as it were, a gift.", "It was a gift."),
        ("as it were -> (nothing)", "It was a gift, as it were.", "It was a gift."),
        ("it is the case that -> (nothing)", "It is the case that dogs bark.", "Dogs bark."),
        ("; -> .", "He lives in the U.S.; she does not.", "He lives in the U.S. She does not."),
        ("commence -> start", "“Go,” he said & <b> commence 🙂.", "“Go,” he said & <b> start 🙂."),
        ("midday -> 12 p.m.", "Come by midday. Then go.", "Come by 12 p.m. Then go."),
        (", -> (nothing)", 'Say "go", for luck.', 'Say "go" for luck.'),
        ("commence -> start", "WE WILL COMMENCE NOW.", "WE WILL START NOW."),
    ],
)
def test_an_edit_brings_its_repairs_with_it(rewrite, rules, text, expected):
    assert rewrite(rules, text) == expected


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("assistance -> help", "She works for the Disaster Assistance Fund."),
        ("upon -> on", "He moved to Newcastle upon Tyne."),
        ("sufficient -> enough", "The farm is self-sufficient."),
        ("residence -> home", "Ask for a residence-based test."),
        ("obtain -> get", "See https://example.org/obtain or call obtain() first."),
        ("obtain -> get", "Write to obtain@example.org today."),
        ("dozen -> lot\nmetres -> m", "Walk a dozen metres."),
        ("not unkind -> kind", "He was not unkind."),
        ("remainder -> rest", 'She wrote "the remainder of the day" in ink.'),
        ("premises -> building", "The term premises covers the yard."),
        ("magnetic -> strong", "We use magnetic resonance imaging (MRI) here."),
        ("arrest -> stop\ncardiac arrest -> (keep)", "He had a cardiac arrest."),
        ("establish/v -> set up", "They will establish it soon."),
        ("enormous -> big", "It is big and enormous."),
        ("hypotension -> a low pressure", "The resulting hypotension is brief."),
        ("require/v -> need", "Send the required form."),
    ],
)
def test_a_guard_stops_a_rule_that_would_do_harm(rewrite, rules, text):
    assert rewrite(rules, text) == text


def test_a_negative_prefix_may_become_a_negative_word(rewrite):
    assert rewrite("insufficient -> not enough", "The food was insufficient.") == "The food was not enough."


@pytest.mark.parametrize(
    ("source", "target", "applies"),
    [
        ("walked", "went", True),
        ("increased", "fell", False),
        ("several", "many", False),
        ("unhappy", "glad", False),
        ("must", "may", False),
        ("went", "about", False),
        ("walked", "walked the", False),
        ("walked", "walked ,", False),
        ("walked", "went twice", False),
    ],
)
def test_an_unreviewed_rule_needs_strong_and_never_reverses_a_claim(rewrite, source, target, applies):
    # The second rule makes the first far likelier than the usual one.
    pack = tiny.ppdb(source, target, "p(e|f)=0") + tiny.ppdb("zorb", "quux", "p(e|f)=60")
    text = f"They {source} here."
    assert rewrite(pack, text, "standard", "pack") == text
    assert (rewrite(pack, text, "strong", "pack") == f"They {target} here.") == applies


def test_an_unreviewed_rule_does_not_put_a_verb_where_a_noun_stood(rewrite):
    pack = tiny.ppdb("permit", "allow", "p(e|f)=0") + tiny.ppdb("zorb", "quux", "p(e|f)=60")
    assert rewrite(pack, "They permit dogs with a permit.", "strong", "pack") == "They allow dogs with a permit."


def test_each_level_adds_a_kind_of_rule(rewrite):
    rules = "[light: x]\ncommence -> start\n[standard: y]\npurchase -> buy\n[strong: z]\nresidence -> house"
    assert [rewrite(rules, "We will commence and purchase a residence.", level) for level in LEVELS] == [
        "We will start and purchase a residence.",
        "We will start and buy a residence.",
        "We will start and buy a house.",
    ]


@pytest.mark.parametrize("level", LEVELS)
def test_the_users_rules_and_keep_list_win(tmp_path, level):
    own = tiny.write(tmp_path / "own.rules", "commence -> kick off\n")
    simplifier = Simplifier.load(level=level, rules=own, keep=["Prior To"])
    result = simplifier.simplify("We commence prior to lunch.")
    assert result.text == "We kick off prior to lunch."
    assert result.edits[0].origin == "own.rules:1"


def test_an_edit_has_its_place_reason_origin_and_ranked_alternatives(tmp_path):
    model = tiny.model(tmp_path, "[light: a commoner word]\ncommence -> start | begin | open", name="own.rules")
    [edit] = Simplifier.load(model.path).simplify("Hello.\n\nWe will commence before noon.").edits
    assert (edit.line, edit.column, edit.original, edit.replacement) == (3, 9, "commence", "start")
    assert (edit.reason, edit.origin, edit.alternatives) == ("a commoner word", "own.rules:2", ("begin", "open"))


@pytest.mark.parametrize(
    "call",
    [
        lambda: starter("light").simplify(None),
        lambda: starter("light").simplify_many("one text"),
        lambda: Simplifier.load(keep=Path("terms.txt")),
        lambda: Model().decoder(weights={"Edit": 1}),
    ],
)
def test_a_slip_in_python_is_refused_not_misread(call):
    with pytest.raises(InputError):
        call()


@pytest.mark.parametrize("remark", ["except in pregnancy", "unless you are ill", "not for babies"])
def test_strong_keeps_a_remark_that_limits_the_claim(rewrite, remark):
    rules = "[strong: x]\n( [REMARK,1] ) -> (nothing)"
    assert rewrite(rules, f"It is safe ({remark}) and cheap (at £5).", "strong") == f"It is safe ({remark}) and cheap."


def test_an_unknown_level_is_refused_with_the_choices():
    with pytest.raises(InputError, match="light, standard, thorough, strong"):
        Simplifier.load(level="gentle")


PROSE = (
    "we will commence|prior to|the remainder of|individuals who reside in|approximately|in order to obtain|utilize|"
    "a number of|the|is located in|and|,|;|subsequently|an additional|it was established in|which|however ,|of"
).split("|")
GUARDED = (
    "3.5 mg|£5000|12 March 2019|forty|25%|1,200 km|Acquisition Assistance Agency|Dr Purchase|not|never|without|"
    "https://example.org/prior-to?obtain=1|utilize@example.org|sufficient residence"
).split("|")
CAREFULLY_GUARDED = ["must", "may", "self-sufficient", "“the remainder of the residence”"]


@pytest.mark.parametrize("level", LEVELS)
@given(st.lists(st.sampled_from(PROSE * 2 + GUARDED + CAREFULLY_GUARDED), min_size=1, max_size=14))
def test_guarded_things_survive_at_every_level(level, parts):
    text = f"Then {' '.join(parts)}.".replace(" ,", ",").replace(" ;", ";")
    result = starter(level, ("sufficient residence",)).simplify(text)
    for thing in GUARDED + (CAREFULLY_GUARDED if level != "strong" else []):
        found = re.findall(rf"(?<!\w){re.escape(thing)}(?!\w)", result.text, re.IGNORECASE * thing.isalpha())
        assert len(found) >= parts.count(thing), result.text


@pytest.mark.parametrize("level", LEVELS)
@given(st.lists(st.sampled_from([*PROSE, *GUARDED, *'()".\n', "\r\n", "\n\n", "A"]) | st.text(max_size=3), max_size=25))
def test_applying_the_edits_gives_the_text(level, parts):
    text = " ".join(parts)
    result = starter(level).simplify(text)
    assert apply_edits(text, result.edits) == result.text
    assert all(text[edit.start : edit.end] == edit.original != edit.replacement for edit in result.edits)
    assert all(one.end <= other.start for one, other in zip(result.edits, result.edits[1:], strict=False))
    assert all(edit.reason and edit.origin for edit in result.edits)
