"""NumPy's types for the arrays of a rule index. Building one needs them, and opening one does not."""

from typing import Any

import numpy as np

from simplify_smt.grammar import stored

ARRAYS: dict[str, np.dtype[Any]] = {name: np.dtype(description) for name, description in stored.ARRAYS.items()}
RECORD, WORD = ARRAYS["rules"], ARRAYS["words"]
