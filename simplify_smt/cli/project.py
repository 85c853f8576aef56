"""Finds and reads the settings that a project keeps beside its documents."""

import glob
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from simplify_smt.decisions.homes import DECISIONS_NAME, nearest_decisions
from simplify_smt.decoder.levels import LEVELS
from simplify_smt.engines.setup import advice_kinds
from simplify_smt.english.spelling import SPELLINGS
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import open_text

FILE_NAMES = "simplify-smt.toml", ".simplify-smt.toml", "pyproject.toml"
_TEXTS = "level", "model", "objective", "spelling", "rewriter", "rewriter-model", "verifier", "decisions"
_LISTS = "keep", "keep-files", "rules", "disable", "columns", "skip-styles", "exclude", "advice", "glossary"
_SWITCHES = "edit-quotes", "no-browser"
_CHOICES = {"level": LEVELS, "spelling": SPELLINGS}
_KEYS = *_TEXTS, *_LISTS, *_SWITCHES, "max-words", "target-grade", "max-grade", "port"
MAX_PORT = 65535


@dataclass(frozen=True)
class ProjectSettings:
    level: str | None = None
    model: Path | None = None
    objective: str | None = None
    keep: tuple[str, ...] = ()
    keep_files: tuple[Path, ...] = ()
    rules: tuple[Path, ...] = ()
    columns: tuple[str, ...] = ()
    skip_styles: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    max_words: int | None = None
    disable: tuple[str, ...] = ()
    edit_quotes: bool = False
    spelling: str | None = None
    rewriter: str | None = None
    rewriter_model: str | None = None
    verifier: str | None = None
    target_grade: float | None = None
    advice: tuple[str, ...] | None = None
    glossary: tuple[Path, ...] = ()
    max_grade: float | None = None
    decisions: Path | None = None
    """It may not exist yet."""
    port: int = 0
    no_browser: bool = False


def find_settings(paths: Iterable[Path | None]) -> ProjectSettings:
    """The nearest at or above the folder that holds all the paths, or else the current folder."""
    places = [path.absolute() for path in paths if path]
    # Paths on different drives have no folder in common.
    common = [os.path.commonpath(map(os.path.abspath, places))] if len({path.drive for path in places}) == 1 else []
    file = nearest_settings_file(Path(*common))
    return read_settings(file) if file else ProjectSettings(decisions=nearest_decisions(Path(*common)))


def nearest_settings_file(folder: Path) -> Path | None:
    """The nearest at or above the folder, or else the current folder."""
    for start in (Path(os.path.abspath(folder)), Path.cwd()):
        for path in (above / name for above in (start, *start.parents) for name in FILE_NAMES):
            if os.path.isfile(path) and (path.name != "pyproject.toml" or b"tool.simplify-smt" in path.read_bytes()):
                return path
    return None


def read_settings(path: Path) -> ProjectSettings:
    """Paths in the file start from its own folder."""
    import tomllib

    with open_text(path) as reader:
        try:
            table: Any = tomllib.loads(reader.read())
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f'{path} is not TOML: {error}; a setting looks like level = "light"') from None
    if isinstance(table.get("tool"), dict):
        table = table["tool"].get("simplify-smt", {})
    if not isinstance(table, dict):
        raise InputError(f"{path}: put the settings under the heading [tool.simplify-smt]")
    return _settings({key.lower().replace("_", "-"): value for key, value in table.items()}, path)


def _checked(key: str, value: Any, path: Path) -> Any:
    if key not in _KEYS:
        raise InputError(f'{path}: there is no setting "{key}"; choose from {", ".join(_KEYS)}')
    if key in ("max-words", "port"):
        if type(value) is not int or value < 0:
            raise InputError(f"{path}: {key} must be a whole number, with no quotes")
        if key == "port" and value > MAX_PORT:
            raise InputError(f"{path}: port must be {MAX_PORT} or less")
        return value
    if key in ("target-grade", "max-grade"):
        if type(value) not in (int, float) or not value >= 0:
            raise InputError(f"{path}: {key} must be a number of 0 or more, with no quotes")
        return value
    if key in _SWITCHES:
        if not isinstance(value, bool):
            raise InputError(f"{path}: {key} must be true or false, with no quotes")
        return value
    texts = value if key in _LISTS and isinstance(value, list) else [value]
    if not all(isinstance(text, str) and "\0" not in text for text in texts):
        raise InputError(f"{path}: {key} must be {'a list of texts' if key in _LISTS else 'text'} in quotes")
    if key == "advice":
        try:
            return advice_kinds(texts)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    if key in _CHOICES:
        if value.lower() not in _CHOICES[key]:
            raise InputError(f'{path}: there is no {key} "{value}"; choose from {", ".join(_CHOICES[key])}')
        return value.lower()
    return tuple(texts) if key in _LISTS else value


def _settings(table: Mapping[str, Any], path: Path) -> ProjectSettings:
    values, folder = {key: _checked(key, value, path) for key, value in table.items()}, path.resolve().parent
    values["decisions"] = folder / (values.get("decisions") or DECISIONS_NAME)
    if "model" in values:
        values["model"] = folder / values["model"]
    if values.get("verifier") and os.path.isdir(folder / values["verifier"]):
        values["verifier"] = str(folder / values["verifier"])
    for key in ("keep-files", "rules", "glossary"):
        values[key] = tuple(folder / name for name in values.get(key, ()))
        if missing := [file for file in values[key] if not os.path.isfile(file)]:
            raise InputError(f"{path}: {key} names {missing[0]}, which is not a file")
    root = glob.escape(str(folder))
    values["exclude"] = tuple(os.path.normpath(os.path.join(root, pattern)) for pattern in values.get("exclude", ()))
    return ProjectSettings(**{key.replace("-", "_"): value for key, value in values.items()})
