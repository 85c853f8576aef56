"""The context check, with the real model, on model-written sentences."""

import os

import pytest
import tiny

from simplify_smt import InputError, Simplifier
from simplify_smt.cli.main import main

NAME = "distilbert/distilbert-base-uncased"
RULES = "[light: x]\ncommence -> start\n[strong: y]\nobserved -> saw\nminute -> tiny\nassistance -> help"


@pytest.fixture(scope="module")
def real_model():
    """CI sets REQUIRE_MODELS. Elsewhere the tests download nothing, and use the model only if it is cached."""
    pytest.importorskip("transformers", reason="needs the context extra")
    from huggingface_hub import try_to_load_from_cache

    if not os.environ.get("REQUIRE_MODELS") and not try_to_load_from_cache(NAME, "model.safetensors"):
        pytest.skip(f"{NAME} has not been downloaded; set REQUIRE_MODELS=1 to fetch it")
    return NAME


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tiny.model(tmp_path_factory.mktemp("context"), RULES, name="own.rules").path


@pytest.fixture(scope="module")
def checked(real_model, folder):
    return Simplifier.load(folder, context_model=real_model, keep=["legal assistance"])


def test_a_swap_is_admitted_only_where_it_fits(checked, folder):
    fits, does_not = "She asked the nurse for assistance with the form.", "Wait a minute before you open the door."
    assert Simplifier.load(folder).simplify(fits).text == fits
    assert checked.simplify(fits).text == "She asked the nurse for help with the form."
    assert checked.simplify(does_not).text == does_not
    assert checked.simplify("The monks observed the rule of silence.").edits == []


def test_reviewed_rules_and_the_other_guards_still_apply(checked):
    text = "Ask the Assistance Desk for legal assistance before you commence."
    assert checked.simplify(text.replace("commence", "commence work")).text == text.replace("commence", "start work")


def test_a_batch_gives_what_its_sentences_give_alone(checked):
    texts = [
        "He needs assistance.",
        "",
        "It was a minute speck of dust.",
        "x" * 3000 + " assistance \ud800 [MASK]",
    ] * 15
    assert checked.paragraph_edits(texts) == [checked.paragraph_edits([text])[0] for text in texts[:4]] * 15


def test_the_command_takes_a_context_model(real_model, folder, tmp_path, capsys):
    source = tiny.write(tmp_path / "a.txt", "She asked the nurse for assistance with the form.\n")
    assert main(["simplify", str(source), "--model", str(folder), "--context-model", real_model]) == 0
    assert capsys.readouterr().out == "She asked the nurse for help with the form.\n"


def test_a_folder_with_no_model_is_refused(tmp_path):
    pytest.importorskip("transformers", reason="needs the context extra")
    with pytest.raises(InputError, match="cannot be loaded"):
        Simplifier.load(context_model=tmp_path)


def test_light_takes_no_context_model():
    with pytest.raises(InputError, match="standard, thorough or strong"):
        Simplifier.load(level="light", context_model=NAME)
