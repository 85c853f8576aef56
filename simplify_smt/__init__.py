"""Rewrites English into plainer English, offline, and names the rule behind every change."""

from importlib import import_module
from typing import TYPE_CHECKING

from simplify_smt import released
from simplify_smt.system.errors import ChangedError, InputError, InputWarning, ModelError, RewriterError
from simplify_smt.system.version import VERSION as __version__

if TYPE_CHECKING:
    from simplify_smt.corpora.datasets import Corpus
    from simplify_smt.documents.revision import Revision
    from simplify_smt.guards.facts.problems import Problem
    from simplify_smt.guards.verifying import Verdict, verify
    from simplify_smt.model import Model
    from simplify_smt.review.deciding import Decider
    from simplify_smt.simplifier import Result, Simplifier
    from simplify_smt.text.edits import Edit
    from simplify_smt.text.findings import Finding, Fix
    from simplify_smt.verification.comparison import Comparison, verify_files

__all__ = [
    "ChangedError",
    "Comparison",
    "Corpus",
    "Decider",
    "Edit",
    "Finding",
    "Fix",
    "InputError",
    "InputWarning",
    "Model",
    "ModelError",
    "Problem",
    "Result",
    "Revision",
    "RewriterError",
    "Simplifier",
    "Verdict",
    "__version__",
    "verify",
    "verify_files",
]
_HOMES = {
    "Comparison": "verification.comparison",
    "Corpus": "corpora.datasets",
    "Decider": "review.deciding",
    "Edit": "text.edits",
    "Finding": "text.findings",
    "Fix": "text.findings",
    "Model": "model",
    "Problem": "guards.facts.problems",
    "Result": "simplifier",
    "Revision": "documents.revision",
    "Simplifier": "simplifier",
    "Verdict": "guards.verifying",
    "verify": "guards.verifying",
    "verify_files": "verification.comparison",
}


def __getattr__(name: str) -> object:
    """Imports on first use, so that each command loads only what it needs."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


released.install()
