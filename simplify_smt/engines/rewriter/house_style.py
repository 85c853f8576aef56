"""What the user and the document ask of any wording: terms to keep, the user's own rules, and a spelling."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from simplify_smt.engines.conventions import Conventions
from simplify_smt.engines.finder import ParagraphFinder
from simplify_smt.engines.respelling import Respeller
from simplify_smt.english.differences import plainly_typed
from simplify_smt.grammar.rule import GAP, Rule
from simplify_smt.text.edits import Edit, apply_edits
from simplify_smt.text.findings import Finding, applied_edits, edit_finding

_WORD = re.compile(r"[^\W_]+")


class HouseStyle:
    def __init__(self, own_rules: Iterable[Rule], finder: ParagraphFinder) -> None:
        rules = [(rule, rule.note) for rule in own_rules if rule.note]
        self._finder, self._respeller = finder, Respeller(rule for rule, _ in rules)
        self._origins = {note.origin for rule, note in rules if rule.source != rule.target}
        # What a rule writes is the user's choice too, wherever the author wrote it first.
        self._wanted: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        for rule, note in rules:
            first = _WORD.search(" ".join(rule.target))
            if first and not note.clauses and not any(map(GAP.fullmatch, rule.target)):
                self._wanted[first[0]].add(rule.target)

    def terms(self, text: str, conventions: Conventions) -> list[str]:
        """Those that must stay, as this text writes them."""
        spans = sorted([*conventions.terms.spans(text), *self._wanted_in(plainly_typed(text))])
        return list(dict.fromkeys(text[start:end] for start, end in spans))

    def _wanted_in(self, text: str) -> Iterator[tuple[int, int]]:
        for word in set(_WORD.findall(text.lower())) & self._wanted.keys():
            for words in self._wanted[word]:
                pattern = r"\s*".join(map(re.escape, words))
                yield from (found.span() for found in re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE))

    def own_edits(self, findings: Iterable[Finding]) -> list[Edit]:
        """Of the findings that the user's rules made."""
        origins = self._origins
        return applied_edits(
            it for it in findings if any(origins.intersection(edit.origin.split("; ")) for edit in applied_edits([it]))
        )

    def conformed(self, rewrite: str, source: str, conventions: Conventions) -> str:
        """A model may forget a rule or the spelling, and neither is worth another request."""
        if self._origins:
            (found,) = self._finder.find([rewrite], [conventions])
            rewrite = apply_edits(rewrite, self.own_edits(found.findings))
        whole = edit_finding("", Edit(0, len(source), source, rewrite, origin="; ".join(self._origins)))
        return self._respeller.respelt(source, whole, lambda: conventions.spelling).fixes[0].edits[0].replacement
