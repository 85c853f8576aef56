"""What is not the writer's own English prose stays, however the file says so."""

import pytest
from docx_files import R, control, docx, link, paragraph, run, simplified, style, table, unzipped, words, zipped

from simplify_smt.documents.word import WordDocument

KEPT, EDITED = "commence", "begin"
HIDDEN, CODE, FRENCH = "<w:vanish/>", '<w:rFonts w:ascii="Consolas"/>', '<w:lang w:val="fr-FR"/>'
BOLD, ITALIC = "<w:b/>", "<w:i/>"


def result(body, **parts):
    return words(simplified(docx(body, **parts)))


def styled(style_id, properties="", base="", kind="paragraph"):
    return style(style_id, style_id, f'<w:basedOn w:val="{base}"/><w:rPr>{properties}</w:rPr>', kind)


def defaults(properties):
    return f"<w:docDefaults><w:rPrDefault><w:rPr>{properties}</w:rPr></w:rPrDefault></w:docDefaults>"


def in_style(style_id):
    return f'<w:rStyle w:val="{style_id}"/>'


QUOTES = (
    style("Zitat", "Quote", '<w:link w:val="c1"/>')
    + style("c1", "Zchn", kind="character")
    + style("a5", "Intense Quote")
    + style("BlockText", "Block Text")
    + style("Quotations", "Quotations")
    + styled("Testimony", base="Zitat")
    + styled("Witness", base="Testimony")
)


@pytest.mark.parametrize(
    "body",
    [
        *(paragraph(KEPT, style=name) for name in ("Zitat", "a5", "BlockText", "Quotations", "Witness")),
        *(paragraph(KEPT, style=undefined) for undefined in ("IntenseQuote", "Citaat")),
        paragraph(run(KEPT, in_style("c1"))),
    ],
)
def test_quotations_stay_unless_they_are_asked_for(body):
    source = docx(body + paragraph(KEPT), styles=QUOTES)
    assert words(simplified(source)) == f"{KEPT}\n{EDITED}"
    assert words(simplified(source, edit_quotes=True)) == f"{EDITED}\n{EDITED}"


def bookmark(name, content):
    return f'<w:bookmarkStart w:id="7" w:name="{name}"/>{content}<w:bookmarkEnd w:id="7"/>'


@pytest.mark.parametrize("name", ["ZOTERO_BREF_x1Yz", "Mendeley_Bookmark_a1", "_ENREF_3", "_CTVL001ab", "JR_cite0_1"])
def test_a_citation_in_a_bookmark_stays(name):
    assert result(paragraph("utilize ", bookmark(name, run(KEPT)), " utilize")) == f"use {KEPT} use"


def test_a_bibliographys_bookmark_runs_over_paragraphs_from_within_or_between_them():
    start, end = bookmark("ZOTERO_BREF_a", "|").split("|")
    for body in (paragraph(start, KEPT) + paragraph(KEPT) + end, start + paragraph(KEPT) + paragraph(KEPT, end)):
        assert result(body + paragraph(KEPT)) == f"{KEPT}\n{KEPT}\n{EDITED}"
    assert result(paragraph(start) + paragraph(KEPT)) == EDITED


@pytest.mark.parametrize("name", ["_Toc1", "_GoBack", "Zotero_tips"])
def test_other_bookmarks_hold_prose(name):
    assert result(paragraph(bookmark(name, run(KEPT)))) == EDITED


@pytest.mark.parametrize(
    ("tag", "expected"),
    [("MENDELEY_CITATION_v3_e", KEPT), ("MENDELEY_BIBLIOGRAPHY", KEPT), ("CitaviPlaceholder#1", KEPT), ("a", EDITED)],
)
def test_a_citation_in_a_content_control_stays(tag, expected):
    properties = f'<w:tag w:val="{tag}"/>'
    assert result(paragraph(control(run(KEPT), properties))) == result(control(paragraph(KEPT), properties)) == expected


@pytest.mark.parametrize(("address", "expected"), [("www.zotero.org/google-docs/?a", KEPT), ("example.org", EDITED)])
def test_a_citation_from_google_docs_stays(address, expected):
    parts = unzipped(docx(paragraph(f'<w:hyperlink r:id="z">{run(KEPT)}</w:hyperlink>')))
    added = f'<Relationship Id="z" Type="{R}/hyperlink" Target="https://{address}" TargetMode="External"/></'
    parts["word/_rels/document.xml.rels"] = parts["word/_rels/document.xml.rels"].replace(b"</", added.encode())
    assert words(simplified(zipped(parts))) == expected


@pytest.mark.parametrize(
    ("setting", "undone"),
    [
        (HIDDEN, '<w:vanish w:val="false"/>'),
        (CODE, '<w:rFonts w:ascii="Arial"/>'),
        (CODE, '<w:rFonts w:asciiTheme="minorHAnsi"/>'),
        (FRENCH, '<w:lang w:val="EN-gb"/>'),
    ],
)
def test_a_setting_holds_from_any_style_until_a_nearer_one_undoes_it(setting, undone):
    unrelated = '<w:rFonts w:eastAsia="SimSun"/><w:lang w:eastAsia="zh-CN"/>'
    sheet = "".join(
        styled(f"{kind}1", setting, kind=kind)
        + styled(f"{kind}2", unrelated, f"{kind}1", kind)
        + styled(f"{kind}3", undone, f"{kind}2", kind)
        for kind in ("paragraph", "character", "table")
    )

    def bodies(level, own=""):
        return [
            paragraph(run(KEPT, own), style=f"paragraph{level}"),
            paragraph(run(KEPT, in_style(f"character{level}") + own)),
            table(paragraph(run(KEPT, own))).replace(
                "<w:tblPr/>", f'<w:tblPr><w:tblStyle w:val="table{level}"/></w:tblPr>'
            ),
        ]

    assert result("".join(bodies(1) + bodies(2, unrelated)), styles=sheet).split() == [KEPT] * 6
    assert result("".join(bodies(3) + bodies(2, undone)), styles=sheet).split() == [EDITED] * 6
    normal = styled("Normal", setting).replace("w:type", 'w:default="1" w:type')
    for everywhere in (defaults(setting), normal):
        assert result(paragraph(KEPT) + paragraph(run(KEPT, undone)), styles=everywhere).split() == [KEPT, EDITED]


def test_hidden_within_hidden_is_shown_and_styles_may_be_based_in_a_circle():
    sheet = styled("p", HIDDEN, "q") + styled("q", HIDDEN, "p") + styled("c", HIDDEN, kind="character")
    assert result(paragraph("utilize ", run(KEPT, in_style("c")), style="p"), styles=sheet) == f"utilize {EDITED}"


def test_a_code_font_for_the_whole_document_is_named():
    (notice,) = WordDocument(docx(paragraph(KEPT), styles=defaults(CODE)), "a.docx").notices
    assert "a.docx" in notice and "Consolas" in notice


def test_a_foreign_run_stays_but_a_foreign_space_stops_nothing():
    source = docx(paragraph("prior", run(" ", FRENCH), "to ", run("le film commence", FRENCH)))
    assert words(simplified(source)) == "before le film commence"
    assert not WordDocument(source, "a.docx").notices


def test_english_that_is_marked_as_french_stays_with_a_notice():
    source = docx(paragraph(run("We will ", FRENCH), run("commence.", FRENCH)) * 2)
    assert simplified(source) == source
    (notice,) = WordDocument(source, "a.docx").notices
    assert "2 paragraphs" in notice and "fr-FR" in notice


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            ["We will commence at the end.", "commence", "Il commence."],
            ["We will begin at the end.", "begin", "Il commence."],
        ),
        (
            ["Le film commence dans la salle.", "commence", "We commence."],
            ["Le film commence dans la salle.", "commence", "We begin."],
        ),
    ],
)
def test_under_a_foreign_default_the_words_decide(body, expected):
    assert result("".join(map(paragraph, body)), styles=defaults(FRENCH)).split("\n") == expected


@pytest.mark.parametrize(("holder", "mark"), [("tc", "cellDel"), ("tc", "cellIns"), ("tr", "del"), ("tr", "ins")])
def test_a_cell_or_row_with_a_pending_revision_stays(holder, mark):
    revised = f'<w:{holder}><w:{holder}Pr><w:{mark} w:id="1" w:author="Reviewer"/></w:{holder}Pr>'
    body = table(paragraph(KEPT) + table(paragraph(KEPT))).replace(f"<w:{holder}>", revised, 1)
    assert result(body + table(paragraph(KEPT))).split() == [KEPT, KEPT, EDITED]


@pytest.mark.parametrize(
    "content",
    [
        ["Then tick ", run("Notify me prior to expiry", BOLD), "."],
        ["Then tick ", run("Notify me pri", BOLD), run("or to", BOLD + ITALIC), " ", run("expiry", BOLD), "."],
        ["Read ", run("How", ITALIC), " ", run("to", ITALIC), " ", run("commence", ITALIC), " first."],
        ["Read ", run("How to commence", in_style("Emphasis")), " first."],
        ["Read ", link(run("How to commence")), " first."],
    ],
)
def test_a_label_or_a_title_stays(content):
    source = docx(paragraph(*content, " We utilize it."), styles=styled("Emphasis", ITALIC, kind="character"))
    assert words(simplified(source)) == words(source).replace("utilize", "use")


def test_a_bold_phrase_alone_is_a_name_only_in_a_list_or_a_table():
    phrase = run("Steps prior to launch", BOLD)
    numbered = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
    body = paragraph(numbered, phrase) + paragraph(phrase, style="L") + table(paragraph(phrase)) + paragraph(phrase)
    lines = result(body, styles=style("L", "List Bullet", numbered)).split("\n")
    assert lines == ["Steps prior to launch"] * 3 + ["Steps before launch"]


def test_plain_emphasis_and_a_heading_that_its_style_makes_bold_are_edited():
    body = paragraph("Pay ", run("prior to", BOLD), " noon.") + paragraph("Steps prior to launch:", style="H")
    assert result(body, styles=styled("H", BOLD)) == "Pay before noon.\nSteps before launch:"
