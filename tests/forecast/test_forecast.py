"""Training a forecast, storing it and decoding with it, on the model-written sample."""

import shutil

import numpy as np
import pytest
import tiny

from simplify_smt import Corpus, InputError, Model
from simplify_smt.cli.main import main
from simplify_smt.forecast import ForecastDecoder, read_forecast, train_forecast
from simplify_smt.forecast.decoder import MAX_TOKENS
from simplify_smt.metrics import evaluate
from simplify_smt.model.building import build_model
from simplify_smt.system.errors import ModelError

TEST_SOURCE = tiny.SAMPLE / "test.source"
TUNING_SET = ["--source", tiny.SAMPLE / "tune.source", "--refs", *sorted(tiny.SAMPLE.glob("tune.ref.*"))]


def sample(part):
    return Corpus.read(tiny.SAMPLE / f"{part}.source", sorted(tiny.SAMPLE.glob(f"{part}.ref.*")))


def run(*arguments):
    return main(list(map(str, arguments)))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    built = build_model([tiny.SAMPLE / "sample.ppdb"], tmp_path_factory.mktemp("forecast") / "model")
    assert not run("tune", "--model", built.path, *TUNING_SET, "--iterations", 1, "--forecast")
    return built


@pytest.fixture(scope="module")
def forecast(model):
    return read_forecast(model.forecast_path())


def test_it_learns_what_the_references_do(model, forecast):
    test = sample("test")
    ours, untuned = (
        evaluate(test.sources, list(map(decoder.decode, test.sources)), test.references).sari_corpus
        for decoder in (ForecastDecoder(model, forecast), model.decoder("untuned"))
    )
    assert ours > untuned


def test_the_seed_settles_the_result_and_the_file_keeps_it(model, forecast):
    np.testing.assert_equal(train_forecast(model, sample("tune"), seed=1), forecast)


def test_a_high_price_of_risk_leaves_the_text_alone(model, forecast):
    sources = sample("test").sources
    assert list(map(ForecastDecoder(model, forecast._replace(risk_price=1e9)).decode, sources)) == sources


def test_decode_uses_the_forecast_unless_asked_for_the_linear_model(model, forecast, capsys):
    def decoded(*options):
        assert not run("decode", TEST_SOURCE, "--model", model.path, *options)
        return capsys.readouterr().out.splitlines()

    sources = sample("test").sources
    linear = list(map(model.decoder().decode, sources))
    assert decoded() == list(map(ForecastDecoder(model, forecast).decode, sources)) != linear
    assert decoded("--linear") == decoded("--weights", model.path / "weights" / "sari.txt") == linear
    assert decoded("--objective", "untuned") == list(map(model.decoder("untuned").decode, sources))


@pytest.mark.parametrize("line", ["", " \n", "zorb", ".", "(", '" "', "😀\r\n"])
def test_a_line_with_nothing_to_change_comes_back(model, forecast, line):
    assert ForecastDecoder(model, forecast).decode(line) == line


def test_a_very_long_line_goes_to_the_linear_model(model, forecast):
    line = " ".join(sample("tune").sources)
    assert len(line.split()) > MAX_TOKENS
    assert ForecastDecoder(model, forecast).decode(line) == model.decoder().decode(line) != line


def test_tuning_again_without_a_forecast_removes_the_old_one(model, tmp_path):
    copy = Model(shutil.copytree(model.path, tmp_path / "copy"))
    assert not run("tune", "--model", copy.path, *TUNING_SET, "--iterations", 1)
    assert not copy.forecast_path().exists()


def test_it_aims_at_sari_alone(model, capsys):
    assert run("tune", "--model", model.path, *TUNING_SET, "--objective", "bleu", "--forecast")
    assert "SARI alone" in capsys.readouterr().err


def test_it_needs_something_to_learn_from(model):
    with pytest.raises(InputError, match="that rules match"):
        train_forecast(model, Corpus(["zorb"], [["orb"]]))


def test_a_damaged_or_later_file_is_refused(model, tmp_path):
    whole, path = model.forecast_path().read_bytes(), tmp_path / "sari.forecast.npz"
    for damaged in (b"", whole[: len(whole) // 2], whole[:5000] + bytes(50) + whole[5050:]):
        with pytest.raises(ModelError, match="is damaged"):
            read_forecast(tiny.write(path, damaged))
    np.savez(path, format_version=2)
    with pytest.raises(ModelError, match="format version 2"):
        read_forecast(path)
