"""What the tuner can aim for. An objective is any `Metric` for which higher is better."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from simplify_smt.metrics import Bleu, FkBleu, Metric, Sari, Statistics
from simplify_smt.metrics.metric import Extractor

OBJECTIVES: dict[str, Metric] = {"sari": Sari(), "bleu": Bleu(), "fkbleu": FkBleu()}


@dataclass(frozen=True)
class SentenceMean:
    """Makes an objective of a function that scores (source, output, references) from 0 to 100."""

    function: Callable[[str, str, Sequence[str]], float]

    def prepare(self, source: str, references: Sequence[str]) -> Extractor:
        return lambda outputs: np.array([[self.function(source, output, references), 1] for output in outputs], float)

    def score(self, statistics: Statistics) -> Statistics:
        return statistics[..., 0] / statistics[..., 1]
