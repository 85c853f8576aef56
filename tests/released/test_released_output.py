"""What programs read from `simplify` and `check`: text, JSON fields, the report's columns and exit statuses."""

import csv
import json
from pathlib import Path

import docx_files
import pytest
import tiny

TEXT = "Go.\n\nWe commence now.\n"
EDIT = {
    "start": 8,
    "end": 16,
    "line": 3,
    "column": 4,
    "original": "commence",
    "replacement": "start",
    "reason": "a commoner word",
    "alternatives": ["begin"],
}


def records(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.fixture(autouse=True)
def document(run):
    tiny.write(Path("a.txt"), TEXT)


def test_simplify_gives_a_json_object_for_each_file(run):
    [record] = records(run("simplify a.txt --model MODEL --format json"))
    assert (record["path"], record["text"]) == ("a.txt", "Go.\n\nWe start now.\n")
    [edit] = record["edits"]
    assert edit.items() >= EDIT.items()
    assert "small" in edit["origin"]


def test_simplify_gives_a_json_object_for_each_line(run):
    found = records(run("simplify a.txt --model MODEL --format json --lines"))
    assert [(record["path"], record["text"]) for record in found] == [
        ("a.txt", text) for text in ("Go.", "", "We start now.")
    ]
    assert found[2]["edits"][0].items() >= (EDIT | {"start": 3, "end": 11}).items()


def test_check_gives_a_line_for_each_suggestion(run):
    assert run("check a.txt --model MODEL", status=1) == 'a.txt:3:4: "commence" -> "start" (a commoner word)\n'


def test_check_gives_a_json_object_for_each_suggestion(run):
    long, edit = records(run("check a.txt --model MODEL --format json --max-words 2", status=1))
    assert edit.items() >= (EDIT | {"path": "a.txt", "kind": "edit"}).items()
    assert long.keys() & edit.keys() >= {*EDIT, "origin"}
    assert long.items() >= {"kind": "long-sentence", "start": 5, "end": 21, "line": 3, "column": 1}.items()
    assert long["original"] == long["replacement"] == "We commence now."


@pytest.mark.parametrize(("words", "options", "status"), [(40, "", 0), (41, "", 1), (41, "--max-words 0", 0)])
def test_check_points_at_a_sentence_of_over_forty_words(run, words, options, status):
    run(f"check --model MODEL {options}", " ".join(("we saw the cat and " * 9).split()[:words]) + ".", status)


def test_the_report_has_its_columns_and_a_row_for_a_bad_file(run):
    tiny.write(Path("b.docx"), "not a Word file")
    run("simplify a.txt b.docx -o out --model MODEL --report report.csv", status=2)
    header, good, bad = (row[:6] for row in csv.reader(Path("report.csv").read_text().splitlines()))
    assert header == ["path", "sentences", "edits", "grade_before", "grade_after", "error"]
    assert (good[:3], good[5]) == (["a.txt", "2", "1"], "")
    assert float(good[3]) >= float(good[4])
    assert bad[:5] == ["b.docx", "", "", "", ""]
    assert bad[5]


def test_a_diff_is_a_patch_and_a_page_is_html(run):
    patch = run("simplify a.txt --model MODEL --format diff")
    assert "--- a/a.txt\n+++ b/a.txt\n" in patch
    assert "-We commence now.\n+We start now.\n" in patch
    assert run("simplify a.txt --model MODEL --format html").lower().startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("extensions", "text"),
    [
        ("txt text", "We {} now.\r\n"),
        ("md markdown mdown mkd", "We {} `commence`.\n\n<!-- simplify off -->\nWe commence.\n<!-- simplify on -->\n"),
        ("html htm xhtml", '<p title="commence">We {} now.</p><p translate="no">We commence.</p>'),
        ("csv", "other,text\nWe commence.,We {} now.\n"),
        ("tsv tab", "other\ttext\nWe commence.\tWe {} now.\n"),
        ("jsonl ndjson", '{{"other": "We commence.", "text": "We {} now."}}\n'),
    ],
)
def test_an_extension_chooses_its_format(run, extensions, text):
    paths = [tiny.write(Path(f"in/a.{extension}"), text.format("commence")) for extension in extensions.split()]
    run("simplify in --in-place --column text --model MODEL")
    assert {path.read_bytes().decode() for path in paths} == {text.format("start")}


def test_a_word_file_takes_tracked_changes_and_comments(run):
    tiny.write(Path("a.docx"), docx_files.docx(docx_files.paragraph(docx_files.run("We commence now."))))
    run("simplify a.docx -o b.docx --track-changes --comments --model MODEL")
    parts = docx_files.unzipped(Path("b.docx").read_bytes())
    assert b">commence</w:delText>" in parts["word/document.xml"]
    assert b"a commoner word" in parts["word/comments.xml"]


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("--version", 0),
        ("--help", 0),
        ("simplify a.txt --model MODEL", 0),
        ("check --model MODEL", 0),
        ("check a.txt --model MODEL", 1),
        ("check a.txt missing.txt --model MODEL", 2),
        ("simplify missing.txt --model MODEL", 2),
        ("simplify a.txt --model missing", 2),
        ("simplify --no-such-flag", 2),
        ("", 2),
    ],
)
def test_the_exit_status_tells_success_findings_and_bad_input_apart(run, command, status):
    run(command, "Go.", status)
