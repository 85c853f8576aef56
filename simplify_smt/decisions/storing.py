"""Adds lines to the project's files and takes them out, while other programs may be doing the same."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from simplify_smt.decisions.refusals import HEADER, Never, parse, read_decisions
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import atomic_write, read_lines
from simplify_smt.system.replacing import fingerprint

_PATIENCE_SECONDS = 10


@contextmanager
def edited_lines(path: Path) -> Iterator[list[str]]:
    """The file's lines, which are written back if they have changed. The lock is kept outside the project."""
    name = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()
    locks = user_cache_path("simplify-smt", appauthor=False) / "locks"
    try:
        with FileLock(locks / name, timeout=_PATIENCE_SECONDS):
            as_read = fingerprint(path)
            before = list(read_lines(path)) if as_read else []
            lines = before.copy()
            yield lines
            if lines != before:
                end = "\r\n" if as_read and b"\r\n" in path.read_bytes() else "\n"
                with atomic_write(path, as_read=as_read) as stream:
                    stream.write("".join(line + end for line in lines).encode(errors="replace"))
    except Timeout:
        raise InputError(f"another program is still writing {path}; try again") from None


def add_refusal(path: Path, never: Never) -> None:
    """Lines are kept in order, so that two people's new ones seldom meet in a merge."""
    with edited_lines(path) as lines:
        if never not in read_decisions(path).refusals:
            lines += () if any(map(str.strip, lines)) else HEADER
            later = (number for number, it in enumerate(map(parse, lines)) if it and it > never)
            lines.insert(next(later, len(lines)), never.line)


def remove_refusal(path: Path, never: Never) -> None:
    with edited_lines(path) as lines:
        if never in read_decisions(path).refusals:
            lines[:] = [line for line in lines if parse(line) != never]
