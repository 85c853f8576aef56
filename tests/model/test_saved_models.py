"""Folders that earlier releases saved must open whole. Add one for each format version, and never rebuild one."""

from pathlib import Path

import pytest

from simplify_smt import Model, Simplifier
from simplify_smt.decoder.levels import LEVELS
from simplify_smt.model.folder import FORMAT_VERSION

SAVED = Path(__file__).parents[1] / "saved"


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def model(request):
    return Model(SAVED / f"model-{request.param}")


def test_its_rules_keep_their_features_and_gaps(model):
    rules = {rule.target: rule for rule in map(model.index.rule, model.index.find(["purchase"]))}
    assert rules["buy",].features == pytest.approx(
        {"p(e|f)": 0.5, "AGigaSim": 0.8, "FromPPDB": 1, "FromReferences": 1, "ReferenceEdits": 1}
    )
    [possessive] = map(model.index.rule, model.index.find(["the", "[NN,1]", "of", "[NNP,2]"]))
    assert possessive.target == ("[nnp,2]", "'s", "[nn,1]")


def test_its_weights_and_language_model_give_the_score_that_they_gave(model):
    [best] = model.decoder("sari").nbest("We will purchase a residence.", 1)
    assert (best.text, best.score) == ("We will buy a house.", pytest.approx(12.921, abs=1e-3))


def test_its_levels_conditions_and_reasons_still_apply(model):
    text = "It commenced at a residence, with a cook in residence."
    assert Simplifier.load(model.path, level="light").simplify(text).text == text.replace("commenced", "started")
    result = Simplifier.load(model.path).simplify(text)
    assert result.text == "It started at a house, with a cook in residence."
    assert [edit.reason for edit in result.edits] == ["a commoner word", "a plainer word"]


def test_it_has_a_thorough_level_between_standard_and_strong(model, tmp_path):
    rules = tmp_path / "own.rules"
    rules.write_text("[thorough: a reason]\ncook -> chef\n")
    text = "It commenced at a residence, with a cook."
    assert [Simplifier.load(model.path, level=it, rules=rules).simplify(text).text for it in LEVELS[1:3]] == [
        "It started at a house, with a cook.",
        "It started at a house, with a chef.",
    ]
    assert "chef" in Simplifier.load(model.path, level="strong", rules=rules).simplify(text).text
