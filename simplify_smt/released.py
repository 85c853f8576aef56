"""Keeps the import paths and names of release 0.1.0 working, without loading anything until it is asked for.

Paths in the tables start below `simplify_smt`. Whoever moves or renames something public adds a line here.
"""

import sys
from collections.abc import Callable, Sequence
from functools import update_wrapper
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

MODULES = {
    "context": "engines.context",
    "datasets": "corpora.datasets",
    "decoder.traits": "guards.traits",
    "decoder.wordlists": "english.released_lists",
    "documents.languages": "english.languages",
    "editnts": "engines.editnts",
    "errors": "system.errors",
    "explaining": "engines.explaining",
    "extras": "system.extras",
    "files": "system.files",
    "line_decoding": "batch.line_decoding",
    "pairs": "corpora.pairs",
    "parallel": "system.parallel",
    "progress": "system.progress",
    "project": "cli.project",
    "text.articles": "english.articles",
    "text.syllables": "english.syllables",
    "version": "system.version",
}
"""A released module or package, and today's. Both paths give the same module."""

NAMES = {
    "batch.sharing": {"T": "system.parallel.T"},
    "cli.project": {"Settings": "cli.project.ProjectSettings"},
    "documents.document": {
        "moved": "text.edits.moved",
        **{name: f"adapters.{name}" for name in ("Editor", "Revision", "revise")},
    },
    "documents.screening": {
        **{name: f"text.edits.{name}" for name in ("Span", "outside")},
        **{name: f"adapters.{name}" for name in ("not_prose", "screen")},
    },
    "documents.passage": {"Kind": "documents.passage.PieceKind"},
    "documents.placing": {"Change": "documents.placing.Placed"},
    "engines": {
        **{name: f"engines.setup.{name}" for name in ("ENGINES", "Setup", "load_decoder")},
        **{name: f"adapters.{name}" for name in ("Engine", "load_engine")},
    },
    "engines.editnts.settings": {"Settings": "engines.editnts.settings.Hyperparameters"},
    "engines.editnts.unguarded": {"Tally": "engines.editnts.unguarded.OutputMeasures"},
    "grammar.inflection": {name: f"english.inflection.{name}" for name in ("FORMS", "all_forms")},
    "review.records": {"located_edits": "adapters.located_edits"},
    "review.suggestions": {"MAX_WORDS": "advice.long_sentences.MAX_WORDS", "Suggestions": "adapters.Suggestions"},
    "review.view": {"Place": "documents.parts.Place"},
}
"""A module under today's path, the names that it has lost, and where each is now. The module itself may be gone."""

CALLS = {
    "batch.work": ["Task.finish"],
    "documents.document": ["Document.write"],
    "documents.word.comments": ["Comments.on_words", "Comments.on_marker"],
    "engines.editnts.guarding": ["Gate.edits"],
    "review.excerpts": ["excerpts"],
    "review.page": ["Page.part"],
    "review.patch": ["Patch.part"],
    "review.records": ["FileRecords.part", "LineRecords.part"],
    "review.tally": ["tally_of"],
    "review.terminal": ["WordDiff.part"],
    "review.view": ["View.part", "SameFormat.part"],
}
"""Methods that are gone, and functions and methods with new parameters. A call that today's cannot take goes to the
function of the same name in adapters.py."""

_ROOT = "simplify_smt"


def _inner(name: str) -> str:
    return name.removeprefix(_ROOT).removeprefix(".")


def _moved(path: str) -> str | None:
    package, _, last = path.rpartition(".")
    if path in MODULES or not package:
        return MODULES.get(path)
    home = _moved(package)
    return f"{home}.{last}" if home else None


def _lost(path: str) -> set[str]:
    """The names and the submodules that have left a module."""
    return {*NAMES.get(path, ()), *(old.rpartition(".")[2] for old in MODULES if old.rpartition(".")[0] == path)}


def _changed(path: str) -> bool:
    return path in CALLS or bool(_lost(path))


def _adapted(today: Callable[..., object] | None, name: str) -> Callable[..., object]:
    from inspect import signature

    parameters = signature(today) if today else None

    def call(*positional: object, **named: object) -> object:
        if today and parameters:
            try:
                parameters.bind(*positional, **named)
            except TypeError:
                pass
            else:
                return today(*positional, **named)
        return getattr(import_module(f"{_ROOT}.adapters"), name)(today, *positional, **named)

    return update_wrapper(call, today) if today else call


def _restore(module: ModuleType) -> None:
    path, own = _inner(module.__name__), vars(module).get("__getattr__")
    names, lost = NAMES.get(path, {}), _lost(path)
    for call in CALLS.get(path, ()):
        holder, _, last = call.rpartition(".")
        owner = getattr(module, holder) if holder else module
        setattr(owner, last, _adapted(getattr(owner, last, None), last))

    def find(name: str) -> object:
        if name in names:
            home, _, today = f"{_ROOT}.{names[name]}".rpartition(".")
            return getattr(import_module(home), today)
        if name in lost:
            return import_module(f"{module.__name__}.{name}")
        if name == "__all__" and names:  # For `import *`.
            return [public for public in (*vars(module), *names) if not public.startswith("_")]
        if own:
            return own(name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = find


class _Alias:
    """Loads an old path by handing over today's module."""

    def __init__(self, today: str) -> None:
        self._today = today

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        module = import_module(self._today)
        self._spec = module.__spec__
        return module

    def exec_module(self, module: ModuleType) -> None:
        # Python has just given the module the old path's spec.
        module.__spec__ = self._spec


class _Restorer:
    """Loads a module with its own loader, if it still has one, and gives it back what it has lost."""

    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> object:
        return getattr(self._loader, name)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if self._loader:
            self._loader.exec_module(module)
        _restore(module)


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith(f"{_ROOT}."):
            return None
        loader: Any
        if today := _moved(_inner(name)):
            from importlib.util import find_spec

            loader = _Alias(f"{_ROOT}.{today}")
            return ModuleSpec(name, loader) if find_spec(f"{_ROOT}.{today}") else None
        if not _changed(_inner(name)):
            return None
        others = (finder.find_spec(name, path, target) for finder in sys.meta_path if not isinstance(finder, _Finder))
        spec = next(filter(None, others), ModuleSpec(name, None))
        loader = _Restorer(spec.loader)
        spec.loader = loader
        return spec


def install() -> None:
    """The finder goes first, or Python would run a moved package's modules again under their old paths."""
    sys.meta_path.insert(0, _Finder())
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == _ROOT and _changed(_inner(name)):
            _restore(module)
