"""A file that the page may open, and nothing is opened by any other way."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from simplify_smt.documents.formats import Reading, read_parts
from simplify_smt.documents.parts import Part, Place
from simplify_smt.review.editor.storage import Store, digest, home


@dataclass(frozen=True, eq=False)
class Entry:
    path: Path
    name: str
    format: str
    reading: Reading
    folder: Path
    """Its settings are those of this folder."""
    upload: str = ""
    """Its id, if it was pasted or dropped. It is then a copy of ours, and is given back as a download."""

    @cached_property
    def id(self) -> str:
        return self.upload or digest(os.path.realpath(self.path))

    @cached_property
    def store(self) -> Store:
        return Store(home() / ("uploads" if self.upload else "files") / self.id)

    def parts(self, path: Path) -> Iterator[tuple[Part, Place]]:
        """Reads the file or a copy of it. Tracked changes are chosen when it is saved."""
        reading = replace(self.reading, track_changes=False, comments=False, whole=True)
        for part, place in read_parts(path, self.format, reading):
            yield part, place._replace(name=self.name, path=os.path.realpath(self.path))
