"""Says whether a finding is one that was refused, even if another rule now makes it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from simplify_smt.decisions.pattern import Pattern, Tokens, holds, tokens
from simplify_smt.decisions.refusals import Never
from simplify_smt.decisions.switches import names_of
from simplify_smt.english.articles import A
from simplify_smt.english.stems import stem
from simplify_smt.text.edits import Edit, Span
from simplify_smt.text.findings import EDIT, REWRITE, Finding

Spot = tuple[Never, Span]
_HARD_WORD = "hard-word"
_pattern = lru_cache(1 << 12)(Pattern)


def spots(refusals: Iterable[Never], paragraphs: Sequence[str]) -> dict[int, list[Spot]]:
    """For each paragraph, the refusals that hold in it, and where."""
    found: dict[int, list[Spot]] = {}
    lowered: list[str] = []
    for never in refusals:
        lowered = lowered or [text.lower() for text in paragraphs]
        places = _pattern(never.words).places(paragraphs, lowered)
        # Once copies of a sentence have come or gone they cannot be told apart, and all are left alone.
        for index, span in places[never.copy - 1 : never.copy] if len(places) == never.copies else places:
            found.setdefault(index, []).append((never, span))
    return found


def is_refused_at(spot: Spot, text: str, finding: Finding) -> bool:
    never, (start, end) = spot
    overlaps = _touch(finding.start, finding.end, start, end)
    if never.kind != EDIT:
        return overlaps and finding.kind == never.kind and (never.kind == REWRITE or finding.rule == never.rule)
    if finding.kind == _HARD_WORD:
        return overlaps
    # To refuse a list or a split is not to refuse the word edits that were offered within it.
    spared = _pattern(never.words).inner_choices if names_of(finding).isdisjoint(never.rule.split("+")) else ()
    edits = (edit for fix in finding.fixes[:1] for edit in fix.edits)
    return any(_changes(edit, text, start, end) and tokens(edit.original) not in spared for edit in edits)


def _touch(start: int, end: int, low: int, high: int) -> bool:
    return (start < high and low < end) or (start, end) == (low, high)


def _changes(edit: Edit, text: str, start: int, end: int) -> bool:
    """A longer edit may carry the words along as they are."""
    if start == end:
        return edit.start <= start <= edit.end
    words = tokens(text[start:end])
    is_longer = edit.start <= start and end <= edit.end and tokens(edit.original) != words
    return _touch(edit.start, edit.end, start, end) and not (is_longer and holds(tokens(edit.replacement), words))


def _bare(text: str) -> Tokens:
    """Without the article that an edit may have taken in."""
    words = tokens(text)
    return words[1:] if words[1:] and words[0] == A else words


class ProjectRefusals:
    def __init__(self, refusals: Iterable[Never]) -> None:
        self._names: set[str] = set()
        self._advice: set[tuple[str, Tokens]] = set()
        self._edits: dict[Tokens, set[Tokens]] = {}
        for it in refusals:
            if it.kind == EDIT and it.words:
                self._edits.setdefault(_bare(it.words), set()).add(_bare(it.replacement))
                self._advice.add((_HARD_WORD, _stems(it.words)))
            elif it.words:
                self._advice.add((it.kind, _stems(it.words)))
            if not it.words or it.kind == EDIT != it.rule:
                self._names.add(it.rule)

    def __contains__(self, finding: Finding) -> bool:
        if not self._names.isdisjoint(names_of(finding)):
            return True
        if self._advice and not finding.applied and (finding.kind, _stems(finding.original)) in self._advice:
            return True
        return bool(self._edits) and any(self._repeats(edit) for fix in finding.fixes[:1] for edit in fix.edits)

    def _repeats(self, edit: Edit) -> bool:
        """Whether it changes just the refused words, makes the refused change among others, or makes a part of it."""
        old, new = _bare(edit.original), tokens(edit.replacement)
        return old in self._edits or any(
            (holds(old, words) and not holds(new, words) and any(holds(new, it) for it in replacements))
            or (holds(words, old) and any(holds(it, new) and not holds(it, old) for it in replacements))
            for words, replacements in self._edits.items()
            if words and old and (words[0] in old or old[0] in words)
        )


def _stems(text: str) -> Tokens:
    return tuple(map(stem, _bare(text)))
