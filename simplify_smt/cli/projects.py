"""Gives each document the project whose settings are nearest to it."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

from simplify_smt.batch.plan import Project, Search
from simplify_smt.batch.work import Task
from simplify_smt.cli import documents, setup
from simplify_smt.cli.project import ProjectSettings, nearest_settings_file, read_settings
from simplify_smt.engines.setup import Setup


class Projects:
    """Each settings file is read once, and joined with the arguments."""

    def __init__(self, options: argparse.Namespace, task_for: Callable[[Setup], Task]) -> None:
        self._options, self._task_for = options, task_for
        self._by_folder: dict[Path, Project] = {}
        self._by_file: dict[Path | None, Project] = {}
        self.inputs: list[Path | None] = [*options.keep, *options.rules]
        """The files that the arguments and the settings met so far rely on."""
        path = options.paths[0] if options.paths else None
        self.first = self.at(Path() if path is None else path if os.path.isdir(path) else path.parent)

    def at(self, folder: Path) -> Project:
        if folder not in self._by_folder:
            file = None if self._options.no_settings else self._options.settings or nearest_settings_file(folder)
            if file not in self._by_file:
                self._by_file[file] = self._read(file)
            self._by_folder[folder] = self._by_file[file]
        return self._by_folder[folder]

    def _read(self, file: Path | None) -> Project:
        settings = read_settings(file) if file else ProjectSettings()
        self.inputs += file, *settings.keep_files, *settings.rules
        task = self._task_for(setup.read_setup(self._options, settings))
        return Project(documents.read_reading(self._options, settings), task, settings.exclude)

    def search(self, output: Path | None = None, *, in_place: bool = False) -> Search:
        return Search(self.first.reading, output=output, in_place=in_place, project_at=self.at)
