"""Each example in docs/python.md runs by itself, with no data, and leaves the built-in model alone."""

import re
import shutil
from pathlib import Path

import pytest
import tiny

from simplify_smt.corpora import datasets
from simplify_smt.model import STARTER

PAGE = (Path(__file__).parent.parent / "docs" / "python.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^```python\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def starter_files():
    return {path: path.stat().st_mtime_ns for path in STARTER.rglob("*")}


def test_the_page_covers_the_researchers_tasks():
    for call in ("Simplifier.load(", "evaluate(", "compare(", ".nbest(", "tune("):
        assert any(call in example for example in EXAMPLES)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_runs(example, tmp_path, monkeypatch, capsys):
    shutil.copytree(tiny.SAMPLE, tmp_path / "tuning" / "sample")
    shutil.copytree(tiny.SAMPLE.parents[1] / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(datasets, "fetch", lambda name: pytest.fail(f"the example needs {name}"))
    before = starter_files()
    exec(compile(example, "docs/python.md", "exec"), {"__name__": "__main__"})
    assert capsys.readouterr().out
    assert starter_files() == before
