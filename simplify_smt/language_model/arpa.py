"""Writes an estimated language model in the ARPA text format."""

from __future__ import annotations

from typing import Any, TextIO

import numpy as np
from numpy.typing import NDArray

from simplify_smt.language_model.kneser_ney import Estimate, Ngrams

_LINES_PER_WRITE = 100_000


def write_arpa(estimate: Estimate, stream: TextIO) -> None:
    """Write the model to a text stream, which should encode as UTF-8."""
    stream.write("\\data\\\n")
    stream.writelines(f"ngram {order}={len(ngrams)}\n" for order, ngrams in enumerate(estimate.orders, 1))
    vocabulary = np.array(estimate.vocabulary, dtype=object)
    for order, ngrams in enumerate(estimate.orders, 1):
        stream.write(f"\n\\{order}-grams:\n")
        has_backoffs = order < len(estimate.orders)
        line = "%.7g\t" + " ".join(["%s"] * order) + ("\t%.7g\n" if has_backoffs else "\n")
        for start in range(0, len(ngrams), _LINES_PER_WRITE):
            rows = np.arange(start, min(start + _LINES_PER_WRITE, len(ngrams)))
            columns = [ngrams.log_probabilities[rows].tolist(), *_spell(estimate.orders[:order], rows, vocabulary)]
            if has_backoffs:
                columns.append(ngrams.log_backoffs[rows].tolist())
            stream.write("".join(map(line.__mod__, zip(*columns, strict=True))))
    stream.write("\n\\end\\\n")


def _spell(orders: tuple[Ngrams, ...], rows: NDArray[np.integer[Any]], vocabulary: NDArray[Any]) -> list[list[str]]:
    """Return the words of some rows of the highest order, one list for each position."""
    columns = []
    for ngrams in reversed(orders):
        columns.append(vocabulary[ngrams.words[rows]].tolist())
        rows = ngrams.contexts[rows]
    return columns[::-1]
