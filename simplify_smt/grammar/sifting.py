"""Picks out rules by going through the whole of an index's arrays."""

from collections.abc import Mapping, Sequence

import numpy as np

from simplify_smt.grammar import layout
from simplify_smt.grammar.names import spell


def without_notes(arrays: Mapping[str, memoryview], notes: Sequence[int]) -> dict[str, memoryview]:
    """The arrays without the rules that have one of these notes."""
    rules = np.frombuffer(arrays["rules"], layout.RECORD)
    wanted = ~np.isin(rules["note"], notes)
    ends = np.concatenate([[0], wanted.cumsum()])[np.asarray(arrays["rule_ends"])]
    return {**arrays, "rules": rules[wanted].view(np.uint8).data, "rule_ends": ends.astype(np.uint32).data}


def opening_like(arrays: Mapping[str, memoryview], name: str) -> list[int]:
    """The numbers of the rules that open with the word that a rule's name does."""
    words = arrays["word_text"].tobytes().decode(errors="replace").split("\n")
    opening = name.replace(".", "-")
    firsts = [number for number, word in enumerate(words[:-1]) if opening.startswith(f"{spell(word)}-")]
    starts = np.frombuffer(arrays["rules"], layout.RECORD)["payload"].astype(np.int64)
    return np.flatnonzero(np.isin(np.asarray(arrays["payload"]).take(starts, mode="clip"), firsts)).tolist()
