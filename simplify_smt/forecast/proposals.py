"""Finds every change to a sentence that the networks are to judge."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simplify_smt.decoder._options import Finder
from simplify_smt.decoder._table import OptionTable
from simplify_smt.decoder.decoder import RULES_A_SOURCE, weight_row
from simplify_smt.engines.structure.lexicon import Trust
from simplify_smt.forecast._changes import Changes
from simplify_smt.forecast.cuts import cuts
from simplify_smt.forecast.splits import splits
from simplify_smt.grammar.features import LANGUAGE_MODEL
from simplify_smt.grammar.references import Counts
from simplify_smt.grammar.rule import Kind, Note
from simplify_smt.model import Model
from simplify_smt.model.folder import UNTUNED
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence

CUT = len(Trust)
_CUT_NOTE = Note("a modifier or an aside", "cut")


class Proposals(NamedTuple):
    found: Changes
    origins: NDArray[np.bool_]
    """For each change, whether it is a split of each `Trust`, and in the column CUT whether it is a cut."""


class Proposer:
    """The untuned weights choose which of a source's rules are looked at, so PRO's result plays no part."""

    def __init__(self, model: Model) -> None:
        weights = model.weights(UNTUNED)
        matrix = [weight_row(weights)] * len(Kind)
        self._table = OptionTable(
            model.index, model.scorer, matrix, weights.get(LANGUAGE_MODEL, 0), Kind, RULES_A_SOURCE
        )
        self._finder, self._scorer, self._tagger = Finder([self._table]), model.scorer, load_tagger()

    def leave_out(self, counts: Counts) -> None:
        self._finder.leave_out(counts)

    def __call__(self, sentence: Sentence) -> Proposals:
        bits = [tags.BITS[name] for name in self._tagger.tags(sentence)]
        deleted, divided = list(cuts(sentence.words(), bits)), list(splits(sentence))
        options = self._finder.find(sentence)
        outsiders = [(it.start, it.end, it.words, Note("a split", "split", spellings=it.spellings)) for it in divided]
        options.add([*outsiders, *((start, end, (), _CUT_NOTE) for start, end in deleted)], self._scorer, 0)
        found = Changes(options, self._table, self._tagger)
        # The spare row takes those that made no change.
        origins = np.zeros((len(found.changes) + 1, CUT + 1), bool)
        origins[found.outsiders, [it.trust for it in divided] + [CUT] * len(deleted)] = True
        return Proposals(found, origins[:-1])
