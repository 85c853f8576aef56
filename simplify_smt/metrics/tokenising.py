"""Splits text into the tokens that SARI and BLEU compare, as sacreBLEU does."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain

from simplify_smt.system.errors import InputError

TOKENISERS = ("13a", "none")


@dataclass(frozen=True)
class Tokeniser:
    """sacreBLEU's 13a tokeniser, or "none" to split at white space alone."""

    name: str = "13a"
    lowercase: bool = True

    def __post_init__(self) -> None:
        if self.name not in TOKENISERS:
            raise InputError(f'there is no tokeniser called "{self.name}"; choose {" or ".join(TOKENISERS)}')

    def __call__(self, text: str) -> list[str]:
        if self.lowercase:
            text = text.lower()
        if self.name == "none":
            return text.split()
        # Except for joining a word hyphenated at a line end, 13a treats each word alone, and words recur.
        if "\n" in text:
            return list(_split_13a(text.rstrip()))
        return list(chain.from_iterable(map(_split_13a, text.split())))


@lru_cache(maxsize=2**16)
def _split_13a(text: str) -> tuple[str, ...]:
    return tuple(_tokeniser_13a()(text).split())


@cache
def _tokeniser_13a() -> Callable[[str], str]:
    from sacrebleu.metrics.bleu import BLEU

    tokeniser: Callable[[str], str] = BLEU(tokenize="13a").tokenizer
    return tokeniser
