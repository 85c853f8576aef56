import random
import struct
import zipfile

import pytest
from docx_files import MAIN, docx, paragraph, table, text_box, unzipped, words, zipped

from simplify_smt.documents.word import WordDocument, archive
from simplify_smt.system.errors import InputError
from simplify_smt.text.edits import Edit

GOOD = docx(paragraph("commence"))
EDITS = [[Edit(0, 8, "commence", "begin")]]
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


def with_main(xml):
    return zipped({**unzipped(GOOD), MAIN: xml})


def with_last_entry(offset, layout, value):
    """Changes what the zip's directory declares."""
    data = bytearray(GOOD)
    struct.pack_into(layout, data, data.rfind(b"PK\1\2") + offset, value)
    return bytes(data)


def nested(wrap, depth):
    body = paragraph("commence")
    for _ in range(depth):
        body = wrap(body)
    return docx(body)


BAD_FILES = {
    "is empty": b"",
    "not a Word file": b"Just some text.",
    "truncated or damaged": GOOD[:-40],
    "old Office file": OLD_OFFICE,
    "is encrypted": OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"),
    "remove its password": with_last_entry(8, "<H", 1),
    "PDF": b"%PDF-1.7",
    "RTF": rb"{\rtf1 Hello}",
    "HTML": b"\xef\xbb\xbf\r\n<html>",
    "OpenDocument": zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": "<a/>"}),
    "Excel": with_main("<workbook/>"),
    "PowerPoint": with_main("<presentation/>"),
    "no Word document": zipped({"notes.txt": "Hello"}),
    "Deflate": zipped(unzipped(GOOD), zipfile.ZIP_BZIP2),
    "word/document.xml is missing": zipped({name: xml for name, xml in unzipped(GOOD).items() if name != MAIN}),
    "word/document.xml, line 2, is not well-formed": with_main(unzipped(GOOD)[MAIN][:-5]),
    "DOCTYPE": with_main('<!DOCTYPE a [<!ENTITY e "words">]><a>&e;</a>'),
    "unpacks to over 1,000 MB": with_last_entry(24, "<I", 2_000_000_000),
    "image1.png cannot be unpacked": with_last_entry(16, "<I", 0),
    "over 200 levels": nested(table, 70),
    "levels deep": nested(table, 3000),
    "nests its XML": nested(lambda body: paragraph(text_box(body, "")), 100),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_gets_a_message_with_its_name_the_cause_and_a_way_out(cause):
    with pytest.raises(InputError, match=rf"^report\.docx .*{cause}") as raised:
        WordDocument(BAD_FILES[cause], "report.docx").write(EDITS)
    assert "; " in str(raised.value)


def test_words_lock_file_is_named_as_one():
    with pytest.raises(InputError, match="lock file"):
        WordDocument(b"\x06Writer" + bytes(155), "folder/~$report.docx")


@pytest.mark.parametrize(("limit", "cause"), [("MAX_XML_BYTES", "text and markup"), ("MAX_TAGS", "XML tags")])
def test_the_limits_on_markup_hold_for_all_parts_together(monkeypatch, limit, cause):
    monkeypatch.setattr(archive, limit, {"MAX_XML_BYTES": 10_000, "MAX_TAGS": 700}[limit])
    text = paragraph("commence") * 100
    assert len(WordDocument(docx(text), "a.docx").paragraphs) == 100
    with pytest.raises(InputError, match=cause):
        WordDocument(docx(text, header=text), "a.docx")


def test_deep_tables_below_the_limit_are_simplified():
    assert words(WordDocument(nested(table, 60), "a.docx").write(EDITS)) == "begin"


def test_a_replacement_that_xml_cannot_hold_is_refused():
    assert not WordDocument(GOOD, "a.docx").applicable(0, [Edit(0, 8, "commence", "be\x01gin")])


def test_random_damage_never_gives_another_kind_of_error():
    chance, refused = random.Random(0), 0
    for _ in range(1500):
        data = bytearray(GOOD)
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            WordDocument(bytes(data), "a.docx").write(EDITS, track_changes=True, comments=True)
        except InputError:
            refused += 1
    assert refused > 500
