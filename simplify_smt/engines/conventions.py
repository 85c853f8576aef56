"""What a whole document settles for each of its sentences: its spelling and its terms."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from simplify_smt.decoder.levels import UNCALIBRATED
from simplify_smt.decoder.reasons import name_of
from simplify_smt.engines.setup import EXPLAINING_LEVEL, Setup
from simplify_smt.engines.titles import in_sentence_case
from simplify_smt.english.spelling import AUTO, spelling_of
from simplify_smt.grammar._conditions import Conditions
from simplify_smt.grammar.rule import Rule
from simplify_smt.guards.terms import TERM_SIGNS, Terms, defined_terms
from simplify_smt.model import Model
from simplify_smt.text._scanning import Signs
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.sentences import sentence_spans

if TYPE_CHECKING:
    from simplify_smt.engines.glossary.explainer import Explainer

_SAYS_TERM = re.compile(r"\bterm\b")


class Conventions(NamedTuple):
    spelling: str | None
    """Either "uk" or "us", or None to write words as the rules spell them."""
    terms: Terms
    titles: Mapping[str, str] | None = None
    """Each heading in Title Case, as rules should read it."""
    explained: frozenset[str] = frozenset()
    """The names of the glossary's entries that are explained in another part, or by the author."""


def _term_rules(setup: Setup) -> Iterator[Rule]:
    """The rules that keep a word as a term in some contexts. One with no conditions keeps it everywhere by itself."""
    model = Model(setup.model if setup.engine == "smt" else None)
    if model.manifest["counts"]["rules"] == model.manifest["counts"]["unreviewed"]:
        model = Model()
    built_in = model.index.conditional_keeps(_SAYS_TERM.search)
    own = [rule for rule in setup.own_rules if rule.source == rule.target and len(rule.source) == 1]
    for rule in (*built_in, *own):
        if rule.kind in UNCALIBRATED[setup.level].kinds and name_of(rule) not in setup.disable:
            yield rule


class Surveyor:
    """Learns documents' conventions. It loads no engine."""

    def __init__(self, setup: Setup) -> None:
        self._spelling, self._keeps_terms = setup.spelling, setup.level != "strong"
        self.explainer: Explainer | None = None
        if setup.level == EXPLAINING_LEVEL:
            from simplify_smt.engines.glossary import explainer

            self.explainer = explainer.Explainer(setup)
        self._keeps: dict[str, list[tuple[tuple[str, ...], Conditions]]] = defaultdict(list)
        for rule in _term_rules(setup) if self._keeps_terms else ():
            if rule.note and rule.note.clauses:
                self._keeps[rule.source[0]].append((rule.source, Conditions(rule.note.clauses)))
        self._signs, self._kept_words = Signs([*TERM_SIGNS, *self._keeps]), Signs(self._keeps)

    def survey(self, paragraphs: Sequence[str], listed: Iterable[str] = (), titles: Iterable[str] = ()) -> Conventions:
        """`listed` are terms that are known already, as from the layout, and `titles` headings in Title Case."""
        copies = in_sentence_case(titles, paragraphs) if self._keeps_terms else None
        return Conventions(self.spelling(paragraphs), self.terms(paragraphs, listed), copies)

    def spelling(self, paragraphs: Iterable[str]) -> str | None:
        return spelling_of(paragraphs) if self._spelling == AUTO else self._spelling

    def terms(self, paragraphs: Sequence[str], listed: Iterable[str] = ()) -> Terms:
        """Those that the paragraphs define, and those that a rule or the glossary keeps there. `strong` keeps none."""
        terms = Terms()
        if self._keeps_terms:
            terms.update(listed)
            for paragraph in filter(self._signs.found_in, paragraphs):
                terms.update(defined_terms(paragraph))
                if self._kept_words.found_in(paragraph):
                    terms.update(self._kept(paragraph))
        if self.explainer:
            terms.update(self.explainer.kept(paragraphs))
        return terms

    def _kept(self, paragraph: str) -> Iterator[str]:
        for start, end in sentence_spans(paragraph):
            sentence = Sentence(paragraph, start, end)
            words = tuple(sentence.words())
            for first, word in enumerate(words):
                for source, conditions in self._keeps.get(word, ()):
                    after = first + len(source)
                    if words[first:after] == source and conditions.failed_clause(sentence, first, after) < 0:
                        yield " ".join(source)
