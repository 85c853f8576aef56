"""Chooses the changes of structure that a level makes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from operator import attrgetter

from simplify_smt.engines.setup import Setup
from simplify_smt.engines.structure import passives, series
from simplify_smt.engines.structure.candidates import MAX_CHARACTERS, splits, statement
from simplify_smt.engines.structure.changes import Change
from simplify_smt.engines.structure.lexicon import Trust
from simplify_smt.engines.structure.signs import has_sign
from simplify_smt.guards.terms import Terms
from simplify_smt.text._scanning import count_spaced, single_spaced
from simplify_smt.text.composing import growth
from simplify_smt.text.edits import Edit, Span, apply_edits, moved
from simplify_smt.text.findings import Finding, Paragraph
from simplify_smt.text.sentences import sentence_spans

FEWEST_WORDS = {Trust.STANDARD: 20, Trust.THOROUGH: 17}
"""A shorter sentence is left whole."""
_START = attrgetter("start")


def reshaper_for(setup: Setup) -> "Reshaper | None":
    """`strong` goes for SARI alone, and at `standard` a neural engine makes only its own changes."""
    if setup.level == "thorough":
        return Reshaper(Trust.THOROUGH, setup)
    return Reshaper(Trust.STANDARD, setup) if (setup.level, setup.engine) == ("standard", "smt") else None


class Reshaper:
    def __init__(self, least: Trust, setup: Setup) -> None:
        self._least, self._fewest, self._disabled = least, FEWEST_WORDS[least], frozenset(setup.disable)
        self._kept = Terms(" ".join(rule.source) for rule in setup.own_rules if rule.source == rule.target)

    def may_change(self, text: str, start: int, end: int) -> bool:
        if self._least is Trust.THOROUGH:
            return True
        if not self._fewest * 4 < end - start <= MAX_CHARACTERS or not self._is_long(text, start, end):
            return False
        return has_sign(single_spaced(text[start:end]))

    def _is_long(self, text: str, start: int, end: int) -> bool:
        return count_spaced(text, start, end) >= self._fewest

    def findings(self, text: str, spans: Sequence[Span], others: Sequence[Finding], terms: Terms) -> list[Finding]:
        """The best change to each sentence that the `others`, which are in order, leave alone."""
        found = []
        for start, end in spans:
            next_other = bisect_left(others, start, key=_START)
            if (next_other == len(others) or others[next_other].start >= end) and self.may_change(text, start, end):
                allowed = (it for it in self._changes(text, start, end) if self._allows(it, text, (start, end), terms))
                found += [change.finding(text, applied=True) for change in islice(allowed, 1)]
        return found

    def _changes(self, text: str, start: int, end: int) -> Iterator[Change]:
        is_long = self._is_long(text, start, end)
        may_be_passive = self._least is Trust.THOROUGH and "by" in text[start:end].split()
        if (is_long or may_be_passive) and (words := statement(text, start, end, self._least)):
            yield from splits(words) if is_long else ()
            if may_be_passive and (active := passives.active(words)):
                yield active

    def _allows(self, change: Change, text: str, sentence: Span, terms: Terms) -> bool:
        if change.trust > self._least or change.rule in self._disabled:
            return False
        start, end = sentence
        used = [text[slice(*span)] for known in (terms, self._kept) if known for span in known.spans(text, start, end)]
        if not used:
            return True
        result = apply_edits(text[start:end], (moved(edit, -start) for edit in change.edits))
        return all(_flat(term) in _flat(result) for term in used)

    def lists(self, paragraph: Paragraph, terms: Terms) -> list[Finding]:
        """The series in a paragraph's output, as findings about its own text that need none of the others."""
        if self._least is not Trust.THOROUGH:
            return []
        made, found = paragraph.edits, []
        output, in_source = apply_edits(paragraph.text, made), _WayBack(made)
        for start, end in sentence_spans(output) if made else paragraph.sentences:
            words = (
                series.has_sign(output[start:end])
                and self._is_long(output, start, end)
                and statement(output, start, end)
            )
            change = series.as_list(words) if words else None
            if change and self._allows(change, output, (start, end), terms) and (edits := in_source(change.edits)):
                found.append(change._replace(edits=edits).finding(paragraph.text, applied=True))
        return found


def _flat(text: str) -> str:
    return " ".join(text.lower().split())


class _WayBack:
    """Gives edits to an output as edits to its source, or none if one changes what the edits `made` wrote."""

    def __init__(self, made: Sequence[Edit]) -> None:
        self._made, self._shifts = made, [0, *accumulate(map(growth, made))]
        self._ends = [edit.end + shift for edit, shift in zip(made, self._shifts[1:], strict=True)]

    def __call__(self, later: Sequence[Edit]) -> tuple[Edit, ...]:
        edits = []
        for edit in later:
            passed = bisect_right(self._ends, edit.start)
            edits.append(moved(edit, -self._shifts[passed]))
            if passed < len(self._made) and self._made[passed].start < edits[-1].end:
                return ()
        return tuple(edits)
