"""The parts of the starter that installing builds."""

import pytest
import tiny

from simplify_smt import InputError, Model, ModelError, Simplifier
from simplify_smt.model import STARTER
from simplify_smt.model.sources import PACKED_RULES, built_from, unpacked_rules
from simplify_smt.model.starter import build_starter


@pytest.fixture
def clone(tmp_path):
    """Rules, and a starter folder with only what is committed."""
    rules = tiny.write(tmp_path / "rules" / "a.rules", "purchase -> buy\n").parent
    folder = tiny.write(tmp_path / "starter" / "weights" / "sari.txt", (STARTER / "weights/sari.txt").read_bytes())
    (folder.parent.parent / "lm.bin").symlink_to(STARTER / "lm.bin")
    return rules, folder.parent.parent


def test_building_follows_the_rules_and_keeps_the_tuned_weights(clone):
    rules, folder = clone
    build_starter(rules, folder)
    (rules / "a.rules").unlink()
    tiny.write(rules / "b.rules", "commence -> start\n")
    build_starter(rules, folder)
    (copy,) = unpacked_rules(folder / "rules" / PACKED_RULES).iterdir()
    assert copy.name == "b.rules"
    assert built_from(Model(folder), copy)
    assert Model(folder).weights() == Model().weights()
    assert Model(folder).manifest["language_model"] == Model().manifest["language_model"]
    assert Simplifier.load(folder).simplify("We commence to purchase it.").text == "We start to purchase it."


def test_a_faulty_rule_leaves_the_last_build_in_place(clone):
    rules, folder = clone
    build_starter(rules, folder)
    tiny.write(rules / "a.rules", "no arrow here\n")
    with pytest.raises(InputError, match=r"a\.rules, line 1"):
        build_starter(rules, folder)
    assert Simplifier.load(folder).simplify("We purchase it.").text == "We buy it."


def test_a_starter_with_no_index_says_what_to_run(clone, monkeypatch):
    monkeypatch.setattr("simplify_smt.model.folder.STARTER", clone[1])
    with pytest.raises(ModelError, match=r"no rule index.*make starter TUNE=no"):
        Model()
