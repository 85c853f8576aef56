"""The files of one run of `review`: those that it was given, and those that were pasted or dropped on the page."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from simplify_smt.decoder.levels import LEVELS
from simplify_smt.documents.formats import (
    MAX_MARKUP_CHARACTERS,
    MAX_WORD_BYTES,
    TABLES,
    Reading,
    check_readable_name,
    format_of,
)
from simplify_smt.metrics.readability import Counts, count, grade
from simplify_smt.review.editor.entry import Entry
from simplify_smt.review.editor.session import Session
from simplify_smt.review.editor.storage import Store, digest, home
from simplify_smt.review.editor.workshop import Workshop
from simplify_smt.system.errors import InputError


class UnknownError(InputError):
    """The page asked for a file that it was not given."""


class Listed(NamedTuple):
    entry: Entry
    before: float | None = None
    now: float | None = None
    left: int | None = None
    """Known once it has been opened."""
    saved: bool = True
    problem: str = ""


def grade_of(counts: Counts) -> float | None:
    return round(grade(counts), 1) if counts.words else None


def upload_limit(name: str) -> int:
    """In bytes. A file that could not be read at any size is refused."""
    check_readable_name(Path(name))
    return MAX_WORD_BYTES if format_of(Path(name), Reading()) == "docx" else MAX_MARKUP_CHARACTERS


class Desk:
    """For one thread at a time. What is pasted or dropped has `reading`, and the current folder's settings."""

    def __init__(self, entries: Sequence[Entry], reading: Reading, workshop: Workshop) -> None:
        self._reading, self._workshop = replace(reading, format=None, encoding=None, lines=False), workshop
        self._entries = {it.id: it for it in (*entries, *self._earlier_uploads())}
        self._sessions: dict[str, Session] = {}
        self._listed: dict[str, Listed] = {}
        self._level: str | None = None

    def try_out(self) -> None:
        """Raises what would leave the page with nothing to show: a model or a lone file that cannot be read."""
        given = [it for it in self._entries.values() if not it.upload]
        folder = given[0].folder if given else Path()
        self._workshop.simplifier(folder, self._workshop.settings.setup(folder).level)
        if len(given) == 1:
            self.session(given[0].id)

    def _earlier_uploads(self) -> Iterator[Entry]:
        for journal in sorted((home() / "uploads").glob("*/journal.jsonl"), key=lambda it: -it.stat().st_mtime):
            store = Store(journal.parent)
            if record := next((it for it in store.records() if "upload" in it), None):
                yield self._upload(journal.parent.name, record["upload"], record["columns"])

    def _upload(self, key: str, name: str, columns: Sequence[str]) -> Entry:
        reading = replace(self._reading, columns=tuple(columns))
        path = Store(home() / "uploads" / key).copy_of(name)
        return Entry(path, name, format_of(Path(name), reading), reading, Path(), key)

    def _entry(self, key: str) -> Entry:
        if key not in self._entries:
            raise UnknownError("that file is not one of this review's")
        return self._entries[key]

    def session(self, key: str) -> Session:
        entry = self._entry(key)
        if key not in self._sessions:
            with _by_its_name(entry):
                level = self._level or self._workshop.settings.setup(entry.folder).level
                self._sessions[key] = Session(entry, self._workshop, level)
        return self._sessions[key]

    def opened(self, key: str) -> Session:
        """At the chosen level, and read anew if someone else has saved the file or the project's own."""
        if self._workshop.settings.have_changed():
            self._workshop.forget()
        if key in self._sessions and self._sessions[key].has_changed_on_disk:
            del self._sessions[key]
        session = self.session(key)
        if (level := self._level or session.level) != session.level or session.is_out_of_date:
            session.set_level(level)
        return session

    def set_level(self, key: str, level: str) -> Session:
        if level not in LEVELS:
            raise InputError(f'there is no level "{level}"; choose from {", ".join(LEVELS)}')
        session = self.session(key)
        session.set_level(level)
        self._level = level
        return session

    def listing(self) -> list[Listed]:
        """The hardest first, by the grade that each had at the start, so that the order holds still. Then uploads."""
        given = [self._described(it) for it in self._entries.values() if not it.upload]
        given.sort(key=lambda it: (it.before is None, -(it.before or 0), it.entry.name))
        return given + [Listed(it) for it in self._entries.values() if it.upload]

    def _described(self, entry: Entry) -> Listed:
        if session := self._sessions.get(entry.id):
            left = len(session.open_marks(lambda _: True))
            return Listed(entry, grade_of(session.original_counts), grade_of(session.counts), left, session.is_saved)
        if entry.id not in self._listed:
            try:
                texts = ("\n\n".join(part.read().paragraphs) for part, _ in entry.parts(entry.path))
                found = grade_of(sum(map(count, texts), Counts()))
                self._listed[entry.id] = Listed(entry, found, found)
            except (InputError, OSError) as error:
                return Listed(entry, problem=str(error))
        return self._listed[entry.id]

    def add(self, name: str, data: bytes, columns: Sequence[str]) -> Entry:
        """The same file again takes up its review where it was left."""
        columns = (columns or self._reading.columns) if format_of(Path(name), Reading()) in TABLES else ()
        entry = self._upload(digest(name, list(columns), hashlib.sha256(data).hexdigest()), name, columns)
        if entry.id not in self._entries:
            entry.store.keep_copy(name, data)
            entry.store.add({"upload": name, "columns": columns})
            self._entries = {entry.id: entry, **self._entries}
            try:
                self.session(entry.id)
            except InputError:
                self.remove(entry.id)
                raise
        return entry

    def remove(self, key: str) -> None:
        """Deletes our copy of an upload, with its decisions."""
        if not (entry := self._entry(key)).upload:
            raise InputError("only what was pasted or dropped can be removed")
        entry.store.delete()
        del self._entries[key]
        self._sessions.pop(key, None)


@contextmanager
def _by_its_name(entry: Entry) -> Iterator[None]:
    """Messages about an upload name it as its owner does."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error).replace(str(entry.path), entry.name)) from None
