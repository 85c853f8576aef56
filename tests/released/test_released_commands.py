"""Each command for researchers, run on a few sentences."""

import gzip
import json
import os
from pathlib import Path

import pytest
import tiny
from simplify_smt.datasets import TEST_SETS, TUNING_SETS

SOURCE = "We will commence now.\nThey will purchase a house.\nYou can commence soon.\nWe purchase food.\n"
PLAIN = SOURCE.replace("commence", "start").replace("purchase", "buy")
PACK = tiny.ppdb("commence", "start") + tiny.ppdb("purchase", "buy")
CORPUS = "--source source --refs plain"


@pytest.fixture(autouse=True)
def files(run, monkeypatch):
    for name, text in {"source": SOURCE, "plain": PLAIN, "pack": PACK}.items():
        tiny.write(Path(name), text)
    tiny.write(Path("pro.toml"), "iterations = 1\nnbest = 4\nsamples = 20\n")
    monkeypatch.setenv("SIMPLIFY_SMT_DATA", os.path.abspath("data"))


def test_a_model_is_built_tuned_described_and_decoded_with(run):
    run("lm train plain -o lm.arpa --order 2")
    assert Path("lm.arpa").read_text().lstrip().startswith("\\data\\")
    run("model build pack --lm lm.arpa -o model")
    run(f"tune --model model {CORPUS} --settings pro.toml --jobs 1")
    assert Path("model/weights/sari.txt").is_file()
    assert "sari" in run("model info model")
    assert run("decode source --model model") == PLAIN


def test_decode_reads_and_writes_joshuas_formats(run):
    tiny.write(Path("weights"), "Edits 2\nRank -1\n")
    output = run("decode --model MODEL --weights weights --nbest 3", "We commence.")
    rows = [line.split(" ||| ") for line in output.splitlines()]
    assert [(index, text, float(score)) for index, text, _, score in rows] == [
        ("0", "We start.", 2),
        ("0", "We begin.", 1),
        ("0", "We commence.", 0),
    ]
    assert float(dict(feature.split("=") for feature in rows[0][2].split())["Edits"]) == 1


@pytest.mark.parametrize("command", ["learn pairs", f"tally {CORPUS}"])
def test_learned_rules_make_a_pack(run, command):
    pairs = zip(SOURCE.splitlines(), PLAIN.splitlines(), strict=True)
    tiny.write(Path("pairs"), "".join(f"{source}\t{plain}\n" for source, plain in pairs))
    run(f"rules {command} -o learned")
    assert "||| commence ||| start |||" in Path("learned").read_text()


def test_lookup_lists_a_words_targets(run):
    assert {"start", "begin"} <= set(run("rules lookup commence --model MODEL").split())


def test_evaluate_and_compare_give_their_json(run):
    tiny.write(Path("source"), "We will commence now.\nWe purchase food.\n")
    tiny.write(Path("plain"), "We will start now.\nWe buy food.\n")
    expected = {"sari": 12.14, "sari_add": 0, "sari_keep": 36.41, "sari_delete": 0, "sari_corpus": 12.29}
    expected |= {"sari_corpus_add": 0, "sari_corpus_keep": 36.88, "sari_corpus_delete": 0}
    expected |= {"bleu": 22.96, "bleu_sentence": 32.78, "ibleu": 19.51, "fkgl": 0.95, "fkbleu": 31.17}
    scores = json.loads(run(f"evaluate {CORPUS} --output source --json"))
    assert {name: scores[name] for name in expected} == pytest.approx(expected, abs=0.01)
    assert "nrefs:1" in scores["signature"]

    expected |= {"tokens": 4.5, "characters": 19, "edit_distance": 0, "copied": 100, "split": 0}
    source, plain = json.loads(run(f"compare {CORPUS} --outputs source plain --samples 10 --json"))["systems"]
    assert {name: source[name] for name in expected} == pytest.approx(expected, abs=0.01)
    assert source["intervals"]["sari"] == pytest.approx([11.31, 12.96], abs=0.01)
    assert (source["name"], source["p_value"]) == ("source", None)
    assert plain["p_value"] == plain["p_values"]["sari"] == pytest.approx(1 / 11)


def test_correlate_gives_rho_by_metric_and_aspect(run):
    ratings = "1,We will start now.,3,1,3\n1,We will start soon.,2,2,2\n1,They go.,1,3,1\n"
    tiny.write(Path("ratings.csv"), f"sent_id,simp_sent,fluency,meaning,simplicity\n{ratings}")
    found = json.loads(run(f"correlate {CORPUS} --ratings ratings.csv --json"))
    assert found["sari"] == pytest.approx({"fluency": 1, "meaning": -1, "simplicity": 1})


def test_data_prints_a_files_path(run):
    path = tiny.write(Path("data/ppdb/ppdb-1.0-m-lexical.gz"), PACK)
    assert run("data ppdb/ppdb-1.0-m-lexical.gz") == f"{path.absolute()}\n"


def test_reproduce_writes_its_tables(run, monkeypatch):
    def offline(*_):
        raise ConnectionError

    monkeypatch.setattr("pooch.retrieve", offline)
    tokenised = "turkcorpus/tokenised/test.8turkers.tok"
    sets = TEST_SETS["turkcorpus"], TUNING_SETS["turkcorpus"]
    plain = [
        *(name for files in sets for name in files[1:]),
        *(f"{tokenised}.turk.{number}" for number in range(8)),
        f"{tokenised}.simp",
        *(f"outputs/raw/{name}" for name in "Hybrid Dress-Ls EditNTS PBMT-R SBMT-SARI DMASS-DCSS ACCESS MUSS".split()),
        *(f"outputs/tokenised/{name}30it.test.output.1best" for name in ("glbleu", "sari")),
        "outputs/tokenised/moses.test.output.1rerank",
    ]
    data = dict.fromkeys(plain, PLAIN) | dict.fromkeys([f"{tokenised}.norm", *(files[0] for files in sets)], SOURCE)
    for name, text in data.items():
        tiny.write(Path("data", name), text)
    for name, text in {
        "data/ppdb/ppdb-1.0-m-lexical.gz": PACK,
        "data/ppdb/meteor-paraphrase-en.gz": "0.5\nfood\nmeals\n",
        "rules/learned.gz": tiny.ppdb("house", "home", "FromPairs=1 LogRate=-1"),
    }.items():
        tiny.write(Path(name), gzip.compress(text.encode()))
    tiny.write(Path("rules/own.rules"), "vessel -> boat\n")
    tables = run("reproduce rules -o out --settings pro.toml --jobs 1")
    assert "PPDB alone" in tables
    assert Path("out/tables.md").read_text(encoding="utf-8") == tables
