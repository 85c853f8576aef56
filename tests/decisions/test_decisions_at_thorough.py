"""Where decisions and comments meet lists, splits, explanations and advice."""

import pytest

from simplify_smt import Decider, Simplifier
from simplify_smt.cli.main import main

SERIES = "The work includes clearing the old drains, laying a new water pipe, and purchasing the long iron fence."
OPENING = "Although the scheme was set up for the older residents of the borough in May, it now helps all who {}."


@pytest.fixture(scope="module")
def thorough():
    return Simplifier.load(level="thorough", advice="all")


@pytest.fixture
def revise(thorough, tmp_path):
    def revision(text, refusing=None, how="never_here"):
        path, decider = tmp_path / "a.md", Decider(tmp_path / "decisions")
        path.write_text(text)
        if refusing:
            first = thorough.simplify_file(path)
            (finding,) = (it for it in first.findings if refusing in it.rule)
            getattr(decider, how)(first, finding)
        return thorough.obeying(decider.read()).simplify_file(path)

    return revision


def test_refusing_a_list_keeps_the_word_edits_inside_it(revise):
    assert revise(SERIES, "series.list").text == SERIES.replace("purchasing", "buying")


def test_refusing_a_word_keeps_the_split_around_it(revise):
    assert revise(OPENING.format("purchase a home"), "purchase").text.endswith(
        ". But it now helps all who purchase a home."
    )


def test_a_word_that_markup_protects_does_not_hold_up_a_split(revise):
    assert revise(OPENING.format("click **purchase now**")).text.endswith(
        ". But it now helps all who click **purchase now**."
    )


def test_no_other_rule_makes_part_of_a_change_that_the_project_refused(revise):
    text = "In that case the work on the roof of the school will commence; you can ask us to look at the dates again."
    assert revise(text, "+", "never_in_project").text == text


def test_a_comment_switches_off_all_explanations(revise):
    plain = "You have atrial fibrillation now.\n\n"
    first, second, _ = revise(f"<!-- simplify off next glossary -->\n{plain * 2}").text.split("\n\n")
    assert ("(" in first, "(" in second) == (False, True)


@pytest.mark.parametrize(
    ("kind", "sentence"),
    [
        ("hard-word", "The noise will soon abate."),
        ("acronym", "Write to the DWP today."),
        ("noun-string", "Read the service delivery management framework."),
    ],
)
def test_advice_that_is_given_once_moves_past_a_comment(revise, kind, sentence):
    findings = revise(f"<!-- simplify off next {kind} -->\n{sentence}\n\n{sentence}\n").findings
    assert [(it.line, it.uses) for it in findings if it.kind == kind] == [(4, 1)]


def test_a_folder_is_no_file_of_decisions(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text(SERIES)
    assert main(["check", "a.txt", "--decisions", "."]) == 2
    assert ". is a folder; name the file of decisions" in capsys.readouterr().err
