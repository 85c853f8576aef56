"""Reading packs into an index, and the features that their rules get."""

import bz2
import gzip
import lzma
import math
import random

import kenlm
import pytest
import tiny
from tiny import ppdb

from simplify_smt import InputError
from simplify_smt.grammar.builder import IndexBuilder
from simplify_smt.grammar.index import Index
from simplify_smt.model.building import build_model

NAMES = """Abstract Adjacent CharCountDiff CharLogCR ContainsX GlueRule Identity Lex(e|f) Lex(f|e) Lexical LogCount
Monotonic PhrasePenalty RarityPenalty SourceTerminalsButNoTarget SourceWords TargetTerminalsButNoSource TargetWords
UnalignedSource UnalignedTarget WordCountDiff WordLenDiff WordLogCR p(LHS|e) p(LHS|f) p(e|LHS) p(e|f) p(e|f,LHS)
p(f|LHS) p(f|e) p(f|e,LHS) AGigaSim GoogleNgramSim""".split()


def index_of(folder, *packs, best=None, **options):
    folder.mkdir(exist_ok=True)
    builder = IndexBuilder(folder, **options)
    for number, pack in enumerate(packs):
        builder.add_pack(tiny.write(folder / f"pack{number}", pack))
    return Index(folder, builder.finish(best, measure_words=False)["features"])


def pairs(index):
    found = {(" ".join(rule.source), " ".join(rule.target)): dict(rule.features) for rule in tiny.rules_of(index)}
    assert len(found) == len(index)
    return found


def features_of(model, source, target):
    return next(one.features for one in model.decoder().nbest(source, 20) if one.text == target)


@pytest.mark.parametrize("spell", [str, str.lower, str.upper])
def test_all_33_features_are_read_by_name_in_any_order_and_case(tmp_path, spell):
    values = {name: place - 3.25 for place, name in enumerate(NAMES)}
    written = [f"{spell(name)}={value}" for name, value in values.items()]
    random.Random(0).shuffle(written)
    assert len(values) == 33
    assert pairs(index_of(tmp_path, ppdb("a", "b", " ".join(written)))) == {("a", "b"): {**values, "FromPPDB": 1}}


def test_version_2_names_mean_the_same_and_na_is_missing(tmp_path):
    line = (
        "[NN] ||| a ||| b ||| PPDB2.0Score=3.5 -logp(e2|e1)=1 -logp(e1|e2)=2 -logp(e2|e1,LHS)=3 -logp(LHS|e1)=4 "
        "Lex(e2|e1)=5 AGigaSim=NA MVLSASim=NA Equivalence=0.4 ||| 0-0 ||| Equivalence\n"
    )
    expected = {"PPDB2.0Score": 3.5, "p(e|f)": 1, "p(f|e)": 2, "p(e|f,LHS)": 3, "p(LHS|f)": 4, "Lex(e|f)": 5}
    assert pairs(index_of(tmp_path, line)) == {("a", "b"): {**expected, "FromPPDB": 1}}


@pytest.mark.parametrize("text", ["0", "-0.00012", "12.", ".5", "1e-3", "+2.5E2", "123456.789"])
def test_numbers_are_read_as_python_reads_them(tmp_path, text):
    assert pairs(index_of(tmp_path, ppdb("a", "b", f"LogCount={text}")))["a", "b"]["LogCount"] == pytest.approx(
        float(text)
    )


@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: lzma.compress(text.encode()),
        lambda text: bz2.compress(text.encode()),
        lambda text: bz2.compress(text.encode(), 1),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("windows-1252"),
        lambda text: text.rstrip().encode("utf-16"),
    ],
)
def test_a_pack_reads_the_same_however_it_was_saved(tmp_path, save):
    text = "# comment\n\n" + ppdb("Café", "a=b") + ppdb("-LRB- x", "y", label="NP/NP")
    assert set(pairs(index_of(tmp_path, save(text)))) == {("café", "a=b"), ("( x", "y")}


def test_a_moses_table_gives_costs_and_unescaped_words(tmp_path):
    table = "it &apos;s ||| it is ||| 0.5 0.25 0.125 1 2.718 ||| 0-0 ||| 1 1 1\n"
    costs = {"p(f|e)": math.log(2), "Lex(f|e)": math.log(4), "p(e|f)": math.log(8), "Lex(e|f)": 0, "FromTable": 1}
    assert pairs(index_of(tmp_path, table)) == {("it 's", "it is"): pytest.approx(costs)}


def test_meteors_table_has_three_lines_a_rule(tmp_path):
    assert pairs(index_of(tmp_path, "0.5\nprior to\nbefore\n2.5e-1\n10\nten\n")) == {
        ("prior to", "before"): pytest.approx({"p(e|f)": math.log(2), "FromTable": 1}),
        ("10", "ten"): pytest.approx({"p(e|f)": math.log(4), "FromTable": 1}),
    }


def test_a_pair_under_several_labels_or_in_several_packs_keeps_the_best_of_each_feature(tmp_path):
    one = ppdb("a", "b", "p(e|f)=2 LogCount=1", "NN") + ppdb("a", "b", "p(e|f)=3 LogCount=4 AGigaSim=0.5", "VB")
    assert pairs(index_of(tmp_path, one, ppdb("A", "b", "FromPairs=1 LogRate=-1"))) == {
        ("a", "b"): {"p(e|f)": 2, "LogCount": 4, "AGigaSim": 0.5, "LogRate": -1, "FromPPDB": 1, "FromPairs": 1}
    }


def test_the_same_words_cut_in_another_place_are_another_rule(tmp_path):
    assert set(pairs(index_of(tmp_path, ppdb("a b", "c") + ppdb("a", "b c")))) == {("a b", "c"), ("a", "b c")}


def test_a_missing_cost_is_the_mean_and_a_missing_indicator_is_zero(tmp_path):
    pack = ppdb("a", "b", "p(e|f)=2") + ppdb("a", "c", "p(e|f)=4") + ppdb("a", "d", "FromPairs=1")
    found = features_of(tiny.model(tmp_path, pack), "a", "d")
    assert (found["p(e|f)"], found["FromPairs"], found.get("FromPPDB", 0)) == (3, 1, 0)


def test_the_five_simplification_features_are_given_for_source_target_and_difference(tmp_path):
    model = tiny.model(tmp_path, ppdb("we utilize armadillos", "the cat"))
    lm = kenlm.Model(str(tmp_path / "lm.arpa"))
    sides = {
        "Characters": (21, 7),
        "Length": (3, 2),
        "Syllables": (8, 2),
        "Fluency": (lm.score("we utilize armadillos", False, False), lm.score("the cat", False, False)),
        "Common": (1 / 3, 1),
    }
    found = features_of(model, "we utilize armadillos", "the cat")
    for name, (source, target) in sides.items():
        values = [found[name + side] for side in ("Source", "Target", "Diff")]
        assert values == pytest.approx([source, target, target - source], abs=1e-4), name


@pytest.mark.parametrize("best", [None, 2])
def test_many_small_runs_give_the_index_that_one_run_gives(tmp_path, best):
    chance = random.Random(0)

    def line():
        source, target = (" ".join(chance.choices("abcde", k=chance.randint(1, 3))) for _ in range(2))
        return ppdb(source, target, " ".join(f"{name}={chance.randint(1, 99)}" for name in chance.sample(NAMES, 9)))

    packs = ["".join(line() for _ in range(60)) for _ in range(20)]
    index_of(tmp_path / "one", *packs, best=best)
    index_of(tmp_path / "many", *packs, best=best, run_rules=50)
    for path in (tmp_path / "one").glob("*.npy"):
        assert path.read_bytes() == (tmp_path / "many" / path.name).read_bytes(), path.name


def test_a_pack_longer_than_one_block_loses_nothing_and_counts_its_lines(tmp_path):
    pack = "".join(ppdb(f"é{number}", "b").replace("\n", "\r\n") for number in range(30_000))
    index = index_of(tmp_path / "good", pack)
    assert len(index) == 30_000
    assert all(len(index.find([f"é{number}"])) == 1 for number in range(30_000))
    with pytest.raises(InputError, match="line 30001"):
        index_of(tmp_path / "bad", pack + "oops\n")


def test_best_keeps_the_likeliest_rules_of_each_source(tmp_path):
    pack = "".join(ppdb("a", target, f"p(e|f)={cost}") for target, cost in zip("wxyz", (3, 1, 4, 2), strict=True))
    model = tiny.model(tmp_path, pack + ppdb("b", "w", "p(e|f)=9"), best=2)
    assert set(pairs(model.index)) == {("a", "x"), ("a", "z"), ("b", "w")}


def test_a_filter_keeps_only_rules_that_match_its_text(tmp_path):
    sources = ["prior to", "to prior", "noon . we", "cat", "go [X,1] noon", "go [X,1] cat"]
    text = tiny.write(tmp_path / "text", "Go PRIOR to noon.\nWe went.\n")
    model = tiny.model(tmp_path, "".join(ppdb(source, "x") for source in sources), only_for=[text])
    assert {source for source, _ in pairs(model.index)} == {"prior to", "go [x,1] noon"}


def test_a_filter_that_matches_nothing_gives_a_model_that_changes_nothing(tmp_path):
    model = tiny.model(tmp_path, ppdb("a", "b"), only_for=[tiny.write(tmp_path / "text", "")])
    assert model.decoder(weights={"Edits": 1}).decode("a") == "a"


def test_rules_are_counted_with_nonterminals_and_skipped_ones_apart(tmp_path):
    pack = (
        ppdb("the [NN,1] of [NNP,2]", "[NNP,2] 's [NN,1]")
        + ppdb("so [S\\NP,1]", "[S\\NP,1]")
        + ppdb("[ a ]", "a") * 2
        + ppdb("same", "Same")
        + ppdb("long " * 21, "a")
    )
    counts = tiny.model(tmp_path, pack).manifest["counts"]
    assert [counts[name] for name in ("read", "rules", "with_nonterminals", "skipped")] == [6, 3, 2, 2]


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        (ppdb("a", "b") + "a ||| b\n", r'line 2: expected at least 4 fields separated by "\|\|\|", found 2'),
        (ppdb("a", "b", "p(e|f)=x"), 'line 1: expected a number, found "x"'),
        (ppdb("a", "b", "p(e|f)="), "line 1: expected a number"),
        (ppdb("a", "b", "p(e|f)=1,5"), "line 1: expected a number"),
        (ppdb("a", "b", "p(e|f)=1e99"), "line 1: .* too large"),
        (ppdb("a", "b", "0.5"), "line 1: expected a feature as name=value"),
        (ppdb("a [X,1]", "[X,2]"), "line 1: the target has a gap"),
        (ppdb("[X,1] a [X,1]", "b"), "line 1: gap 1 occurs twice"),
        ("a ||| b ||| 0.1 0.2\n", "line 1: expected Moses's 4"),
        ("a ||| b ||| -1\n", "line 1: expected a probability"),
        ("0.5\na\n", "middle of a pair"),
        ("# nothing\n", "no rules"),
        (b"\x7fELF\0\0\1", "binary file"),
        (gzip.compress(ppdb("a", "b").encode() * 99)[:-12], "truncated"),
        (bz2.compress(ppdb("a", "b").encode())[:20] + b"x" * 90, "truncated or damaged"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_pack_is_refused_with_its_place_and_cause(tmp_path, pack, message):
    with pytest.raises(InputError, match=f"pack0.*{message}"):
        index_of(tmp_path, pack)


def test_the_real_lexical_pack_has_the_pairs_that_plain_splitting_finds(tmp_path, data):
    with gzip.open(data / "ppdb" / "ppdb-1.0-m-lexical.gz", "rt", encoding="utf-8") as stream:
        lines = [line for _, line in zip(range(5000), stream, strict=False)]
    costs = {}
    for line in lines:
        _, source, target, values = line.split(" ||| ")[:4]
        if source.isalpha() and target.isalpha():
            cost = float(dict(item.split("=") for item in values.lower().split())["p(e|f)"])
            costs[source, target] = min(cost, costs.get((source, target), cost))
    model = build_model([tiny.write(tmp_path / "pack", "".join(lines))], tmp_path / "model")
    found = pairs(model.index)
    assert {pair: found[pair]["p(e|f)"] for pair in costs} == pytest.approx(costs, abs=1e-4)
