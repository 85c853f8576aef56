"""Terms are kept and explained once at the level thorough."""

from pathlib import Path

import pytest

from simplify_smt import InputError, Simplifier
from simplify_smt.cli.main import main
from simplify_smt.documents.parts import PART_CHARACTERS
from simplify_smt.engines.glossary.reading import read_glossary
from simplify_smt.english.glossary import built_in_entries
from simplify_smt.system.errors import InputWarning

SAID = {spelling: entry.explanation for entry in built_in_entries() for spelling in entry.spellings}
GLOSS = f"hypertension ({SAID['hypertension']})"
TWICE = "You have hypertension. We can treat hypertension."
EXPLAINED = TWICE.replace("hypertension", GLOSS, 1)


@pytest.fixture(scope="module")
def thorough():
    return Simplifier.load(level="thorough")


def written(path, text):
    path.write_bytes(text.encode())
    return path


def test_a_term_that_is_met_again_is_kept_and_explained_once(thorough):
    result = thorough.simplify(TWICE)
    assert result.text == EXPLAINED
    assert [(it.rule, it.applied) for it in result.findings] == [("glossary.hypertension", True)]
    assert thorough.simplify(EXPLAINED).findings == []


def test_a_term_that_is_used_once_is_swapped_or_else_explained(thorough):
    assert thorough.simplify("You have hypertension.").text == "You have high blood pressure."
    text = thorough.simplify("You have atrial fibrillation.").text
    assert text == f"You have atrial fibrillation ({SAID['atrial fibrillation']})."


@pytest.mark.parametrize(
    "first",
    [
        "You have hypertension (raised pressure).",
        "You have raised pressure (hypertension).",
        "You have hypertension, or raised pressure.",
        "You have hypertension, a common problem.",
        "Hypertension is a common problem.",
        "This is called hypertension.",
        '"Hypertension" means raised pressure.',
    ],
)
def test_a_term_that_the_author_explains_gets_nothing(thorough, first):
    text = f"We can treat hypertension. {first}"
    assert thorough.simplify(text).text == text


@pytest.mark.parametrize(
    "first",
    [
        "# We treat hypertension.",
        "Do you have hypertension?",
        "We run the Hypertension Trust.",
        'She said "I have hypertension" to us.',
        "Read about [hypertension](a.html) here.",
        "Read about **hypertension** here.",
        "Call us (if you have hypertension too) today.",
        "Go to the hypertension clinic.",
        "We know hypertension's cause.",
        "It is not rebound hypertension.",
    ],
)
def test_the_explanation_waits_for_a_use_in_running_prose(thorough, tmp_path, first):
    revision = thorough.simplify_file(written(tmp_path / "a.md", f"{first}\n\nWe can treat hypertension.\n"))
    assert revision.text == f"{first}\n\nWe can treat {GLOSS}.\n"


@pytest.mark.parametrize(
    "series",
    [
        "Azithromycin and erythromycin",
        "Erythromycin or azithromycin",
        "Azithromycin, rest and oral flurithromycin",
        "Flurithromycin, rest, and azithromycin",
    ],
)
def test_one_hard_item_of_a_series_is_not_singled_out(thorough, series):
    text = f"{series} may help. We gave azithromycin."
    assert thorough.simplify(text).text == f"{text[:-1]} ({SAID['azithromycin']})."


def test_the_only_hard_item_of_a_series_is_explained(thorough):
    text = thorough.simplify("We gave water, food and azithromycin.").text
    assert text == f"We gave water, food and azithromycin ({SAID['azithromycin']})."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We found pathogenic strains.", "We found pathogenic (disease-causing) strains."),
        ("She had fulminant disease.", "She had fulminant (sudden and severe) disease."),
        ("We gave cytotoxic agents.", "We gave cytotoxic agents."),
        ("These agents are cytotoxic.", "These agents are cytotoxic (harmful to cells)."),
    ],
)
def test_an_adjective_is_explained_before_its_noun_only_by_words_that_fit_there(thorough, text, expected):
    assert thorough.simplify(text).text == expected


def test_a_plural_that_its_sentence_defines_gets_nothing(thorough):
    assert "(" in thorough.simplify("We have cardiologists. You can ask our cardiologists.").text
    assert (
        "("
        not in thorough.simplify("Cardiologists are doctors who treat the heart. You can ask our cardiologists.").text
    )


def test_a_sentence_is_not_overloaded(thorough):
    text = "We look for probate in one file, for conveyancing in the next and for atrial fibrillation in the last."
    once = thorough.simplify(text).text
    assert once.count("(") == 2
    assert thorough.simplify(once).text == once


@pytest.mark.parametrize(("word", "expected"), [("colour", "diarrhoea"), ("color", "diarrhea")])
def test_explanations_follow_the_spelling(thorough, word, expected):
    assert expected in thorough.simplify(f"You have gastroenteritis. Note the {word}. We treat gastroenteritis.").text


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_long_text_explains_a_term_once(tmp_path, jobs):
    filler = "The cat sat on the mat.\n\n" * (PART_CHARACTERS // 20)
    source = written(tmp_path / "a.txt", f"You have hypertension.\n\n{filler}We can treat hypertension.\n")
    main(["simplify", str(source), "--level", "thorough", "--jobs", jobs, "-o", str(tmp_path / "b.txt")])
    assert (tmp_path / "b.txt").read_text() == source.read_text().replace("hypertension", GLOSS, 1)


@pytest.mark.parametrize("name", ["glossary", "glossary.hypertension"])
def test_explanations_can_be_turned_off(name):
    text = Simplifier.load(level="thorough", disable=[name]).simplify(TWICE).text
    assert text == TWICE.replace("hypertension", "high blood pressure")


@pytest.mark.parametrize(
    ("name", "form", "expected"),
    [
        ("a.html", "<p>You have {}.</p>", "hypertension (&lt;b&gt;up&lt;/b&gt; &amp; *up*)"),
        ("a.md", "You have {}.", r"hypertension (\<b\>up\</b\> & \*up\*)"),
    ],
)
def test_the_users_entry_wins_and_stays_text(tmp_path, name, form, expected):
    own = Simplifier.load(level="thorough", glossary=written(tmp_path / "g.csv", "Hypertension,<b>up</b> & *up*\n"))
    assert own.simplify_file(written(tmp_path / name, form.format("hypertension"))).text == form.format(expected)


def test_a_glossary_is_a_setting_and_warns_below_thorough(tmp_path, capsys):
    glossary = written(tmp_path / "g.tsv", "PIP\tA disability benefit.\n")
    written(tmp_path / "simplify-smt.toml", 'level = "thorough"\nglossary = "g.tsv"\n')
    main(["simplify", str(written(tmp_path / "a.txt", "I ate a pip. You can claim PIP.\n"))])
    assert capsys.readouterr().out == "I ate a pip. You can claim PIP (a disability benefit).\n"
    with pytest.warns(InputWarning, match="does nothing at standard"):
        Simplifier.load(glossary=glossary)


def test_advice_on_a_hard_word_quotes_the_glossary():
    (finding,) = Simplifier.load(level="light", advice="hard-word").simplify("We do conveyancing.").findings
    assert SAID["conveyancing"] in finding.message


@pytest.mark.parametrize(
    "text",
    [
        'decant,"a move, for now"\nvoid,an empty home\n',
        "\ufeffOur terms;\r\n\r\nTERM;Meaning\r\ndecant;A move, for now.\r\n;\r\nvoid ; an empty home\r\n",
        "Definition\tOwner\tTerm\na move, for now\tAnn\tdecant\nan empty home\t\tvoid",
        "sep=;\r;decant;a move, for now\r;void;an empty home\r",
    ],
)
def test_a_glossary_is_read_as_people_save_it(tmp_path, text):
    entries = read_glossary(written(tmp_path / "g.csv", text))
    assert [(*it.spellings, it.explanation) for it in entries] == [
        ("decant", "a move, for now"),
        ("void", "an empty home"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no entries"),
        ("void,empty\ndecant\n", "line 2: each row needs"),
        ("void,empty\ndecant,a move, for now\n", "line 2: this row has a cell too many"),
        ("void,empty\nVoid,not valid\n", "line 2.*another explanation"),
        ('void,"empty\ndecant,a move\n', "quotation marks"),
        ("void," + "x" * 501, "500 characters"),
    ],
)
def test_a_faulty_glossary_says_where(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_glossary(written(tmp_path / "g.csv", text))


@pytest.mark.parametrize("name", ["council-letter.txt", "health-leaflet.md"])
def test_a_second_run_adds_no_explanation_to_the_examples(thorough, tmp_path, name):
    first = thorough.simplify_file(Path(__file__).parents[2] / "examples" / name)
    second = thorough.simplify_file(written(tmp_path / name, first.text))
    assert [any("glossary" in it.rule for it in run.findings) for run in (first, second)] == [True, False]


def test_a_noun_of_the_users_is_not_explained_at_a_verb(tmp_path):
    own = written(tmp_path / "own.csv", "decant,a move to another home\ncafe\u0301 levy,a local tax\n")
    result = Simplifier.load(level="thorough", glossary=own).simplify(
        "We will decant you. The decant is free. The café levy is due."
    )
    assert result.text == (
        "We will decant you. The decant (a move to another home) is free. The café levy (a local tax) is due."
    )
