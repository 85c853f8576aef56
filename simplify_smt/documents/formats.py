"""Chooses a file's format, and reads it in parts. A format's parser is imported only when it is needed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from simplify_smt.documents import lines, plain
from simplify_smt.documents.parts import Part
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import TextReader, open_text

MAX_MARKUP_CHARACTERS = 50_000_000
MAX_WORD_BYTES = 500_000_000
FORMATS = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown", ".mdown", ".mkd"),
    "html": (".html", ".htm", ".xhtml"),
    "docx": (".docx",),
    "csv": (".csv",),
    "tsv": (".tsv", ".tab"),
    "jsonl": (".jsonl", ".ndjson"),
}
TABLES = ("csv", "tsv", "jsonl")
_BY_SUFFIX = {suffix: name for name, suffixes in FORMATS.items() for suffix in suffixes}
_ADVICE = {
    suffix: advice
    for suffixes, advice in {
        ".pdf": "convert it to .docx (Word opens PDF files) or to .txt (with pdftotext)",
        ".doc .docm .dot .dotx .odt .rtf .pages .wpd": "save it as .docx in Word or LibreOffice",
        ".xls .xlsx .xlsm .ods .numbers": "save the sheet as .csv, and name its column with --column",
        ".ppt .pptx .odp .key": "save its outline as .txt or .docx",
        ".epub .mobi": "convert it to .html or .docx",
        ".gz .xz .bz2 .zip": "unpack it first",
        ".json": "convert it to .jsonl, with one object a line",
        ".rst .adoc .tex .xml .mdx .ipynb .yaml .yml .toml .py .js .ts .css .c .java": (
            "convert it to Markdown, or give --input-format text and review the result"
        ),
    }.items()
    for suffix in suffixes.split()
}


@dataclass(frozen=True)
class Reading:
    """How the user wants documents read, and Word files written."""

    format: str | None = None
    encoding: str | None = None
    lines: bool = False
    columns: tuple[str, ...] = ()
    skip_styles: tuple[str, ...] = ()
    track_changes: bool = False
    comments: bool = False
    anchors: frozenset[str] = frozenset()
    """The Markdown headings that other documents of the batch link to."""


class Opened(NamedTuple):
    parts: Iterator[Part]
    encoding: str = "utf-8"
    bom: str = ""


def known_format(path: Path) -> str | None:
    return _BY_SUFFIX.get(path.suffix.lower())


def is_document_name(path: Path) -> bool:
    """Whether its extension promises a format, be it one that can be read or not."""
    return path.suffix.lower() in _BY_SUFFIX or path.suffix.lower() in _ADVICE


def format_of(path: Path | None, reading: Reading) -> str:
    """Standard input is plain text, and so is a file whose extension says nothing else."""
    return reading.format or (path and known_format(path)) or "text"


@contextmanager
def open_document(path: Path | None, kind: str, reading: Reading) -> Iterator[Opened]:
    """Gives at least one part."""
    name = str(path or "standard input")
    if path and not reading.format and (advice := _ADVICE.get(path.suffix.lower())):
        raise InputError(f"{path}: {path.suffix.lower()} files cannot be read; {advice}")
    if reading.lines and kind != "text":
        raise InputError(f"{name} is {kind}, and --lines is for plain text; leave it out, or add --input-format text")
    if kind == "docx":
        yield Opened(iter([_word_part(path, name, reading)]))
        return
    if reading.track_changes or reading.comments:
        raise InputError(f"{name} is not a Word file, so it cannot hold tracked changes or comments; try --format html")
    with open_text(path, reading.encoding) as reader:
        yield Opened(_text_parts(reader, kind, reading), reader.encoding, reader.bom)


def _word_part(path: Path | None, name: str, reading: Reading) -> Part:
    from simplify_smt.documents.word_prose import WordProse

    too_large = InputError(f"{name} is over {MAX_WORD_BYTES // 10**6} MB; compress its pictures, or split it")
    if path and path.stat().st_size > MAX_WORD_BYTES:
        raise too_large
    with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
        data = stream.read(MAX_WORD_BYTES + 1)
    if len(data) > MAX_WORD_BYTES:
        raise too_large
    read = partial(
        WordProse, data, name, reading.skip_styles, track_changes=reading.track_changes, comments=reading.comments
    )
    return Part(read, len(data))


def read_markup(reader: TextReader) -> str:
    blocks, size = [], 0
    for block in reader.blocks():
        blocks.append(block)
        if (size := size + len(block)) > MAX_MARKUP_CHARACTERS:
            raise InputError(
                f"{reader.name} has over {MAX_MARKUP_CHARACTERS:,} characters; split it into smaller files"
            )
    return "".join(blocks)


def _text_parts(reader: TextReader, kind: str, reading: Reading) -> Iterator[Part]:
    if kind == "text":
        yield from lines.parts(reader) if reading.lines else plain.parts(reader.blocks())
    elif kind == "markdown":
        from simplify_smt.documents.markdown import MarkdownDocument

        text = read_markup(reader)
        yield Part(partial(MarkdownDocument, text, reading.anchors), len(text))
    elif kind == "html":
        from simplify_smt.documents.html import HtmlDocument

        text = read_markup(reader)
        yield Part(partial(HtmlDocument, text), len(text))
    elif kind == "jsonl":
        from simplify_smt.documents import json_lines

        yield from json_lines.parts(reader, reading.columns)
    else:
        from simplify_smt.documents import delimited

        yield from delimited.parts(reader, reading.columns, "\t,;" if kind == "tsv" else ",;\t|")
