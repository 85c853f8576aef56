"""Sets the experiments' results beside the published systems', as Markdown."""

import time
from collections.abc import Iterator, Mapping, Sequence

from simplify_smt.corpora.datasets import Corpus
from simplify_smt.tuner import OBJECTIVES
from simplify_smt.workbench import experiments
from simplify_smt.workbench.comparison import compare
from simplify_smt.workbench.experiments import FORECAST, FULL, LARGE, Experiment, Outcome
from simplify_smt.workbench.score_tables import HEADINGS, PAPER_COLUMNS, score_table
from simplify_smt.workbench.tables import Table

Outputs = Mapping[str, Sequence[str]]
_COLUMNS = ("sari_corpus", "sari", "bleu", "fkgl", "copied")


def report(
    outcomes: Mapping[Experiment, Outcome], raw: Corpus, published: Outputs, tokenised: Corpus, papers: Outputs
) -> Iterator[str]:
    """Each outcome has outputs for the raw test set and then for the tokenised one."""

    def outputs(*chosen: Experiment) -> dict[str, list[str]]:
        return {experiment.name: outcomes[experiment].outputs[0] for experiment in chosen}

    ours = {experiment.name: outcomes[experiment].outputs[1] for experiment in experiments.OBJECTIVES}
    systems = compare(tokenised, {**papers, **ours}, tokenize="none", samples=0).systems
    yield _section("The paper's table", score_table(systems, (*PAPER_COLUMNS, "tokens", "characters", "edit_distance")))

    large = {f"{FULL.name}, with METEOR": outcomes[LARGE].outputs[0]}
    systems = compare(raw, {**published, **outputs(*experiments.OBJECTIVES), **large, **outputs(FORECAST)}).systems
    yield _section("Beside later systems", score_table(systems, _COLUMNS, intervals=True))

    steps = (*experiments.INGREDIENTS, FULL, LARGE)
    systems = compare(raw, outputs(*steps), samples=0).systems
    rows = [
        [
            "+ rules from the tuning references" if step == FULL else step.name,
            f"{outcomes[step].rules:,}",
            *(f"{system.scores[column]:.2f}" for column in _COLUMNS[:3]),
        ]
        for step, system in zip(steps, systems, strict=True)
    ]
    yield _section(
        "What each source of rules adds", Table(["grammar", "rules", *map(HEADINGS.__getitem__, _COLUMNS[:3])], rows)
    )

    systems = compare(raw, outputs(FULL, *experiments.ABLATIONS)).systems
    yield _section("Ablations", score_table(systems, ("sari_corpus", "p_value", "sari", "bleu")))

    yield _section("The forecast's gain", _gains(raw, outcomes))
    yield _section("Each metric's time", _metric_times(raw, outcomes[FULL].outputs[0]))


def asset_report(outcomes: Mapping[Experiment, Outcome], test_set: Corpus, published: Outputs) -> Iterator[str]:
    """For the experiments ON_ASSET."""
    ours = {experiment.name: outcomes[experiment].outputs[0] for experiment in (FULL, FORECAST)}
    yield _section("ASSET", score_table(compare(test_set, {**published, **ours}).systems, _COLUMNS, intervals=True))
    yield _section("The forecast's gain on ASSET", _gains(test_set, outcomes))


def _gains(test_set: Corpus, outcomes: Mapping[Experiment, Outcome]) -> Table:
    outputs = {it.name: outcomes[it].outputs[0] for it in (FULL, FORECAST, *experiments.SEEDS)}
    return score_table(compare(test_set, outputs).systems, ("sari_corpus", "p_value", "sari", "bleu"))


def _section(title: str, table: Table) -> str:
    return f"### {title}\n\n{table.markdown().rstrip()}\n"


def _metric_times(corpus: Corpus, outputs: Sequence[str]) -> Table:
    rows = []
    for name, metric in OBJECTIVES.items():
        start = time.process_time()
        extractors = [metric.prepare(*example) for example in corpus.examples()]
        for extract, output in zip(extractors, outputs, strict=True):
            metric.score(extract([output]))
        rows.append([name.upper(), f"{1000 * (time.process_time() - start) / len(outputs):.3f}"])
    return Table(["metric", "ms a sentence"], rows, "One output against all its references, with tokenising.")
