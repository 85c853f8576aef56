"""Ratings are read however they were saved, and correlate with the metrics as published."""

import json

import pytest
import tiny

from simplify_smt import Corpus, InputError
from simplify_smt.cli.main import main
from simplify_smt.workbench import correlate, correlation_table, read_ratings

SOURCE = "About 95 species are currently accepted ."
CORPUS = Corpus(
    [SOURCE],
    [
        ["About 95 species are currently known ."],
        ["About 95 species are now accepted ."],
        ["95 species are now accepted ."],
    ],
)
# The paper's worked example: SARI is 26.8, 50.7 and 58.9.
OUTPUTS = ["About 95 you now get in .", "About 95 species are currently agreed .", "About 95 species are now agreed ."]
HEADER = "sent_id,simp_sent,fluency,meaning,simplicity\n"
RATINGS = f"{HEADER}1,{OUTPUTS[0]},1.5,3,2\n1,{OUTPUTS[1]},3,2,2\n1,{OUTPUTS[2]},2,1,2\n"


@pytest.fixture
def read(tmp_path):
    return lambda text: read_ratings(CORPUS, tiny.write(tmp_path / "ratings.csv", text))


def test_the_default_run_matches_the_measured_figures(data, capsys):
    assert main(["correlate", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["sari"] == pytest.approx({"fluency": 0.259, "meaning": 0.500, "simplicity": 0.334}, abs=0.001)
    assert found["bleu"] == pytest.approx({"fluency": 0.451, "meaning": 0.560, "simplicity": 0.478}, abs=0.001)


def test_rho_matches_a_ranking_on_paper_and_is_undefined_for_constant_ratings(read):
    correlations = correlate(CORPUS, read(RATINGS))
    assert correlations["sari"] == pytest.approx({"fluency": 0.5, "meaning": -1, "simplicity": None})
    assert correlation_table(correlations, 3).rows[0] == ["SARI", "3", "0.500", "-1.000", "n/a"]


def test_one_reference_is_the_mean_over_the_reference_files(read):
    rated = read(RATINGS)
    alone = [correlate(Corpus([SOURCE], [file]), rated)["bleu"]["meaning"] for file in CORPUS.references]
    assert len(set(alone)) > 1
    assert correlate(CORPUS, rated)["bleu_single_reference"]["meaning"] == pytest.approx(sum(alone) / 3)


def test_a_missing_rating_leaves_the_output_out_of_that_aspect_only(read):
    found = correlate(CORPUS, read(RATINGS.replace("1.5", "")))["sari"]
    assert (found["fluency"], found["meaning"]) == pytest.approx((-1, -1))


def test_each_raters_judgements_are_standardised(read):
    judgements = [(0, "harsh", 0), (1, "harsh", 10), (1, "kind", 80), (2, "kind", 100)]
    rows = "".join(f"0,{OUTPUTS[at]},meaning,{rater},{rating}\n" for at, rater, rating in judgements)
    rated = read(f"original_sentence_id,simplification,aspect,worker_id,rating\n{rows}")
    assert [item.ratings["meaning"] for item in rated] == [-1, 0, 1]


@pytest.mark.parametrize(
    "saved",
    [
        RATINGS.replace(",", ";").replace("1.5", "1,5"),
        RATINGS.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "Ratings, round 2\n\n" + RATINGS.replace("sent_id", "Sent ID") + ",,,,\n",
    ],
)
def test_a_spreadsheets_ways_of_saving_give_the_same_ratings(read, saved):
    assert read(saved) == read(RATINGS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "found no header"),
        (HEADER, "rates 0 outputs"),
        (RATINGS.replace("1.5", "good"), 'line 2: expected a number under fluency, found "good"'),
        (RATINGS + "0,a,1,1,1\n", "line 5: sent_id is 0, but it must be from 1 to 1"),
        (RATINGS + "1,a, b,1,1,1\n", "line 5: expected 5 cells, found 6"),
        ("sent_id,orig_sent,simp_sent,meaning\n1,The cat sat.,It sat.,1\n", "line 2: orig_sent is not line 1"),
    ],
)
def test_bad_ratings_are_explained(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
