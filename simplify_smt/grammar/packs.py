"""Streams packs of rules: PPDB 1.0 and 2.0, Moses tables and METEOR's table."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from simplify_smt.grammar._buffer import RuleBuffer
from simplify_smt.grammar.moses import is_hierarchical, with_numbered_gaps
from simplify_smt.system.errors import InputError, InputWarning
from simplify_smt.system.files import open_text

_FIRST_LINE = re.compile(r"^[ \t]*([^#\s].*)", re.MULTILINE)
_PPDB_LABEL = re.compile(r"\[\S+\]\s*\|\|\|")


def _format_of(line: str) -> str:
    if re.fullmatch(r"[\d.]+([eE][-+]?\d+)?\s*", line):
        return "meteor"
    return "moses" if line.count("|||") >= 2 and not _PPDB_LABEL.match(line) else "ppdb"


def read_pack(path: Path, buffer: RuleBuffer) -> Iterator[None]:
    """Reads a pack into the buffer, pausing after each block so that the caller can empty it."""
    pack_format, hierarchical, unusable = None, False, 0
    buffer.start_file()
    # One stray byte should not cost a pack of millions of rules.
    with open_text(path, unpack=True, errors="replace") as reader:
        for block in reader.blocks():
            if "\r" in block:
                block = block.replace("\r\n", "\n").replace("\r", "\n")
            if pack_format is None and (line := _FIRST_LINE.search(block)):
                pack_format = _format_of(line[1])
                hierarchical = pack_format == "moses" and is_hierarchical(line[1])
            if hierarchical:
                rules = list(map(with_numbered_gaps, block.split("\n")))
                unusable += rules.count(None)
                block = "\n".join(rule or "" for rule in rules)
            try:
                buffer.parse(block.encode(), pack_format or "ppdb")
            except InputError as error:
                raise InputError(f"{path}, line {buffer.line}: {error}") from None
            yield
    try:
        buffer.end_file()
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if pack_format is None:
        raise InputError(f"{path} has no rules in it")
    if unusable:
        message = f"{path}: left out {unusable:,} of its rules, which have over two gaps or do not align their gaps"
        warnings.warn(message, InputWarning, stacklevel=2)
