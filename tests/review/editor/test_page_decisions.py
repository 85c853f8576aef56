"""What decisions do to a file, with no browser."""

import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from simplify_smt import InputError, Simplifier
from simplify_smt.documents.document import Marks
from simplify_smt.guards.replies import Refused
from simplify_smt.review.editor.cards import card
from simplify_smt.review.editor.choices import Accept, Reject, Reopen, Reword, Rewrite
from simplify_smt.review.editor.display import shown

from commands import model, write  # isort: skip
from reviewing import desk_for, folder  # isort: skip

__all__ = ["folder", "model"]
EXAMPLES = Path(__file__).parents[3] / "examples"
LONG = "We met the team at the old mill on the hill by the river last week; however, we did not see the van or the bus."


def session_for(*arguments):
    desk = desk_for(*arguments)
    return desk.session(desk.listing()[0].entry.id)


@pytest.fixture
def review(model, folder):
    """With no text, it starts again on the same file."""

    def review(text=None, *arguments, name="a.md"):
        if text is not None:
            write(name, text)
        return session_for(name, "--model", model, *arguments)

    return review


def left(session):
    return [it.finding.original if it.finding.applied else it.finding.kind for it in session.open_marks(bool)]


def decide(session, choice, **more):
    return session.decide(session.open_marks(bool)[0].id, choice, **more)


@pytest.mark.parametrize(
    ("source", "typed", "result"),
    [
        ("Prior to noon, we go.", "ahead of", "Ahead of noon, we go."),
        ("We go prior to noon.", "  just\nbefore ", "We go just before noon."),
        ("We go prior to noon.", "", "We go noon."),
        ("It is a prior to noon job.", "after", "It is an after noon job."),
        ("We go *prior to* noon.", "[by]", r"We go *\[by\]* noon."),
    ],
)
def test_typed_words_are_fitted_into_their_sentence(review, source, typed, result):
    decide(session := review(source, "--advice", "passive"), Reword(typed))
    assert session.revision().text == result


def test_words_that_the_encoding_lacks_are_refused(review):
    session = review("We commence at the café.".encode("cp1252"), name="a.txt")
    with pytest.raises(Refused, match="encoding"):
        decide(session, Reword("开始"))
    assert left(session) == ["commence"] and not session.history.next_step(back=True)


@pytest.mark.parametrize(
    ("choice", "words"), [(Accept(), "start"), (Accept(1), "begin"), (Reword("go"), "go"), (Reject(), "commence")]
)
def test_all_like_it_is_one_step(review, choice, words):
    session = review(source := "We commence now.\n\nThey commence prior to noon. Commence at once.\n")
    decide(session, choice, all_like_it=True)
    assert session.revision().text == source.replace("commence", words).replace("Commence", words.capitalize())
    assert left(session) == ["prior to"]
    session.travel(back=True)
    assert (session.revision().text, len(left(session))) == (source, 4)


def test_copies_of_a_sentence_are_decided_apart(review):
    session = review("We commence now. We commence now.\n")
    decide(session, Reject())
    decide(session, Accept())
    assert review().revision().text == "We commence now. We start now.\n"


def test_advice_follows_the_changes_and_what_is_decided_about_them(review):
    session = review(LONG, "--max-words", "20")
    assert left(session) == ["; however,"]
    decide(session, Reject())
    assert left(session) == ["long-sentence"]
    session = review(LONG, "--max-words", "9", name="b.md")
    assert left(session) == ["; however,", "long-sentence", "long-sentence"]
    decide(session, Accept())
    decide(session, Reject())
    assert [it.finding.original[-8:] for it in session.open_marks(bool)] == ["the bus."]


def test_decisions_outlast_a_save_and_then_another_editor(review):
    session = review("We commence prior to noon.\n\nWe utilize it.\n")
    decide(session, Accept())
    decide(session, Reject())
    session.save(Marks())
    write("a.md", "We go in order to help.\n\n" + Path("a.md").read_text().replace("start ", "start\n"))
    session = review()
    assert left(session) == ["in order ", "utilize"]
    assert session.is_saved and not session.history.next_step(back=True)


def test_a_journal_that_was_cut_short_opens_and_one_from_a_later_release_is_refused(review):
    decide(session := review("We commence prior to noon."), Accept())
    journal = session.entry.store.folder / "journal.jsonl"
    journal.write_text(journal.read_text() + '\n{"step": "Acc')
    decide(review(), Accept())
    assert review().revision().text == "We start before noon."
    journal.write_text('{"version": 2}')
    with pytest.raises(InputError, match="later release"):
        review()


def test_a_reload_obeys_what_another_program_has_decided(model, folder):
    write("simplify-smt.toml", "")
    desk = desk_for(write("a.md", "We commence prior to noon."), "--model", model)
    key = desk.listing()[0].entry.id
    write("simplify-smt.decisions", "version 1\nnever edit\n")
    assert left(desk.opened(key)) == []
    write("simplify-smt.decisions", "version 1\n")
    assert left(desk.opened(key)) == ["commence", "prior to"]


def test_an_option_or_a_setting_chooses_the_level(review):
    assert review("We go.").level == "thorough"
    write("simplify-smt.toml", 'level = "light"')
    assert (review().level, review(None, "--level", "standard").level) == ("light", "standard")


@pytest.mark.parametrize("name", ["council-letter.txt", "health-leaflet.md"])
def test_accepting_each_change_writes_what_simplify_does(folder, name):
    session = session_for(shutil.copy(EXAMPLES / name, folder))
    expected = Simplifier.load(level="thorough").simplify_file(name).text
    session.accept_all()
    assert session.revision().text == expected != Path(name).read_text(encoding="utf-8")
    session.travel(back=True)
    for mark in reversed(session.open_marks(lambda it: it.finding.applied)):
        session.decide(mark.id, Accept())
    assert session.revision().text == expected


def test_any_run_of_decisions_is_shown_stored_and_undone(folder):
    session, chance = session_for(path := shutil.copy(EXAMPLES / "health-leaflet.md", folder)), random.Random(1)
    choices = [Accept(), Accept(), Accept(1), Reject(), Reopen(), Reword("open"), Rewrite("We utilize it at once.")]
    for _ in range(120):
        mark = chance.choice([it for sheet in session.sheets for it in sheet.standing.marks])
        assert card(session, mark.id)["id"] == mark.id
        with suppress(Refused):
            session.decide(mark.id, chance.choice(choices), all_like_it=chance.random() < 0.2)
    for sheet in session.sheets:
        view = shown(sheet, ())
        assert {it.marks[0] for it in view["runs"] if it.marks} == set(range(len(view["marks"])))
        written = sheet.reading((0, len(sheet.text)), sheet.standing.made)[0]
        assert "".join(it.text for it in view["runs"]).replace("•", "-").split() == written.split()
    again = session_for(path)
    assert again.revision().text == session.revision().text != Path(path).read_text(encoding="utf-8")
    while again.history.next_step(back=True):
        again.travel(back=True)
    assert again.written(Marks()) == Path(path).read_bytes()
