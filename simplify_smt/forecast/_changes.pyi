from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from simplify_smt.decoder._options import Options
from simplify_smt.decoder._table import OptionTable
from simplify_smt.text._tagger import Tagger
from simplify_smt.text._tokens import Sentence

class Size(IntEnum):
    ORDERS = ...

class Changes:
    options: Options
    tokens: NDArray[np.void]
    changes: NDArray[np.void]
    lost: NDArray[np.void]
    added: NDArray[np.void]
    seams: NDArray[np.void]
    rows: NDArray[np.float32]
    owners: NDArray[np.intp]
    sides: NDArray[np.intp]
    outsiders: NDArray[np.intp]
    def __init__(self, options: Options, table: OptionTable, tagger: Tagger) -> None: ...

def ngram_keys(sentence: Sentence) -> NDArray[np.uint64]: ...
