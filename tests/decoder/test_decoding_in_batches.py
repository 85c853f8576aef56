from pathlib import Path

from simplify_smt import Model, Simplifier
from simplify_smt.decoder import decoder
from simplify_smt.engines import finder

LINES = ["", *(Path(__file__).parents[2] / "tuning" / "sample" / "tune.source").read_text("utf-8").splitlines()]


def test_a_batch_decodes_as_its_sentences_do_alone(monkeypatch):
    monkeypatch.setattr(decoder, "BATCH_TOKENS", 200)
    together, alone = Model().decoder(), Model().decoder()
    outputs = list(together.decode_all(map(decoder.tokenised, LINES)))
    assert outputs == [alone.decode(line) for line in reversed(LINES)][::-1] != LINES


def test_paragraphs_settle_together_as_they_do_alone(monkeypatch):
    monkeypatch.setattr(finder, "_BATCH", 7)
    simplifier = Simplifier.load()
    found = simplifier.find(LINES)
    assert found == [simplifier.find([line])[0] for line in LINES]
    assert sum(bool(it.findings) for it in found) > 7
