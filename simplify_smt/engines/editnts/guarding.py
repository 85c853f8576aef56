"""Makes findings of the network's changes, with the guards' consent and the decoder's search and repairs."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence

from simplify_smt.decoder._guards import Guards
from simplify_smt.decoder._options import Finder, Verdict
from simplify_smt.decoder._paths import PathBuilder
from simplify_smt.decoder._table import OptionTable
from simplify_smt.decoder.decoder import make_search, weight_row
from simplify_smt.decoder.guarded import OWN_RULE_WEIGHTS
from simplify_smt.decoder.levels import UNCALIBRATED
from simplify_smt.decoder.writing import write_findings
from simplify_smt.engines.disabling import NETWORK_NAMES
from simplify_smt.engines.editnts.habits import is_bad_habit
from simplify_smt.engines.editnts.programs import Change
from simplify_smt.grammar.index import Index
from simplify_smt.grammar.rule import MAX_PHRASE, Kind, Note, Rule
from simplify_smt.guards._protection import Protection
from simplify_smt.guards.changes import objection_to
from simplify_smt.guards.traits import traits_of
from simplify_smt.model import Model
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import Edit
from simplify_smt.text.findings import Finding, applied_edits

# A target may fit the sentence this much worse than its source did, in log10 of the language model.
_NETWORK_BIAS = 4.0
# A reviewed rule that makes the same change wins, since it gives a better reason.
_REVIEWED = {"FluencyDiff": -1.0, "Edits": _NETWORK_BIAS + 0.1}
_DELETION = Note("words that can often go (unreviewed, from the network)", "EditNTS", name=NETWORK_NAMES[0])
_REWORDING = Note("another way to say it (unreviewed, from the network)", "EditNTS", name=NETWORK_NAMES[1])


def _sound(protection: Protection, changes: Sequence[Change]) -> Iterator[Change]:
    """The changes that are no bad habit, and that the guards have no objection to."""
    words, tags = protection.sentence.words(), load_tagger().tags(protection.sentence)
    for change in changes:
        if _is_tight(words[change.start : change.end], change.words) and not (
            is_bad_habit(words, tags, change) or objection_to(protection, *change)
        ):
            yield change


def _is_tight(source: Sequence[str], target: Sequence[str]) -> bool:
    """Whether a change is of a phrase, and does not put back a word that it took from either end."""
    puts_back = source and target and (source[0] == target[0] or source[-1] == target[-1])
    return not puts_back and max(len(source), len(target)) <= MAX_PHRASE


class Gate:
    """Keeps the options that are the user's own or that make a change which the network asked for.

    The built-in reviewed rules supply options at every level. The network's changes need no such rule only at strong,
    since even its surest ones are too often wrong.
    """

    def __init__(self, level: str, own_rules: Sequence[Rule], disabled: Collection[str] = ()) -> None:
        self._disabled = disabled
        starter, kinds = Model(), UNCALIBRATED[level].kinds
        self._scorer, self._trusts_network = starter.scorer, Kind.UNREVIEWED in kinds
        tables = [self._table(starter.index, _REVIEWED, kinds - {Kind.UNREVIEWED})]
        if own_rules:
            tables.append(self._table(Index.of_rules(own_rules), OWN_RULE_WEIGHTS, kinds, overrides=True))
        self._own_notes, self._finder = {rule.note for rule in own_rules}, Finder(tables)
        self._guards, self._paths = Guards(level != "strong"), PathBuilder(self._scorer)
        self._search = make_search(self._scorer, 1, None)

    def _table(
        self, index: Index, weights: Mapping[str, float], kinds: Collection[Kind], *, overrides: bool = False
    ) -> OptionTable:
        matrix = [weight_row(weights)] * len(Kind)
        return OptionTable(
            index, self._scorer, matrix, 1, kinds, len(index), math.inf, traits_of, overrides, self._disabled
        )

    def findings(self, sentences: Sequence[Sentence], changes: Sequence[Sequence[Change]]) -> list[list[Finding]]:
        return [self._write(sentence, asked) for sentence, asked in zip(sentences, changes, strict=True)]

    def edits(self, sentences: Sequence[Sentence], changes: Sequence[Sequence[Change]]) -> list[list[Edit]]:
        return list(map(applied_edits, self.findings(sentences, changes)))

    def _write(self, sentence: Sentence, changes: Sequence[Change]) -> list[Finding]:
        options, asked = self._finder.find(sentence), set(changes)
        protection = self._guards.screen(options)
        if self._trusts_network and changes:
            noted = [(*change, _REWORDING if change.words else _DELETION) for change in _sound(protection, changes)]
            options.add(noted, self._scorer, _NETWORK_BIAS)
        if not self._guards.settle(options):
            return []
        for label in options.labels(Verdict.ALLOWED):
            start, end, words, rule, _ = options.match(label)
            if Change(start, end, words) not in asked and rule.note not in self._own_notes:
                options.judge(label, Verdict.OUTRANKED, 0.0)
        return write_findings(options, self._search.best(self._paths.build(options)))
