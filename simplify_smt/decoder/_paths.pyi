from simplify_smt.decoder._options import Options
from simplify_smt.decoder._search import Lattice
from simplify_smt.language_model._scorer import Scorer

class PathBuilder:
    def __init__(self, scorer: Scorer) -> None: ...
    def build(self, options: Options, best_only: bool = False) -> Lattice: ...
