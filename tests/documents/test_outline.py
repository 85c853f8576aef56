import pytest
from docx_files import docx, paragraph, run, style
from hypothesis import given
from hypothesis import strategies as st

from simplify_smt.documents.html import HtmlDocument
from simplify_smt.documents.markdown import MarkdownDocument
from simplify_smt.documents.plain import PlainDocument
from simplify_smt.documents.word_prose import WordProse


def lines(document):
    """What is only shown is in brackets."""
    found = []
    for role, within, index, text, _ in document.outline():
        path = "".join(f"{it.name}{it.number or ''}{it.marker} " for it in within)
        found.append(f"{path}{role}: " + (f"[{text}]" if index is None else document.paragraphs[index]))
    return found


def test_markdown_shows_what_is_never_edited_too():
    source = (
        "---\ntitle: A\n---\n\n# Top\n\nSee [it](#kept), **now**.\n\n## Kept\n\n3. One\n   - Two\n\n> Said *so*.\n\n"
        "```\ncode()\n```\n\n| A | B |\n|---|---|\n|   | Yes |\n\n<div><h3>Inner</h3></div>\n"
    )
    document = MarkdownDocument(source)
    assert lines(document) == [
        "pre: [---\ntitle: A\n---]",
        "h1: Top",
        "p: See it, now.",
        "h2: [Kept]",
        "ol li3 p: One",
        "ol li3 ul li p: Two",
        "blockquote p: [Said so.]",
        "pre: [```\ncode()\n```]",
        "table tr th p: A",
        "table tr th p: B",
        "table tr td p: []",
        "table tr td p: Yes",
        "h3: Inner",
    ]
    assert document.outline()[2].emphases == [(4, 6, "link"), (8, 11, "bold")]


def test_html_with_unclosed_tags_shows_no_script_or_style():
    source = (
        "<style>p{}</style><h2>Top</h2><script>go()</script><ol type=a start=2><li>One &amp; all<li>Two</ol>"
        "<blockquote><p>Said &lt;so&gt;</blockquote><pre>a\n b</pre><table><tr><td>12<td>Cell<tr><td>Next</table>End"
    )
    assert lines(HtmlDocument(source)) == [
        "h2: Top",
        "ola li2 p: One & all",
        "ola li p: Two",
        "blockquote p: [Said <so>]",
        "pre: [a\n b]",
        "table tr td p: [12]",
        "table tr td p: Cell",
        "table tr td p: Next",
        "p: End",
    ]


def test_plain_text_keeps_its_own_markers():
    source = "Top\r\n===\r\n\r\n(a) One goes\r\n    on.\r\n(b) Two\r\n\r\n- Dot\r\n\r\n> Said\r\n> so\r\n\r\nEnd"
    assert lines(PlainDocument(source)) == [
        "h1: Top",
        "ol li(a) p: One goes\non.",
        "ol li(b) p: Two",
        "ul li p: Dot",
        "blockquote p: [Said so]",
        "p: End",
    ]


def test_word_goes_by_styles_numbering_and_cells():
    def item(text, level):
        return f'<w:p><w:pPr><w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr></w:pPr>{run(text)}</w:p>'

    levels = '<w:lvl w:ilvl="0"><w:numFmt w:val="lowerLetter"/></w:lvl>'
    numbering = (
        f'<w:abstractNum w:abstractNumId="5">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="5"/></w:num>'
    )
    body = (
        paragraph("Top", style="Kop1")
        + item("One", 0)
        + item("Inner", 1)
        + paragraph("Very ", run("bold", "<w:b/>"))
        + item("Two", 0)
        + f"<w:tbl><w:tr><w:tc><w:p/></w:tc><w:tc>{paragraph('Cell')}</w:tc></w:tr></w:tbl>"
    )
    document = WordProse(docx(body, styles=style("Kop1", "heading 1"), numbering=numbering), "a.docx", ())
    assert lines(document) == [
        "h2: Top",
        "ola li1 p: One",
        "ola li1 ul li1 p: Inner",
        "p: Very bold",
        "ola li2 p: Two",
        "table tr td p: []",
        "table tr td p: Cell",
    ]
    assert document.outline()[3].emphases == [(5, 9, "bold")]


PIECES = "Word |\n|\n\n|\r|- |1. |> |# |```\n|===\n|<ul>|<li>|</ul>|<td>|</table>|<pre>|<script>|</script>|*|&amp;|    "


@pytest.mark.parametrize("kind", [PlainDocument, MarkdownDocument, HtmlDocument])
@given(pieces=st.lists(st.sampled_from(PIECES.split("|")), max_size=25))
def test_each_paragraph_is_there_once_and_in_order(kind, pieces):
    document = kind("".join(pieces))
    shown = [block.paragraph for block in document.outline() if block.paragraph is not None]
    assert shown == list(range(len(document.paragraphs)))
