"""A document's spelling and terms hold for all its sentences, which are model-written."""

import pytest
import tiny

from simplify_smt import InputError, Simplifier
from simplify_smt.cli.main import main
from simplify_smt.documents import surveying
from simplify_smt.english.spelling import spelling_of
from simplify_smt.english.stems import stem
from simplify_smt.guards.terms import defined_terms

RULES = """revoke/v -> cancel
hue/n -> colour
permit/n -> license
vehicle/n -> car
premises -> building
assistance -> help
component/n -> part
thus -> so
[light: a term of art in computing]
component/n -> (keep)
    if _ ANY* state
[light: a fixed term in law]
vehicle excise duty -> (keep)
[light: a plainer word would break the sentence]
thus -> (keep)
    if _ far
"""
FILLER = "The dog ran to the old barn and slept there.\n\n" * 4000


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny.model(tmp_path_factory.mktemp("model"), RULES, name="own.rules").path


def run(model, tmp_path, name, text, *options):
    (tmp_path / name).write_text(text)
    output = tmp_path / f"out-{name}"
    assert not main(["simplify", "-q", "--model", str(model), str(tmp_path / name), "-o", str(output), *options])
    return output.read_text()


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("Your licence and its colour.", "uk"),
        ("Colour matters. We travelled to the center.", "uk"),
        ("We organize the color.", "us"),
        ("We organize and authorize the colour.", "uk"),
        ("The World Health Organization and Pearl Harbor have a centre.", "uk"),
        ("We license a program, check the meter and practice.", None),
        ("See example.org/color/a and color=red.", None),
    ],
)
def test_a_documents_spelling(text, spelling):
    assert spelling_of([text]) == spelling


@pytest.mark.parametrize(
    ("spelling", "text", "expected"),
    [
        ("auto", "It was revoked.\n\nThe flavour is new.", "It was cancelled.\n\nThe flavour is new."),
        ("auto", "Hues vary in the center.", "Colors vary in the center."),
        ("auto", "The hue was revoked.", "The colour was canceled."),
        ("uk", "The flavor was revoked.", "The flavor was cancelled."),
        ("uk", "You need a permit to fish.", "You need a licence to fish."),
        ("us", "THE HUE IS A FLAVOUR.", "THE COLOR IS A FLAVOUR."),
    ],
)
def test_only_the_words_that_we_write_are_respelt(model, spelling, text, expected):
    assert Simplifier.load(model, spelling=spelling).simplify(text).text == expected


def test_a_users_target_stays_and_its_inflections_follow(model, tmp_path):
    (tmp_path / "a.rules").write_text("tint/n -> color\ntag/v -> label\nvoided -> canceled\nregister/v -> enrol")
    simplifier = Simplifier.load(model, spelling="uk", rules=tmp_path / "a.rules")
    assert simplifier.simplify("We tagged the tints and voided it.").text == "We labelled the colors and canceled it."
    assert simplifier.simplify("We registered them.").text == "We enrolled them."


def test_the_option_wins_over_the_setting_and_both_are_checked(model, tmp_path):
    (tmp_path / "simplify-smt.toml").write_text('spelling = "UK"')
    assert run(model, tmp_path, "a.txt", "It was revoked.") == "It was cancelled."
    assert run(model, tmp_path, "a.txt", "It was revoked.", "--spelling", "us") == "It was canceled."
    with pytest.raises(InputError, match="auto, uk, us"):
        Simplifier.load(spelling="french")


@pytest.mark.parametrize(("name", "jobs", "repeats"), [("a.txt", "1", 1), ("a.txt", "2", 1), ("a.md", "2", 3)])
def test_the_end_of_a_long_document_governs_its_start(model, tmp_path, name, jobs, repeats):
    text = f'The vehicle was revoked.\n\n{FILLER * repeats}"Vehicle" means a van of any colour.\n'
    assert run(model, tmp_path, name, text, "--jobs", jobs) == text.replace("revoked", "cancelled")


def test_a_text_too_long_to_hold_remembers_what_it_has_read(model, monkeypatch):
    monkeypatch.setattr(surveying, "READ_AHEAD_CHARACTERS", 1000)
    text = f'"Vehicle" means a van of any colour.\n\n{FILLER}The vehicle was revoked.\n'
    assert Simplifier.load(model).simplify(text).text == text.replace("revoked", "cancelled")


@pytest.mark.parametrize(("name", "options"), [("a.txt", ["--lines"]), ("a.csv", ["--column", "text"])])
def test_lines_and_cells_stand_alone(model, tmp_path, name, options):
    text = "text\nVehicle means a van and the vehicle's flavour was revoked.\nThe vehicle was revoked.\n"
    expected = "text\nVehicle means a van and the vehicle's flavour was cancelled.\nThe car was canceled.\n"
    assert run(model, tmp_path, name, text, *options) == expected


@pytest.mark.parametrize(
    ("name", "definition"),
    [
        ("a.txt", '"Vehicle" means a van.'),
        ("a.txt", "‘Van’ or ‘Vehicles’ shall have the meaning given below."),
        ("a.txt", 'We lend you a van (the "Vehicle").'),
        ("a.txt", "We lend you vans (each, a “Vehicle”)."),
        ("a.txt", "(c) Vehicle means a van."),
        ("a.txt", "It is known as a vehicle in law."),
        ("a.txt", "Definitions\n\nVan: a small lorry.\n\nVehicle: a van."),
        ("a.md", "Vehicle\n: A van."),
        ("a.md", "## Glossary\n\n- **Vehicle** – a van."),
        ("a.html", "<dl><dt><b>Vehicle</b></dt><dd>A van.</dd></dl>"),
    ],
)
def test_a_defined_term_is_kept_in_every_inflection(model, tmp_path, name, definition):
    text = f"The vehicles need assistance.\n\n{definition}\n"
    assert run(model, tmp_path, name, text) == text.replace("assistance", "help")


@pytest.mark.parametrize(
    ("other", "text", "expected"),
    [
        ("Each component has its own state.", "Add two components.", "Add two components."),
        ("Each wheel has its own state.", "Add two components.", "Add two parts."),
        ("Pay vehicle excise duty.", "Sell the vehicle.", "Sell the car."),
        ("Ask the Vehicle Agency.", "Sell the vehicle.", "Sell the car."),
        ('He shouted "vehicle" twice (see "Vehicle").', "Sell the vehicle.", "Sell the car."),
        ('"Motor vehicle" means a van.', "Sell the vehicle and motor vehicles.", "Sell the car and motor vehicles."),
        ("It is good thus far.", "It is thus good.", "It is so good."),
    ],
)
def test_a_word_left_alone_once_is_a_term_only_if_it_was_kept_as_one(model, other, text, expected):
    assert Simplifier.load(model).simplify(f"{text}\n\n{other}").text == f"{expected}\n\n{other}"


@pytest.mark.parametrize(
    "text",
    [
        "This means you pay.",
        "Please refer to the list.",
        "The pooled mean was low.",
        "Pay by other means.",
        "Late payment means that we charge.",
    ],
)
def test_an_everyday_means_defines_nothing(text):
    assert list(defined_terms(text)) == []


@pytest.mark.parametrize(
    "forms",
    ["party parties", "process processes processed processing", "exceed exceeded", "agree agreed agreeing",
     "submit submitted", "status statuses", "undertake undertook undertakes undertaking", "dwelling dwellings"],
)  # fmt: skip
def test_inflections_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_other_engines_can_ask_for_a_documents_conventions(model):
    conventions = Simplifier.load(model).survey(['We let a grey shop (the "Premises").', "A component has state."])
    assert (conventions.spelling, list(conventions.terms)) == ("uk", ["Premises", "component"])
    assert list(conventions.terms.spans("Two components.")) == [(4, 14)]
