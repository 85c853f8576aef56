"""Bytes become text in the encoding that they are in, or the byte at fault is named."""

import io

import pytest

from simplify_smt import InputError
from simplify_smt.system.files import BLOCK_BYTES, TextReader


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Café\n“So”\n".encode() + b"a \x81 b", "line 3: the byte 0x81 is not utf-8"),
        ("Café\r\n".encode() + b"it\x92s", "line 2: the byte 0x92 is not utf-8"),
        (b"\r\rcaf\xe9\r" + "café".encode(), "line 3: the byte 0xE9 is not utf-8"),
        (b"\xef\xbb\xbfa\n\xe9 b", "line 2: the byte 0xE9 is not utf-8"),
        ("é\n“".encode()[:-1], "line 2: the byte 0xE2"),
        (b"a\nb \x9d", "line 2: the byte 0x9D"),
        (b"a" * (BLOCK_BYTES - 1) + b"\r\nb\r\n\xff", "line 3: the byte 0xFF"),
        ("\ufeffĊ\n".encode("utf-16-le") + b"\x00\xdca\x00", "line 2: the byte 0x00 is not utf-16-le"),
        (b"\x89PNG\xc3\xa9\0\0", "binary file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_stray_byte_is_named_with_its_line(data, message):
    with pytest.raises(InputError, match=message):
        TextReader(io.BytesIO(data), "a.txt").read()


@pytest.mark.parametrize(
    ("bom", "encoding", "named"),
    [
        ("", "cp1252", None),
        ("\ufeff", "utf-32-le", None),
        ("\ufeff", "utf-16-be", "UTF16"),
        ("", "mac-roman", "macroman"),
    ],
)
def test_other_encodings_are_read(bom, encoding, named):
    reader = TextReader(io.BytesIO(f"{bom}“Café” costs £2".encode(encoding)), "a.txt", named)
    assert (reader.bom, reader.encoding, reader.read()) == (bom, encoding, "“Café” costs £2")
