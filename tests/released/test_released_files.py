"""A checkpoint and a pickle that the release wrote still open. tests/model/test_saved_models.py has its model folder.

The checkpoint learned from model-written pairs to swap four verbs and drop "really". Never write either file again.
"""

import pickle
from pathlib import Path

import pytest

from simplify_smt import InputError, Result, Simplifier

SAVED = Path(__file__).parents[1] / "saved"


def test_its_editnts_checkpoint_decodes_as_it_did(run, monkeypatch):
    pytest.importorskip("torch")
    pytest.importorskip("safetensors")
    monkeypatch.chdir(SAVED)
    text = "We really purchase the old boat.\nThey observe the zebra.\n"
    plain = "We buy the old boat.\nThey see the zebra.\n"
    assert run("editnts decode --model editnts-1", text) == plain
    assert Simplifier.load("editnts-1", engine="editnts", level="strong").simplify(text).text == plain


def test_its_pickled_objects_load_and_work():
    simplifier, result, project, training, error = pickle.loads((SAVED / "objects-1.pickle").read_bytes())
    # It was loaded with keep=["prior to"] and the rule "vessel/n -> boat", "unless blood _".
    assert simplifier.simplify("The vessels left prior to noon.").text == "The boats left prior to noon."
    assert simplifier.simplify("The blood vessels burst.").text == "The blood vessels burst."
    assert result == Result("The boats left.", result.edits)
    assert [(edit.original, edit.replacement) for edit in result.edits] == [("vessels", "boats")]
    assert "The boats left." in repr(result)
    assert (project.level, training.epochs, training.sizes.hidden) == ("light", 2, 128)
    assert isinstance(error, InputError)
