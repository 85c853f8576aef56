from simplify_smt import Model
from simplify_smt.metrics import Sari

source = "We will commence prior to noon."
hypotheses = Model().decoder().nbest(source, 20)
for hypothesis in hypotheses[:3]:
    print(f"{hypothesis.score:.2f}", hypothesis.text, hypothesis.features.get("Edits", 0))
print(hypotheses[0].joshua(0))  # a line of a Joshua n-best file

sari = Sari()
statistics = sari.prepare(source, ["We will start before noon."])([hypothesis.text for hypothesis in hypotheses])
print(hypotheses[sari.sentence(statistics).argmax()].text)
