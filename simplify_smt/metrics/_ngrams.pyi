from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

def sari_statistics(
    source: list[str], references: Sequence[list[str]], outputs: Sequence[list[str]]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...
def bleu_statistics(references: Sequence[list[str]], outputs: Sequence[list[str]]) -> NDArray[np.float64]: ...
