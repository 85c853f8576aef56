"""The file of refusals, one a line (docs/decisions.md)."""

import json
import os
import re
from pathlib import Path
from typing import NamedTuple

from simplify_smt.decisions.homes import DECISIONS_NAME
from simplify_smt.decisions.pattern import SHAPE
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import read_lines
from simplify_smt.text.findings import KINDS

VERSION = 1
HEADER = "# What simplify-smt must not suggest again. Delete a line to take it back.", f"version {VERSION}", ""
NO_FILE = "-"
"""Stands for a text that came from no file."""
_VERSION = re.compile(r"version\s+(\d{1,9})", re.IGNORECASE)
_LINE = re.compile(
    r"""never \s+ (?P<kind>[\w-]+) (?:\s+ (?!in\s)(?P<rule>[^\s:"]+))?
        (?: \s+in\s+ (?P<file>"(?:[^"\\]|\\.)+") (?:\s*\((?P<copy>\d{1,9})\s+of\s+(?P<copies>\d{1,9})\))? )?
        (?: \s*: \s*+ (?P<text>.+) )?""",
    re.VERBOSE | re.IGNORECASE,
)
_WORDS = re.compile(r"\[([^\[\]]*)\](?:\s*->(.*))?")


class Never(NamedTuple):
    """With a file it holds at one place, and without one in the whole project."""

    file: str
    kind: str
    rule: str
    words: str = ""
    """In a file, the pattern of the place. In the project, the words that were found, if they matter."""
    replacement: str = ""
    copy: int = 1
    copies: int = 1
    """How often the file had the sentence. `copy` says which of those is meant."""

    @property
    def line(self) -> str:
        line = f"never {self.kind}" + f" {self.rule}" * (self.rule != self.kind)
        if self.file:
            which = f" ({self.copy} of {self.copies})" * (self.copies > 1)
            return f"{line} in {json.dumps(self.file, ensure_ascii=not self.file.isprintable())}{which}: {self.words}"
        return line + f": [{self.words}]" * bool(self.words) + f" -> {self.replacement}" * bool(self.replacement)


class Decisions(NamedTuple):
    refusals: tuple[Never, ...] = ()
    folder: str = ""
    """Where the paths start."""

    @property
    def name_places(self) -> bool:
        return any(it.file for it in self.refusals)

    def name_of(self, path: str) -> str:
        """What the lines call the file with this real path."""
        if not path:
            return NO_FILE
        # No relative path leads to another drive.
        return Path(
            os.path.relpath(path, self.folder) if Path(path).drive == Path(self.folder).drive else path
        ).as_posix()


def parse(line: str) -> Never | None:
    """None for a line that holds no decision."""
    line = line.strip()
    if not line or line.startswith("#"):
        return None
    if version := _VERSION.fullmatch(line):
        if int(version[1]) > VERSION:
            raise InputError(f"it is of version {version[1]}, which needs a newer simplify-smt")
        return None
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>", "|||||||")):
        raise InputError("a merge left this mark; delete the marks, and keep the lines of both sides")
    if not (found := _LINE.fullmatch(line)):
        raise InputError(f'expected a decision such as "never edit prior-to.before", found "{line[:60]}"')
    kind, text = found["kind"].lower(), found["text"] or ""
    if kind not in KINDS:
        raise InputError(f'there is no kind "{found["kind"]}"; choose from {", ".join(KINDS)}')
    rule = (found["rule"] or kind).lower()
    if not (shape := (SHAPE if found["file"] else _WORDS).fullmatch(text)) and (text or found["file"]):
        raise InputError("put the words that were found in one pair of [brackets]")
    if found["file"]:
        return Never(_path(found["file"]), kind, rule, text, "", int(found["copy"] or 1), int(found["copies"] or 1))
    words, replacement = shape.groups("") if shape else ("", "")
    return Never("", kind, rule, words.strip(), replacement.strip())


def _path(quoted: str) -> str:
    try:
        return os.path.normpath(str(json.loads(quoted))).replace(os.sep, "/")
    except ValueError:
        raise InputError(f"write the path {quoted} with / between its folders") from None


def read_decisions(path: Path) -> Decisions:
    """A file that does not exist yet holds none."""
    if path.is_dir():
        raise InputError(f"{path} is a folder; name the file of decisions, such as {path / DECISIONS_NAME}")
    refusals = []
    for number, line in enumerate(read_lines(path) if path.exists() else (), 1):
        try:
            refusals.append(parse(line))
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    return Decisions(tuple(dict.fromkeys(filter(None, refusals))), os.path.realpath(path.parent))
