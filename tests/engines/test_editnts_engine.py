"""The network's changes as edits: behind the guards, at a level, and with the checkpoint that ships."""

import pickle
from importlib.util import find_spec

import pytest

from simplify_smt import Simplifier
from simplify_smt.corpora.datasets import Corpus
from simplify_smt.engines.editnts.guarding import Gate
from simplify_smt.engines.editnts.programs import changes_of, expert_program
from simplify_smt.engines.setup import Setup
from simplify_smt.metrics import evaluate
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import apply_edits
from simplify_smt.text.findings import applied_edits

LEVELS = ["light", "standard", "strong"]
needs_extra = pytest.mark.skipif(not (find_spec("torch") and find_spec("safetensors")), reason="no editnts extra")


def gated(*pairs, level="strong", keep=(), rules=()):
    """What comes out if the network writes each pair's expert program."""
    sentences = [Sentence(source) for source, _ in pairs]
    changes = [list(changes_of(expert_program(*(Sentence(side).words() for side in pair)))) for pair in pairs]
    gate = Gate(level, Setup.of(None, level, None, keep, rules).own_rules)
    found = list(map(applied_edits, gate.findings(sentences, changes)))
    assert all(edit.reason and edit.origin for edits in found for edit in edits)
    return [apply_edits(sentence.text, edits) for sentence, edits in zip(sentences, found, strict=True)]


@pytest.mark.parametrize(
    ("source", "proposed", "wanted"),
    [
        ("It is an enormous  house.", "it is an big house.", "It is a big  house."),
        ("Commence the work.", "start the work.", "Start the work."),
        ("Obviously, the work is done.", "the work is done.", "The work is done."),
    ],
)
def test_articles_capitals_and_spaces_are_repaired(source, proposed, wanted):
    assert gated((source, proposed)) == [wanted]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("source", "proposed"),
    [
        ("Take 20 tablets with food.", "Take tablets with food."),
        ("Wait for three days.", "Wait for three weeks."),
        ("She moved to Great Falls.", "She moved to Big Falls."),
        ("You must not drive.", "You must drive."),
        ("You must drive.", "You must not drive."),
        ("It doesn't work.", "It does work."),
        ("Call purchase() first.", "Call buy() first."),
        ("See https://example.org/a for more.", "See it for more."),
    ],
)
def test_numbers_names_negation_and_code_survive(source, proposed, level):
    assert gated((source, proposed), level=level) == [source]


@pytest.mark.parametrize(
    ("source", "proposed"),
    [
        ("Patients should rest.", "They should rest."),
        ("A dog barked at us.", "The dog barked at us."),
        ("It was a big house.", "It was a very big house."),
        ("They live in the house.", "They live in."),
        ("They want to see the house.", "They want to the house."),
        ('Use "fast", for example.', 'Use "fast" for example.'),
    ],
)
def test_the_networks_bad_habits_are_left_out(source, proposed):
    assert gated((source, proposed)) == [source]


def test_a_change_is_made_only_where_it_was_proposed():
    twice, other = "We purchase food and then they purchase wine.", "You purchase bread."
    assert gated((twice, twice.replace("they purchase", "they buy")), (other, other)) == [
        "We purchase food and then they buy wine.",
        other,
    ]


def test_a_bad_habit_is_left_out_though_the_same_change_is_sound_in_another_sentence():
    bad, sound = ('Use "fast", for example.', 'Use "fast" for example.'), ("He came, and left.", "He came and left.")
    assert gated(bad, sound) == [bad[0], sound[1]]


def test_the_keep_list_and_the_users_rules_win(tmp_path):
    pair = "We purchase food and commence work.", "We buy food and start work."
    assert gated(pair, keep=["purchase food"]) == ["We purchase food and start work."]
    (tmp_path / "own.rules").write_text("purchase -> get\n")
    assert gated(pair, rules=tmp_path / "own.rules") == ["We get food and start work."]
    assert gated((pair[0], pair[0]), rules=tmp_path / "own.rules") == ["We get food and commence work."]


def test_quotations_change_only_at_strong():
    pair = 'He said "we purchase food" to us.', 'He said "we buy food" to us.'
    assert [gated(pair, level=level)[0] for level in LEVELS] == [pair[0], pair[0], pair[1]]


def test_the_language_model_refuses_a_change_that_does_not_fit():
    source = "It is one of the largest cities in the world."
    good, bad = source.replace("cities", "towns"), source.replace("largest", "very much of")
    assert gated((source, good), (source, bad)) == [good, source]


def test_below_strong_a_change_needs_a_reviewed_rule_that_agrees():
    pair = "We will commence with the goalkeeper.", "We will commence with the player."
    assert [gated(pair, level=level)[0] for level in LEVELS] == [pair[0], pair[0], pair[1]]
    assert gated(("We utilize it prior to noon.", "We use it prior to noon."), level="light") == [
        "We use it prior to noon."
    ]


@needs_extra
@pytest.mark.parametrize("level", LEVELS)
def test_the_shipped_checkpoint_simplifies_and_copies_rare_words(level):
    simplifier = pickle.loads(pickle.dumps(Simplifier.load(engine="editnts", level=level)))
    result = simplifier.simplify("Zxqvort purchased 340 qwertzoids.\r\n")
    assert result.text == "Zxqvort bought 340 qwertzoids.\r\n"
    assert [edit.original for edit in result.edits] == ["purchased"]


@needs_extra
def test_a_sentence_of_any_length_is_simplified_to_its_end():
    simplifier = Simplifier.load(engine="editnts", level="strong")
    assert [simplifier.simplify(text).text for text in ("", " \n", "42")] == ["", " \n", "42"]
    text = "the club purchased 3 players in 1990; " * 60
    assert simplifier.simplify(text).edits[-1].start > 0.9 * len(text)


@needs_extra
def test_strong_scores_well_on_the_tuning_set(data):
    corpus = Corpus.named("turkcorpus", tuning=True)
    sources, references = corpus.sources[:500], [lines[:500] for lines in corpus.references]
    edits = Simplifier.load(engine="editnts", level="strong").paragraph_edits(sources)
    scores = evaluate(sources, list(map(apply_edits, sources, edits)), references)
    assert scores.sari_corpus >= 36.5
    assert scores.bleu >= 70
