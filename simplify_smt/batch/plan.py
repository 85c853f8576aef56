"""Finds the files that paths stand for, and where each result goes. Any clash is found before anything is written."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from pathlib import Path

from simplify_smt.batch.work import Task
from simplify_smt.documents.formats import (
    PAGE_HINT,
    TABLES,
    Reading,
    check_output_name,
    format_of,
    is_document_name,
    known_format,
)
from simplify_smt.system.errors import InputError


@dataclass(frozen=True, eq=False)
class Project:
    """What one settings file, joined with the arguments, means for the documents under it."""

    reading: Reading
    task: Task
    exclude: Sequence[str] = ()


@dataclass(frozen=True)
class Source:
    path: Path | None
    """None is standard input."""
    format: str
    argument: int = 0
    """Which of the user's paths led to it."""
    relative: Path | None = None
    """Its place in the folder that it was found in."""
    output: Path | None = None
    """With None, its result goes to the output that all sources share."""
    as_read: str | None = None
    """Its fingerprint, once it is being read in order to be overwritten."""
    project: Project | None = None
    """With None, it is read and simplified as the batch says."""

    @property
    def name(self) -> str:
        return str(self.path or "standard input")


@dataclass
class Search:
    reading: Reading
    exclude: Sequence[str] = ()
    """Patterns for whole, resolved paths. They apply to named files too, since a commit hook names every file."""
    output: Path | None = None
    in_place: bool = False
    skipped: list[tuple[Path, str]] = field(default_factory=list)
    project_at: Callable[[Path], Project | None] = lambda folder: None
    """The project that a folder's files belong to."""

    def sources(self, paths: Sequence[Path | None]) -> list[Source]:
        """A file that is reached twice by the same name, or by any name if it is to be overwritten, is taken once."""
        found: dict[object, Source] = {}
        identify: Callable[[Path], object] = _identity if self.in_place else os.path.abspath
        for argument, path in enumerate(paths):
            for source in self._under(path, argument):
                found.setdefault(identify(source.path) if source.path else None, source)
        return list(found.values())

    def _under(self, path: Path | None, argument: int) -> Iterator[Source]:
        is_folder = path is not None and path.is_dir()
        project = self.project_at(Path() if path is None else path if is_folder else path.parent)
        if path and is_excluded(path, self._patterns([project])):
            self.skipped.append((path, "excluded by the settings"))
        elif path and is_folder:
            for file, nearest in self._walk(path, project):
                yield Source(file, known_format(file) or "text", argument, file.relative_to(path), project=nearest)
        else:
            yield Source(path, format_of(path, self._reading(project)), argument, project=project)

    def _reading(self, project: Project | None) -> Reading:
        return project.reading if project else self.reading

    def _patterns(self, projects: Iterable[Project | None]) -> list[str]:
        return [*self.exclude, *(pattern for project in projects if project for pattern in project.exclude)]

    def _walk(self, top: Path, project: Project | None) -> Iterator[tuple[Path, Project | None]]:
        """Each path waits with the projects met on the way down to it, since any of them can exclude it."""
        waiting = [(top, [project])]
        while waiting:
            path, above = waiting.pop()
            try:
                if path != top and (reason := self._reason_to_skip(path, above)):
                    self.skipped.append((path, reason))
                elif path.is_dir():
                    nearest = self.project_at(path)
                    inside = above if nearest is above[-1] else [*above, nearest]
                    waiting += ((entry, inside) for entry in sorted(path.iterdir(), reverse=True))
                else:
                    yield path, above[-1]
            except OSError:
                # Opening it will fail in the same way, and be reported as any bad file is.
                yield path, above[-1]

    def _reason_to_skip(self, path: Path, above: Sequence[Project | None]) -> str | None:
        if path.name.startswith((".", "~$")):
            return "hidden"
        if is_excluded(path, self._patterns(above)):
            return "excluded by the settings"
        if path.is_symlink() and (self.in_place or not path.is_file()):
            return "a link"
        if path.is_dir():
            return "the output folder" if self.output and self.output.is_dir() and path.samefile(self.output) else None
        kind, reading = known_format(path), self._reading(above[-1])
        if not kind or not path.is_file():
            return "unknown file type"
        if kind != "docx" and (reading.track_changes or reading.comments):
            return "only Word files hold tracked changes and comments"
        if kind != "text" and reading.lines:
            return "--lines is for plain text"
        return "a table needs --column" if kind in TABLES and not reading.columns else None


def is_excluded(path: Path, patterns: Sequence[str]) -> bool:
    whole = os.path.realpath(path) if patterns else ""
    return any(fnmatch(whole, pattern) or fnmatch(whole, os.path.join(pattern, "*")) for pattern in patterns)


def in_place(sources: Iterable[Source]) -> list[Source]:
    placed = [replace(source, output=source.path) for source in sources]
    if not all(source.path for source in placed):
        raise InputError("standard input cannot be changed in place; name a file")
    return placed


def to_file(source: Source, output: Path) -> Source:
    check_output_name(output, source.format, source.path, PAGE_HINT)
    return replace(source, output=output)


def check_name(output: Path | None, kind: str, what: str) -> None:
    """Refuses a name that says the file is a document of another kind."""
    if not output or output.suffix.lower() == f".{kind}":
        return
    if is_document_name(output) and known_format(output) not in ("text", "jsonl", kind):
        raise InputError(f"{output}: {what} is {kind}, so give it that extension")


def mirrored(sources: Iterable[Source], paths: Sequence[Path | None], folder: Path) -> list[Source]:
    """One folder is mirrored as `folder` itself. Several paths each keep their name inside it."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and several results need a folder; name one with -o")
    placed, taken = [], dict[str, Source]()
    for source in sources:
        if not (top := paths[source.argument]):
            raise InputError(f"standard input has no name to give it in {folder}; name an output file")
        name = "" if source.relative and len(paths) == 1 else os.path.basename(os.path.abspath(top))
        output = folder / name / (source.relative or "")
        # Names that differ only in case are one file on Windows and macOS.
        for key, may_share in ((os.path.realpath(output), False), (f"\0{output}".casefold(), True)):
            other = taken.setdefault(key, source)
            if other is not source and not (may_share and other.argument == source.argument):
                raise InputError(
                    f"{other.name} and {source.name} would both be written to {output}; "
                    "name a folder that holds both, or simplify them apart"
                )
        placed.append(replace(source, output=output))
    return placed


def _identity(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    return (status.st_dev, status.st_ino) if path.is_file() else object()


def check_apart(outputs: Iterable[Path | None], others: Iterable[Path | None], problem: str) -> None:
    taken = {_identity(path) for path in others if path}
    for output in outputs:
        if output and _identity(output) in taken:
            raise InputError(f"{output} {problem}")
