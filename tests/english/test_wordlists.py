"""The word lists are well formed, and are those that the code asks for."""

import re
from pathlib import Path

import pytest

from simplify_smt.english import wordlists
from simplify_smt.text import tags

FOLDER = Path(wordlists.__file__).parent
NAMES = re.findall(r"^\[(.*)\]$", (FOLDER / "wordlists.txt").read_text(encoding="utf-8"), re.MULTILINE)


def test_every_list_is_defined_once_and_used():
    code = "".join(
        path.read_text(encoding="utf-8") for pattern in ("*.py", "*.pyx") for path in FOLDER.parent.rglob(pattern)
    )
    asked = re.findall(
        r"""\b(?:words|phrases|_any_of|lines|groups|pairs|tag_mask|word_class)\(["']([a-z '-]+)["']\)""", code
    )
    other_files = FOLDER / "facts.txt", FOLDER.parent / "engines/structure/english.txt"
    elsewhere = {name for path in other_files for name in wordlists.read_lists(path)} - set(NAMES)
    assert sorted(NAMES) == sorted(set(asked) - elsewhere)


@pytest.mark.parametrize("name", NAMES)
def test_a_list_holds_known_tags_or_words_in_lower_case(name):
    words = wordlists.words(name)
    assert words and "#" not in words
    assert words <= set(tags.NAMES) if name.endswith("tags") else all(word == word.lower() for word in words)


def test_no_word_has_two_fixed_meanings_or_is_its_own_opposite():
    assert sum(map(len, wordlists.groups("fixed meanings"))) == len(wordlists.words("fixed meanings"))
    assert all(one.isdisjoint(other) for one, other in wordlists.pairs("opposites"))
    assert ({"left"}, {"right"}) in wordlists.pairs("opposites")
