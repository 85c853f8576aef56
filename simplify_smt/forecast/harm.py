"""The chance that a change harms its sentence, which SARI does not see. recipes/forecast/ fits the weights."""

import functools
import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simplify_smt.engines.structure.lexicon import Trust
from simplify_smt.forecast.evidence import at, support_of
from simplify_smt.forecast.gains import Doubles, Tally
from simplify_smt.forecast.network import Floats
from simplify_smt.forecast.proposals import CUT, Proposals
from simplify_smt.text import tags
from simplify_smt.text._tokens import word_key

WEIGHTS = Path(__file__).with_name("harm.json")

Signs = dict[str, NDArray[Any]]

_COMMA, _STOP, _OPEN = map(word_key, ",.(")
_LINK = tags.mask("PREP DET CONJ WH PRON")


def signs_of(proposals: Proposals, tally: Tally, attested: Floats) -> Signs:
    """`attested` is the forecast that each of a change's new bigrams is in some reference."""
    (found, origins), support = proposals, support_of(proposals.found)
    tokens, changes = found.tokens, found.changes
    start, end = changes["start"], changes["end"]
    old, new = end - start, changes["length"]
    word, tag, last_tag = at(tokens["key"], start), at(tokens["tag"], start), at(tokens["tag"], end - 1)
    verbs = np.concatenate([[0], np.cumsum(tokens["tag"] & tags.FINITE > 0)])
    parsed = np.asarray(origins[:, :CUT].any(axis=1))
    splits = (changes["first"] == _STOP) & ~parsed
    inserts, deletes = (old == 0) & ~splits, new == 0
    swaps = ~(inserts | deletes | splits | parsed)
    brings_verb, verb_follows = changes["last_tag"] & tags.FINITE > 0, verbs[end] < verbs[-1]
    return {
        "constant": np.ones(len(changes)),
        "attested": np.log(attested + 0.003) / 2,
        "fit": np.clip(changes["fluency"] - changes["frequency"], -4, 2) / 2,
        "old words kept": 2 * (tally.lost_badly[:, 0] + 0.07) / (tally.lost[:, 0] + 0.1),
        "reviewed": support[:, 2],
        "rate in references": 3 * support[:, 0],
        "rate in pairs": 3 * support[:, 1],
        "inserts": inserts,
        "inserts a comma": inserts & (new == 1) & (changes["first"] == _COMMA),
        "deletes": deletes,
        "deletes an adverb": deletes & (old == 1) & (tag == tags.BITS["ADV"]),
        "deletes a bracket": deletes & (word == _OPEN),
        "deletes a noun": deletes & (word != _OPEN) & (last_tag & tags.NOUN > 0),
        "deletes a verb": deletes & (word != _OPEN) & ((verbs[end] > verbs[start]) | (tag & tags.VERB > 0)),
        "lengthens": swaps * np.clip(new - old, 0, 3) / 2,
        "swaps a linking word": swaps & (tag & _LINK > 0),
        "swaps a mark": swaps & (tag == tags.BITS["PUNCT"]),
        "swaps the part of speech": swaps & (changes["possible_tags"] & last_tag == 0),
        "swaps in a linking word": swaps & (tag & _LINK == 0) & (changes["first_tag"] & _LINK > 0),
        "splits by structure": parsed,
        "splits doubtfully": origins[:, Trust.DOUBTFUL],
        "splits by a rule": splits,
        "splits off no clause": splits & ((verbs[start] == 0) | (brings_verb == verb_follows)),
    }


@functools.cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
    return weights


def risks(signs: Signs) -> Doubles:
    """Minus the logarithm of each change's chance of doing no harm. A sentence's risk is the sum of its changes'."""
    log_odds = np.array([_weights()[name] for name in signs]) @ np.array(list(signs.values()))
    return np.asarray(np.logaddexp(0, log_odds))
