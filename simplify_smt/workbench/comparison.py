"""Scores several systems on one corpus, and tests each against the first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from simplify_smt.corpora.datasets import Corpus
from simplify_smt.metrics import Statistics, Tokeniser
from simplify_smt.metrics.evaluation import Measurement, signature
from simplify_smt.system.errors import InputError
from simplify_smt.workbench import bootstrap
from simplify_smt.workbench.description import describe

SAMPLES = 1000
MAX_SAMPLES = 100_000
SEED = 1


@dataclass(frozen=True)
class System:
    name: str
    scores: dict[str, float]
    """Those of `evaluate`, then tokens, characters, edit_distance, copied and split."""
    intervals: dict[str, tuple[float, float]]
    """A 95% interval for each of `evaluate`'s scores."""
    p_values: dict[str, float]
    """For each score's difference from the baseline. The baseline has none."""
    outputs: Sequence[str] = field(repr=False)
    sentences: list[dict[str, float]] = field(repr=False)
    """Each sentence's own scores."""


@dataclass(frozen=True)
class Comparison:
    systems: list[System]
    signature: str
    corpus: Corpus = field(repr=False)

    def as_json(self) -> dict[str, object]:
        systems = [
            {
                "name": system.name,
                **system.scores,
                "signature": self.signature,
                "p_value": system.p_values.get("sari_corpus"),
                "p_values": system.p_values,
                "intervals": system.intervals,
            }
            for system in self.systems
        ]
        return {"systems": systems}


def compare(
    corpus: Corpus,
    systems: Mapping[str, Sequence[str]],
    *,
    tokenize: str = "13a",
    samples: int = SAMPLES,
    seed: int = SEED,
) -> Comparison:
    """Scores each named list of outputs. The first is the baseline. With no samples there are no intervals or tests."""
    if not systems:
        raise InputError("there are no systems to compare; give at least one")
    if not 0 <= samples <= MAX_SAMPLES:
        raise InputError(f"the bootstrap takes from 0 to {MAX_SAMPLES:,} samples, not {samples:,}")
    tokeniser = Tokeniser(tokenize)
    scored: list[System] = []
    baseline: dict[str, Statistics] = {}
    for name, outputs in systems.items():
        try:
            measurement = Measurement.of(corpus.sources, outputs, corpus.references, tokeniser)
            description = describe(corpus.sources, outputs, tokeniser)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        scores = measurement.totals() | {column: float(values.mean()) for column, values in description.items()}
        resampled = bootstrap.resample(measurement, samples, seed) if samples else {}
        intervals = {metric: bootstrap.interval(values) for metric, values in resampled.items()}
        p_values = {
            metric: bootstrap.p_value(scores[metric] - scored[0].scores[metric], resampled[metric] - values)
            for metric, values in baseline.items()
        }
        scored.append(System(name, scores, intervals, p_values, outputs, _rows(measurement.sentences() | description)))
        baseline = baseline or resampled
    settings = f"|bootstrap:{samples}|seed:{seed}" if samples else ""
    return Comparison(scored, signature(tokeniser, len(corpus.references)) + settings, corpus)


def sentence_scores(corpus: Corpus, outputs: Sequence[str], *, tokenize: str = "13a") -> list[dict[str, float]]:
    """Each sentence's scores and descriptive figures, for one system."""
    return compare(corpus, {"the output": outputs}, tokenize=tokenize, samples=0).systems[0].sentences


def _rows(columns: Mapping[str, Statistics]) -> list[dict[str, float]]:
    rows = zip(*(values.tolist() for values in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]
