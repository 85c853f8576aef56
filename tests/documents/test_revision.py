"""Findings, and a file's revision in Python."""

import json

import docx_files
import pytest

from simplify_smt import Edit, Finding, Fix, InputError, Simplifier
from simplify_smt.documents.markdown import MarkdownDocument
from simplify_smt.documents.parts import Place
from simplify_smt.simplifier import revise
from simplify_smt.text.edits import apply_edits
from simplify_smt.text.findings import Paragraph

from commands import model, run, write  # isort: skip

__all__ = ["model", "run"]

LONG = "We saw " + "one more bird and " * 12 + "a fox."


@pytest.fixture(scope="module")
def simplifier(model):
    return Simplifier.load(model)


def test_a_finding_has_its_place_and_a_fix_for_each_wording(simplifier):
    (finding,) = simplifier.simplify("Hello.\n\nWe will commence soon.").findings
    assert (finding.kind, finding.original, finding.line, finding.column) == ("edit", "commence", 3, 9)
    assert finding.applied
    assert "commence" in finding.rule
    assert [[edit.replacement for edit in fix.edits] for fix in finding.fixes] == [["start"], ["begin"]]


def test_advice_is_a_finding_with_nothing_applied(simplifier):
    result = simplifier.simplify(f"Hello. {LONG}")
    assert [(it.kind, it.original, it.applied, it.fixes) for it in result.findings] == [
        ("long-sentence", LONG, False, ())
    ]
    assert not result.edits


def test_an_id_survives_changes_elsewhere_and_rewrapping(simplifier):
    (alone,) = simplifier.simplify("We will utilize the old hall.").findings
    *_, among = simplifier.simplify("Pay prior to noon.\n\nThey utilize it. We will utilize\nthe old hall.").findings
    assert among.id == alone.id


def test_no_two_findings_share_an_id(simplifier):
    findings = simplifier.simplify("We utilize a pen, and then they will utilize ink.\n\n" * 3).findings
    assert len({finding.id for finding in findings}) == 6


def test_a_fix_is_made_whole_or_not_at_all(simplifier):
    document = MarkdownDocument("Go on *now* and then.")
    words = Edit(0, 2, "Go", "Walk"), Edit(6, 9, "now", "")
    emptying = Finding("edit", "made-up", 0, 9, "Go on now", "", True, (Fix(words),))
    found = [Paragraph(document.paragraphs[0], [(0, 19)], [emptying])]
    revised = revise(document, Place("a.md", "markdown"), found, simplifier.setup)
    assert (revised.text, list(revised.located())) == (document.source, [])


FILES = {
    "a.txt": "\ufeffWe utilize it\r\nprior to noon.\r\n",
    "a.md": f"# Hello\n\nWe *utilize* it prior\nto noon. {LONG}\n",
    "a.html": "<p>We <b>utilize</b> it &amp; commence prior to noon.</p>",
    "a.csv": "id,text\n1,We utilize it prior to noon and nevertheless go.\n",
    "a.jsonl": '{"text": "We utilize it prior to noon."}\n',
    "a.docx": docx_files.docx(docx_files.paragraph("We utilize it prior to noon.")),
}


@pytest.mark.parametrize("name", FILES)
def test_python_and_the_command_give_the_same_file_and_findings(simplifier, run, name):
    revision = simplifier.simplify_file(write(name, FILES[name]), columns="text")
    revision.save(saved := write(f"saved/{name}", ""))
    assert saved.read_bytes() == run(f"simplify {name} --column text")[0]
    record = json.loads(run(f"simplify {name} --column text --format json")[0])
    assert (record["text"], record["edits"]) == (
        revision.text,
        json.loads(json.dumps([it._asdict() for it in revision.edits])),
    )
    assert [edit for it in record["findings"] if it["applied"] for edit in it["fixes"][0]["edits"]] == record["edits"]
    checked = run(f"check {name} --column text --format json", status=1)[0].splitlines()
    assert [json.loads(line)["id"] for line in checked] == [it["id"] for it in record["findings"]]
    assert [it["id"] for it in record["findings"]] == [it.id for it in revision.findings]


@pytest.mark.parametrize("name", FILES)
def test_only_the_chosen_findings_are_saved(simplifier, run, name):
    path = write(name, FILES[name])
    revision = simplifier.simplify_file(path, columns=["text"])
    chosen = revision.only(it for it in revision.findings if "utilize" in it.rule)
    assert "utilize" not in chosen.text
    assert "prior" in chosen.text
    assert [it.id for it in chosen.findings] == [it.id for it in revision.findings if "utilize" in it.rule]
    assert apply_edits(revision.only([]).text, chosen.edits) == chosen.text
    revision.only([]).save(untouched := write(f"saved/{name}", ""))
    assert untouched.read_bytes() == path.read_bytes()


def test_a_word_revision_is_saved_as_often_as_wanted(simplifier, run):
    revision = simplifier.simplify_file(write("a.docx", FILES["a.docx"]))
    revision.save(tracked := write("tracked.docx", ""), track_changes=True, comments=True)
    revision.only(revision.findings[:1]).save(plain := write("plain.docx", ""))
    assert tracked.read_bytes() == run("simplify a.docx --track-changes --comments")[0]
    assert docx_files.words(plain.read_bytes()) == "We use it prior to noon."


def test_what_a_revision_cannot_do_is_named(simplifier, run):
    revision = simplifier.simplify_file(write("a.txt", "We utilize it."))
    with pytest.raises(InputError, match="not a Word file"):
        revision.save("b.txt", track_changes=True)
    with pytest.raises(InputError, match="same extension"):
        revision.save("b.docx")
    with pytest.raises(InputError, match="not one of this revision's"):
        revision.only(simplifier.simplify("They commence.").findings)
    with pytest.raises(InputError, match='no format "pdf"'):
        simplifier.simplify_file("a.txt", format="pdf")
