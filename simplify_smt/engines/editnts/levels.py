"""Each level's biases on ADD, KEEP and DELETE, chosen on the TurkCorpus tuning set."""

from simplify_smt.engines.editnts.settings import ByAction

BIASES = {
    "light": ByAction(4.5, 1.5, 1.5),
    "standard": ByAction(5.5, 1.5, 2.5),
    "thorough": ByAction(5.5, 1.5, 2.5),
    "strong": ByAction(6.3, 2.3, 4.8),
}
