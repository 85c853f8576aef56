"""The format of docs/rules.md: rules, inflection and conditions."""

import re
from pathlib import Path

import pytest
import tiny

from simplify_smt import InputError
from simplify_smt.decoder.decoder import Decoder
from simplify_smt.grammar.index import Index
from simplify_smt.grammar.rule import Kind
from simplify_smt.grammar.rules_file import keep_rules, read_rules
from simplify_smt.language_model.scoring import load_scorer


@pytest.fixture
def read(tmp_path):
    return lambda text: list(read_rules(tiny.write(tmp_path / "my.rules", text)))


@pytest.fixture(scope="module")
def scorer(tmp_path_factory):
    return load_scorer(tiny.language_model(tmp_path_factory.mktemp("lm") / "lm.arpa"))


@pytest.fixture
def rewrite(read, scorer):
    return lambda rules, text: Decoder(Index.of_rules(read(rules)), scorer, {"Edits": 2, "Rank": -1}).decode(text)


def pairs(rules):
    return {f"{' '.join(rule.source)}>{' '.join(rule.target)}" for rule in rules}


def test_targets_are_ranked_and_comments_ignored(read):
    rules = read("# top\n\nprior to -> before | ahead of  # why\nc# → (nothing)\n")
    assert [(rule.source, rule.target, rule.features["Rank"]) for rule in rules] == [
        (("prior", "to"), ("before",), 0),
        (("prior", "to"), ("ahead", "of"), 1),
        (("c", "#"), (), 0),
    ]


def test_a_heading_gives_the_level_and_the_reason(read):
    rules = read("a -> b\n[Strong: it is shorter]\nc -> d\n[standard]\ne -> f\n")
    assert [rule.kind for rule in rules] == [Kind.LIGHT, Kind.STRONG, Kind.STANDARD]
    assert (rules[1].note.reason, rules[1].note.origin) == ("it is shorter", "my.rules:3")
    assert rules[2].note.reason == rules[0].note.reason


def test_the_examples_in_the_documentation_can_be_read(read):
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    examples = [block for language, block in re.findall(r"```(\w*)\n(.*?)```", page, re.DOTALL) if not language]
    assert examples
    assert all(read(example) for example in examples)


def test_a_rule_comes_out_of_the_index_as_it_went_in(read):
    rules = read("$x = a b\n[strong: why]\nReside/v in -> live in | (nothing)\n  if $x _ !NOUN*\n  unless near é\n")
    stored = tiny.rules_of(Index.of_rules(rules))
    assert len(stored) == len(rules)
    assert all(rule in stored for rule in rules)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("commence/v -> begin", "commence>begin,commences>begins,commenced>began,commenced>begun,commencing>beginning"),
        ("utilise/v -> make use of\n forms s ing", "utilises>makes use of,utilising>making use of"),
        ("carry/v out -> do\n forms past, participle", "carried out>did,carried out>done"),
        ("obtain/v -> get\n forms past participle", "obtained>got"),
        ("infant/n -> young child", "infant>young child,infants>young children"),
        ("spectator/n -> person/n watching", "spectator>person watching,spectators>people watching"),
        ("beverage/n -> drink\n forms plural", "beverages>drinks"),
        ("rapid/adj -> fast", "rapid>fast"),
        ("commence -> begin", "commence>begin"),
    ],
)
def test_marked_words_are_inflected(read, rule, expected):
    assert pairs(read(rule)) == set(expected.split(","))


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        ("commence/v -> begin", "They commenced the work.", "They began the work."),
        ("commence/v -> begin", "The work has commenced.", "The work has begun."),
        ("purchase/v -> buy", "We will purchase it after the purchase.", "We will buy it after the purchase."),
        ("permit/n -> pass", "They will permit us to get the permits.", "They will permit us to get the passes."),
        ("remain/v -> be", "They remained calm.", "They were calm."),
        ("remain/v -> be", "She remained calm.", "She was calm."),
        ("the agency -> the NHS", "Ask the agency.", "Ask the NHS."),
        ("take [X,1] into account -> consider [X,1]", "We take the cost into account.", "We consider the cost."),
    ],
)
def test_the_form_follows_the_part_that_the_word_plays(rewrite, rule, text, expected):
    assert rewrite(rule, text) == expected


@pytest.mark.parametrize(
    ("conditions", "applies", "does_not"),
    [
        ("if in _", "live in zed now", "live at zed in town"),
        ("unless in _", "live at zed", "live In zed"),
        ("if the big _ , then", "the big zed, then", "big the zed, then"),
        ("if in _\n if _ now", "at zed now", "at zed then"),
        ("if in _\n unless _ now", "in zed then", "in zed now"),
        ("if _ cat|dog", "zed dog", "zed dogs"),
        ("if _ child/n", "zed children", "zed childish"),
        ("if take/v _", "taken zed", "taker zed"),
        ("if _ $pet", "zed mice", "zed rats"),
        ("if $be _ $object", "were zed them", "were zed they"),
        ("if _ $month YEAR", "zed May 1990", "zed May 19"),
        ("if START _", "zed it", "it zed"),
        ("if _ . END", "it zed.", "it zed. no"),
        ("if _ !cat", "zed dog", "zed cat"),
        ("if _ !cat", "zed,", "it zed"),
        ("if _ very? big", "zed big", "zed very very big"),
        ("if _ very* big", "zed very very big", "zed very so big"),
        ("if big very* _", "big very very zed", "very big so zed"),
        ("if _ ... cat", "zed a b c d cat", "zed a b c d e cat"),
        ("if _ ... cat", "zed cat", "zed a, cat"),
        ("if _ MODS prize", "They zed his first national prize.", "They zed him with a prize."),
        ("if _ DET", "They zed their dog.", "They zed quickly."),
        ("if _ PUNCT", "zed!", "zed it"),
        ("if _ !|?", "zed?", "zed."),
        ("if near radio", "the radio, they say, has a zed", "the radios zed"),
        ("unless near radio", "a zed", "a zed, they say, is on the radio"),
        ("if near big cat", "a big cat has a zed", "a cat big has a zed"),
        ("if near cat", "zed " + "so " * 59 + "cat", "zed " + "so " * 70 + "cat"),
    ],
    ids=lambda value: value[:20],
)
def test_a_condition_limits_its_rule(rewrite, conditions, applies, does_not):
    rules = f"$pet/n = cat mouse\nzed -> yod\n {conditions}\n"
    assert [rewrite(rules, applies), rewrite(rules, does_not)] == [applies.replace("zed", "yod"), does_not]


def test_one_source_can_have_several_rules_with_their_own_conditions(rewrite):
    assert rewrite("zed -> one\n if _ a\nzed -> two\n if _ b\n", "zed a zed b zed c") == "one a two b zed c"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("prior to = before", "expected a rule"),
        ("a -> b -> c", "one arrow"),
        ("a ->", r"\(nothing\)"),
        ("-> b", "1 to 20 words"),
        ("a/v b/n -> c", "only one word"),
        ("a -> [X,1]", "gap"),
        ("[easy]", "light, standard, thorough or strong"),
        ("$pet cat", "expected a class"),
        ("  if cat", 'one "_"'),
        ("  if _ $pet", r"\$pet is not defined"),
        ("  if _ NOWN", "NOWN is not a part of speech"),
        ("  forms future", "forms takes"),
        ("utilise/verb -> use", "/v, /n, /adj or /adv"),
        ("utilise/v -> use\n  forms plural", "base, s, past"),
        ("utilise -> use\n  forms past", "/v or /n"),
    ],
)
def test_a_malformed_line_is_refused_with_its_number_and_cause(read, text, message):
    with pytest.raises(InputError, match=f"my.rules, line {2 + text.count(chr(10))}: .*{message}"):
        read(f"x/v -> y\n{text}\n")


def test_a_term_to_keep_becomes_a_rule_that_changes_nothing():
    assert pairs(keep_rules(["Prior to", "", "  Ann’s  "])) == {"prior to>prior to", "ann 's>ann 's"}
