"""Rules' names, turning rules off, looking them up, and the warnings about a user's rules."""

import warnings

import pytest

from simplify_smt import InputError, Simplifier
from simplify_smt.cli.main import main
from simplify_smt.engines.dead_rules import MAX_WARNINGS, read_own_rules
from simplify_smt.grammar.rules_file import Shelf
from simplify_smt.system.errors import InputWarning

TEXT = "We left prior to noon in order to eat."


@pytest.fixture
def write(tmp_path):
    def write(text, name="my.rules"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Prior to -> before  [standard: shorter]", "prior-to.before"),
        ("commence/v -> start | begin", "commence-v.start"),
        (", but -> . but", "comma-but.stop-but"),
        ("basically -> (nothing)", "basically.nothing"),
        ("best endeavours -> (keep)", "best-endeavours.keep"),
        ("the son of [NNP,1] -> [NNP,1] 's son", "the-son-of-nnp.nnp-s-son"),
    ],
)
def test_every_form_of_a_rule_has_its_name(write, line, name):
    assert {rule.note.name for rule in Shelf().read(write(line)).rules()} == {name}


def test_use_brings_classes_and_no_rules(write):
    write("$red = red pink\nlorry -> van", "shared.rules")
    rules = write("use shared.rules\nwagon -> cart\n if $red _")
    result = Simplifier.load(rules=rules).simplify("A pink wagon hit a blue wagon and a lorry.")
    assert result.text == "A pink cart hit a blue wagon and a lorry."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("use my.rules", "uses itself"),
        ("use absent.rules", "there is no file"),
        ("use ../other.rules", "in the same folder"),
        ("wagon -> cart\n yes", "an example is"),
        ("wagon -> cart\n no A wagon. => A cart.", "an example is"),
        ("wagon -> cart\n feeds", "feeds takes"),
    ],
)
def test_faulty_lines_are_named(write, text, message):
    with pytest.raises(InputError, match=rf"line \d: .*{message}"):
        Shelf().read(write(text))


def test_of_two_rules_that_tie_the_earlier_wins(write):
    rules = write("".join(f"wagon -> cart [light: reason {number}]\n" for number in range(20)))
    assert [edit.reason for edit in Simplifier.load(rules=rules).simplify("The wagon left.").edits] == ["reason 0"]


def test_a_disabled_rule_is_off_and_the_rest_stay_on():
    assert Simplifier.load().simplify(TEXT).text == "We left before noon to eat."
    assert Simplifier.load(disable=["Prior-To.Before"]).simplify(TEXT).text == "We left prior to noon to eat."


def test_a_users_rule_is_disabled_in_every_form(write):
    simplifier = Simplifier.load(rules=write("wagon/n -> cart"), disable=["wagon-n.cart"])
    assert simplifier.simplify("A wagon hit the wagons.").text == "A wagon hit the wagons."


def test_an_unknown_name_is_refused():
    with pytest.raises(InputError, match=r'no rule "prior-to\.befor"'):
        Simplifier.load(disable=["prior-to.befor"])


def test_lookup_takes_a_name_and_shows_examples_and_what_is_disabled(write, capsys):
    rules = write(
        "wagon -> cart\n yes A wagon left. => A cart left.\n no The Wagon Inn shut.\nlorry -> van\n yes A lorry."
    )
    settings = write('rules = ["my.rules"]\ndisable = ["wagon.cart"]', "settings.toml")
    assert main(["rules", "lookup", "wagon.cart", "--settings", str(settings)]) == 0
    assert capsys.readouterr().out.splitlines() == [
        f"wagon -> cart   [light; {rules.name}:1]   wagon.cart",
        "    disabled",
        "    reason: your own rule",
        "    yes: A wagon left. => A cart left.",
        "    no: The Wagon Inn shut.",
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("nhs -> health service", '"nhs" looks like an acronym'),
        ("kpi -> key performance indicator", '"kpi" looks like an acronym'),
        ("hmrc office -> tax office", '"hmrc" looks like an acronym'),
        ("red wagon -> cart\nwagon -> (keep)", 'my.rules:2 keeps "wagon"'),
        ("wagon -> cart\n if red _\n unless red _", "also an unless line"),
        ("obtain/v -> get\n forms participle", "none of the forms"),
    ],
)
def test_loading_warns_of_a_rule_that_cannot_apply(write, text, reason):
    with pytest.warns(InputWarning, match=f"my.rules, line 1: this rule will not apply: .*{reason}"):
        Simplifier.load(rules=write(text))


@pytest.mark.parametrize(
    "text",
    [
        "NHS -> health service",
        "asap -> as soon as possible\n yes Call me asap.",
        "inter alia -> among other things",
        "dyspnoea -> breathlessness",
        "two weeks -> a fortnight",
        "not unlike -> like",
        "actual malice -> spite",
        "red wagon -> pink wagon\nwagon -> (keep)",
        "wagon -> cart\nwagon -> (keep)\n if red _",
    ],
)
def test_rules_that_can_apply_load_quietly(write, text):
    with warnings.catch_warnings(action="error", category=InputWarning):
        assert read_own_rules([write(text)])[0]


def test_many_warnings_are_summed_up(write):
    with pytest.warns(InputWarning) as caught:
        read_own_rules([write("nhs -> health service\n" * (MAX_WARNINGS + 5))])
    assert len(caught) == MAX_WARNINGS + 1
    assert "5 more" in str(caught[-1].message)


@pytest.mark.parametrize(
    ("name", "said"), [("series.list", "reason: sets out a long series"), ("glossary.hypertension", "blood pressure)")]
)
def test_lookup_knows_the_names_of_operations_and_explanations(name, said, capsys):
    assert main(["rules", "lookup", name, "--no-settings"]) == 0
    assert said in capsys.readouterr().out
