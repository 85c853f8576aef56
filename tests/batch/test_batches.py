"""Folders, reports, settings, `check`, and work shared between processes."""

import csv
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from simplify_smt.batch import running, sharing
from simplify_smt.engines.setup import Setup

from commands import model, run, tree, write  # isort: skip

__all__ = ["model", "run"]
LONG = "We walk " + "on and " * 22 + "on."


def test_a_folder_is_mirrored_and_a_bad_file_does_not_stop_the_rest(run):
    files = {
        "a.txt": b"\0\0\x01",
        "b/c.MD": "Utilize it.",
        "d.png": "x",
        "e.csv": "a\n",
        ".git/f.txt": "x",
        "g.txt": "",
    }
    for name, content in files.items():
        write(f"in/{name}", content)
    output, messages = run("simplify in -o out", status=2)
    assert (output, tree("out")) == (b"", {"b/c.MD": b"Use it.", "g.txt": b""})
    for expected in ("error: in/a.txt", "skipped in/d.png: unknown", "skipped in/e.csv: a table needs --column"):
        assert expected in messages
    assert "2 files, 1 sentence, 1 edit; reading grade 8.8 before, -3.0 after; 1 failed; 3 skipped" in messages


def test_several_paths_keep_their_names_and_the_output_folder_is_not_read(run):
    for name in ("a/x.txt", "b/x.txt", "y.txt"):
        write(name, "utilize")
    run("simplify a b y.txt y.txt -o out")
    assert tree("out") == dict.fromkeys(["a/x.txt", "b/x.txt", "y.txt"], b"use")
    run("simplify . -o out")
    assert len(tree("out")) == 3


def test_in_place_keeps_permissions_and_leaves_unchanged_files_alone(run):
    write("d/a.txt", "utilize").chmod(0o640)
    os.utime(write("d/b.txt", "use"), (1, 1))
    Path("d/link.txt").symlink_to(write("outside.txt", "utilize").absolute())
    run("simplify d --in-place")
    assert tree("d") == {"a.txt": b"use", "b.txt": b"use", "link.txt": b"utilize"}
    assert (Path("d/a.txt").stat().st_mode & 0o777, Path("d/b.txt").stat().st_mtime) == (0o640, 1)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("a/x.txt -o a/x.txt", "also an input"),
        ("a/x.txt -o link.txt", "also an input"),
        ("a/x.txt -o a", "also an input"),
        ("a -o a/../a", "also an input"),
        ("a --format html -o a/x.txt", "also an input"),
        ("a -o out --report a/x.txt", "name another report"),
        ("a -o out --report out/x.txt", "name another report"),
        ("a/x.txt b/x.txt -o out", "would both be written to out/x.txt"),
        ("a/x.txt c/X.TXT -o out", "would both be written"),
        ("a -o b/x.txt", "need a folder"),
        ("a", "is a folder"),
        ("a --format json -o b", "writes one file"),
        ("a --in-place --format diff", "leave out --format diff"),
        ("--in-place", "standard input"),
        ("a/x.txt -o x.docx", "same extension"),
        ("nowhere.txt -o new/x.txt", "nowhere.txt: No such file"),
        ("nowhere.txt --format html -o b/x.txt", "No such file"),
        ("a -o out --model nowhere", "not a model folder"),
        ("late.jsonl --column text --in-place", "line 9001"),
    ],
)
def test_a_clash_or_failure_changes_no_file(run, command, message):
    for name in ("a/x.txt", "b/x.txt", "c/X.TXT"):
        write(name, "utilize")
    write("late.jsonl", '{"text": "utilize"}\n' * 9000 + "{")
    Path("link.txt").symlink_to("a/x.txt")
    before = tree(), sorted(os.listdir())
    assert message in run(f"simplify {command}", status=2)[1]
    assert (tree(), sorted(os.listdir())) == before


def test_a_heading_that_another_file_links_to_keeps_its_words(run):
    write("d/README.md", "[See](guide.md#utilize-it)\n\n# Utilize more\n")
    write("d/guide.md", "# Utilize it\n\n# Utilize that\n\n[Back](./#utilize-more)")
    before = tree("d")
    run("simplify d --in-place")
    assert tree("d") == {name: text.replace(b"Utilize that", b"Use that") for name, text in before.items()}


def test_the_report_has_the_hardest_file_first_and_no_formula(run):
    write("easy.txt", "The cat sat. The dog ran.")
    write("=hard.txt", "We utilize it.")
    run("simplify easy.txt =hard.txt gone.txt -o out --report r.csv", status=2)
    rows = list(csv.reader(Path("r.csv").read_text().splitlines()))
    # 0.39 * 3 words + 11.8 * 5 syllables / 3 words - 15.59, and the same with 3 syllables
    assert rows[1:3] == [["'=hard.txt", "1", "1", "5.2", "-2.6", ""], ["easy.txt", "2", "0", "-2.6", "-2.6", ""]]
    assert rows[3][0] == "gone.txt" and "No such file" in rows[3][-1]


def test_a_long_file_is_graded_from_a_sample_unless_there_is_a_report(run):
    write("a.txt", "We utilize the old red van to go to work on the days when it is too wet to walk.\n" * 3300)
    exact = run("simplify a.txt --lines --report r.csv")[1]
    assert "3,300 sentences, 3,300 edits" in exact
    assert run("simplify a.txt --lines")[1] == exact.replace("grade", "grade about")


def test_check_gives_places_and_exits_1_only_for_suggestions(run):
    write("a.md", f"# Title\r\n\r\n- “So” we *utilize* it. {LONG}\r\n")
    write("b.txt", "We use it.")
    before = tree()
    assert run("check .", status=1)[0].decode().splitlines() == [
        'a.md:3:12: "utilize" -> "use" (a plainer way to say it)',
        'a.md:3:25: a sentence of 47 words; try splitting it: "We walk on and on and…"',
    ]
    records = map(json.loads, run("check a.md --format json", status=1)[0].splitlines())
    assert [(found["kind"], found["original"]) for found in records] == [("edit", "utilize"), ("long-sentence", LONG)]
    assert run("check b.txt")[0] == b""
    assert run("check a.md gone.txt", status=2)[0]
    assert tree() == before


def test_check_does_not_call_a_sentence_long_if_an_edit_splits_it(run):
    half = "we walk " + "on and " * 11 + "on"
    assert run("check", stdin=f"So {half}; however, {half}.".encode(), status=1)[0].count(b"\n") == 1
    assert run("check --max-words 47", stdin=LONG.encode())[0] == b""


@pytest.mark.parametrize(("name", "heading"), [("simplify-smt.toml", ""), ("pyproject.toml", "[tool.simplify-smt]\n")])
def test_a_project_keeps_its_settings_in_a_file(run, monkeypatch, name, heading):
    lines = 'level = "Light"\nkeep = ["utilize"]\nkeep-files = "keep"\nrules = ["own"]\nexclude = ["docs/old"]\n'
    write(f"p[1]/{name}", f"\ufeff{heading}{lines}")
    write("p[1]/keep", "prior to\n")
    write("p[1]/own", "van -> car\n[standard: shorter]\nmorning -> day\n")
    write("p[1]/docs/old/b.txt", "the van")
    write("p[1]/docs/a.txt", "We utilize the van prior to morning.")
    assert run("simplify p[1]/docs/a.txt")[0] == b"We utilize the car prior to morning."
    monkeypatch.chdir("p[1]/docs")
    assert run("simplify a.txt --level standard")[0] == b"We utilize the car prior to day."
    assert run("simplify a.txt --no-settings")[0] == b"We use the van before morning."
    assert run("check old/b.txt")[0] == b""


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("level = light", "not TOML"),
        ('levle = "light"', 'no setting "levle"'),
        ('level = "hard"', 'no level "hard"'),
        ("keep = [1]", "a list of texts"),
        ("max-words = true", "whole number"),
        ('rules = "gone"', "not a file"),
    ],
)
def test_bad_settings_are_named(run, settings, message):
    write("simplify-smt.toml", settings)
    messages = run("check", status=2)[1]
    assert "simplify-smt.toml" in messages and message in messages


def test_the_commit_hook_runs_check(run):
    hooks = (Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text()
    _, *command = shlex.split(hooks.partition("entry:")[2].splitlines()[0])
    write("a b.md", "Utilize it.")
    assert run(" ".join(command), "a b.md", status=1)[0].startswith(b"a b.md:1:1:")


@pytest.mark.parametrize("jobs", [1, 2])
def test_any_number_of_jobs_gives_the_same_bytes(run, monkeypatch, jobs):
    monkeypatch.setattr(sharing, "_LARGE_AMONG_MANY", 10_000)
    prose = "".join(f"Van {number} is the one that we *utilize* on {'wet ' * 30}days.\n\n" for number in range(900))
    files = {
        "a.txt": prose,
        "b.md": prose,
        "c.csv": f"text\n{prose}",
        **{f"{n}.html": f"utilize {n}" for n in range(70)},
    }
    for name, text in files.items():
        write(f"in/{name}", text)
    write("in/bad.txt", b"\0\0\x01")
    assert "2,770 edits" in run(f"simplify in -o out --column text --jobs {jobs}", status=2)[1]
    assert tree("out") == {name: text.replace("utilize", "use").encode() for name, text in files.items()}


@pytest.mark.parametrize(
    ("setup", "jobs", "expected"),
    [
        (Setup(), None, None),
        (Setup(engine="editnts"), None, None),
        (Setup(context_model="a"), None, 1),
        (Setup(context_model="a"), 3, 3),
    ],
)
def test_the_context_model_gets_one_process_unless_more_are_asked_for(monkeypatch, setup, jobs, expected):
    monkeypatch.setattr(running, "ordered_map", lambda task, chunks, jobs: jobs)
    assert running.choose_mapper(setup, jobs, None)(None, []) == expected


def test_a_closed_pipe_is_a_quiet_exit(model, tmp_path):
    path = write(tmp_path / "a.txt", "We utilize it.\n" * 30_000)
    command = [sys.executable, "-m", "simplify_smt", "simplify", path, "--lines", "--jobs", "2", "--model", model]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"We use it.\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
