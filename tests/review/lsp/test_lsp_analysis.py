import random

import pytest
from lsprotocol import types

from simplify_smt import Simplifier
from simplify_smt.documents.html import HtmlDocument
from simplify_smt.documents.markdown import MarkdownDocument
from simplify_smt.documents.parts import Place
from simplify_smt.documents.plain import PlainDocument
from simplify_smt.review.lsp.analysis import Analysis
from simplify_smt.review.lsp.positions import Positions

BLOCKS = [
    "We will commence the work prior to noon.",
    "We need an **additional** room in order to assist them.",
    "# Prior To The Meeting",
    "- The residence was inspected by the HSE; it is approximately 9 m wide.",
    '"Residence" means the flat.',
    "The colour of the centre is grey. We endeavour to recognise hypertension.",
    "We ascertain the color of the center, and hypertension is prevalent in the vicinity.",
    "<p>Purchase <em>sufficient</em> food.</p>",
    "<!-- simplify off edit -->",
    "<!-- simplify off next -->",
    "<!-- simplify on -->",
    "```",
]


@pytest.mark.parametrize(("name", "read", "options"), [
    ("a.md", MarkdownDocument, {}),
    ("a.md", MarkdownDocument, {"level": "thorough", "advice": "all"}),
    ("a.html", HtmlDocument, {"advice": "all"}),
    ("a.txt", PlainDocument, {}),
])  # fmt: skip
@pytest.mark.filterwarnings("ignore::simplify_smt.InputWarning")
def test_after_any_changes_it_has_what_a_fresh_run_finds(tmp_path, name, read, options):
    simplifier, chance, path = Simplifier.load(**options), random.Random(1), tmp_path / name
    analysis, blocks, seen = Analysis(simplifier, Place(name, "markdown"), read), BLOCKS[:4], 0
    for _ in range(60):
        at, cut = chance.randrange(len(blocks)), chance.randrange(30)
        typed = blocks[at][:cut] + chance.choice("a *\n.") + blocks[at][cut:]
        blocks[at : at + 1] = chance.choice([[typed], [chance.choice(BLOCKS), blocks[at]], [chance.choice(BLOCKS)]])
        path.write_text(text := "\n\n".join(blocks := blocks[-9:]))
        analysis.update(text)
        expected = simplifier.simplify_file(path).findings
        seen += len(expected)
        assert [(*it.span, it.source.message, _edits(it.source, it.shift)) for it in analysis.marks] == [
            (it.start, it.end, it.message, _edits(it, 0)) for it in expected
        ]
    assert seen > 60


def _edits(finding, shift):
    return [[(it.start + shift, it.end + shift, it.replacement) for it in fix.edits] for fix in finding.fixes]


def test_only_the_changed_paragraph_is_looked_at(monkeypatch):
    simplifier, asked = Simplifier.load(), []
    analysis, find = Analysis(simplifier, Place("a.md", "markdown"), MarkdownDocument), simplifier.find
    analysis.update("One.\n\nTwo.\n\nWe commence.\n")
    monkeypatch.setattr(simplifier, "find", lambda texts, conventions: asked.extend(texts) or find(texts, conventions))
    analysis.update("One more.\n\nTwo.\n\nWe commence.\n")
    assert asked == ["One more."]
    assert [it.span for it in analysis.marks] == [(20, 28)]


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 7), ("utf-16", 4), ("utf-32", 3)])
def test_positions(encoding, column):
    positions = Positions("😀\r\né😀\fx\r\nz", encoding)
    assert positions.at(6) == {"line": 1, "character": column}
    assert [positions.offset(types.Position(*it)) for it in ((1, column), (1, 99), (9, 0))] == [6, 7, 10]
