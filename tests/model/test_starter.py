"""The built-in model: that it matches its sources, and what it does with model-written sentences."""

import hashlib
from pathlib import Path

import pytest

from simplify_smt import Corpus, InputError, Model, Simplifier
from simplify_smt.guards.traits import CHANGES_MEANING, traits_of
from simplify_smt.metrics import evaluate
from simplify_smt.tuner import tune

RULES = Path(__file__).parents[2] / "rules"


def test_the_starter_was_built_from_the_rules_as_they_stand():
    files = [*RULES.glob("*.rules"), RULES / "learned.gz"]
    expected = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}
    found = {source["name"]: source["sha256"] for source in Model().manifest["sources"]}
    assert found == expected, "run `make starter`, or `make starter TUNE=no`"


def test_the_starter_is_small_and_holds_no_borrowed_rules():
    model = Model()
    files = [path for path in model.path.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 30e6
    assert not any(model.manifest["counts"][origin] for origin in ("FromPPDB", "FromTable", "FromReferences"))
    assert model.objectives == ["bleu", "fkbleu", "sari"]


def test_the_guards_leave_no_reviewed_rule_dead():
    index = Model().index
    reviewed = [fields for fields in map(index.fields, range(len(index))) if fields[-1] >= 0]
    assert len(reviewed) > 10_000
    assert [fields[:2] for fields in reviewed if traits_of(*fields[:3]) & CHANGES_MEANING] == []


def test_the_built_in_model_is_not_tuned_by_accident():
    with pytest.raises(InputError, match="copy it"):
        tune(Model(), Corpus(["We commence."], [["We start."]]), name="sari")


@pytest.mark.parametrize("objective", ["sari", "bleu", "fkbleu"])
@pytest.mark.parametrize("level", ["light", "standard", "strong"])
def test_reviewed_rules_apply_under_every_objective(level, objective):
    text = Simplifier.load(level=level, objective=objective).simplify("We will commence prior to noon.").text
    assert text in ("We will start before noon.", "We will begin before noon.")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The shop on the corner is shut on Mondays; the bank is open all week.",
            "The shop on the corner is shut on Mondays. The bank is open all week.",
        ),
        ("If the fee goes up in May, and you do not pay it, we will write to you.", None),
        ("Bring a pen; a pad; and a ruler.", None),
        ("The road runs for a mile between the old barns, which are as tall as the church, and the new farm.", None),
    ],
)
def test_a_sentence_is_split_only_where_both_halves_stand_alone(text, expected):
    assert Simplifier.load().simplify(text).text == (expected or text)


def test_only_strong_drops_a_side_remark():
    text = "The town of Arden (once called Ardenne, 1820) lies on a hill."
    assert Simplifier.load().simplify(text).text == text
    assert "(" not in Simplifier.load(level="strong").simplify(text).text


@pytest.mark.parametrize(
    "text",
    [
        "The compiler emits an error if the argument is a function.",
        "The patient went into cardiac arrest.",
        "The buyer gave valuable consideration for the land.",
        "Her principal and interest are due.",
        "The current flows through the terminal.",
    ],
)
def test_a_term_of_art_keeps_its_words(text):
    terms = {"argument", "function", "arrest", "consideration", "principal", "interest", "current", "terminal"}
    changed = {word for edit in Simplifier.load().simplify(text).edits for word in edit.original.split()}
    assert not changed & terms


@pytest.mark.parametrize(("level", "least"), [("standard", 31), ("strong", 39)])
def test_the_levels_reach_their_corpus_sari_on_tuning_sentences(data, level, least):
    corpus = Corpus.named("turkcorpus", tuning=True).subset(range(1000))
    outputs = [result.text for result in Simplifier.load(level=level).simplify_many(corpus.sources)]
    assert evaluate(corpus.sources, outputs, corpus.references).sari_corpus >= least


def test_each_objective_wins_on_its_own_metric(data):
    corpus, model = Corpus.named("turkcorpus", tuning=True).subset(range(500)), Model()
    scores = {
        name: evaluate(corpus.sources, list(map(model.decoder(name).decode, corpus.sources)), corpus.references)
        for name in model.objectives
    }
    for name in scores:
        assert max(scores, key=lambda other: getattr(scores[other], name)) == name
