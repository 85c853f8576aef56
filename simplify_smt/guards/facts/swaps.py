"""Looks at a rewrite that is nearly a copy. A wrong word there hardly moves an entailment model."""

from difflib import SequenceMatcher

from simplify_smt.english.likeness import likeness
from simplify_smt.guards.facts.problems import Sign, difference
from simplify_smt.guards.facts.wording import Wording

_LEAST_COPIED, _LONGEST_SWAP, _MOST_UNLIKENESS = 0.6, 2, 2.0


class Swaps:
    def __init__(self, source: str, rewrite: str) -> None:
        self._source, self._rewrite = Wording(source), Wording(rewrite)
        self._matcher = SequenceMatcher(None, self._source.plain, self._rewrite.plain, autojunk=False)
        self.nearness = max(self._matcher.ratio() - _LEAST_COPIED, 0) / (1 - _LEAST_COPIED)
        """From 0 for a free rewrite to 1 for a copy."""

    def signs(self) -> list[Sign]:
        """How unlike the old words the new ones in their places are, pointing at the worst."""
        source, rewrite, found = self._source, self._rewrite, []
        for _, start, end, first, last in self._matcher.get_opcodes() if self.nearness else ():
            old = [source.word(at) for at in source.content if start <= at < end]
            old = [word for word in old if word not in rewrite.plain]
            new = [rewrite.word(at) for at in rewrite.content if first <= at < last]
            if old and new and max(end - start, last - first) <= _LONGEST_SWAP:
                found.append((1 - float(likeness(old, new).max()), source.span(start, end), rewrite.span(first, last)))
        if not found:
            return []
        _, lost, added = max(found)
        problem = difference("meaning", source.text, lost, rewrite.text, added, "wording")
        return [Sign(problem, "unlike swaps", self.nearness * min(sum(it[0] for it in found), _MOST_UNLIKENESS))]
