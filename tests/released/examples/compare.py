from pathlib import Path

from simplify_smt import Corpus, Model
from simplify_smt.workbench import compare, score_table

corpus = Corpus.read("tuning/sample/test.source", sorted(Path("tuning/sample").glob("test.ref.*")))
decoder = Model().decoder()
comparison = compare(corpus, {"source": corpus.sources, "ours": [decoder.decode(line) for line in corpus.sources]})

ours = comparison.systems[1]
print(ours.scores["sari_corpus"], ours.intervals["sari_corpus"], ours.p_values["sari_corpus"])
print(ours.sentences[0]["sari"])
print(score_table(comparison.systems, ["sari_corpus", "bleu", "copied"], intervals=True).markdown())
