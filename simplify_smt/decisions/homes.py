"""Where a project keeps its decisions and the wordings that its editors chose."""

import os
from collections.abc import Iterable
from pathlib import Path

DECISIONS_NAME, RULES_NAME = "simplify-smt.decisions", "simplify-smt.rules"


def nearest_decisions(folder: Path) -> Path | None:
    """For a project with no settings file. The file may not exist yet, if the project has only chosen wordings."""
    for above in _upwards(folder):
        if os.path.isfile(above / DECISIONS_NAME) or os.path.isfile(above / RULES_NAME):
            return above / DECISIONS_NAME
    return None


def new_home(folder: Path, opened: Iterable[Path] = ()) -> Path:
    """Where a project's first decision goes: the top of its repository, or of what the user opened, or this folder."""
    above = _upwards(folder)
    tops = *(it for it in above if os.path.exists(it / ".git")), *(Path(os.path.abspath(it)) for it in opened)
    # A file there would speak for every project below it.
    too_wide = _upwards(Path.home())
    return next((it for it in tops if it in above and it not in too_wide), above[0]) / DECISIONS_NAME


def with_chosen_wordings(rules: Iterable[Path], decisions: Path) -> list[Path]:
    """The rules files, with the one beside the decisions if there is one."""
    files = list(rules)
    if os.path.isfile(beside := decisions.with_name(RULES_NAME)):
        files += [beside] * (os.path.realpath(beside) not in map(os.path.realpath, files))
    return files


def _upwards(folder: Path) -> list[Path]:
    start = Path(os.path.abspath(folder))
    return [start, *start.parents]
