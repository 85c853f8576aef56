"""Scores simplifications with SARI, BLEU, FKGL and FKBLEU; sacreBLEU is imported only when it is used."""

from simplify_smt.metrics.bleu import Bleu
from simplify_smt.metrics.evaluation import Scores, evaluate, sentence_statistics
from simplify_smt.metrics.fkbleu import FkBleu
from simplify_smt.metrics.metric import Metric, Statistics
from simplify_smt.metrics.readability import Fkgl
from simplify_smt.metrics.sari import Sari
from simplify_smt.metrics.tokenising import Tokeniser

__all__ = [
    "Bleu",
    "FkBleu",
    "Fkgl",
    "Metric",
    "Sari",
    "Scores",
    "Statistics",
    "Tokeniser",
    "evaluate",
    "sentence_statistics",
]
