"""Reads the lists of words and tags in wordlists.txt."""

import functools
from pathlib import Path

from simplify_smt.text import tags

_PATH = Path(__file__).with_name("wordlists.txt")


@functools.cache
def read_lists(path: Path) -> dict[str, list[str]]:
    """The lines under each name in square brackets."""
    lists: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in map(str.strip, path.read_text(encoding="utf-8-sig").splitlines()):
        if line.startswith("[") and line.endswith("]"):
            lines = lists.setdefault(line[1:-1], [])
        elif line and not line.startswith("#"):
            lines.append(line)
    return lists


@functools.cache
def words(name: str) -> frozenset[str]:
    return frozenset(" ".join(read_lists(_PATH)[name]).split())


def lines(name: str) -> list[list[str]]:
    """The words of each line of a list, in order."""
    return [line.split() for line in read_lists(_PATH)[name]]


def phrases(name: str) -> list[str]:
    """The phrases of a list, which has commas or line ends between them."""
    return [phrase.strip() for line in read_lists(_PATH)[name] for phrase in line.split(",")]


def groups(name: str) -> list[frozenset[str]]:
    """The words of each line of a list."""
    return list(map(frozenset, lines(name)))


def pairs(name: str) -> list[tuple[frozenset[str], frozenset[str]]]:
    """The first and second lines of a list, the third and fourth, and so on."""
    found = groups(name)
    return list(zip(found[::2], found[1::2], strict=True))


def tag_mask(name: str) -> int:
    return tags.mask(" ".join(words(name)))
