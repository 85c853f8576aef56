"""Reads the word lists, the links and the operations' reasons."""

import functools
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from simplify_smt.english.wordlists import read_lists

_ENGLISH = Path(__file__).with_name("english.txt")
OPERATIONS = Path(__file__).with_name("operations.txt")


class Trust(IntEnum):
    """The lowest level that makes a change. No level makes a doubtful one."""

    STANDARD = 0
    THOROUGH = 1
    DOUBTFUL = 2


class Link(NamedTuple):
    """Words that join two parts of a sentence, and what starts the second part once it stands alone."""

    words: list[str]
    needs_comma: bool
    trust: Trust
    opening: str
    past_opening: str


def lines(name: str) -> list[str]:
    return read_lists(_ENGLISH)[name]


@functools.cache
def listed(*names: str) -> frozenset[str]:
    return frozenset(word for name in names for line in lines(name) for word in line.split())


@functools.cache
def phrases(name: str) -> tuple[str, ...]:
    return tuple(phrase.strip() for line in lines(name) for phrase in line.split(","))


@functools.cache
def rows(name: str, separator: str | None = "|") -> list[list[str]]:
    return [[cell.strip() for cell in line.split(separator)] for line in lines(name)]


@functools.cache
def links(name: str) -> dict[str, list[Link]]:
    """By their first word, the longest first."""
    found: dict[str, list[Link]] = {}
    for words, comma, level, openings in sorted(rows(name), key=lambda row: -len(row[0])):
        present, _, past = openings.partition(" / ")
        link = Link(words.split(), bool(comma), Trust[level.upper()], present, past or present)
        found.setdefault(link.words[0], []).append(link)
    return found


@functools.cache
def link_openers(name: str) -> frozenset[str]:
    return frozenset(links(name))


@functools.cache
def reasons() -> dict[str, str]:
    """Each operation's name, and why it helps."""
    return {name: lines[0] for name, lines in read_lists(OPERATIONS).items()}
