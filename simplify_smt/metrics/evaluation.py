"""Scores a system's outputs with every metric, and records the settings that gave the scores."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simplify_smt.metrics.bleu import Bleu
from simplify_smt.metrics.fkbleu import FkBleu
from simplify_smt.metrics.metric import Metric, Statistics
from simplify_smt.metrics.readability import Fkgl
from simplify_smt.metrics.sari import OPERATIONS, Sari
from simplify_smt.metrics.tokenising import Tokeniser
from simplify_smt.system.errors import InputError


@dataclass(frozen=True)
class Scores:
    """`sari` and `bleu_sentence` are the paper's means over sentences. `sari_corpus` and `bleu` are EASSE's."""

    sari: float
    sari_add: float
    sari_keep: float
    sari_delete: float
    sari_corpus: float
    sari_corpus_add: float
    sari_corpus_keep: float
    sari_corpus_delete: float
    bleu: float
    bleu_sentence: float
    ibleu: float
    fkgl: float
    fkbleu: float
    signature: str


class Measurement(NamedTuple):
    """Every metric's statistics for one system, a row for each sentence or for each resampled corpus."""

    sari: Statistics
    bleu: Statistics
    fkgl: Statistics
    fkbleu: Statistics

    @classmethod
    def of(
        cls, sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]], tokeniser: Tokeniser
    ) -> Measurement:
        metrics: list[Metric] = [Sari(tokeniser), Bleu(tokeniser), Fkgl(), FkBleu(tokeniser)]
        return cls(*(sentence_statistics(metric, sources, outputs, references) for metric in metrics))

    def scores(self) -> dict[str, Statistics]:
        """Each row's scores, under the names that `Scores` has."""
        sari, fkbleu = Sari(), FkBleu()
        sentence, corpus = sari.sentence_parts(self.sari), sari.corpus_parts(self.sari)
        return {
            "sari": sari.sentence(self.sari),
            **{f"sari_{name}": sentence[..., at] for at, name in enumerate(OPERATIONS)},
            "sari_corpus": sari.corpus(self.sari),
            **{f"sari_corpus_{name}": corpus[..., at] for at, name in enumerate(OPERATIONS)},
            "bleu": Bleu().score(self.bleu),
            "bleu_sentence": fkbleu.bleu(self.fkbleu),
            "ibleu": fkbleu.ibleu(self.fkbleu),
            "fkgl": Fkgl().score(self.fkgl),
            "fkbleu": fkbleu.score(self.fkbleu),
        }

    def totals(self) -> dict[str, float]:
        """The scores of all the rows together."""
        total = Measurement(*(rows.sum(axis=0) for rows in self))
        return {name: float(value) for name, value in total.scores().items()} | {"bleu": Bleu().report(total.bleu)}

    def sentences(self) -> dict[str, Statistics]:
        """The scores that are defined for a sentence alone."""
        scores = self.scores()
        scores["bleu"] = scores.pop("bleu_sentence")
        return {name: values for name, values in scores.items() if not name.startswith("sari_corpus")}


def evaluate(
    sources: Sequence[str],
    outputs: Sequence[str],
    references: Sequence[Sequence[str]],
    tokenize: str = "13a",
    lowercase: bool = True,
) -> Scores:
    """Score one output for each source. `references` holds one list of sentences for each reference file."""
    tokeniser = Tokeniser(tokenize, lowercase)
    totals = Measurement.of(sources, outputs, references, tokeniser).totals()
    return Scores(**totals, signature=signature(tokeniser, len(references)))


def sentence_statistics(
    metric: Metric, sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]
) -> Statistics:
    """Return a row of statistics for each sentence, to be summed for a corpus score or resampled for a test."""
    _check_lengths(sources, outputs, references)
    rows = zip(sources, outputs, *references, strict=True)
    return np.concatenate([metric.prepare(source, targets)([output]) for source, output, *targets in rows])


def _check_lengths(sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]) -> None:
    if not references:
        raise InputError("there are no references to score against; give at least one reference file")
    if any(isinstance(lines, str) for lines in (sources, outputs, *references)):
        raise InputError("expected lists of sentences, found a string; references are a list of such lists")
    named = {"the output": outputs} | {f"reference {number}": lines for number, lines in enumerate(references, 1)}
    for name, lines in named.items():
        if len(lines) != len(sources):
            raise InputError(
                f"{name} has {len(lines)} lines but the source has {len(sources)};"
                " it needs one line for each source line"
            )
    if not len(sources):
        raise InputError("there are no sentences to score; give a source with one sentence a line")


def signature(tokeniser: Tokeniser, reference_count: int) -> str:
    from sacrebleu import __version__

    settings = {
        "sari": "sentence-mean(xu2016)",
        "sari_corpus": "easse",
        "nrefs": reference_count,
        "case": "lc" if tokeniser.lowercase else "mixed",
        "tok": tokeniser.name,
        "smooth": "exp",
        "fkbleu": "sentence-mean",
        "sacrebleu": __version__,
    }
    return "|".join(f"{name}:{value}" for name, value in settings.items())
