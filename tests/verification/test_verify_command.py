import io
import json
import sys
from pathlib import Path

import docx_files as word
import pytest
from commands import write

from simplify_smt import InputError, verify_files
from simplify_smt.cli.main import main

SOURCE = """\
# Your account

The form must be signed by [the tenant](https://a.example/t). Payment is required within **30 days**.

> Rent is payable in advance.

You must provide your passport, two photographs and a bank statement. Our office is closed on holidays.
"""
PASTED = """\
Sure! Here's a simpler version:

---

## Your account

**The tenant** must sign the form. Payment is required within 20 days.

Rent is due in advance.

Parking costs ten pounds.

### What to send

You must provide:

- Your passport
- Two photographs
- A bank statement

Let me know if you'd like it shorter!
"""
CARRIED = SOURCE.replace(
    "The form must be signed by [the tenant](https://a.example/t)",
    "[The tenant](https://a.example/t) must sign the form",
)


@pytest.fixture
def verify(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def verify(command, status):
        assert main(["verify", *command.split()]) == status
        return capsys.readouterr()

    return verify


def test_lines_give_one_object_a_pair(verify):
    write("a.txt", "Take 2 tablets a day.\r\n\r\nTake 2 tablets a day.\r\n\r\n")
    write("b.txt", "Take two tablets a day.\n\nTake 3 tablets a day.")
    output, summary = verify("a.txt b.txt --lines --format json", 1)
    first, empty, last = map(json.loads, output.splitlines())
    assert first == empty == {"passed": True, "problems": []}
    assert (last["passed"], [(it["kind"], *it) for it in last["problems"]]) == (False, [("number", "kind", "message")])
    assert "no --verifier" in summary
    verify("a.txt b.txt --lines -o c.txt", 1)
    assert Path("c.txt").read_bytes() == b"Take two tablets a day.\r\n\r\nTake 2 tablets a day.\r\n\r\n"


@pytest.mark.parametrize("name", ["b.txt", "b.md", "-"])
def test_a_pasted_rewrite_is_reported_and_carried_over(verify, monkeypatch, name):
    write("a.md", SOURCE)
    write(name, PASTED)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PASTED.encode())))
    groups = json.loads(verify(f"a.md {name} --format json -o c.md", 1).out)["groups"]
    failed = [(it["source_line"], it["rewrite_line"], it["problems"][0]["kind"]) for it in groups if not it["passed"]]
    assert failed == [(3, 7, "number"), (None, 11, "addition"), (7, None, "omission")]
    assert [it["rewrite_line"] for it in groups if it["change"] == "ignored"] == [1, 1, 13, 21]
    assert [it["source_line"] for it in groups if "quotation" in it.get("left_out", "")] == [5]
    assert Path("c.md").read_text() == CARRIED


def test_the_text_report_has_both_places(verify):
    write("a.md", SOURCE)
    write("b.txt", PASTED)
    report = verify("a.md b.txt", 1).out
    assert (
        "a.md:3: Payment is required within 30 days.\nb.txt:7: Payment is required within 20 days.\n  number" in report
    )


@pytest.mark.parametrize("link", ["and", "or"])
@pytest.mark.parametrize(("lead", "wanted"), [("You must bring:", "You must bring"), ("Bring these:", "Bring these:")])
def test_bullets_become_a_sentence_again(tmp_path, link, lead, wanted):
    source = write(tmp_path / "a.txt", f"You must bring a passport {link} a licence.")
    (group,) = verify_files(source, write(tmp_path / "b.txt", f"{lead}\n• A passport\n• A licence")).groups
    assert group.rewrite == f"{wanted} a passport {link} a licence."


def test_word_gets_tracked_changes_and_a_comment_at_each_failure(verify):
    body = word.paragraph("The form must be signed by ", word.link(word.run("the tenant")), ". Pay within 30 days.")
    quoted = word.paragraph("Part ", word.field("REF a", "4"), " is read by the board.")
    source = word.docx(body + quoted, header=word.paragraph("Northtown Council"))
    write("a.docx", source)
    write("b.txt", "The tenant must sign the form. Pay within 20 days.\n\nThe board reads Part 4.")
    assert "a.docx, paragraph 1: Pay within 30 days." in verify("a.docx b.txt -o c.docx --track-changes", 1).out
    result = Path("c.docx").read_bytes()
    assert word.words(result) == "The tenant must sign the form. Pay within 30 days.\nThe board reads Part 4."
    assert word.words(result, reject=True) == word.words(source)
    (comment,) = word.elements(result, "comment", "word/comments.xml")
    assert '"30 days" became "20 days"' in word.text_of(comment)
    items = word.content(result)
    start, end = (next(at for at, it in enumerate(items) if f"<commentRange{side}" in it) for side in ("Start", "End"))
    assert "".join(it[0] for it in items[start:end] if isinstance(it, tuple)) == "Pay within 30 days."


def test_terms_to_keep_come_from_arguments_and_settings(verify):
    write("a.txt", "We will commence the work soon.")
    write("b.txt", "We will start the work soon.")
    write("keep.txt", "commence")
    verify("a.txt b.txt", 0)
    assert "term" in verify("a.txt b.txt --keep keep.txt", 1).out
    write("simplify-smt.toml", 'keep = ["commence"]')
    verify("a.txt b.txt", 1)
    verify("a.txt b.txt --no-settings", 0)


def test_a_link_that_leads_elsewhere_fails(tmp_path):
    source = write(tmp_path / "a.html", '<p>Read <a href="https://a.example/x">the guide</a> first.</p>')
    for address, kinds in (("a.example/x", []), ("b.example/x", ["link"])):
        (group,) = verify_files(source, write(tmp_path / "b.md", f"First read [the guide](https://{address}).")).groups
        assert [problem.kind for problem in group.problems] == kinds


def test_code_that_one_format_reads_as_prose_is_not_added(tmp_path):
    source = write(tmp_path / "a.md", "The job is started by `run_all`.\n\n```\nprint the totals\n```\n")
    comparison = verify_files(source, write(tmp_path / "b.txt", "`run_all` starts the job.\n\nprint the totals\n"))
    assert comparison.passed
    assert comparison.revision.text == "`run_all` starts the job.\n\n```\nprint the totals\n```\n"


def test_sentences_of_two_paragraphs_are_not_joined(tmp_path):
    source = write(tmp_path / "a.txt", "Dogs are banned.\n\nCats are banned.\n")
    comparison = verify_files(source, write(tmp_path / "b.txt", "Dogs and cats are banned.\n"))
    assert comparison.passed
    assert comparison.revision.edits == []
    assert "side by side" in comparison.left_out[0]
    with pytest.raises(InputError, match="no prose"):
        verify_files(source, write(tmp_path / "c.txt", "\n"))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("a.txt missing.txt", "missing.txt"),
        ("a.txt b.txt --lines", "has 1 line and b.txt has 2"),
        ("a.txt b.txt -o a.txt", "also an input"),
        ("a.txt b.txt -o c.docx", "same extension"),
        ("a.txt b.txt -o c.txt --track-changes", "not a Word file"),
        ("a.txt b.txt --track-changes", "name it with -o"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(verify, command, message):
    write("a.txt", "One.\n")
    write("b.txt", "One.\nTwo.\n")
    assert message in verify(command, 2).err
    assert sorted(path.name for path in Path().iterdir()) == ["a.txt", "b.txt"]


def test_a_reply_in_a_block_of_code_and_with_other_accents_is_the_same_text(tmp_path):
    source = write(tmp_path / "a.txt", "The caf\u00e9 is run by us.")
    rewrite = write(tmp_path / "b.txt", "```text\n# Our cafe\u0301\n\nThe cafe\u0301 is run by us.\n```\n")
    comparison = verify_files(source, rewrite)
    assert (comparison.passed, comparison.revision.edits) == (True, [])
