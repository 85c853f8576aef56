"""Chooses a file's format, and reads it in parts. A format's parser is imported only when it is needed."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from simplify_smt.documents import lines, plain
from simplify_smt.documents.document import Marks
from simplify_smt.documents.parts import Part, Place
from simplify_smt.documents.source_code import is_source_code
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import TextReader, open_text

MAX_MARKUP_CHARACTERS = 50_000_000
MAX_WORD_BYTES = 500_000_000
TABLES = ("csv", "tsv", "jsonl")
_CODE_ADVICE = "convert it to Markdown, or give --input-format text and review the result"
_ADVICE = {
    suffix: advice
    for suffixes, advice in {
        ".pdf": "convert it to .docx (Word opens PDF files) or to .txt (with pdftotext)",
        ".doc .dot .odt .rtf .pages .wpd": "save it as .docx in Word or LibreOffice",
        ".xls .xlsx .xlsm .ods .numbers": "save the sheet as .csv, and name its column with --column",
        ".ppt .pptx .odp .key": "save its outline as .txt or .docx",
        ".epub .mobi": "convert it to .html or .docx",
        ".gz .xz .bz2 .zip": "unpack it first",
        ".json": "convert it to .jsonl, with one object a line",
        ".mdx": "give --input-format markdown, which leaves its components and code alone, and review the result",
        ".rst .adoc .tex .xml .ipynb .yaml .yml .toml .py .js .ts .css .c .java": _CODE_ADVICE,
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
    edit_quotes: bool = False
    """Whether block quotations, which are someone else's words, are edited too."""
    whole: bool = False
    """Whether plain text is cut into as few parts as can be held, for advice or for decisions about places."""

    @property
    def marks(self) -> Marks:
        return Marks(self.track_changes, self.comments)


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


def check_marks(name: str, kind: str, marks: Marks, hint: str = "") -> None:
    if kind != "docx" and any(marks):
        raise InputError(f"{name} is not a Word file, so it cannot hold tracked changes or comments{hint}")


def check_output_name(output: Path, kind: str, source: Path | None = None, hint: str = "") -> None:
    suffix = source.suffix.lower() if source and kind == known_format(source) == "docx" else None
    if suffix and known_format(output) == "docx" and output.suffix.lower() != suffix:
        raise InputError(f"{output}: Word opens the result only with its input's extension, so end it in {suffix}")
    if is_document_name(output) and (kind == "docx") != (known_format(output) == "docx"):
        raise InputError(
            f"{output}: the result has the format of its input ({kind}), so give it the same extension{hint}"
        )


def read_parts(path: Path | None, kind: str, reading: Reading) -> Iterator[tuple[Part, Place]]:
    offset, real = 0, os.path.realpath(path) if path else ""
    with open_document(path, kind, reading) as (parts, encoding, bom):
        for part in parts:
            yield part, Place(str(path or "standard input"), kind, encoding, bom, part.first_line, offset, real)
            bom, offset = "", offset + part.size


@contextmanager
def open_document(path: Path | None, kind: str, reading: Reading) -> Iterator[Opened]:
    """Gives at least one part."""
    name = str(path or "standard input")
    if path and not reading.format and not known_format(path):
        _check_plain(path)
    if reading.lines and kind != "text":
        raise InputError(f"{name} is {kind}, and --lines is for plain text; leave it out, or add --input-format text")
    check_marks(name, kind, reading.marks, PAGE_HINT)
    if (read := _FORMATS[kind].read) is None:
        yield Opened(iter([_word_part(path, name, reading)]))
        return
    with open_text(path, reading.encoding) as reader:
        yield Opened(read(reader, reading), reader.encoding, reader.bom)


def check_readable_name(path: Path) -> None:
    """Refuses a file whose extension alone shows that it cannot be read."""
    if advice := _ADVICE.get(path.suffix.lower()):
        raise InputError(f"{path}: {path.suffix.lower()} files cannot be read; {advice}")


def _check_plain(path: Path) -> None:
    check_readable_name(path)
    if is_source_code(path):
        raise InputError(f"{path}: {path.suffix.lower() or 'code'} files cannot be read; {_CODE_ADVICE}")


def _word_part(path: Path | None, name: str, reading: Reading) -> Part:
    from simplify_smt.documents.word_prose import WordProse

    too_large = InputError(f"{name} is over {MAX_WORD_BYTES // 10**6} MB; compress its pictures, or split it")
    if path and path.stat().st_size > MAX_WORD_BYTES:
        raise too_large
    with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
        data = stream.read(MAX_WORD_BYTES + 1)
    if len(data) > MAX_WORD_BYTES:
        raise too_large
    options = {"track_changes": reading.track_changes, "comments": reading.comments, "edit_quotes": reading.edit_quotes}
    return Part(partial(WordProse, data, name, reading.skip_styles, **options), len(data))


def read_markup(reader: TextReader) -> str:
    blocks, size = [], 0
    for block in reader.blocks():
        blocks.append(block)
        if (size := size + len(block)) > MAX_MARKUP_CHARACTERS:
            raise InputError(
                f"{reader.name} has over {MAX_MARKUP_CHARACTERS:,} characters; split it into smaller files"
            )
    return "".join(blocks)


def _plain(reader: TextReader, reading: Reading) -> Iterator[Part]:
    if reading.lines:
        return lines.parts(reader)
    return plain.parts(reader.blocks(), edit_quotes=reading.edit_quotes, whole=reading.whole)


def _markdown(reader: TextReader, reading: Reading) -> Iterator[Part]:
    from simplify_smt.documents.markdown import MarkdownDocument

    text = read_markup(reader)
    yield Part(partial(MarkdownDocument, text, reading.anchors, edit_quotes=reading.edit_quotes), len(text))


def _html(reader: TextReader, reading: Reading) -> Iterator[Part]:
    from simplify_smt.documents.html import HtmlDocument

    text = read_markup(reader)
    yield Part(partial(HtmlDocument, text, edit_quotes=reading.edit_quotes), len(text))


def _json_lines(reader: TextReader, reading: Reading) -> Iterator[Part]:
    from simplify_smt.documents import json_lines

    return json_lines.parts(reader, reading.columns)


def _delimited(delimiters: str, reader: TextReader, reading: Reading) -> Iterator[Part]:
    from simplify_smt.documents import delimited

    return delimited.parts(reader, reading.columns, delimiters)


class _Format(NamedTuple):
    suffixes: str
    read: Callable[[TextReader, Reading], Iterator[Part]] | None
    """None if its file is not text."""


_FORMATS = {
    "text": _Format(".txt .text", _plain),
    "markdown": _Format(".md .markdown .mdown .mdwn .mkd .mkdn .rmd .rmarkdown .qmd", _markdown),
    "html": _Format(".html .htm .xhtml .shtml", _html),
    "docx": _Format(".docx .docm .dotx .dotm", None),
    "csv": _Format(".csv", partial(_delimited, ",;\t|")),
    "tsv": _Format(".tsv .tab", partial(_delimited, "\t,;")),
    "jsonl": _Format(".jsonl .ndjson", _json_lines),
}
PAGE_HINT = "; for a page to review, try --format html"
FORMATS = {name: tuple(entry.suffixes.split()) for name, entry in _FORMATS.items()}
_BY_SUFFIX = {suffix: name for name, suffixes in FORMATS.items() for suffix in suffixes}
