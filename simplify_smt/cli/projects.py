"""Gives each document the project whose settings are nearest to it."""

import argparse
import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from simplify_smt.batch.plan import Project, Search
from simplify_smt.batch.work import Task
from simplify_smt.cli import documents, setup
from simplify_smt.cli.project import ProjectSettings, nearest_settings_file, read_settings
from simplify_smt.decisions.homes import RULES_NAME, nearest_decisions, new_home
from simplify_smt.engines.setup import Setup

if TYPE_CHECKING:
    from simplify_smt.review.deciding import Decider


def files_of(options: argparse.Namespace, folder: Path) -> tuple[Path | None, Path | None]:
    """A folder's settings file, or else its decisions."""
    if options.no_settings:
        return None, None
    file = options.settings or nearest_settings_file(folder)
    return file, None if file else nearest_decisions(folder)


def settings_of(file: Path | None, decisions: Path | None) -> ProjectSettings:
    return read_settings(file) if file else ProjectSettings(decisions=decisions)


def inputs_of(options: argparse.Namespace, file: Path | None, settings: ProjectSettings) -> list[Path | None]:
    """The files that a project's settings rely on, whether they exist yet or not."""
    decisions = options.decisions or settings.decisions
    wordings = decisions and decisions.parent / RULES_NAME
    return [file, *settings.keep_files, *settings.rules, *settings.glossary, decisions, wordings]


def decider_for(options: argparse.Namespace, folder: Path, opened: Iterable[Path] = ()) -> "Decider":
    """Records decisions about a folder's documents where later runs will find them. See `new_home` for `opened`."""
    from simplify_smt.review.deciding import Decider

    settings = settings_of(*files_of(options, folder))
    return Decider(options.decisions or settings.decisions or new_home(folder, opened), settings.rules)


class Projects:
    """Each settings file is read once, and joined with the arguments."""

    def __init__(
        self, options: argparse.Namespace, task_for: Callable[[Setup], Task], defaults: ProjectSettings | None = None
    ) -> None:
        """`defaults` has a command's own level and advice, for the projects that set none."""
        self._options, self._task_for, self._defaults = options, task_for, defaults or ProjectSettings()
        self._by_folder: dict[Path, Project] = {}
        self._by_file: dict[tuple[Path | None, Path | None], Project] = {}
        self.inputs: list[Path | None] = [*options.keep, *options.rules, *(options.glossary or ())]
        """The files that the arguments and the settings met so far rely on."""
        path = options.paths[0] if options.paths else None
        self.first = self.at(Path() if path is None else path if os.path.isdir(path) else path.parent)

    def at(self, folder: Path) -> Project:
        if folder not in self._by_folder:
            files = files_of(self._options, folder)
            if files not in self._by_file:
                self._by_file[files] = self._read(*files)
            self._by_folder[folder] = self._by_file[files]
        return self._by_folder[folder]

    def _read(self, file: Path | None, decisions: Path | None) -> Project:
        settings = settings_of(file, decisions)
        advice = self._defaults.advice if settings.advice is None else settings.advice
        settings = replace(settings, level=settings.level or self._defaults.level, advice=advice)
        self.inputs += inputs_of(self._options, file, settings)
        task = self._task_for(setup.read_setup(self._options, settings))
        return Project(documents.read_reading(self._options, settings), task, settings.exclude)

    def search(self, output: Path | None = None, *, in_place: bool = False) -> Search:
        return Search(self.first.reading, output=output, in_place=in_place, project_at=self.at)
