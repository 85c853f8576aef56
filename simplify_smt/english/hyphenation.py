"""Counts the places where pyphen would hyphenate an English word.

pyphen parses all its 11,000 patterns before the first word, which takes longer than the rest of a short command.
This reads the same file, and parses a pattern when a word first has it.
"""

import re
from functools import cache
from importlib.util import find_spec
from itertools import compress
from pathlib import Path

_SHORTEST_END = 2
_PLACE = re.compile(r"(\d?)\D?")


@cache
def _patterns() -> tuple[dict[str, str], int]:
    """Each pattern by its letters, and the most letters that any has. A digit weighs the place where it stands."""
    spec = find_spec("pyphen")
    if not spec or not spec.origin:
        raise ModuleNotFoundError("No module named 'pyphen'", name="pyphen")
    written = Path(spec.origin).with_name("dictionaries").joinpath("hyph_en_US.dic").read_bytes()
    letters = written.translate(None, b"0123456789").decode().splitlines()
    return dict(zip(letters, written.decode().splitlines(), strict=True)), max(map(len, letters))


@cache
def _weights(pattern: str) -> list[tuple[int, int]]:
    return [(place, int(digit)) for place, digit in enumerate(_PLACE.findall(pattern)) if digit]


@cache
def _pieces(length: int, longest: int) -> list[slice]:
    return [
        slice(start, end) for start in range(length - 1) for end in range(start + 1, min(start + longest, length) + 1)
    ]


def count_breaks(word: str) -> int:
    """By Liang's method: a place takes the highest weight of the patterns over it, and an odd one allows a break."""
    if len(word) < 2 * _SHORTEST_END:
        return 0
    (patterns, longest), dotted = _patterns(), f".{word.lower()}."
    highest = [0] * (len(dotted) + 1)
    pieces = _pieces(len(dotted), longest)
    found = list(map(patterns.get, map(dotted.__getitem__, pieces)))
    for piece, pattern in zip(compress(pieces, found), filter(None, found), strict=True):
        for place, weight in _weights(pattern):
            if weight > highest[piece.start + place]:
                highest[piece.start + place] = weight
    return sum(weight % 2 for weight in highest[1 + _SHORTEST_END : len(word) + 2 - _SHORTEST_END])
