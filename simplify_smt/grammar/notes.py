"""Stores what rules files say about their rules as numbered JSON entries, and reads them back one at a time."""

import functools
import json
import re
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simplify_smt.grammar.rule import Clause, Item, Note, Pattern


class NoteWriter:
    """Many rules share long lists of words, so each item of a pattern is an entry of its own."""

    def __init__(self) -> None:
        self._numbers: dict[Note | Item, int] = {}
        self._entries: list[bytes] = []

    def add(self, thing: Note | Item) -> int:
        if (number := self._numbers.get(thing)) is None:
            fields = thing if isinstance(thing, Item) else self._fields(thing)
            number = self._numbers[thing] = len(self._entries)
            self._entries.append(json.dumps(fields, separators=(",", ":")).encode())
        return number

    def _fields(self, note: Note) -> list[object]:
        clauses = [
            [veto, [[list(map(self.add, side)) for side in pattern] for pattern in patterns], text]
            for veto, patterns, text in note.clauses
        ]
        return [note.reason, note.origin, clauses, note.spellings, note.name]

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {
            "note_ends": np.cumsum([len(entry) for entry in self._entries]),
            "note_text": np.frombuffer(b"".join(self._entries), np.uint8),
        }


class NoteReader:
    def __init__(self, ends: NDArray[Any], text: NDArray[Any], damaged: Callable[[], Exception]) -> None:
        self._ends, self._text, self._damaged = np.asarray(ends), np.asarray(text), damaged
        self._item = functools.cache(self._read_item)

    def _entry(self, number: int) -> Any:
        return json.loads(self._text[self._ends[number - 1] if number else 0 : self._ends[number]].tobytes().decode())

    def _read_item(self, number: int) -> Item:
        words, *rest = self._entry(number)
        return Item(tuple(words), *rest)

    def _pattern(self, sides: list[list[int]]) -> Pattern:
        left, right = sides
        return Pattern(tuple(map(self._item, left)), tuple(map(self._item, right)))

    def named(self, name: str) -> list[int]:
        """The numbers of the notes with a name. It ends each of them, so none need be parsed."""
        return self._holding(re.escape(f"],{json.dumps(name)}]"))

    def from_files(self, names: Iterable[str]) -> list[int]:
        """The numbers of the notes whose origin is in one of these files."""
        files = "|".join(re.escape(json.dumps(name)[1:-1]) for name in names)
        return self._holding(rf'","(?:{files}):\d+",')

    def _holding(self, pattern: str) -> list[int]:
        found = re.finditer(pattern.encode(), self._text.tobytes())
        return [int(self._ends.searchsorted(np.uint64(match.end()))) for match in found]

    def conditional_keeps(self) -> list[int]:
        """The numbers of the notes whose last clause is followed by the name of a rule that keeps."""
        found = re.finditer(rb'"\]\],\[[^\]]*\],"[^"]*\.keep"\]', self._text.tobytes())
        return [int(self._ends.searchsorted(np.uint64(match.end()))) for match in found]

    def read(self, number: int) -> Note:
        try:
            reason, origin, clauses, spellings, *name = self._entry(number)
            return Note(
                str(reason),
                str(origin),
                tuple([Clause(veto, tuple(map(self._pattern, patterns)), text) for veto, patterns, text in clauses]),
                tuple(map(str, spellings)),
                *map(str, name),
            )
        except (IndexError, ValueError, TypeError, OverflowError, RecursionError):
            raise self._damaged() from None
