"""Imports what only an optional extra installs."""

from importlib import import_module
from types import ModuleType

from simplify_smt.system.errors import InputError


def require(extra: str, module: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        raise InputError(
            f"this needs the {extra} extra ({error}); in the project's folder, run: pip install '.[{extra}]'"
        ) from None
