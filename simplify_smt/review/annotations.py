"""Findings as workflow commands, which GitHub Actions shows beside the lines of a pull request."""

import os

from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.review.excerpts import printable
from simplify_smt.review.suggestions import suggestion
from simplify_smt.review.view import View, utf8
from simplify_smt.text.edits import Lines

_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_MESSAGE, _PROPERTY = str.maketrans(_IN_MESSAGE), str.maketrans({**_IN_MESSAGE, ":": "%3A", ",": "%2C"})


def command(level: str, name: str, message: str, **properties: object) -> bytes:
    """GitHub finds a file by its path from the top of the repository, where a step starts."""
    inside = os.path.isabs(name) and name.startswith(os.path.join(os.getcwd(), ""))
    path = os.path.normpath(os.path.relpath(name) if inside else name).replace(os.sep, "/")
    listed = ",".join(f"{key}={str(value).translate(_PROPERTY)}" for key, value in {"file": path, **properties}.items())
    return utf8(f"::{level} {listed}::{printable(message).translate(_MESSAGE)}\n")


class Annotations(View[bytes]):
    def part(self, revised: RevisedPart) -> bytes:
        place, commands = revised.place, []
        lines = Lines(revised.document.source, place.first_line)
        for found in revised.located():
            source = found.source
            last_line, last_column = lines.position(max(source.end - 1, source.start) - place.offset)
            where = {"line": source.line, "endLine": last_line}
            if last_line == source.line:
                # Columns are allowed only within one line.
                where |= {"col": source.column, "endColumn": last_column}
            where = {} if place.format == "docx" else where
            commands.append(command("warning", place.name, suggestion(revised, found), **where, title=source.rule))
        return b"".join(commands)
