"""The README's examples are the product's real output, and the manual's links lead somewhere."""

import re
from pathlib import Path

import pytest

from simplify_smt import Simplifier

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_before_and_after_is_real():
    rows = re.findall(r"^\| (.+\.) \| (.+\.) \|$", README.partition("\n## ")[0], re.MULTILINE)
    assert rows
    assert [(before, Simplifier.load().simplify(before).text) for before, _ in rows] == rows


def test_the_python_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", README, re.DOTALL)[1], {})
    assert "before noon" in capsys.readouterr().out


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_every_link_resolves(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
