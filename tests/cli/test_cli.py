"""The researcher's commands, with good and bad input."""

import gzip
import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import kenlm
import pytest
import tiny

from simplify_smt.cli.main import main

PACK = tiny.ppdb("commence", "start") + tiny.ppdb("commence", "begin", "p(e|f)=2") + tiny.ppdb("prior to", "before")
FILES = {
    "weights": "Edits 5\np(e|f) -1\n",
    "source": "We will commence prior to noon.\nThey commence.\n",
    "ref": "We will start before noon.\nThey start.\n",
    "short": "We will start before noon.\n",
    "empty": "",
    "binary": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe",
    "cut.gz": gzip.compress("".join(tiny.ppdb(f"a{n}", "b\tc") for n in range(500)).encode())[:-200],
    "bad.ppdb": PACK + "commence ||| start\n",
    "bad.rules": "a -> b\nc => d\n",
}
DECODE = "decode --model model --weights weights"


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cli")
    tiny.model(folder, PACK)
    for name, content in FILES.items():
        tiny.write(folder / name, content)
    manifest = shutil.copytree(folder / "model", folder / "later") / "manifest.json"
    manifest.write_text(json.dumps({"kind": "simplify-smt model", "format_version": 99}))
    return folder


@pytest.fixture
def run(template, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(shutil.copytree(template, tmp_path / "work"))

    def run(command, stdin=b"", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            found = main(command.split())
        except SystemExit as stop:
            found = stop.code
        output = capfd.readouterr()
        assert found == status, output.err
        return output

    return run


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("", ""),
        ("\n", "\n"),
        ("\nCommence.\n \n\nprior to it\n\n", "\nStart.\n \n\nbefore it\n\n"),
        ("Commence “é”\r\n\r\nso\r\n", "Start “é”\r\n\r\nso\r\n"),
        ("\ufeffcommence", "start\n"),
    ],
)
def test_decode_gives_one_line_for_each_and_blank_lines_keep_their_places(run, source, expected):
    run(f"{DECODE} -o out", source.encode())
    assert Path("out").read_bytes() == expected.encode()


def test_decode_reads_a_file_and_writes_only_the_text_to_standard_output(run):
    assert tuple(run(f"{DECODE} source")) == (FILES["ref"], "")


def test_nbest_lists_are_in_joshuas_format(run):
    rows = [line.split(" ||| ") for line in run(f"{DECODE} --nbest 5", b"\nThey commence.\n").out.splitlines()]
    assert [(index, text, float(score)) for index, text, _, score in rows] == [
        ("0", "", 0),
        ("1", "They start.", 4),
        ("1", "They begin.", 3),
        ("1", "They commence.", 0),
    ]
    assert {"Edits=1", "p(e|f)=2"} <= set(rows[2][2].split())


def test_any_number_of_jobs_gives_the_lines_in_order(run):
    source = "".join(f"{number} commence\n" for number in range(1200))
    assert run(f"{DECODE} --jobs 2", source.encode()).out == source.replace("commence", "start")


@pytest.mark.parametrize("options", ["", "--jobs 2"])
def test_a_closed_pipe_is_a_quiet_exit(run, options):
    tiny.write(Path("long"), FILES["source"] * 5000)
    command = [sys.executable, "-m", "simplify_smt", *f"{DECODE} long {options}".split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"We will start before noon.\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_model_is_built_tuned_described_and_used(run):
    assert "3 rules" in run("model build pack --lm lm.arpa -o new").err
    assert "iteration 1: BLEU" in run("tune --model new --source source --refs ref --objective bleu --iterations 1").err
    assert ["tuned", "to", "bleu"] in [line.split() for line in run("model info new").out.splitlines()]
    assert run("decode source --model new --objective bleu").out == FILES["ref"]


def test_rebuilding_sets_tuned_weights_aside_unless_asked_to_keep_them(run):
    shutil.copy("weights", "model/weights/sari.txt")
    run("model build pack --lm model/lm.arpa -o model --keep-weights --best 1 --filter source")
    assert len(run("decode --model model --objective sari --nbest 9", b"commence").out.splitlines()) == 2
    assert "--keep-weights" in run("model build pack --lm lm.arpa -o model").err
    assert Path("model/old-weights/sari.txt").read_text() == FILES["weights"]
    assert "no weights" in run("decode --model model --objective sari", status=2).err


def test_evaluate_warns_of_an_output_among_its_references(run):
    assert "one of the references" in run("evaluate --source source --refs ref source --output ref").err


def test_check_still_fails_when_its_pipe_closes(tmp_path):
    path = tiny.write(tmp_path / "a.txt", "Pay prior to noon.\n\n" * 5000)
    with subprocess.Popen([sys.executable, "-m", "simplify_smt", "check", path], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
    assert process.returncode == 1


@pytest.mark.parametrize("options", ["--format html -o kept.docx", "-o out.txt --report kept.docx", "--keep kept.docx"])
def test_a_word_file_is_not_taken_for_another_kind_of_file(run, options):
    kept = tiny.write(Path("kept.docx"), b"PK\x03\x04\x81")
    assert "kept.docx" in run(f"simplify source {options}", status=2).err
    assert kept.read_bytes() == b"PK\x03\x04\x81"


def test_a_keep_list_covers_regular_forms_and_may_have_commas(run):
    tiny.write(Path("keep"), "utilize, prior to\n")
    text = "They utilized it prior to noon in order to win.\n"
    assert run("simplify --keep keep", text.encode()).out == text.replace("in order to", "to")


def test_evaluate_gives_the_papers_worked_example(run):
    for number, words in enumerate(["About 95 species are currently known", "About 95 species are now accepted"]):
        tiny.write(Path(f"ref.{number}"), f"{words} .\n")
    tiny.write(Path("ref.2"), "95 species are now accepted .\n")
    tiny.write(Path("source"), "About 95 species are currently accepted .\n")
    command, output = "evaluate --source source --refs ref.0 ref.1 ref.2 --output -", b"About 95 you now get in ."
    scores = json.loads(run(f"{command} --json", output).out)
    assert scores["sari"] == pytest.approx(26.8278, abs=1e-3)
    assert {"sari_corpus", "bleu", "fkgl", "fkbleu", "signature"} <= set(scores)
    assert "26.83" in run(command, output).out


def test_lookup_lists_a_phrases_rules_likeliest_first(run):
    lines = run("rules lookup Commence --model model --level strong").out.splitlines()
    assert [line.split()[2] for line in lines if "PPDB]" in line] == ["start", "begin"]


def test_lm_train_writes_a_model_of_the_words_that_the_decoder_sees(run):
    run("lm train ref source -o new.arpa --order 4")
    model = kenlm.Model("new.arpa")
    assert model.order == 4
    assert [word in model for word in ("they", "noon", ".", "They", "noon.")] == [True, True, True, False, False]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("model build cut.gz --lm lm.arpa -o model", "cut.gz is truncated"),
        ("model build pack bad.ppdb --lm lm.arpa -o new", "bad.ppdb, line 4: expected at least 4 fields"),
        ("model build bad.rules --lm lm.arpa -o model", "bad.rules, line 2: expected a rule"),
        ("model build binary --lm lm.arpa -o new", "binary"),
        ("model build empty --lm lm.arpa -o new", "empty has no rules"),
        ("model build nowhere -o new", "no pack at nowhere"),
        ("model build pack --lm source -o new", "source is not a language model"),
        ("model build pack --lm binary -o new", "binary is not a language model"),
        ("model build pack --lm empty -o new", "empty is not a language model"),
        ("model build pack --lm nowhere -o new", "no language model at nowhere"),
        ("model build pack --lm lm.arpa -o .", "would delete"),
        ("model build pack --lm lm.arpa -o source", "would delete source"),
        ("model info nowhere", "nowhere is not a model folder"),
        ("model info later", "format version 99"),
        ("decode source --model nowhere -o out", "nowhere is not a model folder"),
        ("decode source --model later -o out", "upgrade simplify-smt"),
        ("decode source --model model --objective bleu", 'no weights for "bleu"'),
        ("decode source --model model --weights source", "source, line 1: expected a name and a number"),
        ("decode source --model model --weights empty", "empty has no weights"),
        (f"{DECODE} binary -o ref", "binary"),
        (f"{DECODE} cut.gz -o ref", "cut.gz is truncated"),
        (f"{DECODE} nowhere -o out", "nowhere: No such file"),
        (f"{DECODE} model", "model: Is a directory"),
        (f"{DECODE} source -o source", "also an input"),
        (f"{DECODE} source -o model", "model: Is a directory"),
        (f"{DECODE} source --nbest 0", "1 or more"),
        ("tune --model model --source source --refs ref short", "short has 1 lines but source has 2"),
        ("tune --model model --source empty --refs empty", "empty has no sentences"),
        ("tune --model model --source binary --refs ref", "binary"),
        ("tune --model nowhere --source source --refs ref", "nowhere is not a model folder"),
        ("tune --model later --source source --refs ref", "format version 99"),
        ("tune --model model --source source", "--refs"),
        ("evaluate --source source --output ref --refs ref short", "short has 1 lines but source has 2"),
        ("evaluate --source source --output short --refs ref", "each output file needs"),
        ("evaluate --source source --output binary --refs ref", "binary"),
        ("rules learn source -o ref", "source, line 1: expected a complex sentence"),
        ("rules learn cut.gz -o out", "cut.gz is truncated"),
        ("rules learn binary -o out", "binary"),
        ("rules lookup a --model later", "format version 99"),
        ("rules lookup a --model model --rules bad.rules", "bad.rules, line 2"),
        ("lm train cut.gz -o lm.arpa", "cut.gz is truncated"),
        ("lm train binary -o out", "binary"),
        ("lm train empty -o out", "no "),
        ("lm train source -o out --order 9", "order"),
        ("lm train source -o out --prune 1 0 0 0 0", "prun"),
        ("translate", "invalid choice"),
    ],
)
def test_bad_input_gets_a_clear_message_and_changes_no_file(run, command, message):
    before = everything()
    output = run(command, status=2)
    assert message in output.err.partition("error: ")[2]
    assert not output.out
    assert everything() == before
