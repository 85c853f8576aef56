"""Keeps what an editor has done to each file, in a folder that only they can read."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import platformdirs

from simplify_smt.system.errors import InputError

VERSION = 1
Record = dict[str, Any]


def home() -> Path:
    chosen = os.environ.get("SIMPLIFY_SMT_STATE")
    state = Path(chosen).expanduser() if chosen else platformdirs.user_state_path("simplify-smt", appauthor=False)
    return state.absolute() / "review"


def digest(*texts: object) -> str:
    return hashlib.blake2b(ascii(texts).encode(), digest_size=8).hexdigest()


def _private(name: str, flags: int) -> int:
    return os.open(name, flags, 0o600)


class Store:
    """One file's journal, which is only ever added to, and copies of the file. Nothing is made until it is needed."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._journal = folder, folder / "journal.jsonl"

    def records(self) -> Iterator[Record]:
        for line in self._journal.read_bytes().splitlines() if self._journal.exists() else ():
            try:
                record = json.loads(line)
            except ValueError:
                continue  # The machine stopped in the middle of this line.
            if record.get("version", VERSION) > VERSION:
                raise InputError(f"{self._journal} is from a later release; upgrade simplify-smt, or delete it")
            yield record

    def add(self, record: Record) -> None:
        self._make()
        with open(self._journal, "a", encoding="ascii", opener=_private) as journal:
            journal.write(("" if journal.tell() else json.dumps({"version": VERSION})) + "\n" + json.dumps(record))

    def copy_of(self, name: str) -> Path:
        return self.folder / f"copy{Path(name).suffix}"

    def keep_copy(self, name: str, data: bytes) -> None:
        self._make()
        with open(fresh := self.folder / "partial", "wb", opener=_private) as stream:
            stream.write(data)
        fresh.replace(self.copy_of(name))

    def delete(self) -> None:
        shutil.rmtree(self.folder)

    def _make(self) -> None:
        for folder in (self.folder.parent.parent, self.folder.parent, self.folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)
