"""Reading sentence pairs, and learning rules from them."""

import gzip
import math

import pytest
import tiny

from simplify_smt import InputError
from simplify_smt.cli.main import main
from simplify_smt.corpora.pairs import read_pairs
from simplify_smt.grammar.learner import Learner

PAIRS = [('"Go," he said; "now"', "He said, go."), ("Commence, café.", "Start.")]
TSV = "".join(f"{one}\t{other}\n" for one, other in PAIRS)
CSV = '"""Go,"" he said; ""now""","He said, go."\r\n"Commence, café.",Start.\r\n'
NOUNS = "race game show trip meal class talk match".split()


def learned(pairs):
    learner = Learner()
    for pair in pairs:
        learner.add(*pair)
    return {(" ".join(rule.source), " ".join(rule.target)): rule.features for rule in learner.rules()}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pairs.tsv", TSV),
        ("pairs.txt", f"\n{TSV}\t\n\n".replace("\n", "\r\n").encode("utf-16")),
        ("pairs.tsv.gz", gzip.compress(TSV.encode())),
        ("pairs.tsv", "id\tSimple\tComplex\n" + "".join(f"7\t{other}\t{one}\n" for one, other in PAIRS)),
        ("pairs.tsv", '"""Go,"" he said; ""now"""\t"He said, go."\nCommence, café.\tStart.\n'),
        ("pairs.csv", f"complex,simple\r\n{CSV}".encode("utf-8-sig")),
        ("pairs.csv", f"Our pairs\nExported,today\n\nComplex,Simple\n{CSV}"),
        ("PAIRS.CSV", '"""Go,"" he said; ""now""";He said, go.\nCommence, café.;Start.\n'.encode("windows-1252")),
    ],
    ids=range(8),
)
def test_pairs_read_the_same_however_they_were_saved(tmp_path, name, content):
    assert list(read_pairs(tiny.write(tmp_path / name, content))) == PAIRS


def test_a_line_with_one_column_is_refused_with_its_number(tmp_path):
    with pytest.raises(InputError, match="line 3: expected a complex sentence, a tab"):
        list(read_pairs(tiny.write(tmp_path / "pairs", f"{TSV}no tab here\n")))


@pytest.mark.parametrize("content", ["", "complex\tsimple\n"])
def test_a_file_with_no_pairs_is_refused(tmp_path, content):
    with pytest.raises(InputError, match="no sentence pairs"):
        list(read_pairs(tiny.write(tmp_path / "pairs", content)))


def test_a_rules_rate_is_its_edits_over_its_sources_smoothed_occurrences():
    verbs = ["start"] * 3 + ["commence"] * 5
    rules = learned(
        (f"We commence the {noun}.", f"We {verb} the {noun}.") for noun, verb in zip(NOUNS, verbs, strict=True)
    )
    expected = {"LogRate": math.log(3 / 12), "SqrtRate": 0.5, "LogEdits": math.log(3), "LogOccurrences": math.log(8)}
    assert rules["commence", "start"] == pytest.approx({**expected, "FromPairs": 1, "ContextWords": 0})
    assert {pair: features["ContextWords"] for pair, features in rules.items()} == {
        ("commence", "start"): 0,
        ("we commence", "we start"): 1,
        ("commence the", "start the"): 1,
        ("we commence the", "we start the"): 2,
    }


def test_deletions_are_learned_alone_and_insertions_with_context():
    rules = learned((f"a very long {noun} ended", f"a long {noun} ended there") for noun in NOUNS)
    assert {("very", ""), ("ended", "ended there")} <= set(rules)
    assert all(source for source, _ in rules)


def test_an_edit_seen_once_is_kept_only_for_a_rare_source():
    once = [("they purchase it", "they buy it")]
    assert set(learned(once)) == {("purchase", "buy")}
    assert not learned(once + [(f"purchase a {noun}",) * 2 for noun in NOUNS])


def test_a_repeated_pair_counts_once():
    assert learned([("they purchase it", "they buy it")] * 9) == learned([("they purchase it", "they buy it")])


@pytest.mark.parametrize(
    ("old", "new"), [("Smith", "Jones"), ("1990", "1991"), ("one two three four five", "x"), ("a|||b", "c")]
)
def test_names_numbers_and_long_rewrites_teach_nothing(old, new):
    assert not learned((f"The {noun} of {old} ended", f"The {noun} of {new} ended") for noun in NOUNS)


def test_a_learned_pack_builds_a_model_that_makes_the_edit(tmp_path):
    pairs = "".join(f"We commence the {noun} (#=|).\tWe start the {noun}.\n" for noun in NOUNS)
    pairs += "".join(f"A {noun} ||| commence\tA {noun} ||| start\n" for noun in NOUNS)
    pack = tmp_path / "learned.gz"
    assert main(["rules", "learn", str(tiny.write(tmp_path / "pairs", pairs)), "-o", str(pack)]) == 0
    assert gzip.decompress(pack.read_bytes()).startswith(b"[X] ||| ")
    decoder = tiny.model(tmp_path, pack.read_bytes()).decoder(weights={"FromPairs": 1})
    assert decoder.decode("They commence today.") == "They start today."
