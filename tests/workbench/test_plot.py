"""Pictures show the model's own figures."""

import json
import shutil
import sys
from pathlib import Path

import pytest
import tiny
from bs4 import BeautifulSoup

from simplify_smt import Corpus, Model
from simplify_smt.cli.main import main
from simplify_smt.decoder.levels import UNCALIBRATED
from simplify_smt.workbench import compare, pictures, strength

CORPUS = Corpus.read(tiny.SAMPLE / "test.source", [tiny.SAMPLE / "test.ref.0"])
FILES = "--model model --source test.source --refs test.ref.0"


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = shutil.copytree(tiny.SAMPLE, tmp_path_factory.mktemp("plot") / "sample")
    tiny.sample_model(folder).save_tuning("sari", {"Edits": 0.3, "p(e|f)": -0.1}, UNCALIBRATED, [30, 41, 40])
    return folder


@pytest.fixture
def model(template, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(template, tmp_path / "work"))
    return Model("model")


@pytest.fixture
def matplotlib():
    pytest.importorskip("matplotlib")


def test_more_bias_makes_more_edits(model):
    swept = strength.sweep(model, CORPUS, biases=[100, -100, 0])
    assert [system.name for system in swept] == ["-100", "0", "+100"]
    assert swept[0].outputs == CORPUS.sources
    assert swept[1].outputs == list(map(model.decoder().decode, CORPUS.sources))
    assert 0 < swept[1].scores["edit_distance"] <= swept[2].scores["edit_distance"]


def test_the_curve_marks_the_iteration_that_was_kept(model, matplotlib):
    curve, kept = pictures.tuning_curve(pictures.read_curve(model, "sari"), "sari").axes[0].lines
    assert curve.get_xydata().tolist() == [[0, 30], [1, 41], [2, 40]]
    assert kept.get_xydata().tolist() == [[1, 41]]


def test_each_bar_is_its_features_weight(matplotlib):
    axes = pictures.learned_weights({"Edits": 2, "Rank": -1, "Deletions": 0}, "sari").axes[0]
    bars = {name.get_text(): bar.get_width() for name, bar in zip(axes.get_yticklabels(), axes.patches, strict=True)}
    assert bars == {"Edits": 2, "Rank": -1}


def test_a_system_is_named_at_its_bleu_and_sari(matplotlib):
    (system,) = compare(CORPUS, {"$\\bad{$": CORPUS.sources}).systems
    figure = pictures.sari_against_bleu([system])
    (label,) = figure.axes[0].texts
    assert (label.get_text(), *label.xy) == (system.name, system.scores["bleu"], system.scores["sari_corpus"])
    assert pictures.render(pictures.sari_intervals([system]), "svg").startswith(b"<?xml")


@pytest.mark.parametrize(
    ("command", "start"),
    [
        ("tuning --model model -o a.PNG", b"\x89PNG"),
        ("weights --model model -o a.pdf", b"%PDF"),
        (f"strength {FILES} --biases -1 0 1 -o a.svg", b"<?xml"),
    ],
)
def test_the_files_ending_chooses_its_type(model, matplotlib, command, start):
    assert main(["plot", *command.split()]) == 0
    assert Path(command.split()[-1]).read_bytes().startswith(start)


def test_the_page_holds_the_models_pictures(model, matplotlib, capfd):
    assert main(f"compare {FILES} --outputs test.source test.ref.1 --format html".split()) == 0
    images = BeautifulSoup(capfd.readouterr().out, "html.parser").find_all("img")
    titles = ["Corpus SARI with 95% intervals", "SARI against BLEU", "Tuning curve", "Weights: sari"]
    assert [image["alt"] for image in images] == titles
    assert all(image["src"].startswith("data:image/svg+xml") for image in images)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("weights -o a.txt", "must end in .png"),
        ("tuning --objective untuned -o a.png", "has no tuning curve"),
        ("tuning -o a.png", "sari.json has no usable tuning curve"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_explained(model, matplotlib, capsys, command, message):
    tiny.write(Path("model/levels/sari.json"), json.dumps({"curve": [1, None]}))
    assert main(["plot", *command.split(), "--model", "model"]) == 2
    assert message in capsys.readouterr().err
    assert not list(Path().glob("a.*"))


def test_without_the_extra_the_message_says_how_to_install_it(model, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert main(["plot", "weights", "-o", "a.png"]) == 2
    assert "pip install '.[plots]'" in capsys.readouterr().err
