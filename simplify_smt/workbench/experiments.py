"""The systems that the reproduction trains, and how one is built, tuned and run."""

import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from simplify_smt.corpora.datasets import Corpus
from simplify_smt.grammar import features
from simplify_smt.grammar.references import write_tally
from simplify_smt.model.building import build_model
from simplify_smt.tuner import Settings, tune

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
SEEDS = tuple(Experiment(f"Seed + {offset}", seed_offset=offset) for offset in (1, 2))
# The slowest comes first, so that the cores finish together.
ALL = (LARGE, *OBJECTIVES, *ABLATIONS, *SEEDS, *INGREDIENTS)


class Outcome(NamedTuple):
    outputs: list[list[str]]
    """For each test set."""
    rules: int


@dataclass(frozen=True)
class Runner:
    """Leaves each experiment's weights and outputs in a folder of its own."""

    packs: Mapping[str, Sequence[Path]]
    tuning_set: Corpus
    test_sets: Mapping[str, Corpus]
    settings: Settings
    folder: Path

    def __call__(self, experiment: Experiment) -> Outcome:
        folder = self.folder / re.sub(r"\W+", "-", experiment.name.lower()).strip("-")
        corpus = replace(self.tuning_set, references=self.tuning_set.references[: experiment.references])
        packs = [path for name in experiment.packs for path in self.packs[name]]
        if experiment.learns_references:
            packs.append(folder / "references.gz")
            write_tally(corpus.examples(), packs[-1])
        model = build_model(packs, folder / "model")
        settings = replace(self.settings, seed=self.settings.seed + experiment.seed_offset)
        objective = experiment.objective
        tune(model, corpus, objective, name=objective, settings=settings, without=experiment.without)
        decoder = model.decoder(objective)
        outputs = [list(map(decoder.decode, test_set.sources)) for test_set in self.test_sets.values()]
        for name, lines in zip(self.test_sets, outputs, strict=True):
            (folder / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        shutil.copyfile(model.path / "weights" / f"{objective}.txt", folder / "weights.txt")
        if experiment != FULL:
            shutil.rmtree(model.path)
        return Outcome(outputs, len(model.index))
