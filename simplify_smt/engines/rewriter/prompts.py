"""Writes the messages that ask for one sentence's rewrite."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from simplify_smt.engines.rewriter.choosing import HardSentence
from simplify_smt.english.spelling import UK, US
from simplify_smt.text.edits import OPAQUE

_SPELLINGS = {UK: "British", US: "American"}
_HIGHEST_GRADE, _LOWEST_GRADE, _MAX_QUOTED = 12, 4, 2000


class Failed(NamedTuple):
    rewrite: str
    why: str


@functools.cache
def _instructions() -> str:
    return Path(__file__).with_name("instructions.txt").read_text(encoding="utf-8").strip()


def _notes(sentence: HardSentence, failed: Failed | None) -> Iterator[str]:
    yield f"The paragraph, for context only:\n{sentence.context}"
    if sentence.terms:
        yield "Keep these terms word for word: " + "; ".join(f'"{term}"' for term in sentence.terms) + "."
    if sentence.house_rules:
        rules = (f'write "{new}" for "{old}"' if new else f'leave out "{old}"' for old, new in sentence.house_rules)
        yield f"House style: {'; '.join(rules)}."
    if spelling := _SPELLINGS.get(sentence.conventions.spelling or ""):
        yield f"Use {spelling} spelling."
    if OPAQUE in sentence.text:
        yield "A mark such as ⟦1⟧ stands for code, a field or a picture. Keep each exactly once, where it belongs."
    if failed:
        shown = f"Your last rewrite was:\n{failed.rewrite[:_MAX_QUOTED]}\n" if failed.rewrite else ""
        yield f"{shown}It was refused: {failed.why}. Put that right, and still make the sentence easier to read."


def messages(sentence: HardSentence, target_grade: float, failed: Failed | None = None) -> list[dict[str, str]]:
    """The sentence is always the last, alone. The turns alternate, as some models' templates demand."""
    grade = round(min(max(target_grade, _LOWEST_GRADE), _HIGHEST_GRADE))
    turns = (
        ("system", _instructions().format(grade=grade)),
        ("user", "\n\n".join(_notes(sentence, failed))),
        ("assistant", "Which sentence?"),
        ("user", sentence.stretch.shown),
    )
    return [{"role": role, "content": content} for role, content in turns]
