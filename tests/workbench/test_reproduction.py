"""The reproduction's experiments and tables, on the model-written sample."""

from dataclasses import replace

import tiny

from simplify_smt import Corpus
from simplify_smt.metrics import evaluate
from simplify_smt.model.weights import read_weights
from simplify_smt.tuner import Settings
from simplify_smt.workbench import experiments
from simplify_smt.workbench.reproduction import asset_report, report


def sample(part):
    return Corpus.read(tiny.SAMPLE / f"{part}.source", sorted(tiny.SAMPLE.glob(f"{part}.ref.*")))


def test_every_experiment_runs_and_the_tables_score_its_output(tmp_path, monkeypatch):
    monkeypatch.setattr("simplify_smt.forecast.network.LEAST_STEPS", 1)
    packs = {
        "ppdb": [tiny.SAMPLE / "sample.ppdb"],
        "learned": [tiny.write(tmp_path / "learned", tiny.ppdb("zorb", "orb", "FromPairs=1 LogRate=-1"))],
        "grammar": [tiny.write(tmp_path / "own.rules", "quux -> box")],
        "meteor": [tiny.write(tmp_path / "meteor", "0.5\nzorb\nball\n")],
    }
    test, settings = sample("test"), Settings(iterations=1, nbest=8, samples=50)
    runner = experiments.Runner(packs, sample("tune").subset(range(20)), {"raw": test, "tok": test}, settings, tmp_path)
    runner = replace(runner, models=tmp_path / "models")
    outcomes = {experiment: runner(experiment) for experiment in experiments.ALL}
    sizes = [outcomes[step].rules for step in (*experiments.INGREDIENTS, experiments.FULL, experiments.LARGE)]
    assert sizes == sorted(set(sizes))
    assert "LanguageModel" not in read_weights(tmp_path / "without-the-language-model" / "weights.txt")

    tables = "".join(report(outcomes, test, {"Source": test.sources}, test, {"Source": test.sources}))
    written = (tmp_path / "ppdb-alone" / "raw.txt").read_text().splitlines()
    row = next(line for line in tables.splitlines() if "PPDB alone" in line)
    assert f"{evaluate(test.sources, written, test.references).sari_corpus:.2f}" in row
    assert tables.count("### ") == 6
    forecast = evaluate(test.sources, outcomes[experiments.FORECAST].outputs[0], test.references)
    assert all(f"{forecast.sari_corpus:.2f}" in table for table in asset_report(outcomes, test, {}))

    tiny.write(tmp_path / "ppdb-alone" / "raw.txt", "kept\n")
    assert replace(runner, resumes=True)(experiments.INGREDIENTS[0]).outputs[0] == ["kept"]
    assert runner(experiments.INGREDIENTS[0]).outputs[0] == written
