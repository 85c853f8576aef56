"""Reads the lists of phrases in facts.txt, and finds their phrases among words."""

import functools
from collections.abc import Iterator, Sequence
from pathlib import Path

from simplify_smt.english.wordlists import read_lists

_PATH = Path(__file__).with_name("facts.txt")
_KEY = 3


@functools.cache
def rows(name: str) -> list[list[str]]:
    """The phrases of each line of a list."""
    return [line.split(", ") for line in read_lists(_PATH)[name]]


@functools.cache
def phrases(name: str) -> frozenset[str]:
    return frozenset(phrase for row in rows(name) for phrase in row)


def _fits(choices: Sequence[str], word: str) -> bool:
    return any(word.startswith(it[:-1]) if it.endswith("*") else word == it for it in choices)


@functools.cache
def _patterns(name: str) -> dict[str, list[list[list[str]]]]:
    """By the first letters of their first word."""
    found: dict[str, list[list[list[str]]]] = {}
    for phrase in sorted(phrases(name)):
        pattern = [word.split("|") for word in phrase.split()]
        for key in {first[:_KEY] for first in pattern[0]}:
            found.setdefault(key, []).append(pattern)
    return found


def matches(name: str, words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The start and end of the longest phrase of a list that starts at each word."""
    patterns = _patterns(name)
    for start, word in enumerate(words):
        lengths = [
            len(pattern)
            for pattern in patterns.get(word[:_KEY], ())
            if start + len(pattern) <= len(words) and all(map(_fits, pattern, words[start : start + len(pattern)]))
        ]
        if lengths:
            yield start, start + max(lengths)
