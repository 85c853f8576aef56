"""Gives all the inflections of a word one key, with no dictionary to load."""

import functools
import re

from simplify_smt.english.wordlists import lines

_IRREGULAR = {form: forms[0] for forms in lines("irregular forms") for form in forms}
_STEPS = [re.compile(ending) for ending in ("(?<=.[^sui])s$", "(?<=..)(?:ing|ed|e)$", "(?<=e)ed?$", r"(?<=(.))\1$")]


@functools.lru_cache(1 << 16)
def stem(word: str) -> str:
    """The key need not be a word: "parties" and "Party" both give "parti"."""
    word = word.lower()
    word = _IRREGULAR.get(word, word)
    for ending in _STEPS:
        word = ending.sub("", word)
    return f"{word[:-1]}i" if word.endswith("y") else word
