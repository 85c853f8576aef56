"""Revisions as a word diff for a terminal."""

from dataclasses import dataclass

from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.review.excerpts import excerpts, printable
from simplify_smt.review.view import View, utf8

_COLOURED = "\x1b[1m{}\x1b[0m", "\x1b[9;31m{}\x1b[0m", "\x1b[4;32m{}\x1b[0m"
_PLAIN = "{}", "[-{}-]", "{{+{}+}}"


@dataclass(frozen=True)
class WordDiff(View[bytes]):
    coloured: bool

    def part(self, revised: RevisedPart) -> bytes:
        heading, old, new = _COLOURED if self.coloured else _PLAIN
        output = []
        for line, stretches, edits in excerpts(revised, only_changed=True):
            words = [printable(stretches[0])]
            for edit, after in zip(edits, stretches[1:], strict=True):
                sides = (old, edit.original), (new, edit.replacement)
                words += [*(style.format(printable(text)) for style, text in sides if text), printable(after)]
            output.append(f"{heading.format(printable(revised.place.name))}:{line}\n{''.join(words).strip()}\n\n")
        return utf8("".join(output))
