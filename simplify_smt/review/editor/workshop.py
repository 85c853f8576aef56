"""The simplifiers of one run, each loaded once for its project and level."""

from dataclasses import replace
from pathlib import Path

from simplify_smt.review.editor.lasting import Settings
from simplify_smt.simplifier import Simplifier


class Workshop:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.edition = 0
        """Goes up whenever a project's own files are written."""
        self._simplifiers: dict[tuple[int, str], Simplifier] = {}

    def simplifier(self, folder: Path, level: str) -> Simplifier:
        setup = self.settings.setup(folder)
        if (key := (id(setup), level)) not in self._simplifiers:
            context_model = None if level == "light" else setup.context_model
            self._simplifiers[key] = Simplifier(replace(setup, level=level, context_model=context_model))
        return self._simplifiers[key]

    def forget(self) -> None:
        self.settings.forget()
        self._simplifiers.clear()
        self.edition += 1
