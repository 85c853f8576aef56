import random
import re

import pytest
from docx_files import (
    MAIN,
    RULES,
    STRICT,
    US,
    R,
    attribute,
    content,
    control,
    docx,
    edits_for,
    elements,
    field,
    field_mark,
    field_start,
    link,
    paragraph,
    revision,
    run,
    simplified,
    style,
    table,
    text_box,
    text_of,
    unzipped,
    words,
    zipped,
)

from simplify_smt import Simplifier
from simplify_smt.documents.word import WordDocument
from simplify_smt.text.edits import apply_edits

BOLD, ITALIC = "<w:b/>", "<w:i/>"
HARD = paragraph("We commence prior to noon.")
EASY = "We begin before noon."
COMMENTS = "word/comments.xml"
MODES = [{}, {"track_changes": True}, {"comments": True}, {"track_changes": True, "comments": True}]


def everything(**options):
    body = [
        paragraph("Body: commence.", '<w:r><w:footnoteReference w:id="1"/></w:r>', text_box(HARD, HARD)),
        table(table(paragraph("Cell: commence.")) + paragraph()),
        control(paragraph("Control: commence, ", control(run("utilize")), ", ", link(run("prior to noon")))),
    ]
    return docx(
        "".join(body),
        footnotes=f'<w:footnote w:id="1">{HARD}</w:footnote>',
        endnotes=f'<w:endnote w:id="1">{HARD}</w:endnote>',
        header=HARD,
        footer=paragraph("Nothing hard."),
        styles=style("Normal", "Normal"),
        **options,
    )


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_every_story_is_simplified(strict, mode):
    result = simplified(everything(strict=strict), **mode)
    assert words(result) == f"Body: begin.{EASY}\n{EASY}\n\nCell: begin.\n\nControl: begin, use, before noon"
    assert [words(result, f"word/{kind}.xml") for kind in ("footnotes", "endnotes", "header")] == [EASY] * 3


@pytest.mark.parametrize("mode", MODES)
def test_a_file_with_no_edit_comes_back_byte_for_byte(mode):
    source = docx(paragraph("Nothing ", "hard."))
    assert simplified(source, **mode) == source


def test_parts_with_no_edit_come_back_byte_for_byte_and_in_order():
    source = everything()
    before, after = unzipped(source), unzipped(simplified(source, track_changes=True))
    assert list(before) == list(after)
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {MAIN, "word/footnotes.xml", "word/endnotes.xml", "word/header.xml"}
    # Word refuses a file in which a prefix that mc:Ignorable names is not declared.
    assert b'xmlns:w14="' in after[MAIN]


def test_output_does_not_depend_on_the_clock_or_on_earlier_writes(monkeypatch):
    document = WordDocument(everything(), "a.docx")
    edits = [edits_for(text) for text in document.paragraphs]
    first = document.write(edits, track_changes=True, comments=True)
    document.write(edits)
    monkeypatch.setattr("time.time", lambda: 1e9)
    assert document.write(edits, track_changes=True, comments=True) == first


def test_the_built_in_model_matches_across_runs():
    document = WordDocument(docx(paragraph("We left pri", "or t", "o noon.")), "a.docx")
    assert words(document.write(Simplifier.load().paragraph_edits(document.paragraphs))) == "We left before noon."


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["We com", '<w:proofErr w:type="x"/>', "mence."], ["We begin."]),
        ([run("prior", BOLD), " to noon"], [run("before", BOLD), " noon"]),
        (["Go prior ", run("to noon", ITALIC)], ["Go before ", run("noon", ITALIC)]),
        (["Go in order ", run("to", BOLD), " win"], ["Go ", run("to", BOLD), " win"]),
        (["We com", "<w:r><w:softHyphen/></w:r>", "mence."], ["We begin."]),
        (["An ampersand."], ["An <b> & </b>."]),
        (["Go ", field("HYPERLINK x", "prior to noon")], ["Go ", field("HYPERLINK x", "before noon")]),
        (["commence", "<w:r><w:tab/></w:r>", "utilize"], ["begin", "<w:r><w:tab/></w:r>", "use"]),
        (["<w:r><w:t>really hot</w:t><w:br/><w:t>utilize</w:t></w:r>"], ["hot", "<w:r><w:br/></w:r>", "use"]),
        (["commence ", revision("ins", "now")], ["begin ", revision("ins", "now")]),
    ],
)
def test_formatting_and_markup_stay_where_they_were(before, after):
    source, expected = docx(paragraph(*before)), content(docx(paragraph(*after)))
    tracked = simplified(source, track_changes=True)
    assert content(simplified(source)) == content(tracked) == expected
    assert content(tracked, reject=True) == content(source)


@pytest.mark.parametrize(
    "body",
    [
        paragraph("prior", '<w:r><w:footnoteReference w:id="1"/></w:r>', " to noon"),
        paragraph("It is ", link(run("really ")), "hot"),
        paragraph("It is ", field("HYPERLINK x", "really "), "hot"),
        paragraph("prior ", '<w:commentRangeStart w:id="1"/>', "to", '<w:commentRangeEnd w:id="1"/>', " noon"),
        paragraph("We ", revision("ins", "commence")),
        paragraph("We ", revision("moveTo", "commence")),
        paragraph("prior ", revision("del", "even "), "to noon"),
        paragraph(run("commence", '<w:rPrChange w:id="1" w:author="Reviewer"><w:rPr/></w:rPrChange>')),
        paragraph("prior ", run("secret ", "<w:vanish/>"), "to noon"),
    ],
)
def test_an_edit_that_would_harm_markup_is_refused(body):
    source = docx(body)
    document = WordDocument(source, "a.docx")
    (edit,) = edits_for(document.paragraphs[0])
    assert not document.applicable(0, [edit])
    assert document.write([[edit]], track_changes=True) == source


@pytest.mark.parametrize(
    ("inline", "prose"),
    [
        (field("REF a", "commence"), "\ufffc"),
        (f'<w:fldSimple w:instr="TITLE">{run("commence")}</w:fldSimple>', "\ufffc"),
        (field_start("TOC") + field("HYPERLINK a", "commence") + field_mark("end"), "\ufffc"),
        ("<m:oMath><m:r><m:t>commence</m:t></m:r></m:oMath>", "\ufffc"),
        ("<w:r><w:drawing><wp:inline/></w:drawing></w:r>", "\ufffc"),
        ("<w:r><w:drawing><wp:anchor/></w:drawing></w:r>", ""),
        ("<w:r><w:noBreakHyphen/></w:r>", "-"),
        (run("com", '<w:rStyle w:val="HTMLCode"/>') + run("mence", '<w:rFonts w:ascii="Consolas"/>'), "\ufffc"),
        (run("commence", '<w:rFonts w:ascii="Courier New"/><w:vanish w:val="0"/>'), "commence"),
        (control(run("commence"), "<w:showingPlcHdr/>"), "\ufffc"),
        (control(run("commence"), "<w:dataBinding/>"), "\ufffc"),
        (control(run("commence"), "<w:dropDownList/>"), "\ufffc"),
        (control(run("commence"), '<w:lock w:val="contentLocked"/>'), "\ufffc"),
        (f"<w:smartTag>{run('commence')}</w:smartTag><!-- a note -->", "commence"),
        (revision("del", "commence") + revision("moveFrom", "commence"), ""),
    ],
)
def test_only_the_writers_own_words_are_prose(inline, prose):
    assert WordDocument(docx(paragraph("(", inline, ")")), "a.docx").paragraphs == [f"({prose})"]


def test_a_field_runs_on_across_paragraphs():
    body = paragraph(field_start("TOC"), "commence") + HARD + paragraph(field_mark("end")) + HARD
    assert words(simplified(docx(body))) == f"commence\nWe commence prior to noon.\n\n{EASY}"


def test_a_text_box_is_read_once_and_both_copies_change():
    source = docx(paragraph(text_box(HARD, paragraph("We com", "mence prior to noon.")), "Host"))
    assert WordDocument(source, "a.docx").paragraphs == ["Host", "We commence prior to noon."]
    assert words(simplified(source)) == f"{EASY}\n{EASY}\nHost"


def test_an_edit_that_one_copy_of_a_text_box_refuses_is_made_in_neither():
    source = docx(paragraph(text_box(HARD, paragraph("We ", revision("ins", "commence"), " prior to noon."))))
    assert words(simplified(source)).split("\n") == ["We commence before noon."] * 2


STYLES = (
    style("Notiz", "Side Note", '<w:aliases w:val="sn,aside"/><w:link w:val="NotizZchn"/>')
    + style("NotizZchn", "Notiz Zchn", kind="character")
    + style("a1", "Source Code")
    + style("a2", "Shell", '<w:basedOn w:val="a1"/>')
    + style("a3", "Code of Conduct", '<w:basedOn w:val="a3"/>')
)


@pytest.mark.parametrize("name", ["Side Note", "side note", "NOTIZ", "aside"])
def test_a_named_style_is_left_alone(name):
    quoted = run("commence", '<w:rStyle w:val="NotizZchn"/>')
    source = docx(paragraph("commence", style="Notiz") + paragraph("utilize ", quoted), styles=STYLES)
    assert words(simplified(source, [name])) == "commence\nuse commence"
    assert words(simplified(source)) == "begin\nuse begin"


@pytest.mark.parametrize(("style_id", "expected"), [("a1", "commence"), ("a2", "commence"), ("a3", "begin")])
def test_styles_for_code_are_left_alone_unasked(style_id, expected):
    assert words(simplified(docx(paragraph("commence", style=style_id), styles=STYLES))) == expected


def test_a_tracked_change_is_the_old_words_and_then_the_new():
    result = simplified(docx(paragraph("Go ", run("pri", BOLD), "or to.")), track_changes=True)
    (children,) = elements(result, "p")
    found = [(child.tag.rpartition("}")[2], text_of(child)) for child in children]
    assert found == [("r", "Go "), ("del", "pri"), ("del", "or to"), ("ins", "before"), ("r", ".")]
    assert [text_of(element) for element in elements(result, "delText")] == ["pri", "or to"]


@pytest.mark.parametrize("strict", [False, True])
def test_comments_get_a_part_that_word_can_find(strict):
    result = simplified(docx(HARD, strict=strict), comments=True)
    assert [text_of(comment) for comment in elements(result, "comment", COMMENTS)] == [
        "“commence” → “begin”Reason: plainer",
        "“prior to” → “before”Reason: plainer",
    ]
    (relationship,) = elements(result, "Relationship", "word/_rels/document.xml.rels")
    assert relationship.get("Type") == f"{STRICT[R] if strict else R}/comments"
    assert relationship.get("Target") == "comments.xml"
    assert f"/{COMMENTS}" in [entry.get("PartName") for entry in elements(result, "Override", "[Content_Types].xml")]


def test_other_peoples_comments_and_revisions_survive_and_keep_their_numbers():
    commented = '<w:commentRangeStart w:id="1"/>', "commence", '<w:commentRangeEnd w:id="1"/>'
    body = paragraph(*commented, '<w:r><w:commentReference w:id="1"/></w:r>', revision("ins", " now", 2), " prior to")
    source = docx(body, comments=f'<w:comment w:id="1" w:author="Reviewer">{HARD}</w:comment>')
    result = simplified(source, track_changes=True, comments=True)
    comments = elements(result, "comment", COMMENTS)
    assert [attribute(comment, "author") for comment in comments] == ["Reviewer", US, US]
    assert text_of(comments[0]) == "We commence prior to noon."
    numbers = [attribute(element, "id") for element in (*comments, *elements(result, "ins"), *elements(result, "del"))]
    assert len(set(numbers)) == len(numbers) == 8
    for name in ("commentRangeStart", "commentRangeEnd", "commentReference"):
        assert sorted(attribute(mark, "id") for mark in elements(result, name)) == sorted(numbers[:3])


def test_a_header_gets_no_comment():
    source = docx(paragraph(), header=HARD)
    assert simplified(source, comments=True) == simplified(source) != source


@pytest.mark.parametrize(
    "marker",
    [
        '<w:r><w:footnoteReference w:id="1"/></w:r>',
        text_box(HARD, HARD),
        control(run("We commence prior to noon."), "<w:text/>"),
    ],
)
def test_reasons_for_a_place_that_takes_no_comments_go_around_it(marker):
    source = docx(paragraph(marker), footnotes=f'<w:footnote w:id="1">{HARD}</w:footnote>')
    result = simplified(source, comments=True)
    (comment,) = elements(result, "comment", COMMENTS)
    assert re.findall("“(.*?)”", text_of(comment)) == ["commence", "begin", "prior to", "before"]
    start, _, end, reference = elements(result, "p")[0]
    assert attribute(start, "id") == attribute(end, "id") == attribute(reference[0], "id") == attribute(comment, "id")
    assert len(elements(result, "commentReference")) == 1
    assert not elements(result, "commentReference", "word/footnotes.xml")


def test_parts_are_found_by_their_links_whatever_their_names_and_encodings():
    parts = unzipped(docx(HARD))
    parts["Text/Main part.xml"] = parts.pop(MAIN).decode().replace("?>", ' encoding="UTF-16"?>').encode("utf-16")
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(MAIN.encode(), b"/text/main%20part.xml")
    assert words(simplified(zipped(parts), comments=True), "Text/Main part.xml") == EASY


def _split_at_random(text, chance):
    places = sorted(chance.sample(range(1, len(text)), chance.randrange(len(text) // 2)))
    for number, (start, end) in enumerate(zip([0, *places], [*places, len(text)], strict=True)):
        piece = run(text[start:end], chance.choice(["", "", "", BOLD, ITALIC, '<w:lang w:val="en-GB"/>']))
        yield chance.choice(
            [piece] * 20
            + [
                link(piece),
                control(piece),
                f'<w:bookmarkStart w:id="{number}" w:name="b{number}"/>{piece}<w:bookmarkEnd w:id="{number}"/>',
                f'<w:proofErr w:type="spellStart"/>{piece}',
                piece.replace("<w:t ", "<w:lastRenderedPageBreak/><w:t "),
                piece + revision("del", "gone", number),
            ]
        )


@pytest.mark.parametrize("seed", range(150))
def test_accepting_gives_the_plain_result_and_rejecting_gives_the_source(seed):
    chance = random.Random(seed)
    text = " ".join(chance.choices([*RULES, "the", "café", "😀", "end."], k=8)) + " now"
    source = docx(paragraph(*_split_at_random(text, chance)))
    document = WordDocument(source, "a.docx")
    assert document.paragraphs == [text]
    edits = document.applicable(0, edits_for(text))
    plain, tracked = document.write([edits]), document.write([edits], track_changes=True)
    assert words(plain).replace("gone", "") == apply_edits(text, edits)
    assert content(tracked) == content(plain)
    assert content(tracked, reject=True) == content(source)
    tags = [[item for item in content(data) if isinstance(item, str)] for data in (source, plain)]
    assert tags[0] == tags[1]
    commented = content(document.write([edits], comments=True))
    assert [item for item in commented if isinstance(item, tuple) or "comment" not in item] == content(plain)
    links = zip(elements(source, "hyperlink"), elements(plain, "hyperlink"), strict=True)
    assert all(text_of(new).strip() for old, new in links if text_of(old).strip())
