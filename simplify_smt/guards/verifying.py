"""Says whether a rewrite, by anyone, keeps the facts of its source."""

import functools
import json
import os
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from simplify_smt.guards.facts.content import compare_content
from simplify_smt.guards.facts.cues import compare_cues, cue_words
from simplify_smt.guards.facts.entailment import Entailment
from simplify_smt.guards.facts.names import Names, compare_names, compare_terms
from simplify_smt.guards.facts.numbers import Figures, compare_figures
from simplify_smt.guards.facts.problems import Problem, Sign
from simplify_smt.guards.facts.swaps import Swaps
from simplify_smt.guards.facts.wording import Wording
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import PathLike

WEIGHTS = Path(__file__).with_name("facts") / "weights.json"
"""Fitted by recipes/verifier/fit.py."""
MAX_CHARACTERS = 4000
_SURE_ODDS = 6.0
"""The model's log odds count only up to here, and one more for a near copy."""


@dataclass(frozen=True)
class Verdict:
    problems: tuple[Problem, ...] = ()

    @property
    def passed(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        return self.passed


class Pair(NamedTuple):
    source: str
    rewrite: str
    context: str = ""
    """The text around the source, from which the rewrite may take a name."""


def rule_signs(pair: Pair, terms: Iterable[str] = ()) -> list[Sign]:
    """What the checks that need no model see."""
    source, rewrite = Wording(pair.source), Wording(pair.rewrite)
    if not source.words or not rewrite.words:
        lost = Problem("omission", "all of it is left out", (0, len(pair.source)))
        added = Problem("addition", "there is no source for it", None, (0, len(pair.rewrite)))
        return [Sign(lost if source.words else added)] if source.words or rewrite.words else []
    old, new = Figures(source), Figures(rewrite)
    old_names, new_names = Names(source, old.taken), Names(rewrite, new.taken)
    checked = (
        old.taken | cue_words(source) | old_names.shortened_in(new_names),
        new.taken | cue_words(rewrite) | new_names.shortened_in(old_names),
    )
    return [
        *compare_figures(old, new),
        *compare_names(old_names, new_names, pair.context),
        *compare_terms(source, rewrite, terms),
        *compare_cues(source, rewrite, (old.days, new.days)),
        *compare_content(source, rewrite, checked),
    ]


def model_signs(pair: Pair, says_all: float | None, adds_nothing: float | None) -> Iterator[Sign]:
    """From the log odds that the source follows from the rewrite, and the rewrite from the source."""
    whole = (0, len(pair.source)), (0, len(pair.rewrite))
    if says_all is None or adds_nothing is None:
        yield Sign(Problem("meaning", "it is too long for the verifier to read", *whole))
        return
    swaps = Swaps(pair.source, pair.rewrite)
    yield from swaps.signs()
    for name, odds, message in (
        ("says less", says_all, "the rewrite may not say all that the source does"),
        ("says more", adds_nothing, "the rewrite may say something that the source does not"),
    ):
        problem, doubt = Problem("meaning", message, *whole), min(max(_SURE_ODDS - odds, 0), 2 * _SURE_ODDS)
        yield Sign(problem, name, doubt / _SURE_ODDS)
        yield Sign(problem, f"{name}, slightly", min(doubt / 3, 1))
        yield Sign(problem, f"{name}, in a near copy", swaps.nearness * min(max(_SURE_ODDS + 1 - odds, 0) / 4, 1))


def _strongest(signs: Iterable[Sign]) -> dict[str, Sign]:
    return {sign.evidence: sign for sign in sorted(signs, key=lambda it: it.amount) if sign.evidence}


def evidence_of(signs: Iterable[Sign]) -> dict[str, float]:
    """A kind of evidence counts once, by its strongest sign."""
    return {name: sign.amount for name, sign in _strongest(signs).items()}


@functools.cache
def _weights(with_model: bool) -> tuple[dict[str, float], float]:
    fitted = json.loads(WEIGHTS.read_text(encoding="utf-8"))["with a verifier" if with_model else "rules alone"]
    return fitted["weights"], fitted["limit"]


def verdict_from(signs: Sequence[Sign], with_model: bool) -> Verdict:
    """Every sure sign is a problem. If the others weigh too much together, so are those that weigh most."""
    (weights, limit), shares = _weights(with_model), defaultdict[Problem, float](float)
    for name, sign in _strongest(signs).items():
        shares[sign.problem] += weights.get(name, 0) * sign.amount
    too_heavy = sum(shares.values()) > limit
    problems = [sign.problem for sign in signs if sign.is_sure(with_model and not too_heavy)]
    if too_heavy:
        ranked = sorted(shares, key=shares.__getitem__, reverse=True)
        problems += [problem for problem in ranked if shares[problem] > limit / 4] or ranked[:1]
    return Verdict(tuple(dict.fromkeys(problems)))


class Verifier:
    """Verifies many pairs. It can be shared between threads."""

    def __init__(self, model: PathLike | None = None) -> None:
        """`model` is an entailment model's name or folder. Without one, only the checks that need none are made."""
        self._entailment = None if model is None else Entailment(os.fspath(model))
        self._lock = threading.Lock()

    @property
    def has_model(self) -> bool:
        return self._entailment is not None

    def verdicts(self, pairs: Sequence[Pair], terms: Iterable[str] = ()) -> list[Verdict]:
        """`terms` must stay wherever a source has them."""
        terms = list(terms)
        signs = {pair: self._rule_signs(pair, terms) for pair in pairs if pair.source.split() != pair.rewrite.split()}
        asked = [
            pair for pair, found in signs.items() if self._entailment and not any(it.is_sure(True) for it in found)
        ]
        if self._entailment and asked:
            with self._lock:
                odds = self._entailment.log_odds([it for old, new, _ in asked for it in ((new, old), (old, new))])
            for pair, says_all, adds_nothing in zip(asked, odds[::2], odds[1::2], strict=True):
                signs[pair] += model_signs(pair, says_all, adds_nothing)
        with_model = set(asked)
        return [verdict_from(signs.get(pair, ()), pair in with_model) for pair in pairs]

    def _rule_signs(self, pair: Pair, terms: Sequence[str]) -> list[Sign]:
        if max(len(pair.source), len(pair.rewrite)) > MAX_CHARACTERS:
            message = f"it is too long to compare as one passage: over {MAX_CHARACTERS:,} characters"
            return [Sign(Problem("length", message, (0, len(pair.source)), (0, len(pair.rewrite))))]
        return rule_signs(pair, terms)


load_verifier = functools.lru_cache(2)(Verifier)


def verify(source: str, rewrite: str, *, verifier: PathLike | None = None, keep: Iterable[str] = ()) -> Verdict:
    """Compares a sentence or a paragraph with its rewrite. A pass is a screen, and no proof.

    `verifier` is an entailment model's name or folder, and `keep` has terms that must stay.
    """
    for text in (source, rewrite):
        if not isinstance(text, str):
            raise InputError(f"verify compares two strings, not {type(text).__name__}")
    model = None if verifier is None else os.fspath(verifier)
    return load_verifier(model).verdicts([Pair(source, rewrite)], [keep] if isinstance(keep, str) else keep)[0]
