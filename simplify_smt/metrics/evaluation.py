"""Scores a system's outputs with every metric, and records the settings that gave the scores."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from simplify_smt.errors import InputError
from simplify_smt.metrics.bleu import Bleu
from simplify_smt.metrics.fkbleu import FkBleu
from simplify_smt.metrics.metric import Metric, Statistics
from simplify_smt.metrics.readability import Fkgl
from simplify_smt.metrics.sari import Sari
from simplify_smt.metrics.tokenising import Tokeniser


@dataclass(frozen=True)
class Scores:
    """`sari` is the paper's mean over sentences, and `sari_corpus` is EASSE's."""

    sari: float
    sari_add: float
    sari_keep: float
    sari_delete: float
    sari_corpus: float
    sari_corpus_add: float
    sari_corpus_keep: float
    sari_corpus_delete: float
    bleu: float
    ibleu: float
    fkgl: float
    fkbleu: float
    signature: str


def evaluate(
    sources: Sequence[str],
    outputs: Sequence[str],
    references: Sequence[Sequence[str]],
    tokenize: str = "13a",
    lowercase: bool = True,
) -> Scores:
    """Score one output for each source. `references` holds one list of sentences for each reference file."""
    tokeniser = Tokeniser(tokenize, lowercase)
    sari, bleu, fkgl, fkbleu = Sari(tokeniser), Bleu(tokeniser), Fkgl(), FkBleu(tokeniser)
    totals: dict[Metric, Statistics] = {
        metric: sentence_statistics(metric, sources, outputs, references).sum(axis=0)
        for metric in (sari, bleu, fkgl, fkbleu)
    }
    add, keep, delete = sari.sentence_parts(totals[sari]).tolist()
    corpus_add, corpus_keep, corpus_delete = sari.corpus_parts(totals[sari]).tolist()
    return Scores(
        sari=float(sari.sentence(totals[sari])),
        sari_add=add,
        sari_keep=keep,
        sari_delete=delete,
        sari_corpus=float(sari.corpus(totals[sari])),
        sari_corpus_add=corpus_add,
        sari_corpus_keep=corpus_keep,
        sari_corpus_delete=corpus_delete,
        bleu=bleu.report(totals[bleu]),
        ibleu=float(fkbleu.ibleu(totals[fkbleu])),
        fkgl=float(fkgl.score(totals[fkgl])),
        fkbleu=float(fkbleu.score(totals[fkbleu])),
        signature=_signature(tokeniser, len(references)),
    )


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
    named = {"the output": outputs} | {f"reference {number}": lines for number, lines in enumerate(references, 1)}
    for name, lines in named.items():
        if len(lines) != len(sources):
            raise InputError(
                f"{name} has {len(lines)} lines but the source has {len(sources)};"
                " it needs one line for each source line"
            )
    if not sources:
        raise InputError("there are no sentences to score; give a source with one sentence a line")


def _signature(tokeniser: Tokeniser, reference_count: int) -> str:
    from sacrebleu import __version__

    settings = {
        "sari": "sentence-mean(xu2016)",
        "sari_corpus": "easse",
        "nrefs": reference_count,
        "case": "lc" if tokeniser.lowercase else "mixed",
        "tok": tokeniser.name,
        "smooth": "exp",
        "sacrebleu": __version__,
    }
    return "|".join(f"{name}:{value}" for name, value in settings.items())
