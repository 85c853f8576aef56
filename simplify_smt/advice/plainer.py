"""Offers plainer words from the reviewed rules, those too risky to be applied included."""

import functools
import threading
from dataclasses import replace
from typing import NamedTuple

from simplify_smt.advice.standing import Tagged
from simplify_smt.advice.text import Text
from simplify_smt.decoder._options import Verdict
from simplify_smt.decoder.guarded import GuardedDecoder
from simplify_smt.decoder.writing import write_findings
from simplify_smt.engines.respelling import Respeller
from simplify_smt.grammar.rule import Kind
from simplify_smt.model import Model
from simplify_smt.text.edits import Edit

MAX_OFFERS = 3
MAX_TOKENS = 300
"""Each hard word costs a reading of its whole sentence."""
_LOCK = threading.Lock()


class Offer(NamedTuple):
    words: str
    edits: list[Edit]


@functools.lru_cache(4)
def _decoder(disabled: tuple[str, ...]) -> GuardedDecoder:
    """The guards are those of a careful level, so that names and terms stay safe."""
    model = Model()
    levels = dict(model.levels())
    levels["thorough"] = replace(levels["thorough"], kinds=frozenset(Kind) - {Kind.UNREVIEWED})
    return model.guarded_decoder(model.weights(), levels, "thorough", explains=True, disabled=disabled)


def plainer_wordings(text: Text, sentence: Tagged, place: int) -> list[Offer]:
    """What could stand for a word, or for a phrase that has it, in the form that its sentence needs."""
    if len(sentence) > MAX_TOKENS:
        return []
    with _LOCK:
        options = _decoder(text.setup.disable).options(sentence.sentence)
        ranked = []
        for label in options.labels(Verdict.ALLOWED):
            first, stop = options.span(label)
            if first <= place < stop:
                *_, target, rule, gaps = options.match(label)
                if target and not gaps and sentence.words[place] not in target:
                    ranked.append((first - stop, rule.kind.risk, rule.features.get("Rank", 0.0), label))
        found = [it for *_, label in sorted(ranked)[:MAX_OFFERS] for it in write_findings(options, [label])]
    offers: dict[str, Offer] = {}
    for finding in found:
        fix = Respeller(()).respelt(sentence.paragraph.text, finding, lambda: text.spelling).fixes[0]
        words = " ".join(fix.edits[0].replacement.split())
        offers.setdefault(words, Offer(words, [edit._replace(alternatives=()) for edit in fix.edits]))
    return list(offers.values())
