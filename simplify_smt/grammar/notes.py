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
    """Many rules share reasons, conditions and long lists of words, so each of those is an entry of its own."""

    def __init__(self) -> None:
        self._numbers: dict[Note | Clause | Item | str, int] = {}
        self._entries: list[bytes] = []

    def add(self, thing: Note | Clause | Item | str) -> int:
        if (number := self._numbers.get(thing)) is None:
            entry = json.dumps(self._fields(thing), separators=(",", ":")).encode()
            number = self._numbers[thing] = len(self._entries)
            self._entries.append(entry)
        return number

    def _fields(self, thing: Note | Clause | Item | str) -> object:
        if isinstance(thing, Note):
            return [
                self.add(thing.reason),
                thing.origin,
                list(map(self.add, thing.clauses)),
                thing.spellings,
                thing.name,
            ]
        if isinstance(thing, Clause):
            veto, patterns, text = thing
            return [veto, [[list(map(self.add, side)) for side in pattern] for pattern in patterns], text]
        return thing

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

    def _shared(self, field: Any) -> Any:
        """A model of format 1 has the field itself where a later one has its number."""
        return self._entry(field) if isinstance(field, int) else field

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
        return self._holding(rf'[\d"],"(?:{files}):\d+",')

    def _holding(self, pattern: str) -> list[int]:
        found = re.finditer(pattern.encode(), self._text.tobytes())
        return [int(self._ends.searchsorted(np.uint64(match.end()))) for match in found]

    def conditional_keeps(self) -> list[int]:
        """The numbers of the notes whose last clause is followed by the name of a rule that keeps."""
        found = re.finditer(rb'(?:\d|"\])\],\[[^\]]*\],"[^"]*\.keep"\]', self._text.tobytes())
        return [int(self._ends.searchsorted(np.uint64(match.end()))) for match in found]

    def read(self, number: int) -> Note:
        try:
            reason, origin, clauses, spellings, *name = self._entry(number)
            clauses = map(self._shared, clauses)
            return Note(
                str(self._shared(reason)),
                str(origin),
                tuple([Clause(veto, tuple(map(self._pattern, patterns)), text) for veto, patterns, text in clauses]),
                tuple(map(str, spellings)),
                *map(str, name),
            )
        except (IndexError, ValueError, TypeError, OverflowError, RecursionError):
            raise self._damaged() from None
