from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from simplify_smt.grammar.index import Index
from simplify_smt.grammar.references import Counts
from simplify_smt.grammar.rule import Kind
from simplify_smt.language_model._scorer import Scorer

class OptionTable:
    index: Index
    overrides: bool
    def __init__(
        self,
        index: Index,
        scorer: Scorer,
        weights: Sequence[Sequence[float]],
        lm_weight: float,
        kinds: Iterable[Kind],
        limit: int,
        margin: float = ...,
        traits_of: Callable[[tuple[str, ...], tuple[str, ...], int], int] | None = None,
        overrides: bool = False,
        disabled: Iterable[str] = (),
    ) -> None: ...
    def leave_out(self, counts: Counts) -> None: ...
    def features(self, rule: int) -> NDArray[np.float32]: ...
