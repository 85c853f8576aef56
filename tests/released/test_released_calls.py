"""A program that put the release's parts together by itself, through calls that now have adapters."""

import json

import docx_files
import pytest
import tiny
from simplify_smt.documents.screening import not_prose, screen

from simplify_smt import Simplifier
from simplify_smt.batch.work import Job, Task
from simplify_smt.documents.document import Revision, revise
from simplify_smt.documents.formats import Reading, open_document
from simplify_smt.documents.lines import LinesDocument
from simplify_smt.documents.parts import Part
from simplify_smt.engines import load_engine
from simplify_smt.review.excerpts import excerpts
from simplify_smt.review.patch import Patch
from simplify_smt.review.records import LineRecords, located_edits
from simplify_smt.review.suggestions import Suggestions
from simplify_smt.review.tally import Tally, tally_of
from simplify_smt.review.terminal import WordDiff
from simplify_smt.review.view import Place, SameFormat
from simplify_smt.text._tokens import Sentence

TEXT = "We commence now.\n"
PLACE = Place("a.txt", "text", first_line=5, offset=100)


@pytest.fixture(scope="module")
def simplifier(small_model):
    return Simplifier.load(small_model)


@pytest.fixture
def revision(simplifier):
    return revise(LinesDocument(TEXT), simplifier.paragraph_edits)


def test_a_document_is_revised_through_a_callback(revision):
    assert revision.text == revision.document.write(revision) == "We start now.\n"
    assert Revision(revision.document, revision.changes).edits == revision.edits
    assert [(edit.start, edit.line) for edit in located_edits(revision, PLACE)] == [(103, 5)]
    assert [excerpt.line for excerpt in excerpts(revision, 7, only_changed=True)] == [7]
    assert tally_of(revision=revision, stride=1).edits == 1


@pytest.mark.parametrize(
    ("view", "shown"),
    [
        (SameFormat(), b"We start now.\n"),
        (WordDiff(False), b"a.txt:5\nWe [-commence-]{+start+} now.\n\n"),
        (Suggestions(), b'a.txt:5:4: "commence" -> "start" (a commoner word)\n'),
    ],
)
def test_a_view_takes_a_revision_and_its_place(revision, view, shown):
    assert view.part(revision, PLACE) == shown


def test_views_give_their_patch_and_their_json(revision):
    assert b"+We start now.\n" in b"".join(Patch().file([Patch().part(revision, Place("a.txt", "text"))], Tally()))
    assert json.loads(LineRecords().part(revision, PLACE))["text"] == "We start now."
    lines = Suggestions(as_json=True, max_words=2).part(revision, PLACE).splitlines()
    assert [(it["kind"], it["start"]) for it in map(json.loads, lines)] == [("long-sentence", 100), ("edit", 103)]


def test_a_task_finishes_with_a_callback(simplifier):
    job = Job(Part(None, len(TEXT)), PLACE, len(TEXT))
    outcome = Task(simplifier.setup, SameFormat()).finish(job, LinesDocument(TEXT), simplifier.paragraph_edits)
    assert outcome.shown == b"We start now.\n"


def test_an_engine_yields_edits_and_the_screen_takes_them(simplifier):
    code = "x = we commence now"
    [prose_edits, code_edits] = load_engine(simplifier.setup)([Sentence(TEXT), Sentence(code)])
    assert [edit.replacement for edit in screen(TEXT, prose_edits)] == ["start"]
    assert (len(code_edits), screen(code, code_edits), not_prose(code)) == (1, [], [(0, len(code))])


def test_a_word_file_that_was_opened_for_tracked_changes_writes_them(simplifier, tmp_path):
    path = tiny.write(tmp_path / "a.docx", docx_files.docx(docx_files.paragraph(docx_files.run("We commence now."))))
    with open_document(path, "docx", Reading(track_changes=True)) as opened:
        document = next(opened.parts).read()
    written = document.write(revise(document, simplifier.paragraph_edits))
    assert b">commence</w:delText>" in docx_files.unzipped(written)["word/document.xml"]
