"""Writes the wording that an editor always wants as a line of a rules file."""

from pathlib import Path
from typing import NamedTuple

from simplify_smt.decisions.storing import edited_lines
from simplify_smt.english.articles import AN, A
from simplify_smt.english.inflection import parts_of_speech
from simplify_smt.english.wordlists import words
from simplify_smt.grammar.rules_file import literal

_HEADING = "  [light: the wording that this project chose]"


class Always(NamedTuple):
    source: str
    target: str
    replaced: tuple[str, ...] = ()
    """The lines for the same words that it took the place of."""

    @classmethod
    def of(cls, original: str, wording: str, *, opens_sentence: bool) -> "Always":
        """Leaves out what belongs to this one use: an article that was mended, and a sentence's capital."""
        old, new = original.split(), wording.split()
        if opens_sentence:
            old, new = _uncapitalised(old), _uncapitalised(new)
        if old[1:] and new[1:] and {old[0], new[0]} <= {A, AN}:
            old, new = old[1:], new[1:]
        return cls(" ".join(old), " ".join(new))

    @property
    def line(self) -> str:
        target = "(keep)" if self.target == self.source else literal(self.target) or "(nothing)"
        return f"{literal(self.source)} -> {target}{_HEADING}"


def _uncapitalised(phrase: list[str]) -> list[str]:
    first = "".join(phrase[:1]).rstrip(",")
    is_common = parts_of_speech(first.lower()) or first.lower() in words("function words")
    return [phrase[0].lower(), *phrase[1:]] if first.istitle() and first != "I" and is_common else phrase


def add_wording(path: Path, always: Always) -> Always:
    """It takes the place of an earlier choice for the same words."""
    opening = f"{literal(always.source)} -> "
    with edited_lines(path) as lines:
        earlier = [at for at, line in enumerate(lines) if line.startswith(opening) and line.endswith(_HEADING)]
        replaced = tuple(lines[at] for at in earlier[:1])
        place = earlier[0] if earlier else len(lines)
        lines[place : place + 1] = [always.line]
    return always._replace(replaced=replaced)


def remove_wording(path: Path, always: Always) -> None:
    with edited_lines(path) as lines:
        if always.line in lines:
            place = lines.index(always.line)
            lines[place : place + 1] = always.replaced
