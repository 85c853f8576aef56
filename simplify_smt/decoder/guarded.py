"""The decoder as the product uses it: at a level, behind the guards, with the user's rules on top."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from simplify_smt.decoder._guards import Guards
from simplify_smt.decoder._options import Finder, Options, Verdict
from simplify_smt.decoder._paths import PathBuilder
from simplify_smt.decoder._table import OptionTable
from simplify_smt.decoder.decoder import (
    MARGIN,
    RULES_A_SOURCE,
    Weights,
    in_batches,
    make_search,
    weight_row,
    weight_vector,
)
from simplify_smt.decoder.levels import Level
from simplify_smt.decoder.writing import write_findings
from simplify_smt.grammar.features import LANGUAGE_MODEL
from simplify_smt.grammar.index import Index
from simplify_smt.grammar.rule import Kind
from simplify_smt.guards.traits import traits_of
from simplify_smt.language_model._scorer import Scorer
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import Edit
from simplify_smt.text.findings import Finding, applied_edits

if TYPE_CHECKING:
    from simplify_smt.grammar.references import Counts

# Light and standard rules have been checked, so no objective weighs them. Taking off the words' own probabilities
# leaves the language model one question: how much worse does the target fit here than the source did?
_TRUSTED = {"FluencyDiff": -1.0, "Rank": -1.0}
OWN_RULE_WEIGHTS = {"Edits": 1000.0, "Rank": -50.0}


class GuardedDecoder:
    def __init__(
        self,
        indexes: Sequence[Index],
        scorer: Scorer,
        weights: Weights,
        levels: Mapping[str, Level],
        level: str,
        users: Index | None = None,
        *,
        checks_context: bool = False,
        explains: bool = False,
        disabled: Collection[str] = (),
    ) -> None:
        """The first index is the model's. Any other supplies reviewed rules only."""
        kinds, careful = levels[level].kinds, level != "strong"
        # Scores are scaled so that the language model counts for 1, unless the objective has no use for it.
        scale = max(weights.get(LANGUAGE_MODEL, 0.0), 0.01 * max(map(abs, weights.values()), default=0), 1e-9)
        tuned = {name: weight / scale for name, weight in weights.items()}
        tuned["Edits"] = tuned.get("Edits", 0.0) + levels["strong"].bias
        self._trusted = {**_TRUSTED, "Edits": levels[level if careful else "standard"].bias}
        matrix = [weight_row(self._trusted if kind.trusted else tuned) for kind in Kind]
        offered = kinds | {kind for kind in Kind if kind != Kind.THOROUGH} if checks_context else kinds
        unchecked = (Kind.STRONG if careful else Kind.UNREVIEWED) if checks_context else len(Kind)
        margin = math.inf if explains else MARGIN
        tables = [
            OptionTable(
                index,
                scorer,
                matrix,
                1,
                offered - {Kind.UNREVIEWED} if extra else offered,
                RULES_A_SOURCE,
                margin,
                traits_of,
                disabled=disabled,
            )
            for extra, index in enumerate(indexes)
        ]
        if users is not None:
            own = [weight_row(OWN_RULE_WEIGHTS)] * len(Kind)
            tables.append(
                OptionTable(
                    users, scorer, own, 1, kinds, RULES_A_SOURCE, margin, traits_of, overrides=True, disabled=disabled
                )
            )
        self.kinds, self.indexes = kinds, [table.index for table in tables]
        self._finder, self._guards = Finder(tables, explains), Guards(careful, unchecked)
        self._paths, self._search = PathBuilder(scorer), make_search(scorer, 1, None)

    def leave_out(self, counts: "Counts") -> None:
        """Goes on as if the references that gave these counts had not been learned from."""
        self._finder.leave_out(counts)

    def options(self, sentence: Sentence) -> Options:
        """Every option, with its verdict."""
        options = self._finder.find(sentence)
        self._guards.apply(options)
        return options

    def admit(self, options: Options, label: int, chance: float) -> None:
        """Treats an unchecked option as a standard rule's, and prefers it the likelier it is to be right."""
        score = float(weight_vector(self._trusted) @ options.features(label))
        options.judge(label, Verdict.ALLOWED, score + 10 * (chance - 1))

    def choose(self, options: Options) -> list[int]:
        return self._search.best(self._paths.build(options, best_only=True))

    def findings(self, sentence: Sentence) -> list[Finding]:
        return next(self.all_findings([sentence]))

    def all_findings(self, sentences: Iterable[Sentence]) -> Iterator[list[Finding]]:
        """As `findings` for each, but quicker. It reads ahead."""
        for batch in in_batches(sentences):
            found = list(map(self._finder.find, batch))
            any_open = list(map(self._guards.apply, found))
            chosen = [self.choose(it) if is_open else [] for it, is_open in zip(found, any_open, strict=True)]
            yield from [write_findings(it, labels) if labels else [] for it, labels in zip(found, chosen, strict=True)]

    def edits(self, sentence: Sentence) -> list[Edit]:
        return applied_edits(self.findings(sentence))
