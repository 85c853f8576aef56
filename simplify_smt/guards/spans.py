"""Lists the stretches of a sentence that no change may touch."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from simplify_smt.guards._protection import Protection
from simplify_smt.guards.objections import Objection
from simplify_smt.text._tokens import Sentence


class ProtectedSpan(NamedTuple):
    """The tokens from `start` up to `end`."""

    start: int
    end: int
    why: Objection


def protected_spans(
    sentence: Sentence, careful: bool = True, kept: Iterable[tuple[int, int]] = ()
) -> list[ProtectedSpan]:
    """`careful` also protects quotations and defined terms. `kept` are spans that the user wants left alone.

    The spans are in order and do not overlap: a name or a number inside a quotation is a span of its own.
    """
    protection = Protection(sentence, careful)
    for start, end in kept:
        protection.keep(start, end, own=True)
    spans, start = [], 0
    for why, tokens in groupby(map(protection.why, range(len(sentence)))):
        end = start + len(list(tokens))
        if why:
            spans.append(ProtectedSpan(start, end, why))
        start = end
    return spans
