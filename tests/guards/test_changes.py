"""The judgement of one change, with no engine behind it, on model-written sentences."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simplify_smt.grammar.rule import Kind
from simplify_smt.guards._protection import Protection
from simplify_smt.guards.changes import objection_to
from simplify_smt.guards.objections import Objection
from simplify_smt.guards.spans import protected_spans
from simplify_smt.text._tokens import Sentence


def judged(marked, *trust, kept=None, **options):
    """The name of the objection to the change that is marked as {old>new}."""
    before, old, new, after = re.split("[{>}]", marked)
    protection = Protection(Sentence(before + old + after))
    if kept:
        protection.keep(*kept)
    start, end = len(Sentence(before)), len(Sentence(before + old))
    objection = objection_to(protection, start, end, new.split(), *trust, **options)
    return objection and objection.name


@pytest.mark.parametrize(
    ("marked", "unreviewed", "reviewed"),
    [
        ("We {purchased>bought} bread.", None, None),
        ("We {purchased 3>bought 3} loaves.", None, None),
        ("We saw {Leeds>Leeds} again.", None, None),
        ("She moved to {Great>Big} Falls.", "NAME", "NAME"),
        ("She moved to Great {>big }Falls.", "NAME", "NAME"),
        ("Take {2>3} tablets.", "MEANING", "NUMBER"),
        ('He said "we {purchase>buy} food" to us.', "QUOTED", "QUOTED"),
        ("You must {not>} drive.", "MEANING", "MEANING"),
        ("You must {>NOT }drive.", "MEANING", None),
        ("Prices {rose>fell} again.", "MEANING", None),
        ("It {might>3} rain.", "MEANING", None),
        ("The road is {unsafe>fine} now.", "MEANING", None),
        ("They keep dogs with a {permit>allow}.", "GRAMMAR", None),
        ("The resulting {illness>a fever} is brief.", "GRAMMAR", "GRAMMAR"),
        ("They will {establish>set up} it soon.", "PARTICLE", "PARTICLE"),
        ("It is big and {enormous>big}.", "REPEAT", "REPEAT"),
    ],
)
def test_an_unreviewed_change_is_held_to_more_than_a_reviewed_one(marked, unreviewed, reviewed):
    assert (judged(marked), judged(marked, Kind.STANDARD)) == (unreviewed, reviewed)


def test_the_users_own_change_may_alter_a_number_but_not_a_quotation():
    assert judged("Take {two>2} tablets.", Kind.LIGHT, own=True) is None
    assert judged('He said "we {purchase>buy} food" to us.', Kind.LIGHT, own=True) == "QUOTED"


@pytest.mark.parametrize(
    ("kept_by_user", "own", "expected"), [(False, False, "KEPT"), (False, True, None), (True, True, "KEPT")]
)
def test_the_user_may_change_a_fixed_phrase_but_not_a_term_that_they_keep(kept_by_user, own, expected):
    assert judged("He had a cardiac {arrest>stop}.", kept=(3, 5, kept_by_user), own=own) == expected


@pytest.mark.parametrize(("start", "end"), [(-1, 1), (2, 1), (0, 4)])
def test_a_span_outside_the_sentence_is_refused(start, end):
    with pytest.raises(IndexError, match="3 tokens"):
        objection_to(Protection(Sentence("We left.")), start, end, ["x"])


@given(st.lists(st.sampled_from('we the Leeds of 20 mg " called a_b - ( ) not , .'.split()), max_size=10), st.data())
def test_no_protected_token_may_be_replaced(words, data):
    sentence = Sentence(" ".join(words))
    start = data.draw(st.integers(0, len(sentence)))
    end = data.draw(st.integers(start, len(sentence)))
    objection = objection_to(Protection(sentence), start, end, ["zorb"], Kind.LIGHT)
    touches = any(max(start, span.start) < min(end, span.end) for span in protected_spans(sentence))
    assert objection or not touches


def test_every_objection_has_its_own_explanation():
    assert len({objection.explanation for objection in Objection}) == len(Objection.__members__)
