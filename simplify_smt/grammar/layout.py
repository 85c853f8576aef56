"""The arrays of a rule index, as docs/formats.md describes them."""

from typing import Any

import numpy as np

RECORD = np.dtype(
    [
        ("payload", "<u8"),
        ("present", "<u8"),
        ("note", "<i4"),
        ("tags", "<u4"),
        ("source_length", "u1"),
        ("target_length", "u1"),
        ("head", "u1"),
        ("kind", "u1"),
    ]
)
WORD = np.dtype(
    [("key", "<u8"), ("start", "<u8"), ("characters", "u1"), ("syllables", "u1"), ("common", "u1"), ("gap", "u1")]
)

ARRAYS: dict[str, np.dtype[Any]] = {
    "phrases": np.dtype("<u8"),
    "continuations": np.dtype("u1"),
    "rule_ends": np.dtype("<u4"),
    "rules": RECORD,
    "payload": np.dtype("<u4"),
    "words": WORD,
    "word_text": np.dtype("u1"),
    "note_ends": np.dtype("<u8"),
    "note_text": np.dtype("u1"),
}
