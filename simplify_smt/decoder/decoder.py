"""The decoder: options, a lattice and a search under one linear model."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from simplify_smt.decoder._options import Finder, Options
from simplify_smt.decoder._paths import PathBuilder
from simplify_smt.decoder._search import Search
from simplify_smt.decoder._table import OptionTable
from simplify_smt.decoder.writing import write_text, write_texts
from simplify_smt.grammar import features
from simplify_smt.grammar.index import Index
from simplify_smt.grammar.rule import Kind
from simplify_smt.language_model._scorer import Scorer
from simplify_smt.system.errors import InputError
from simplify_smt.system.parallel import batched_by_size
from simplify_smt.text._tokens import Sentence

# Only n-best lists need NumPy.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from simplify_smt.grammar.references import Counts

Weights = Mapping[str, float]

BEAM = 20
RULES_A_SOURCE = 20
MAX_TOKENS = 100_000
# Each step is taken for this many tokens before the next, so that its tables stay in the processor's cache.
BATCH_TOKENS = 12_000
# For the single best output only. Both are in units of the language model's log10.
THRESHOLD = 4.0
MARGIN = 4.0


@dataclass(frozen=True)
class Hypothesis:
    text: str
    features: dict[str, float]
    score: float

    def joshua(self, index: int) -> str:
        """A line of an n-best list."""
        values = " ".join(f"{name}={value:.7g}" for name, value in self.features.items())
        return f"{index} ||| {self.text} ||| {values} ||| {self.score:.5f}"


def weight_row(weights: Weights) -> list[float]:
    return [weights.get(name, 0.0) for name in features.RULE_FEATURES]


def weight_vector(weights: Weights) -> NDArray[np.float64]:
    import numpy as np

    return np.array(weight_row(weights))


def make_search(scorer: Scorer, lm_weight: float, beam: int | None) -> Search:
    """A beam that the user names is the only pruning. The default one also has a threshold."""
    if beam is not None or lm_weight == 0:
        return Search(scorer, lm_weight, beam or BEAM)
    return Search(scorer, lm_weight, BEAM, THRESHOLD * abs(lm_weight))


class Decoder:
    """The paper's system, with no guards."""

    def __init__(self, index: Index, scorer: Scorer, weights: Weights, beam: int | None = None) -> None:
        if beam is not None and beam < 1:
            raise InputError("the beam must be 1 or more")
        if unknown := set(weights) - set(features.ALL):
            raise InputError(f'there is no feature "{min(unknown)}"; `model info` lists them')
        lm_weight = weights.get(features.LANGUAGE_MODEL, 0.0)
        matrix = [weight_row(weights)] * len(Kind)
        self._paths = PathBuilder(scorer)
        margin = MARGIN if beam is None else math.inf
        self._quick_finder = Finder([OptionTable(index, scorer, matrix, lm_weight, Kind, RULES_A_SOURCE, margin)])
        self._quick_search = make_search(scorer, lm_weight, beam)
        self._finder = Finder([OptionTable(index, scorer, matrix, lm_weight, Kind, RULES_A_SOURCE)])
        self._search = Search(scorer, lm_weight, beam or BEAM)

    def leave_out(self, counts: Counts) -> None:
        """Makes n-best lists as if the references that gave these counts had not been learned from."""
        self._finder.leave_out(counts)

    def decode(self, text: str) -> str:
        return next(self.decode_all([tokenised(text)]))

    def decode_all(self, sentences: Iterable[Sentence]) -> Iterator[str]:
        """As `decode` for each, but quicker. It reads ahead."""
        for batch in in_batches(sentences):
            found = list(map(self._quick_finder.find, batch))
            chosen = [self._quick_search.best(self._paths.build(options)) if options else [] for options in found]
            for options, labels in zip(found, chosen, strict=True):
                yield write_text(options, labels) if labels else options.sentence.text

    def candidates(self, text: str, size: int) -> tuple[list[str], NDArray[np.float64], list[float]]:
        """The n-best list as texts, a row of features.ALL for each, and scores."""
        import numpy as np

        options = self._finder.find(tokenised(text))
        lattice = self._paths.build(options)
        # Different tokens can be written alike, as "£5" and "£ 5" are, so the list may need topping up.
        for wanted in (size, 2 * size):
            found = self._search.nbest(lattice, wanted)
            distinct: dict[str, tuple[list[int], float, float]] = {}
            for output, path in zip(write_texts(options, [labels for labels, _, _ in found]), found, strict=True):
                distinct.setdefault(output, path)
            if len(distinct) >= size or len(found) < wanted:
                break
        paths = list(distinct.values())[:size]
        rows = _feature_rows(options, [labels for labels, _, _ in paths])
        return (
            list(distinct)[:size],
            np.column_stack([rows, [fluency for _, fluency, _ in paths]]),
            [score for _, _, score in paths],
        )

    def nbest(self, text: str, size: int) -> list[Hypothesis]:
        """Up to `size` different outputs, best first, with the features that are not zero."""
        return [
            Hypothesis(
                output, {name: value for name, value in zip(features.ALL, row.tolist(), strict=True) if value}, score
            )
            for output, row, score in zip(*self.candidates(text, size), strict=True)
        ]


def in_batches(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    return batched_by_size(sentences, lambda sentence: len(sentence) + 1, BATCH_TOKENS)


def tokenised(text: str) -> Sentence:
    sentence = Sentence(text)
    if len(sentence) > MAX_TOKENS:
        raise InputError(
            f"a line has {len(sentence):,} tokens and the limit is {MAX_TOKENS:,}; give one sentence a line"
        )
    return sentence


def _feature_rows(options: Options, paths: list[list[int]]) -> NDArray[np.float64]:
    import numpy as np

    columns = {label: column for column, label in enumerate({label for labels in paths for label in labels})}
    uses = np.zeros((len(paths), len(columns)))
    for row, labels in zip(uses, paths, strict=True):
        row[[columns[label] for label in labels]] = 1
    values = np.array([options.features(label) for label in columns], np.float64)
    return uses @ values.reshape(len(columns), len(features.RULE_FEATURES))
