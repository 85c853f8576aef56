"""A KenLM that is missing, or unlike the releases that were checked, is refused with the way out."""

import sys

import kenlm
import pytest
import tiny

from simplify_smt import ModelError
from simplify_smt.language_model.scoring import load_scorer

WAY_OUT = r".*pip install --force-reinstall ufal\.kenlm=="


@pytest.fixture(scope="module")
def arpa(tmp_path_factory):
    return tiny.language_model(tmp_path_factory.mktemp("lm") / "lm.arpa")


class Larger(kenlm.Model):
    __slots__ = ("more",)


class PathElsewhere(kenlm.Model):
    __slots__ = ()
    path = b"elsewhere"


class OtherStates(kenlm.Model):
    __slots__ = ()

    def BeginSentenceWrite(self, state):
        self.NullContextWrite(state)


class OtherScores(kenlm.Model):
    __slots__ = ()

    def BaseScore(self, before, word, after):
        return super().BaseScore(before, word, after) - 0.001


@pytest.mark.parametrize(
    ("name", "stand_in", "cause"),
    [
        ("Model", Larger, "models are laid out"),
        ("Model", PathElsewhere, "models are laid out"),
        ("Model", OtherStates, "states are laid out"),
        ("State", object, "states are laid out"),
        ("Model", OtherScores, "from Python but .* from C"),
    ],
)
def test_another_release_is_refused(arpa, monkeypatch, name, stand_in, cause):
    assert load_scorer(arpa).order == 3
    monkeypatch.setattr(kenlm, name, stand_in)
    with pytest.raises(ModelError, match=cause + WAY_OUT):
        load_scorer(arpa)


def test_a_missing_kenlm_gets_the_command_that_restores_it(arpa, monkeypatch):
    monkeypatch.setitem(sys.modules, "kenlm", None)
    with pytest.raises(ModelError, match="cannot be imported" + WAY_OUT):
        load_scorer(arpa)
