"""axe-core finds no violation in any state of the page, and nothing needs a sideways scroll."""

from pathlib import Path

import docx_files as word
import pytest

from browsing import browser, editor, missing, tab  # isort: skip
from commands import model, write  # isort: skip
from reviewing import command, folder  # isort: skip

__all__ = ["browser", "command", "editor", "folder", "model", "tab"]
AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
FAULTS = """async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"], preload: false });
    const faults = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    return document.documentElement.scrollWidth > innerWidth ? [...faults, "too wide"] : faults;
}"""
GUIDE = f"""# The plan

#### We start *prior to* noon

We commence [at the gate](gate.md) in order to **help**. It should be noted that we utilize `a_van`.
The door was opened.

1. We go{" on and" * 14} on.
   - {"x" * 80}

| | when |
|---|---|
| van | prior to noon |

> We commence.

```
{"code " * 40}
```

<!-- simplify off nonsense -->
"""


def states(editor):
    page = editor.page
    yield "a change"
    editor.press("r", "a", "a", "a")
    editor.choose("start")
    editor.choose("prior to")
    page.get_by_text("Remember for good").click()
    yield "marks of each state, and a decided one chosen"
    page.locator("#text .handle.advice").click()
    editor.press("w")
    editor.type("\x07")
    assert editor.read("#refusal")
    yield "a refused rewrite of a long sentence"
    editor.press("Escape", "?")
    yield "the keys"
    editor.press("Escape")
    write("docs/guide.md", "Changed.")
    editor.click("Save")
    for closed in page.locator("#files-fold:not([open]) summary, #options:not([open]) summary").element_handles():
        closed.press("Enter")
    yield "changed on disk, with the files and the options"
    editor.drop("a.docx", word.docx(word.paragraph("We go.")))
    editor.wait_for("a.docx")
    yield "a Word file with nothing to suggest"
    page.get_by_role("link", name="Open…").click()
    editor.wait_for("simplify-smt")
    yield "the start"
    editor.drop("a.csv", b"text\nWe go.\n")
    page.get_by_label("Its name").wait_for()
    yield "the choice of a column"
    page.keyboard.press("Escape")
    editor.paste("We commence now.")
    editor.click("Accept", "Copy text")
    yield "the finished text"


@pytest.mark.parametrize("width", [1280, 360])
def test_every_state_in_light_and_dark(editor, width):
    if not AXE.exists():
        missing("axe-core, which `npm install` fetches,")
    write("docs/guide.md", GUIDE)
    write("docs/other.txt", "We go.")
    write("docs/broken.docx", "not Word")
    editor.page.set_viewport_size({"width": width, "height": 800})
    editor.open("docs")
    editor.page.evaluate(AXE.read_text(encoding="utf-8"))
    found = {}
    for state in states(editor):
        # Only colours differ in the dark.
        for scheme, options in ("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}):
            editor.page.emulate_media(color_scheme=scheme)
            if faults := editor.page.evaluate(FAULTS, options):
                found[state, scheme] = faults
    assert not found
    editor.page.evaluate("document.querySelector('dialog[open]').append(document.createElement('input'))")
    assert editor.page.evaluate(FAULTS, {"runOnly": ["label"]}) == ["label: <input>"]


def test_each_state_of_a_mark_has_a_line_of_its_own_and_is_spoken(editor):
    editor.open(write("a.txt", "We commence prior to noon. We utilize a van. The door was opened.\n"))
    editor.press("a", "r")
    marks = editor.page.get_by_role("article").get_by_role("button")
    seen = marks.evaluate_all("all => all.map(it => [getComputedStyle(it).textDecorationStyle, it.ariaDescription])")
    assert seen == [
        ["double", "Change, accepted"],
        ["dashed", "Change, rejected"],
        ["solid", "Change, to decide"],
        ["dotted", "Passive, to decide"],
    ]
    assert editor.page.get_by_role("status").inner_text() == "Rejected the change to “prior to”."
