"""PRO, and the tuning loop on the model-written sample."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
import tiny

from simplify_smt import Corpus, InputError, Model
from simplify_smt.metrics import evaluate
from simplify_smt.model.building import build_model
from simplify_smt.tuner import SentenceMean, Settings, pro, read_settings, tune

QUICK = Settings(iterations=2, nbest=12, samples=200, pairs=30)


def sample(part):
    return Corpus.read(tiny.SAMPLE / f"{part}.source", sorted(tiny.SAMPLE.glob(f"{part}.ref.*")))


def scores(model, objective, corpus):
    return evaluate(corpus.sources, list(map(model.decoder(objective).decode, corpus.sources)), corpus.references)


def contents(model):
    return {path: path.read_bytes() for path in model.path.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    model = tiny.sample_model(tmp_path_factory.mktemp("tuned"))
    return model, tune(model, sample("tune"), "sari", name="sari", settings=QUICK)


@pytest.fixture
def model(tuned, tmp_path):
    return Model(shutil.copytree(tuned[0].path, tmp_path / "model"))


def test_pro_recovers_planted_weights_whatever_the_features_scales():
    random, scales = np.random.default_rng(0), np.array([1, 100, 0.01, 1, 1, 0])
    planted = np.array([2, -1, 3, 0, -0.5, 0])
    settings = Settings(regularisation=0.01)
    rows = random.normal(size=(60, 40, 6))
    found = pro.rank([(row * scales, row @ planted) for row in rows], np.ones(6), settings, random) * scales
    assert found / np.linalg.norm(found) == pytest.approx(planted / np.linalg.norm(planted), abs=0.02)


def test_pro_learns_nothing_from_candidates_that_score_alike():
    random = np.random.default_rng(0)
    assert pro.rank([(random.normal(size=(9, 3)), np.linspace(0, 0.4, 9))], np.ones(3), Settings(), random) is None


def test_tuning_finds_weights_that_reproduce_most_of_a_planted_models_output(model):
    planted = model.decoder(weights={"p(e|f)": -1, "AGigaSim": 4, "Edits": -1})
    sources = sample("tune").sources
    corpus = Corpus(sources, [list(map(planted.decode, sources))])
    overlap = SentenceMean(lambda source, output, wanted: 100 - 10 * len({*output.split()} ^ {*wanted[0].split()}))
    tuning = tune(model, corpus, overlap, settings=replace(QUICK, iterations=4, nbest=30, regularisation=0.01))
    decoder = model.decoder(weights=tuning.best.weights)
    assert tuning.iterations[0].score < 90
    before, after = (
        sum(one.decode(source) == planted.decode(source) for source in sources)
        for one in (model.decoder("untuned"), decoder)
    )
    # The metric does not see how narrowly a planted edit won, so edits near the margin can go either way.
    assert after >= max(0.75 * len(sources), 1.5 * before)


def test_tuning_keeps_the_best_iteration(tuned):
    model, tuning = tuned
    assert [iteration.number for iteration in tuning.iterations] == [0, 1, 2]
    assert tuning.best.score == max(iteration.score for iteration in tuning.iterations)
    assert model.weights("sari") == pytest.approx(tuning.best.weights)


def test_tuning_helps_on_unseen_sentences(tmp_path):
    # The other tests' language model has seen the tuning references, so tuning would trust it too much.
    model = build_model([tiny.SAMPLE / "sample.ppdb"], tmp_path / "model")
    tune(model, sample("tune"), name="sari", settings=QUICK)
    assert scores(model, "sari", sample("test")).sari_corpus > scores(model, "untuned", sample("test")).sari_corpus + 3


def test_the_reported_score_is_what_decoding_and_evaluating_give(tuned):
    found = scores(tuned[0], "sari", sample("tune"))
    assert tuned[1].best.score == pytest.approx((found.sari + 3 * found.sari_corpus) / 4, abs=0.01)


def test_the_seed_alone_decides_the_result_whatever_the_number_of_jobs(tuned):
    model, tuning = tuned
    assert tune(model, sample("tune"), settings=QUICK, jobs=2) == tuning
    other = tune(model, sample("tune"), settings=replace(QUICK, seed=2, iterations=1))
    assert other.iterations[1].weights != tuning.iterations[1].weights


@pytest.mark.parametrize("objective", ["bleu", "fkbleu"])
def test_each_objective_keeps_its_own_weights(model, objective):
    before = contents(model)
    tune(model, sample("test"), objective, name=objective, settings=replace(QUICK, iterations=1))
    assert before.items() < contents(model).items()
    assert model.objectives == [objective, "sari"]
    assert model.weights() == model.weights("sari") != model.weights(objective)


@pytest.mark.parametrize("stage", ["decoding", "saving"])
def test_an_interrupted_run_leaves_the_old_weights_whole(model, monkeypatch, stage):
    def interrupt(*_):
        raise KeyboardInterrupt

    before, options = contents(model), {"on_iteration": interrupt} if stage == "decoding" else {}
    monkeypatch.setattr("pathlib.Path.replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        tune(model, sample("test"), name="sari", settings=replace(QUICK, iterations=1), **options)
    assert contents(model) == before


def test_features_that_are_left_out_get_no_weight(model):
    tuning = tune(model, sample("test"), settings=QUICK, without=["LanguageModel", "Edits"])
    assert not any({"LanguageModel", "Edits"} & set(iteration.weights) for iteration in tuning.iterations)


def test_a_corpus_that_no_rule_matches_leaves_the_untuned_weights(model):
    tuning = tune(model, Corpus(["Zorb quux.", ""], [["Zorb.", ""]]), settings=QUICK)
    assert tuning.best.weights == model.weights("untuned")


def test_the_settings_file_holds_the_defaults():
    assert read_settings(tiny.SAMPLE.parent / "pro.toml") == Settings()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("nbest = 1", "nbest must be"),
        ("nbest = 2.5", "whole number"),
        ("beam = 3", "no setting"),
        ("nbest 3", "line 1"),
    ],
)
def test_a_bad_setting_is_refused_by_name(tmp_path, text, message):
    with pytest.raises(InputError, match=f"pro.toml: .*{message}"):
        read_settings(tiny.write(tmp_path / "pro.toml", text))
