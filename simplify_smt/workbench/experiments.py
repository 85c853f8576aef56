"""The systems that the reproduction trains, and how one is built, tuned and run."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from filelock import FileLock

from simplify_smt.corpora.datasets import Corpus
from simplify_smt.forecast import ForecastDecoder, train_forecast, write_forecast
from simplify_smt.grammar import features
from simplify_smt.grammar.references import write_tally
from simplify_smt.model import Model
from simplify_smt.model.building import build_model
from simplify_smt.model.weights import write_weights
from simplify_smt.system.files import read_lines, write_data
from simplify_smt.tuner import OBJECTIVES as METRICS
from simplify_smt.tuner import Settings
from simplify_smt.tuner.tuning import iterate

_FIVE_FEATURES = (
    *(f"{measure}{side}" for measure in features.MEASURES for side in ("Source", "Target", "Diff")),
    "UnseenFluencyDiff",
)


@dataclass(frozen=True)
class Experiment:
    name: str
    objective: str = "sari"
    packs: tuple[str, ...] = ("ppdb", "learned", "grammar")
    learns_references: bool = True
    references: int | None = None
    """How many of the reference files it may use."""
    without: tuple[str, ...] = ()
    seed_offset: int = 0
    forecast: bool = False
    """Whether it trains a forecast in place of PRO's weights."""


FULL = Experiment("Ours, tuned to SARI")
OBJECTIVES = (Experiment("Ours, tuned to BLEU", "bleu"), Experiment("Ours, tuned to FKBLEU", "fkbleu"), FULL)
INGREDIENTS = (
    Experiment("PPDB alone", packs=("ppdb",), learns_references=False),
    Experiment("+ rules learned from pairs", packs=("ppdb", "learned"), learns_references=False),
    Experiment("+ the model-written grammar", learns_references=False),
)
LARGE = Experiment("+ METEOR's table", packs=(*FULL.packs, "meteor"))
ABLATIONS = (
    Experiment("Without the 5 simplification features", without=_FIVE_FEATURES),
    Experiment("Without the language model", without=(features.LANGUAGE_MODEL,)),
    Experiment("With 1 reference in place of all", references=1),
)
FORECAST = Experiment("Ours, with the forecast", forecast=True)
SEEDS = tuple(Experiment(f"Seed + {offset}", seed_offset=offset, forecast=True) for offset in (1, 2))
# The slowest comes first, so that the cores finish together.
ALL = (LARGE, *OBJECTIVES, *ABLATIONS, *INGREDIENTS, FORECAST, *SEEDS)
ON_ASSET = (FULL, FORECAST, *SEEDS)


class Outcome(NamedTuple):
    outputs: list[list[str]]
    """For each test set."""
    rules: int


@dataclass(frozen=True)
class Runner:
    """Leaves each experiment's weights or forecast, and its outputs, in a folder of its own."""

    packs: Mapping[str, Sequence[Path]]
    tuning_set: Corpus
    test_sets: Mapping[str, Corpus]
    settings: Settings
    folder: Path
    models: Path | None = None
    """An empty folder in which experiments with the same rules share one model."""
    resumes: bool = False
    """Whether an experiment that an earlier run finished is taken as it is."""

    def __call__(self, experiment: Experiment) -> Outcome:
        folder = self.folder / re.sub(r"\W+", "-", experiment.name.lower()).strip("-")
        files, rules = [folder / f"{name}.txt" for name in self.test_sets], folder / "rules.txt"
        if not (self.resumes and rules.is_file()):
            rules.unlink(missing_ok=True)
            corpus = replace(self.tuning_set, references=self.tuning_set.references[: experiment.references])
            with TemporaryDirectory() as scratch:
                model = self._model(experiment, corpus, self.models or Path(scratch))
                decode = self._tuned(experiment, model, corpus, folder)
                for path, test_set in zip(files, self.test_sets.values(), strict=True):
                    with write_data(path) as stream:
                        stream.writelines(f"{decode(source)}\n" for source in test_set.sources)
                # The number of rules comes last, so it shows that the rest is whole.
                with write_data(rules) as stream:
                    print(len(model.index), file=stream)
        return Outcome([list(read_lines(path)) for path in files], int(rules.read_text(encoding="utf-8")))

    def _model(self, experiment: Experiment, corpus: Corpus, models: Path) -> Model:
        references = len(corpus.references) if experiment.learns_references else 0
        path = models / "-".join([*experiment.packs, str(references)])
        with FileLock(path.with_suffix(".lock")):
            if path.exists():
                return Model(path)
            packs = [pack for name in experiment.packs for pack in self.packs[name]]
            if references:
                packs.append(path.with_suffix(".gz"))
                write_tally(corpus.examples(), packs[-1])
            return build_model(packs, path)

    def _tuned(self, experiment: Experiment, model: Model, corpus: Corpus, folder: Path) -> Callable[[str], str]:
        settings = replace(self.settings, seed=self.settings.seed + experiment.seed_offset)
        if experiment.forecast:
            forecast = train_forecast(model, corpus, settings.seed)
            write_forecast(folder / "forecast.npz", forecast)
            return ForecastDecoder(model, forecast).decode
        iterations = iterate(model, corpus, METRICS[experiment.objective], settings, experiment.without)
        weights = max(iterations, key=lambda iteration: iteration.score).weights
        write_weights(folder / "weights.txt", weights)
        return model.decoder(weights=weights).decode
