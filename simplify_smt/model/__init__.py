"""The model folder: a manifest, a rule index, a KenLM file, and weights and levels for each objective."""

from simplify_smt.model.folder import STARTER, Model

__all__ = ["STARTER", "Model"]
