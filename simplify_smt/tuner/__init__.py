"""Pairwise ranking optimisation and its objectives."""

from simplify_smt.tuner.objectives import OBJECTIVES, SentenceMean
from simplify_smt.tuner.settings import Settings, read_settings
from simplify_smt.tuner.tuning import Iteration, Tuning, tune

__all__ = ["OBJECTIVES", "Iteration", "SentenceMean", "Settings", "Tuning", "read_settings", "tune"]
