from pathlib import Path

import numpy as np

from simplify_smt import Corpus, Model, Simplifier
from simplify_smt.model.building import build_model
from simplify_smt.tuner import Settings, tune


class ShortWords:
    """The percentage of all the output's words that have six characters or fewer."""

    def prepare(self, source, references):
        def counts(words):
            return [sum(len(word) <= 6 for word in words), len(words)]

        return lambda outputs: np.array([counts(output.split()) for output in outputs], float)

    def score(self, statistics):
        return 100 * statistics[..., 0] / np.maximum(statistics[..., 1], 1)


model = build_model([Path("tuning/sample/sample.ppdb")], Path("build/my-model"))
corpus = Corpus.read("tuning/sample/tune.source", sorted(Path("tuning/sample").glob("tune.ref.*")))
tune(model, corpus, ShortWords(), name="short-words", settings=Settings(iterations=2, nbest=20))

print(Model("build/my-model").decoder("short-words").decode("We will commence prior to noon."))
simplifier = Simplifier.load("build/my-model", objective="short-words", level="strong")
print(simplifier.simplify("We will commence prior to noon.").text)
