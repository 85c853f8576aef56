"""Reads the lists of words that advice goes by."""

import functools
from pathlib import Path

from simplify_smt.english import wordlists

_PATH = Path(wordlists.__file__).with_name("advice.txt")


@functools.cache
def listed(name: str) -> frozenset[str]:
    return frozenset(" ".join(wordlists.read_lists(_PATH)[name]).split())


@functools.cache
def entries(name: str) -> list[list[str]]:
    """The words of each entry of a list that has commas or line ends between them."""
    return [entry.split() for line in wordlists.read_lists(_PATH)[name] for entry in line.split(",") if entry.strip()]


@functools.cache
def signs(name: str) -> list[list[str]]:
    """The entries of a list in which "comma" stands for the mark."""
    return [["," if word == "comma" else word for word in entry] for entry in entries(name)]


def times(uses: int) -> str:
    return f" (used {uses:,} times)" if uses > 1 else ""
