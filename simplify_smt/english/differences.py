"""The differences between two wordings, as a reader would mark them: in whole words and phrases."""

import functools
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple
from unicodedata import normalize

from simplify_smt.english import wordlists
from simplify_smt.text.edits import OPAQUE

_TOKEN = re.compile(
    r"""(?<![\w.+-])(?:[\w.+-]++(?:://|@)|www\.)[\w/.%\#?=&~+:@-]*[\w/]                             # an address
      | \w+(?:(?:['’\u2011-]|(?<=\d)[.,:](?=\d)|[\u0300-\u036f]+)\w+)*[\u0300-\u036f]* | \S""",
    re.VERBOSE,
)
_LOOKALIKES = str.maketrans("‘’“”\u2011", "''\"\"-")
_MIN_SMALL_WORDS = 3
"""Fewer small words than this, between two changes, are a chance match."""


class Token(NamedTuple):
    key: str
    start: int
    end: int


class Change(NamedTuple):
    """old[start:end] becomes new[new_start:new_end]."""

    start: int
    end: int
    new_start: int
    new_end: int


def plainly_typed(text: str) -> str:
    """With straight quotation marks and plain hyphens. No offset moves."""
    return text.translate(_LOOKALIKES)


def tokens(text: str, start: int, end: int) -> list[Token]:
    return [Token(normalize("NFC", plainly_typed(it[0])), *it.span()) for it in _TOKEN.finditer(text, start, end)]


@functools.cache
def _stop_words() -> frozenset[str]:
    return wordlists.words("function words") | wordlists.words("small words") | wordlists.words("other stop words")


def is_content(key: str) -> bool:
    return key == OPAQUE or (key[0].isalnum() and key.lower() not in _stop_words())


def _kept(old: Sequence[Token], new: Sequence[Token]) -> Iterator[tuple[Token, Token]]:
    ones, others = [it.key for it in old], [it.key for it in new]
    shorter = min(len(ones), len(others))
    head = next((at for at in range(shorter) if ones[at] != others[at]), shorter)
    tail = next((at for at in range(shorter - head) if ones[~at] != others[~at]), shorter - head)
    yield from zip(old[:head], new[:head], strict=True)
    matcher = SequenceMatcher(None, ones[head : len(ones) - tail], others[head : len(others) - tail], autojunk=False)
    for one, other, size in matcher.get_matching_blocks():
        block = old[head + one : head + one + size]
        if any(is_content(it.key) for it in block) or sum(it.key[0].isalnum() for it in block) >= _MIN_SMALL_WORDS:
            yield from zip(block, new[head + other :], strict=False)
    yield from zip(old[len(old) - tail :], new[len(new) - tail :], strict=True)


def changes(old: str, new: str, within: Change) -> Iterator[Change]:
    """In order. The kind of a space or of a quotation mark is no difference."""
    start, end, new_start, new_end = within
    ends = Token("", end, end), Token("", new_end, new_end)
    for was, now in (*_kept(tokens(old, start, end), tokens(new, new_start, new_end)), ends):
        change = _trimmed(old, new, Change(start, was.start, new_start, now.start))
        if change.start < change.end or change.new_start < change.new_end:
            yield change
        start, new_start = was.end, now.end


def _trimmed(old: str, new: str, change: Change) -> Change:
    start, end, new_start, new_end = change
    if old[start:end][:1].isspace() and new[new_start:new_end][:1].isspace():
        start, new_start = end - len(old[start:end].lstrip()), new_end - len(new[new_start:new_end].lstrip())
    if old[start:end][-1:].isspace() and new[new_start:new_end][-1:].isspace():
        end, new_end = start + len(old[start:end].rstrip()), new_start + len(new[new_start:new_end].rstrip())
    return Change(start, end, new_start, new_end)
