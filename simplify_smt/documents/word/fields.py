"""Follows Word's fields, which nest, and which can begin in one paragraph and end in another."""

from dataclasses import dataclass, field


def is_link(instruction: str) -> bool:
    """A link's words are the writer's. Any other field's are computed, and an edit would be lost when it updates."""
    return instruction.lstrip().upper().startswith("HYPERLINK")


@dataclass
class _Field:
    within_prose: bool
    instruction: list[str] = field(default_factory=list)
    shows_prose: bool = False


class Fields:
    def __init__(self) -> None:
        self._open: list[_Field] = []

    @property
    def in_prose(self) -> bool:
        return not self._open or self._open[-1].shows_prose

    @property
    def depth(self) -> int:
        return len(self._open)

    def instruct(self, text: str) -> None:
        if self._open:
            self._open[-1].instruction.append(text)

    def mark(self, kind: str) -> None:
        if kind == "begin":
            self._open.append(_Field(self.in_prose))
        elif kind == "separate" and self._open:
            last = self._open[-1]
            last.shows_prose = last.within_prose and is_link("".join(last.instruction))
            last.instruction.clear()
        elif kind == "end" and self._open:
            self._open.pop()
