"""A series becomes a real list where the format can hold one, and stays a sentence where it cannot."""

import functools
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from support import docx_files as word

from simplify_smt import Simplifier
from simplify_smt.review.suggestions import describe

LEAD, ITEMS = (
    "The work includes",
    ["clearing the old drains,", "laying a new water pipe, and", "painting the long iron fence."],
)
SERIES = " ".join([LEAD, *ITEMS])
DASHED = f"{LEAD}:\n\n" + "\n".join(f"- {item}" for item in ITEMS)
thorough = functools.cache(lambda: Simplifier.load(level="thorough"))


@pytest.fixture
def revise(tmp_path):
    def revision(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return thorough().simplify_file(tmp_path / name, **options)

    return revision


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("before", "after"), [("", ""), ("It is May. ", " It starts soon.")])
def test_a_series_becomes_a_list_of_dashes(revise, name, newline, before, after):
    revision = revise(name, f"{before}{SERIES}{after}\n\nThe end.\n".replace("\n", newline))
    rest = after and f"\n\n{after.strip()}"
    assert revision.text == f"{before}{DASHED}{rest}\n\nThe end.\n".replace("\n", newline)
    [finding] = revision.findings
    assert list(finding.fixes[0].edits) == revision.edits
    assert all(edit.original != edit.replacement for edit in revision.edits)


def test_a_wrapped_and_indented_paragraph_keeps_its_indent(revise):
    text = "  " + SERIES.replace("pipe, and ", "pipe, and\n  ") + "\n"
    assert revise("a.txt", text).text == "  " + DASHED.replace("- ", "  - ") + "\n"


def test_word_edits_and_the_list_can_each_be_taken_alone(revise):
    revision = revise("a.md", SERIES.replace("painting", "purchasing") + "\n")
    assert revision.text == DASHED.replace("painting", "buying") + "\n"
    assert revision.only(revision.findings[:1]).text == DASHED.replace("painting", "purchasing") + "\n"
    assert revision.only(revision.findings[1:]).text == SERIES.replace("painting", "buying") + "\n"


def test_markdown_keeps_the_markup_inside_an_item(revise):
    html = MarkdownIt().render(revise("a.md", SERIES.replace("old drains", "[old drains](x)")).text)
    assert '<ul>\n<li>clearing the <a href="x">old drains</a>,</li>' in html
    assert html.count("<li>") == 3


@pytest.mark.parametrize(("after", "rest"), [("", ""), (" It starts soon.", '\n<p class="a">It starts soon.</p>')])
def test_html_gets_a_list_between_whole_paragraphs(revise, after, rest):
    items = "".join(f"\n  <li>{item}</li>" for item in ITEMS)
    assert (
        revise("a.html", f'<p class="a">{SERIES}{after}</p>').text
        == f'<p class="a">{LEAD}:</p>\n<ul>{items}\n</ul>{rest}'
    )


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.txt", "- {}\n"),
        ("a.txt", "{}\n=====\n"),
        ("a.md", "# {}\n"),
        ("a.md", "{}\n---\n"),
        ("a.md", "1. {}\n"),
        ("a.md", "| a |\n|---|\n| {} |\n"),
        ("a.md", "It is May. *{}*\n"),
        ("a.md", "{}\n\n- another list\n"),
        ("a.md", "{}\n\n    code\n"),
        ("a.md", "[^1]: {}\n"),
        ("a.html", "<h2>{}</h2>"),
        ("a.html", "<table><tr><td><p>{}</p></td></tr></table>"),
        ("a.html", "<p><span>{} It is <span>May</span>.</span></p>"),
        ("a.html", "<button>{}</button>"),
    ],
)
def test_no_list_is_made_where_the_format_cannot_hold_one(revise, name, form):
    revision = revise(name, form.format(SERIES))
    assert (revision.text, revision.findings) == (form.format(SERIES), [])


def test_lines_and_cells_stay_whole(revise):
    assert revise("a.txt", f"{SERIES}\n", lines=True).text == f"{SERIES}\n"
    assert revise("a.csv", f'text\n"{SERIES}"\n', columns=["text"]).text == f'text\n"{SERIES}"\n'


def saved(revision, path, **marks):
    revision.save(path, **marks)
    return path.read_bytes()


def child(element, name):
    return element.find(f"{{{word.W}}}{name}") if element is not None else None


@pytest.mark.parametrize("marks", [{}, {"track_changes": True}, {"track_changes": True, "comments": True}])
def test_word_gets_bulleted_paragraphs(revise, tmp_path, marks):
    body = word.paragraph(
        f"{SERIES[:30]}", word.run(f"{SERIES[30:]} It starts soon.", "<w:sz w:val='30'/>"), style="Body"
    )
    taken = '<w:abstractNum w:abstractNumId="1"/><w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
    data = saved(revise("a.docx", word.docx(body, numbering=taken)), tmp_path / "b.docx", **marks)
    assert word.words(data).split("\n") == [f"{LEAD}:", *ITEMS, "It starts soon."]
    numbers = [child(child(child(it, "pPr"), "numPr"), "numId") for it in word.elements(data, "p")]
    assert [it is not None and word.attribute(it, "val") for it in numbers] == [False, "2", "2", "2", False]
    numbering = ElementTree.fromstring(word.unzipped(data)["word/numbering.xml"])
    assert [it.tag.rpartition("}")[2] for it in numbering] == ["abstractNum", "abstractNum", "num", "num"]
    if "comments" in marks:
        assert len(word.elements(data, "comment", "word/comments.xml")) == 1


def test_rejecting_a_list_in_word_gives_the_source(revise, tmp_path):
    source = word.docx(word.paragraph(SERIES, style="Body"))
    data = saved(revise("a.docx", source), tmp_path / "b.docx", track_changes=True)
    assert "word/numbering.xml" in word.unzipped(data)
    assert word.words(data, reject=True).replace("\n", "") == SERIES
    properties = [child(it, "pPr") for it in word.elements(data, "p")]
    assert [child(child(it, "rPr"), "ins") is not None for it in properties] == [True, True, True, False]
    former = child(child(properties[-1], "pPrChange"), "pPr")
    assert ElementTree.tostring(former) == ElementTree.tostring(word.elements(source, "pPr")[0])
    ids = [word.attribute(it, "id") for name in ("ins", "del", "pPrChange") for it in word.elements(data, name)]
    assert len(set(ids)) == len(ids)


@pytest.mark.parametrize(
    "body",
    [
        word.table(word.paragraph(SERIES)),
        word.paragraph(SERIES, style="Heading1"),
        word.paragraph(word.link(word.run(SERIES))),
    ],
)
def test_word_makes_no_list_in_a_cell_a_heading_or_a_link(revise, body):
    assert revise("a.docx", word.docx(body)).findings == []


def test_check_says_where_a_list_could_go(revise):
    [finding] = revise("a.txt", SERIES).findings
    assert describe(finding).startswith('make a list of "clearing the old drains, laying a…"')


@pytest.mark.parametrize(("name", "wrap"), [("a.md", "{}"), ("a.html", "<p>{}</p>")])
def test_a_very_long_paragraph_is_treated_as_its_parts_are(revise, name, wrap):
    part = f"**Now** we commence; it is *late*, so we hurry. {SERIES} "
    one, many = (revise(name, wrap.format((part * count).strip())) for count in (1, 40))
    assert [it.rule for it in many.findings] == [it.rule for it in one.findings] * 40


def test_prose_after_a_script_in_its_line_can_still_be_split(revise):
    text = "It is <script>go()</script> here. The office will be shut for the whole of May; you can still ring us."
    assert revise("a.md", text).text == text.replace("; you", ". You")
