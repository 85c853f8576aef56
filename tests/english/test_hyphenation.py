import re
from pathlib import Path

import pyphen

from simplify_smt.english import glossary
from simplify_smt.english.hyphenation import count_breaks


def test_breaks_are_those_of_pyphen():
    text = Path(glossary.__file__).with_name("glossary.tsv").read_text(encoding="utf-8")
    words = [*sorted(set(re.findall(r"[^\W\d_]+", text)))[::3], "", "a", "oﬃce", "viewﬁnder", "東京都庁舎", "1,200"]
    hyphenator = pyphen.Pyphen(lang="en_US")
    assert [count_breaks(word) for word in words] == [len(hyphenator.positions(word)) for word in words]
