"""Makes edits of the network's changes, with the decoder's guards, search and repairs."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np

from simplify_smt.decoder._guards import Guards
from simplify_smt.decoder._options import Finder, Options, Verdict
from simplify_smt.decoder._paths import PathBuilder
from simplify_smt.decoder._table import OptionTable
from simplify_smt.decoder.decoder import make_search, weight_vector
from simplify_smt.decoder.guarded import OWN_RULE_WEIGHTS
from simplify_smt.decoder.levels import UNCALIBRATED
from simplify_smt.decoder.traits import traits_of
from simplify_smt.decoder.writing import write_findings
from simplify_smt.engines.editnts.habits import is_bad_habit
from simplify_smt.engines.editnts.programs import Change
from simplify_smt.grammar.index import Index
from simplify_smt.grammar.rule import MAX_PHRASE, Kind, Note, Rule
from simplify_smt.model import Model
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.findings import Finding

# A target may fit the sentence this much worse than its source did, in log10 of the language model.
_NETWORK = {"FluencyDiff": -1.0, "Edits": 4.0}
# A reviewed rule that makes the same change wins, since it gives a better reason.
_REVIEWED = {**_NETWORK, "Edits": 4.1}
_DELETION = Note("words that can often go (unreviewed, from the network)", "EditNTS")
_REWORDING = Note("another way to say it (unreviewed, from the network)", "EditNTS")


def _rules(sentence: Sentence, changes: Sequence[Change]) -> Iterator[Rule]:
    words, tags = sentence.words(), load_tagger().tags(sentence)
    for change in changes:
        source = tuple(words[change.start : change.end])
        if source != change.words and len(source) <= MAX_PHRASE and not is_bad_habit(words, tags, change):
            yield Rule(source, change.words, note=_REWORDING if change.words else _DELETION)


class Gate:
    """Keeps the options that are the user's own or that make a change which the network asked for.

    The built-in reviewed rules supply options at every level. The network's changes become rules of their own only at
    strong, since even its surest ones are too often wrong.
    """

    def __init__(self, level: str, own_rules: Sequence[Rule]) -> None:
        starter, kinds = Model(), UNCALIBRATED[level].kinds
        self._scorer, self._trusts_network = starter.scorer, Kind.UNREVIEWED in kinds
        self._tables = [self._table(starter.index, _REVIEWED, kinds - {Kind.UNREVIEWED})]
        if own_rules:
            self._tables.append(self._table(Index.of_rules(own_rules), OWN_RULE_WEIGHTS, kinds, overrides=True))
        self._own_notes = {rule.note for rule in own_rules}
        self._guards, self._paths = Guards(level != "strong"), PathBuilder(self._scorer)
        self._search = make_search(self._scorer, 1, None)

    def _table(
        self, index: Index, weights: Mapping[str, float], kinds: Collection[Kind], *, overrides: bool = False
    ) -> OptionTable:
        matrix = np.tile(weight_vector(weights), (len(Kind), 1))
        return OptionTable(index, self._scorer, matrix, 1, kinds, len(index), math.inf, traits_of, overrides)

    def findings(self, sentences: Sequence[Sentence], changes: Sequence[Sequence[Change]]) -> list[list[Finding]]:
        batch, tables = list(zip(sentences, changes, strict=True)), self._tables
        if self._trusts_network and (rules := [rule for pair in batch for rule in _rules(*pair)]):
            tables = [*tables, self._table(Index.of_rules(rules), _NETWORK, {Kind.UNREVIEWED})]
        finder = Finder(tables)
        return [self._write(finder.find(sentence), set(asked)) for sentence, asked in batch]

    def _write(self, options: Options, asked: Collection[Change]) -> list[Finding]:
        if not self._guards.apply(options):
            return []
        for label in options.labels(Verdict.ALLOWED):
            start, end, words, rule, _ = options.match(label)
            if Change(start, end, words) not in asked and rule.note not in self._own_notes:
                options.judge(label, Verdict.OUTRANKED, 0.0)
        return write_findings(options, self._search.best(self._paths.build(options)))
