from pathlib import Path

from simplify_smt import Corpus, Model
from simplify_smt.tuner import SentenceMean, Settings, tune


def short_and_faithful(source, output, references):
    words, wanted = set(output.lower().split()), set(" ".join(references).lower().split())
    return 100 * len(words & wanted) / max(len(words), 1) * min(1, len(source) / max(len(output), 1))


model = Model()
corpus = Corpus.read("tuning/sample/tune.source", sorted(Path("tuning/sample").glob("tune.ref.*")))
tuning = tune(model, corpus, SentenceMean(short_and_faithful), settings=Settings(iterations=2, nbest=20))
print([round(iteration.score, 1) for iteration in tuning.iterations])
print(model.decoder(weights=tuning.best.weights).decode("We will commence prior to noon."))
