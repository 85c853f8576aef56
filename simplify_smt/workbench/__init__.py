"""Compares systems, correlates metrics with ratings, and lays the results out as tables and pictures."""

from simplify_smt.workbench.comparison import Comparison, System, compare, sentence_scores
from simplify_smt.workbench.correlation import correlate, correlation_table
from simplify_smt.workbench.published import paper_corpus, paper_systems, published_systems
from simplify_smt.workbench.ratings import read_ratings
from simplify_smt.workbench.score_tables import PAPER_COLUMNS, comparison_tables, score_table
from simplify_smt.workbench.tables import Table

__all__ = [
    "PAPER_COLUMNS",
    "Comparison",
    "System",
    "Table",
    "compare",
    "comparison_tables",
    "correlate",
    "correlation_table",
    "paper_corpus",
    "paper_systems",
    "published_systems",
    "read_ratings",
    "score_table",
    "sentence_scores",
]
