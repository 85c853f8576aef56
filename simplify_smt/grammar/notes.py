"""Stores what rules files say about their rules as numbered JSON entries, and reads them back one at a time."""

import functools
import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from simplify_smt.grammar.rule import Clause, Item, Note, Pattern

if TYPE_CHECKING:
    from numpy.typing import NDArray

_parse = json.JSONDecoder().raw_decode
_DAMAGE = LookupError, ValueError, TypeError, OverflowError, RecursionError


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

    def arrays(self) -> "dict[str, NDArray[Any]]":
        import numpy as np

        return {
            "note_ends": np.cumsum([len(entry) for entry in self._entries]),
            "note_text": np.frombuffer(b"".join(self._entries), np.uint8),
        }


class NoteReader:
    def __init__(self, ends: memoryview, text: memoryview, damaged: Callable[[], Exception]) -> None:
        self._ends, self._text, self._damaged = memoryview(ends), memoryview(text), damaged
        self._item = functools.cache(self._read_item)
        self._reason = functools.cache(self._entry)
        self._clause = functools.cache(lambda number: self._as_clause(self._entry(number)))

    def _entry(self, number: int) -> Any:
        return _parse(str(self._text[self._ends[number - 1] if number else 0 : self._ends[number]], "utf-8"))[0]

    def _read_item(self, number: int) -> Item:
        words, *rest = self._entry(number)
        return Item(tuple(words), *rest)

    def _as_clause(self, fields: Any) -> Clause:
        veto, sides, text = fields
        patterns = [Pattern(tuple(map(self._item, left)), tuple(map(self._item, right))) for left, right in sides]
        return Clause(veto, tuple(patterns), text)

    def named(self, name: str) -> list[int]:
        """The numbers of the notes with a name. It ends each of them, so none need be parsed."""
        return self._holding(re.escape(f"],{json.dumps(name)}]"))

    def from_files(self, names: Iterable[str]) -> list[int]:
        """The numbers of the notes whose origin is in one of these files."""
        files = "|".join(re.escape(json.dumps(name)[1:-1]) for name in names)
        return self._holding(rf'[\d"],"(?:{files}):\d+",')

    def _holding(self, pattern: str) -> list[int]:
        return [bisect_left(self._ends, match.end()) for match in re.finditer(pattern.encode(), self._text)]

    def reason(self, number: int) -> str:
        """Quicker than reading the whole note."""
        try:
            return self._reason_in(self._entry(number)[0])
        except _DAMAGE:
            raise self._damaged() from None

    def _reason_in(self, field: Any) -> str:
        return str(self._reason(field) if isinstance(field, int) else field)

    def conditional_keeps(self) -> list[int]:
        """The numbers of the notes whose last clause is followed by the name of a rule that keeps."""
        conditional = re.compile(rb'(?:\d|"\])\],\[[^\]]*\],"[^"]*\.keep"\]').search
        keeps = (number for number in self._holding(r'\.keep"\]') if 0 < number < len(self._ends))
        return [number for number in keeps if conditional(self._text[self._ends[number - 1] : self._ends[number]])]

    def read(self, number: int) -> Note:
        """A model of format 1 has a reason or a clause itself where a later one has its number."""
        try:
            reason, origin, clauses, spellings, *name = self._entry(number)
            return Note(
                self._reason_in(reason),
                str(origin),
                tuple([self._clause(it) if isinstance(it, int) else self._as_clause(it) for it in clauses]),
                tuple(map(str, spellings)),
                *map(str, name),
            )
        except _DAMAGE:
            raise self._damaged() from None
