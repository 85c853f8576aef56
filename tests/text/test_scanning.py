import random
import re

import pytest

from simplify_smt.text._scanning import (
    Signs,
    Vocabulary,
    count_spaced,
    count_words,
    has_any,
    may_have_break,
    single_spaced,
)


def texts(count, longest):
    chance = random.Random(1)
    return ["".join(chance.choices("abAB .!…\n\xa0éÉš“", k=chance.randint(0, longest))) for _ in range(count)]


@pytest.mark.parametrize("signs", [[], ["“"], ["a.", "ÉB", "a b!"], [it for it in texts(200, 5) if len(it) > 2]])
def test_signs_are_found_as_a_plain_search_in_small_letters_finds_them(signs):
    found_in = Signs(signs).found_in
    for text in texts(1000, 12):
        assert found_in(text) == any(sign.lower() in text.lower() for sign in signs)


def test_words_are_told_apart_as_split_does_it():
    for text in texts(500, 12):
        assert count_spaced(text, 2, 9) == len(text[2:9].split())
        assert count_words(text, 2, 9) == len(re.findall(r"[^\W_]\S*", text[2:9]))
        assert Vocabulary(["a", "éb"]).found_in(text) == bool({"a", "éb"} & set(text.lower().split()))
        assert has_any(text, "a“") == ("a" in text or "“" in text)
        assert single_spaced(text) == " ".join(text.split())


def test_a_break_needs_a_mark_and_then_no_small_letter():
    for text in texts(500, 8):
        assert may_have_break(text) == bool(re.search(r"[.!?…]\S*\s+[^\sabéš]|[.!?][ABÉ]", text))
