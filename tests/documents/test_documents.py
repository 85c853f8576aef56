"""Each format gives back its prose changed, and every other byte as it was."""

import codecs
import csv
import io
import json
import re

import docx_files
import pytest
import structure
from hypothesis import given, settings
from hypothesis import strategies as st

from simplify_smt import Edit, Simplifier
from simplify_smt.documents import formats
from simplify_smt.documents.html import HtmlDocument
from simplify_smt.documents.markdown import MarkdownDocument
from simplify_smt.documents.parts import Place
from simplify_smt.simplifier import revise
from simplify_smt.text.edits import apply_edits

from commands import model, run, tree, write  # isort: skip

__all__ = ["model", "run"]
SAME = None
CASES = {
    "txt": [
        ("", SAME),
        ("Utilize", "Use"),
        ("Do it prior\nto noon.\n", "Do it before\nnoon.\n"),
        ("  Wait here in\n  order to pay.\n", "  Wait here\n  to pay.\n"),
        ("> Do it prior\n> to noon.\n", SAME),
        ("The prior\n\nto do list\n", SAME),
        ("- the prior\n- to do list\n", SAME),
        ("Prior\n=====\nto do\n", SAME),
        ("1. Utilize it.\n\t(a) utilize it  \n\n\n", "1. Use it.\n\t(a) use it  \n\n\n"),
        ("It should be noted that\nwe utilize it.\n", "We use it.\n"),
        ("We reutilize it, and utilize_all, at https://x.org/utilize.", SAME),
        ("Le film commence dans la salle.\n\nWe utilize it.", "Le film commence dans la salle.\n\nWe use it."),
        ("Utilize café vouchers", "Use café vouchers"),
        ("So Ana de Sousa might utilize one.", "So Ana de Sousa might use one."),
        ("def run(x):\n    utilize = x + 1\n    return utilize\n", SAME),
        ("```\nutilize it\n\nutilize it\n```\nUtilize it.", "```\nutilize it\n\nutilize it\n```\nUse it."),
        ("utilize    12.5    40%\ncommence   13.0    41%\n", SAME),
    ],
    "MD": [
        ("# Utilize it\n\n* “é” **utilize** it\n", "# Use it\n\n* “é” **use** it\n"),
        ("Do it prior *to noon*.", "Do it before *noon*."),
        ("Do it **prior** to noon.", "Do it **before** noon."),
        ("We re**utilize** it, and **utilize**d it.", SAME),
        ("Do it prior [to](x) noon.", SAME),
        ("> [!TIP]\n> 1. Do it prior\n>    to noon.\n", "> [!TIP]\n> 1. Do it before\n>    noon.\n"),
        ("`utilize`\n\n    utilize it\n\n~~~\nutilize it\n~~~\n", SAME),
        (
            '[Utilize it](utilize "utilize it") <http://a.b/utilize>',
            '[Use it](utilize "utilize it") <http://a.b/utilize>',
        ),
        ("[utilize] or [utilize][]\n\n[utilize]: /utilize\n", SAME),
        ("[utilize][utilize]\n\n[utilize]: /u\n", "[use][utilize]\n\n[utilize]: /u\n"),
        ("# Utilize it\n\n[See](#utilize-it)\n", SAME),
        ("---\ntitle: Utilize it\n---\nUtilize it\n", "---\ntitle: Utilize it\n---\nUse it\n"),
        ("a | prior\n--|--\nutilize | to\n", "a | prior\n--|--\nuse | to\n"),
        ("So[^utilize].\n\n[^utilize]: Utilize it.\n", "So[^utilize].\n\n[^utilize]: Use it.\n"),
        ("We <b>utilize</b> <code>utilize</code>.", "We <b>use</b> <code>utilize</code>."),
        ('<div title="utilize">\nUtilize it\n</div>\n', '<div title="utilize">\nUse it\n</div>\n'),
        ("Do it prior  \nto noon.", SAME),
        ("We utilize \\*it\\* &amp; so on.", "We use \\*it\\* &amp; so on."),
        ("It should be noted that 1. is first.", SAME),
        (
            "<!-- simplify off -->\nUtilize it.\n\n<!-- simplify on -->\nUtilize it.",
            "<!-- simplify off -->\nUtilize it.\n\n<!-- simplify on -->\nUse it.",
        ),
    ],
    "html": [
        (
            "<title>Utilize it</title><P class=utilize>Utilize<li>utilize",
            "<title>Use it</title><P class=utilize>Use<li>use",
        ),
        ("<p>Do it prior <em>to noon</em>.", "<p>Do it before <em>noon</em>."),
        ("<p>We <b>uti</b>lize it", "<p>We <b>use</b> it"),
        ("<p>We re<b>utilize</b>, re<x-y>utilize</x-y> and utilize&eacute; it", SAME),
        ("<td>prior</td><td>to</td>", SAME),
        ("<p>1 < 2 &amp we utilize&nbsp;it", "<p>1 < 2 &amp we use&nbsp;it"),
        ("<script>a('<p>utilize it')</script><style>utilize it</style><!-- utilize it -->", SAME),
        ("<pre><b>utilize</b> it</pre><code>utilize</code><textarea>utilize</textarea>", SAME),
        ('<p lang="fr">commence<p>utilize', '<p lang="fr">commence<p>use'),
        ("<p>Do it prior <img src=x> to noon", SAME),
        (
            "<!--simplify off--><p>utilize<!--simplify on--><p>utilize",
            "<!--simplify off--><p>utilize<!--simplify on--><p>use",
        ),
        ("<p>We utilize it <a href='utilize it", "<p>We use it <a href='utilize it"),
    ],
    "csv": [
        ("id,text\nutilize,utilize\n", "id,text\nutilize,use\n"),
        ('Title\n\nid;Text\n1,5;"We ""do"" utilize\nit"\n;\n', 'Title\n\nid;Text\n1,5;"We ""do"" use\nit"\n;\n'),
        ("text,id\nNevertheless we go,1\n", 'text,id\n"Even so, we go",1\n'),
        ("text\nIt should be noted that =1+1 is two\n", SAME),
        ('text\n"=A1&"" utilize it"""\n', SAME),
    ],
    "tsv": [('id\ttext\n1\t"Go" and utilize it\n2\n', 'id\ttext\n1\t"Go" and use it\n2\n')],
    "jsonl": [
        (
            '{"id":"utilize", "text" : "\\u00e9 \\"a\\" utilize it", "n": 1.0}\n\n{"text": null}\n',
            '{"id":"utilize", "text" : "\\u00e9 \\"a\\" use it", "n": 1.0}\n\n{"text": null}\n',
        )
    ],
}
ROWS = [(suffix, source, expected or source) for suffix, cases in CASES.items() for source, expected in cases]


@pytest.fixture(scope="module")
def simplifier(model):
    return Simplifier.load(model)


@pytest.mark.parametrize(("suffix", "source", "expected"), ROWS)
def test_only_prose_changes(run, suffix, source, expected):
    write(f"a.{suffix}", source)
    assert run(f"simplify a.{suffix} --column text")[0].decode() == expected
    record = json.loads(run(f"simplify a.{suffix} --column text --format json")[0])
    edits = [Edit(**edit) for edit in record["edits"]]
    assert apply_edits(source, edits) == record["text"] == expected
    assert all(source[edit.start : edit.end] == edit.original and edit.reason for edit in edits)


@pytest.mark.parametrize(("source", "expected"), [*CASES["txt"], ("\ufeffUtilize it.", "\ufeffUse it.")])
def test_the_library_reads_text_as_the_command_does(simplifier, source, expected):
    assert simplifier.simplify(source).text == (expected or source)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"\xff\xfe", "utf-16-le"),
        (b"\xfe\xff", "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_a_file_keeps_its_encoding_and_line_ends(run, bom, encoding, line_end):
    def saved(text):
        return bom + text.replace("\n", line_end).encode(encoding)

    for number, (suffix, source, _) in enumerate(ROWS):
        write(f"in/{number}.{suffix}", saved(source))
    run("simplify in -o out --column text")
    for number, (suffix, _, expected) in enumerate(ROWS):
        with open(f"out/{number}.{suffix}", "rb") as output:
            assert output.read() == saved(expected)


def test_an_encoding_can_be_named_and_an_edit_that_it_cannot_hold_is_left_out(run):
    write("own.rules", "ultimate -> łast\n")
    source = "Привет. We utilize the ultimate one.".encode("koi8-r")
    assert run("simplify --encoding koi8-r --rules own.rules", stdin=source)[0] == source.replace(b"utilize", b"use")


def test_standard_input_takes_its_format_from_a_flag(run):
    assert run("simplify --input-format MD", stdin=b"    utilize it\n\nUtilize it")[0] == b"    utilize it\n\nUse it"


def test_with_lines_each_line_stands_alone(run):
    source = b"the prior\r\nto do\r\n\r\nWe utilize it"
    assert run("simplify --lines", stdin=source)[0] == source.replace(b"utilize", b"use")
    records = list(map(json.loads, run("simplify --lines --format json", stdin=source)[0].splitlines()))
    assert [record["text"] for record in records] == ["the prior", "to do", "", "We use it"]
    assert [(edit["start"], edit["line"], edit["column"]) for edit in records[3]["edits"]] == [(3, 4, 4)]


def test_offsets_and_lines_hold_across_the_parts_of_a_long_file(run):
    source = ("é" * 200 + " so we utilize it.\r\n\r\n") * 700
    record = json.loads(run("simplify --format json", stdin=source.encode())[0])
    found = [(edit["start"], edit["line"], edit["column"]) for edit in record["edits"]]
    assert found == [(match.start(), 1 + 2 * n, 208) for n, match in enumerate(re.finditer("utilize", source))]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.pdf", "%PDF", "", "convert it to .docx"),
        ("a.DOC", "x", "", "save it as .docx"),
        ("a.txt", b"\x89PNG\0\0\0", "", "binary"),
        ("a.txt", "x", "--encoding nope", "not a text encoding"),
        ("a.txt", "x", "--track-changes", "not a Word file"),
        ("a.md", "x", "--lines", "--lines is for plain text"),
        ("a.csv", "id;body\n", "", 'needs --column NAME, to say which column is prose; its columns are "id", "body"'),
        ("a.csv", "id,body\n", "--column text", 'no column "text"'),
        ("a.csv", "id,text\n1,a, b\n", "--column text", "line 2: this row has 3 cells"),
        ("a.csv", 'id,text\n1,a\n2,"b\n', "--column text", "line 3: this row cannot be read"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "--column text", "line 2: this is not JSON"),
        ("a.jsonl", '{"body": "a"}\n', "--column text", 'its fields with text are "body"'),
        pytest.param("a.jsonl", '{"a":' + "[" * 200_000, "--column text", "nested too deeply", id="deep"),
        ("a.docx", "not a zip", "", "a.docx"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(run, tmp_path, name, content, options, message):
    write(name, content)
    assert message in run(f"simplify {name} -o result {options}", status=2)[1]
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_markup_past_the_limit_is_refused(run, monkeypatch):
    monkeypatch.setattr(formats, "MAX_MARKUP_CHARACTERS", 1000)
    assert "over 1,000 characters" in run("simplify --input-format html", stdin=b"a" * 1001, status=2)[1]


@pytest.mark.parametrize(("kind", "opening"), [("html", b"<div><b>"), ("markdown", b"> ")])
def test_deep_nesting_is_read(run, kind, opening):
    output = run(f"simplify --input-format {kind} --edit-quotes", stdin=opening * 5000 + b"utilize")[0]
    assert output == opening * 5000 + b"use"


def test_a_word_file_is_simplified_tracked_and_checked(run):
    split = docx_files.paragraph("We uti", docx_files.run("lize it.", "<w:b/>"))
    body = docx_files.paragraph("Notice") + split + docx_files.paragraph("Utilize it.", style="Q")
    source = docx_files.docx(body, styles=docx_files.style("Q", "Aside"))
    write("in/a.DOCX", source)
    write("in/b.txt", "utilize")
    assert docx_files.words(run("simplify --input-format docx", stdin=source)[0]) == "Notice\nWe use it.\nUse it."
    assert "skipped in/b.txt" in run("simplify in -o out --track-changes --comments --skip-style Aside")[1]
    tracked = tree("out")["a.DOCX"]
    assert docx_files.words(tracked) == "Notice\nWe use it.\nUtilize it."
    assert docx_files.words(tracked, reject=True) == docx_files.words(source)
    assert "a plainer way" in docx_files.words(tracked, "word/comments.xml")
    assert json.loads(run("simplify in/a.DOCX --format json")[0])["text"] == "Notice\nWe use it.\nUse it.\n"
    first = run("check in/a.DOCX", status=1)[0].decode().splitlines()[0]
    assert first.startswith("in/a.DOCX:2:4: ") and first.endswith('[paragraph 2: "We utilize it."]')
    assert "is a Word file" in run("simplify in/a.DOCX in/b.txt", status=2)[1]


def test_a_word_file_with_nothing_to_change_comes_back_byte_for_byte(run):
    source = docx_files.docx(docx_files.paragraph("We use it."))
    assert run("simplify --input-format docx --track-changes", stdin=source)[0] == source


HARD = [
    "utilize",
    "prior to",
    "in order to",
    "due to the fact that",
    "it should be noted that",
    "whereupon",
    "; however,",
]
WORDS = st.sampled_from([*HARD, "prior", "to", "in order", "we", "the café", "1.", "-", "&amp;", "(a)", "it."])


def inline(wrappers, atoms):
    def joined(parts):
        return st.lists(st.tuples(parts, st.sampled_from([" ", " ", " ", "\n", ""])), min_size=1, max_size=6).map(
            lambda pairs: "".join(map("".join, pairs)).strip()
        )

    def wrapped(parts):
        return st.builds(str.format, st.sampled_from(wrappers), joined(parts))

    return joined(st.recursive(st.one_of(WORDS, WORDS, st.sampled_from(atoms)), wrapped, max_leaves=6))


def pages(blocks, text):
    def fill(block, content):
        template, line_start = block
        return template.format(content.replace("\n", line_start))

    return st.lists(st.builds(fill, st.sampled_from(blocks), text), min_size=1, max_size=4).map("\n\n".join)


MARKDOWN = pages(
    [
        *[("{}", "\n"), ("## {}", " "), ("> {}", "\n> "), ("- {}", "\n  "), ("1. a\n   - {}", "\n     ")],
        *[("```\n{}\n```", "\n"), ("    {}", "\n    "), ("a | b\n-|-\n{} | c", " "), ("{}\n===", "\n")],
        *[("[utilize]: /utilize 'prior to'", ""), ("<div>\n{}\n</div>", "\n")],
    ],
    inline(
        ["*{}*", "**{}**", "_{}_", "[{}](/utilize)", "[{}][utilize]", "<b>{}</b>", "![{}](utilize.png)"],
        ["`prior to`", "[utilize]", "<http://a.b/utilize>", "\\*", "<!-- utilize -->"],
    ),
)
HTML = pages(
    [(block, "\n") for block in ("<p>{}", "<h2>{}</h2>", "<ul><li>{}</ul>", "<pre>{}</pre>", "<script>{}</script>")]
    + [("<table><tr><td>{}<td>to</table>", "\r\n"), ("<DIV title='prior to'>{}", "\n   ")],
    inline(
        ["<em>{}</em>", "<a href=utilize>{}</a>", "<code>{}</code>", "<span>{}", "{}</b>"],
        ["<br>", "<img alt='utilize it'>", "&nbsp;", "<!-- utilize -->", "< 3"],
    ),
)


def revised_text(simplifier, document):
    return revise(document, Place("page", "text"), simplifier.find(document.paragraphs), simplifier.setup).text


@settings(max_examples=150)
@given(MARKDOWN)
def test_another_parser_finds_the_same_markdown_structure(simplifier, page):
    result = revised_text(simplifier, MarkdownDocument(f"Utilize it.\n\n{page}", edit_quotes=True))
    assert result.startswith("Use it.")
    assert structure.of_markdown(result) == structure.of_markdown(f"Utilize it.\n\n{page}")


@settings(max_examples=100)
@given(HTML)
def test_another_parser_finds_the_same_html_structure(simplifier, page):
    result = revised_text(simplifier, HtmlDocument(f"<p>Utilize it.</p>{page}"))
    assert result.startswith("<p>Use it.")
    assert structure.of_html(result) == structure.of_html(f"<p>Utilize it.</p>{page}")


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_table_reads_back_with_only_its_column_changed(run, delimiter):
    cells = ["", "utilize", 'a "b", utilize; c', "x\r\ny", "=1", " é ", "Nevertheless we go"]
    rows = [[left, middle, right] for left in cells for middle in cells for right in cells]
    csv.writer(saved := io.StringIO(), delimiter=delimiter).writerows([["a", "text", "b"], *rows])
    output = run("simplify --input-format csv --column text", stdin=saved.getvalue().encode())[0].decode()
    expected = [[a, text.replace("utilize", "use").replace("Nevertheless", "Even so,"), b] for a, text, b in rows]
    assert list(csv.reader(io.StringIO(output, newline=""), delimiter=delimiter))[1:] == expected
