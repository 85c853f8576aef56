"""Systems are compared with sound statistics, in every format."""

import json
import random
import shutil
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import tiny
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from scipy import stats

from simplify_smt import Corpus, InputError
from simplify_smt.cli.main import main
from simplify_smt.metrics import Tokeniser, evaluate
from simplify_smt.metrics.evaluation import Measurement
from simplify_smt.workbench import (
    PAPER_COLUMNS,
    Table,
    bootstrap,
    compare,
    paper_corpus,
    paper_systems,
    score_table,
    sentence_scores,
)
from simplify_smt.workbench.description import edit_distance

CORPUS = Corpus.read(tiny.SAMPLE / "tune.source", [tiny.SAMPLE / f"tune.ref.{number}" for number in (0, 1)])
GOOD = (tiny.SAMPLE / "tune.ref.2").read_text().splitlines()
COMPARE = "compare --source tune.source --refs tune.ref.0 tune.ref.1"
PUBLISHED = {
    "turkcorpus": {
        "sari": [25.91, 26.10, 32.41, 36.50, 37.79, 38.08, 36.77, 39.87, 42.20],
        "sari_corpus": [26.29, 31.50, 36.97, 37.66, 38.04, 39.56, 39.92, 41.38, 42.55],
        "bleu": [99.36, 50.71, 81.08, 86.57, 82.49, 72.78, 73.29, 76.36, 80.21],
    },
    "asset": {"sari_corpus": [20.73, 34.65, 36.59, 34.94, 34.64, 37.11, 38.67, 40.13, 41.72]},
}
AWKWARD = "<b>a|b_c</b> *50%* & [x](y) $\\z{"


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(shutil.copytree(tiny.SAMPLE, tmp_path / "work"))

    def run(command, *more, status=0):
        assert main([*command.split(), *more]) == status
        return capfd.readouterr()

    return run


def mixed(seed):
    choose = random.Random(seed).choice
    return [choose(pair) for pair in zip(CORPUS.sources, GOOD, strict=True)]


@given(st.text("abc", max_size=7), st.text("abc", max_size=7))
def test_edit_distance_follows_its_recursive_definition(source, output):
    @cache
    def distance(a, b):
        if not a or not b:
            return len(a + b)
        return min(distance(a[1:], b) + 1, distance(a, b[1:]) + 1, distance(a[1:], b[1:]) + (a[0] != b[0]))

    assert edit_distance(list(source), list(output)) == distance(source, output)


def test_descriptive_columns_match_a_count_on_paper():
    sources = ["It sat, and slept.", "Dr. Lee left.", "Go on.", "A. B c. D e."]
    outputs = ["It sat. It slept.", "dr . lee left .", "", "A. B c. D e."]
    scores = compare(Corpus(sources, [sources]), {"x": outputs}).systems[0].scores
    assert scores["tokens"] == (6 + 5 + 0 + 8) / 4
    assert scores["characters"] == (17 + 15 + 0 + 12) / 4
    assert scores["edit_distance"] == (2 + 0 + 3 + 0) / 4
    assert (scores["copied"], scores["split"]) == (50, 25)


def test_a_resample_scores_as_the_drawn_sentences_do():
    measurement = Measurement.of(CORPUS.sources, GOOD, CORPUS.references, Tokeniser())
    drawn = np.random.default_rng(5).integers(len(GOOD), size=len(GOOD)).tolist()
    corpus = CORPUS.subset(drawn)
    expected = evaluate(corpus.sources, [GOOD[number] for number in drawn], corpus.references)
    for name, values in bootstrap.resample(measurement, 1, 5).items():
        assert values.tolist() == pytest.approx([getattr(expected, name)])


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_for_a_mean_the_bootstrap_agrees_with_the_paired_t_test(seed):
    first, second = compare(CORPUS, {"a": mixed(1), "b": mixed(seed)}, samples=4000).systems
    a, b = ([sentence["sari"] for sentence in system.sentences] for system in (first, second))
    assert second.p_values["sari"] == pytest.approx(stats.ttest_rel(a, b).pvalue, abs=0.03)
    assert second.intervals["sari"] == pytest.approx(stats.norm.interval(0.95, np.mean(b), stats.sem(b)), abs=0.6)


def test_the_seed_alone_decides_the_resamples():
    one, again, other = (compare(CORPUS, {"a": mixed(1), "b": mixed(2)}, seed=seed).systems for seed in (1, 1, 2))
    assert one == again
    assert one[1].intervals != other[1].intervals


def test_a_short_sentence_that_matches_its_reference_has_full_bleu():
    assert sentence_scores(Corpus(["Cease now"], [["Stop now"]]), ["Stop now"])[0]["bleu"] == pytest.approx(100)


def test_json_has_evaluates_scores_in_the_order_given(run):
    systems = json.loads(run(f"{COMPARE} --outputs tune.source tune.ref.2 tune.source --json").out)["systems"]
    assert [system["name"] for system in systems] == ["tune.source", "tune.ref.2", "tune.source (row 3)"]
    assert [system["p_value"] for system in systems] == [None, 1 / 1001, 1]
    alone = json.loads(run(COMPARE.replace("compare", "evaluate"), "--output", "tune.ref.2", "--json").out)
    assert systems[1]["signature"].startswith(alone.pop("signature"))
    assert alone.items() <= systems[1].items()


def test_sentence_scores_average_to_the_papers_sari(run):
    evaluated = run(COMPARE.replace("compare", "evaluate") + " --output tune.ref.2 --json --sentences one.jsonl")
    run(f"{COMPARE} --outputs tune.source tune.ref.2 --sentences two.jsonl")
    one, two = (list(map(json.loads, Path(name).read_text().splitlines())) for name in ("one.jsonl", "two.jsonl"))
    assert one == two[len(GOOD) :]
    assert [row["line"] for row in one] == list(range(1, len(GOOD) + 1))
    assert np.mean([row["sari"] for row in one]) == pytest.approx(json.loads(evaluated.out)["sari"])


def test_only_significant_differences_are_marked(run):
    lines = run(f"{COMPARE} --outputs tune.source tune.ref.2 tune.source --columns sari_corpus").out.splitlines()
    assert ["†" in line for line in lines[1:4]] == [False, True, False]


def test_a_name_stays_text_in_markdown(run):
    markdown = run(f"{COMPARE} --outputs tune.ref.2 --format markdown --names", AWKWARD).out
    page = BeautifulSoup(MarkdownIt().enable("table").render(markdown), "html.parser")
    assert [table.td.text for table in page.find_all("table")] == [AWKWARD, AWKWARD]


def test_a_name_stays_text_in_latex():
    row = Table(["system", "x"], [["[a]_b & 5%\n\\x{", "1 ±2†"]]).latex().splitlines()[4]
    assert row == r"{[}a]\_b \& 5\% \textbackslash{}x\{ & 1 $\pm$2$^\dagger$ \\"


def test_the_page_shows_changes_as_text_and_says_how_to_get_pictures(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    tiny.write(Path("source"), "We commence <i>now</i>.\n")
    tiny.write(Path("output"), "we start <i>now</i> .\n")
    result = run("compare --source source --refs output --outputs output -o page.html --names", AWKWARD)
    assert "pip install '.[plots]'" in result.err
    page = BeautifulSoup(Path("page.html").read_bytes(), "html.parser")
    assert [(tag.name, tag.text.strip()) for tag in page.find_all(["del", "ins", "i", "b"])] == [
        ("del", "commence"),
        ("ins", "start"),
    ]
    assert page.tbody.th.text == AWKWARD


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "--outputs"),
        ("--outputs tune.ref.2 test.source", "test.source has 20 lines but tune.source has 60"),
        ("--outputs tune.ref.2 --names a b", "2 names"),
        ("--published", "--test-set"),
        ("--outputs tune.ref.2 -o tune.ref.2", "also an input"),
        ("--outputs tune.ref.2 --sentences tune.ref.0", "also an input"),
        ("--outputs tune.ref.2 --sentences x -o x", "two results"),
        ("--outputs tune.ref.2 --samples 999999", "100,000"),
        ("--outputs tune.ref.2 --model m", "--format html"),
    ],
)
def test_bad_usage_is_explained(run, arguments, message):
    assert message in run(f"{COMPARE} {arguments}", status=2).err


@pytest.mark.parametrize(
    ("outputs", "message"),
    [(["a " * 2001], "mine: line 1 has 2,001 tokens"), ([], "mine: the output has 0 lines"), ("a", "found a string")],
)
def test_bad_outputs_are_explained(outputs, message):
    with pytest.raises(InputError, match=message):
        compare(Corpus(["a"], [["a"]]), {"mine": outputs})


@pytest.mark.parametrize("test_set", PUBLISHED)
def test_published_systems_get_their_published_scores(data, run, test_set):
    systems = json.loads(run(f"compare --test-set {test_set} --published --samples 0 --json").out)["systems"]
    assert [system["name"] for system in systems[5::3]] == ["SBMT-SARI", "MUSS"]
    for metric, expected in PUBLISHED[test_set].items():
        assert [system[metric] for system in systems] == pytest.approx(expected, abs=0.01)


def test_the_papers_table_is_matched_within_the_documented_gaps(data):
    printed = {
        "fkgl": ([12.88, 11.25, 11.10, 10.75, 10.90], 1.15),
        "bleu_sentence": ([99.05, 66.75, 63.12, 74.48, 72.36], 0.07),
        "ibleu": ([78.41, 53.53, 48.91, 58.10, 58.15], 2.65),
        "fkbleu": ([62.48, 61.75, 59.00, 66.68, 66.57], 1.2),
        "sari": ([26.05, 38.42, 33.77, 34.18, 37.91], 0.35),
    }
    systems = compare(paper_corpus(), paper_systems(), tokenize="none", samples=0).systems
    table = score_table(systems, PAPER_COLUMNS)
    for at, column in enumerate(PAPER_COLUMNS, 1):
        expected, gap = printed[column]
        assert [float(row[at]) for row in table.rows] == pytest.approx(expected, abs=gap)
