"""Counts the places where pyphen would hyphenate an English word.

pyphen parses all its 11,000 patterns before the first word, which takes longer than the rest of a short command.
This reads the same file in compiled code.
"""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from simplify_smt.english._hyphenation import Patterns


@cache
def _patterns() -> Patterns:
    spec = find_spec("pyphen")
    if not spec or not spec.origin:
        raise ModuleNotFoundError("No module named 'pyphen'", name="pyphen")
    return Patterns(Path(spec.origin).with_name("dictionaries").joinpath("hyph_en_US.dic").read_text("utf-8"))


def count_breaks(word: str) -> int:
    return _patterns().count_breaks(word)
