"""Imports KenLM, and says how to get a release that works."""

from importlib import import_module
from types import ModuleType

from simplify_smt.system.errors import ModelError

REQUIREMENT = "ufal.kenlm==26.4.1"
# The distributions kenlm and ufal.kenlm own the same files. One can replace or remove the other's without pip knowing.
_WAY_OUT = f"run: pip install --force-reinstall {REQUIREMENT}"


def import_kenlm() -> ModuleType:
    try:
        return import_module("kenlm")
    except ImportError as error:
        raise ModelError(f"KenLM cannot be imported ({error}); {_WAY_OUT}") from None


def unsupported(cause: str) -> ModelError:
    return ModelError(f"the installed release of KenLM is not supported: {cause}; {_WAY_OUT}")
