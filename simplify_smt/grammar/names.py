"""Names a rule after its source and first target, in a form that needs no quoting in a shell or escaping in TOML."""

import functools
import re
import unicodedata
from collections.abc import Iterable

from simplify_smt.grammar.rule import GAP

_MARKS = {
    ",": "comma", ".": "stop", ";": "semicolon", ":": "colon", "?": "question", "!": "exclamation", "(": "open",
    ")": "close", "-": "hyphen", "–": "dash", "—": "dash", '"': "quote", "'": "apostrophe", "&": "ampersand",
    "/": "slash", "%": "percent",
}  # fmt: skip
_LETTERS = re.compile(r"[^\W_]+")


@functools.lru_cache(1 << 16)
def spell(word: str) -> str:
    """One word's part of a name."""
    if gap := GAP.fullmatch(word):
        word = gap[1]
    if word in _MARKS:
        return _MARKS[word]
    word = word.lower().replace("'", "")
    letters = _LETTERS.findall(word) or _LETTERS.findall(unicodedata.name((word or "'")[0], "mark").lower())
    return "-".join(letters)


def rule_name(source: Iterable[str], target: Iterable[str]) -> str:
    return ".".join("-".join(map(spell, side)) or "nothing" for side in (source, target))
