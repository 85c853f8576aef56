"""Finds the rules files that the built-in model is made from."""

from pathlib import Path

from simplify_smt.model.building import describe
from simplify_smt.model.folder import STARTER, Model


def grammar_folder() -> Path:
    """A checkout has it beside the package, and an installed package has a copy."""
    shipped = STARTER / "rules"
    checkout = STARTER.parents[1] / "rules"
    return checkout if checkout.with_name("setup.cfg").is_file() and checkout.is_dir() else shipped


def built_from(model: Model, path: Path) -> bool:
    """Whether the file went into the model just as it now stands."""
    return path.is_file() and describe(path) in model.manifest["sources"]
