"""Hierarchical Moses tables."""

import pytest
import tiny

from simplify_smt.system.errors import InputError, InputWarning

TABLE = """\
[X][X] of [X][NP] [X] ||| [X][NP] &apos;s [X][X] [NP] ||| 0.5 0.5 0.5 0.5 ||| 0-2 1-1 2-0 ||| 1 1 1 ||| |||
vessel [X] ||| boat [X] ||| 0.5 0.5 0.5 0.5 ||| 0-0
prior to [X][X] [X] ||| before [X][X] [X] ||| 0.5
"""


def test_rules_match_with_their_gaps_where_the_alignment_puts_them(tmp_path):
    decoder = tiny.model(tmp_path, TABLE, name="rule-table").decoder()
    for source, target in (("van of tom", "tom 's van"), ("a vessel", "a boat"), ("prior to noon", "before noon")):
        assert target.replace(" ", "") in [found.text.replace(" ", "") for found in decoder.nbest(source, 20)]


def test_rules_that_cannot_be_matched_are_counted(tmp_path):
    three = "[X][X] a [X][X] b [X][X] [X] ||| [X][X] [X][X] [X][X] [X] ||| 0.5 ||| 0-0 2-1 4-2\n"
    unaligned = "[X][X] a [X][X] [X] ||| [X][X] [X][X] [X] ||| 0.5\n"
    with pytest.warns(InputWarning, match="left out 2 of its rules"):
        assert len(tiny.model(tmp_path, three + TABLE + unaligned, name="rule-table").index) == 3


def test_a_bad_rule_is_named_by_its_line(tmp_path):
    with pytest.raises(InputError, match="line 4: expected at least 3 fields"):
        tiny.model(tmp_path, f"{TABLE}a [X] ||| b [X]\n", name="rule-table")
