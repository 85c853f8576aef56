"""The Python that the release documented. examples/ has its README's and its manual's programs, word for word."""

import runpy
import shutil
from pathlib import Path

import pytest
import tiny

from simplify_smt import Edit, InputError, ModelError, Result, Simplifier

EXAMPLES = sorted(Path(__file__).with_name("examples").glob("*.py"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_a_documented_program_runs(example, tmp_path, monkeypatch, capsys):
    shutil.copytree(tiny.SAMPLE, tmp_path / "tuning" / "sample")
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(example), run_name="__main__")
    assert capsys.readouterr().out


def test_a_result_has_its_text_and_a_list_of_edits_that_unpack(small_model):
    result = Simplifier.load(small_model).simplify("Go.\n\nWe commence now.")
    assert isinstance(result, Result)
    assert result.text == "Go.\n\nWe start now."
    [edit] = result.edits
    start, end, original, replacement, reason, origin, alternatives, line, column = edit
    assert isinstance(edit, Edit)
    assert (start, end, line, column) == (8, 16, 3, 4)
    assert (original, replacement, reason, alternatives) == ("commence", "start", "a commoner word", ("begin",))
    assert "small" in origin
    assert result == Result(result.text, result.edits)


def test_bad_input_raises_the_released_errors(small_model, tmp_path):
    with pytest.raises(ModelError):
        Simplifier.load(tmp_path)
    with pytest.raises(InputError):
        Simplifier.load(small_model, level="none")
    assert issubclass(ModelError, InputError)
    assert issubclass(InputError, ValueError)
