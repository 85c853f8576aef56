"""The built-in glossary's file, and how its terms are looked up."""

import re
from collections import Counter

from simplify_smt.english.glossary import NOUN, PARTS, PATH, Entry, Glossary, built_in_entries
from simplify_smt.text._tokens import Sentence

PHRASE = re.compile(r"\w[\w ,'/%-]*[\w'%]")


def test_every_entry_is_well_formed():
    rows = [line.split("\t") for line in PATH.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    assert [row for row in rows if len(row) not in (3, 4) or row[1] not in PARTS] == []
    assert [row for row in rows if row[3:] and row[1] != NOUN] == []
    assert [row for row in rows if not all(it and it == " ".join(it.split()) for it in row[0].split("/"))] == []
    assert [row for row in rows if not all(PHRASE.fullmatch(it) and len(it.split()) <= 16 for it in row[2:])] == []


def test_no_term_or_name_stands_twice():
    entries = list(built_in_entries())
    counts = Counter(spelling.lower() for entry in entries for spelling in entry.spellings)
    counts.update(entry.name for entry in entries)
    assert [key for key, count in counts.items() if count > 1] == []


def test_the_longest_term_is_found_and_so_are_plurals():
    terms = "embolism", "pulmonary embolism", "biopsy", "stenosis"
    glossary = Glossary(Entry((term,), NOUN, "one", "many") for term in terms)
    found = glossary.matches(Sentence("A Pulmonary embolism, two biopsies and stenoses").words())
    assert [(it.spelling, it.explanation) for it in found] == [
        ("pulmonary embolism", "one"),
        ("biopsy", "many"),
        ("stenosis", "many"),
    ]
