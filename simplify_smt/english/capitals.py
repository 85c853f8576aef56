"""Says whether a word takes a capital when it comes to stand first in a sentence."""

import functools
import re

from simplify_smt.english.wordlists import tag_mask, words
from simplify_smt.text._tagger import load_tagger

_SYLLABLE = re.compile(r"[^\W\d_b-df-hj-np-tv-xz]")


@functools.lru_cache(1 << 14)
def keeps_its_case(word: str) -> bool:
    """A capital would make another word of it, or misspell it: "mg", "npm", "iPhone", "x86"."""
    head = word.partition("-")[0]
    if not word.islower() or head in words("never capital") or any(map(str.isdigit, head)):
        return True
    return not _SYLLABLE.search(word)


def may_be_a_name(word: str) -> bool:
    """Whether a word in small letters is too rare to be told from the name of a program."""
    if keeps_its_case(word) or not word.isalpha() or word.endswith(tuple(words("ordinary endings"))):
        return False
    return not load_tagger().possible_tags(word) & ~tag_mask("name tags")
