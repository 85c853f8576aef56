"""Compares numbers, units, dates, references and addresses."""

import functools
import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from simplify_smt.english.phrases import phrases, rows
from simplify_smt.guards.facts.amounts import Amount, Unit, read_amounts, units, values
from simplify_smt.guards.facts.problems import Sign, difference
from simplify_smt.guards.facts.wording import Wording
from simplify_smt.text.edits import Span

_SUBDIVISIONS = re.compile(r"(?:\d[\w.-]{0,20})?(?:\((?:\d{1,3}|[a-zA-Z]{1,2}|[ivx]{1,5})\))+|\d+(?:\.\d+){2,9}")
_LIST_NUMBER = re.compile(r"(?:^|(?<=[:;.] )|(?<=; and )|(?<=; or ))\d{1,2}[.)](?=\s)", re.MULTILINE)
_OFTEN_UNSAID = ("calendar", "share", "morning", "afternoon")
_PERIODS = "time", "calendar"
_COUNTABLE = 7
"""A writer may count the items of a list, or number them, up to here."""


@functools.cache
def _date_names() -> dict[str, str]:
    return {name: row[0] for row in rows("dates") for name in row}


class Figures:
    """What one text says exactly. Each dictionary gives the place of a thing's first mention."""

    def __init__(self, text: Wording) -> None:
        self.text, self.taken = text, set[int]()
        self.addresses = {text.written(at): it[1:3] for at, it in enumerate(text.words) if it.shape == "address"}
        self.references = dict(self._references())
        self.days = {at for at in range(len(text.words)) if self._is_date(at)}
        self.dates = {_date_names()[text.word(at)]: text.span(at, at + 1) for at in sorted(self.days, reverse=True)}
        self.amounts = list(read_amounts(text, self.taken))
        self.taken.update(self.days, *(range(it.start, it.end) for it in self.amounts))
        self.taken.update(at for at, it in enumerate(text.words) if it.shape == "address")

    def _references(self) -> Iterator[tuple[str, Span]]:
        """A bare "(a)" is one only in a clause that names a section or the like. Otherwise it numbers a list."""
        text, naming = self.text, [self.text.words[start].end for start, _ in self.text.find("references")]
        for found in (*_SUBDIVISIONS.finditer(text.text), *_LIST_NUMBER.finditer(text.text)):
            if not re.fullmatch(r"\(\d{2,}\)", found[0]):
                self.taken.update(at for at, it in enumerate(text.words) if found.start() <= it.start < found.end())
            if found.re is _SUBDIVISIONS and (
                found[0][0] != "(" or found[0].count("(") > 1 or any(0 <= found.start() - it < 3 for it in naming)
            ):
                yield found[0], found.span()

    def _is_date(self, at: int) -> bool:
        word = self.text.words[at]
        if word.text not in _date_names():
            return False
        if len(word.text) > 3 and word.text != "march":
            return True
        by_number = self.text.word(at - 1)[:1].isdigit() or self.text.word(at + 1)[:1].isdigit()
        written = self.text.written(at)
        return written[0].isupper() and (by_number or (written.istitle() and not word.opens))

    def kind_of(self, amount: Amount) -> str:
        is_year = not amount.unit and re.fullmatch(r"(?:1\d|20)\d\d", self.text.word(amount.start))
        if is_year or self.days & {amount.start - 1, amount.end}:
            return "date"
        return "reference" if any(end == amount.start for _, end in self.text.find("references")) else "number"

    def is_a_statistic(self, amount: Amount) -> bool:
        """Whether it stands in a bracket of the kind that follows a finding: "(RR 1.2, 95% CI 0.9 to 1.5)"."""
        text, start = self.text.text, self.text.words[amount.start].start
        opened = text.rfind("(", 0, start)
        named = (self.text.words[at].start for at, _ in self.text.find("statistics"))
        closed = text.find(")", start)
        return text.count("(", 0, start) > text.count(")", 0, start) and any(opened < it < closed for it in named)

    def span(self, amount: Amount) -> Span:
        return self.text.span(amount.start, amount.end)

    @functools.cached_property
    def implied(self) -> list[Amount]:
        """The amounts that it gives in other words, as "1 in 4" does 25%, and "a year" 12 months."""
        text, found, share = self.text, [], units()["%"]
        for at, word in enumerate(text.plain):
            if word in values("also values"):
                found.append(Amount(at, at + 1, values("also values")[word], units().get(text.word(at + 1)), True))
            if word in units() and at not in self.taken:
                found.append(Amount(at, at + 1, 1, units()[word], True))
        for it in self.amounts:
            if it.value < 1 and not it.unit:
                found.append(it._replace(value=100 * it.value, unit=share))
            if it.unit == units()["pm"]:
                found.append(it._replace(value=it.value + 12, unit=None))
        for part, whole in pairwise(self.amounts):
            if whole.value and " ".join(text.plain[part.end : whole.start]).endswith(("in", "out of", "every", "per")):
                found.append(Amount(part.start, whole.end, 100 * part.value / whole.value, share, False))
        return found


def _equal(one: Amount, other: Amount) -> bool:
    if one.unit and other.unit:
        return one.unit.measures == other.unit.measures and math.isclose(
            one.value * one.unit.size, other.value * other.unit.size
        )
    return math.isclose(one.value, other.value)


def _is_rounded(exact: Amount, rough: Amount) -> bool:
    """As 2.77 is in "about 2.8", and the 20th century in "the 1900s"."""
    if exact.unit == units()["century"]:
        return rough.value == 100 * (exact.value - 1)
    said = rough.rough and not exact.rough and exact.unit == rough.unit
    return said and exact.value % 1 > 0 and rough.value in (round(exact.value), round(exact.value + 1e-9, 1))


def _unmatched(mine: Figures, theirs: Figures) -> list[Amount]:
    restated = [
        it for it in mine.implied if it.unit and any(_equal(it, other) for other in theirs.amounts if other.unit)
    ]
    has_share = any(it.unit == units()["%"] for it in theirs.amounts)
    return [
        it
        for it in mine.amounts
        if not any(_equal(it, other) for other in (*theirs.amounts, *theirs.implied))
        and not any(whole.start <= it.start < whole.end for whole in restated)
        and not (it.value == 100 and has_share)
        and not any(_is_rounded(it, other) or _is_rounded(other, it) for other in theirs.amounts)
    ]


def _is_slight(amount: Amount) -> bool:
    return amount.spelled and not amount.unit and amount.value <= _COUNTABLE


def _changed_amounts(source: Figures, rewrite: Figures) -> Iterator[Sign]:
    lost, added = (sorted(_unmatched(*pair), key=_is_slight) for pair in ((source, rewrite), (rewrite, source)))
    for old, new in zip_longest(lost, added):
        kind = source.kind_of(old) if old else rewrite.kind_of(new)
        kind = "unit" if old and new and old.value == new.value else kind
        spans = old and source.span(old), new and rewrite.span(new)
        problem = difference(kind, source.text.text, spans[0], rewrite.text.text, spans[1], "amount" * (kind == "unit"))
        if old and not new and source.is_a_statistic(old):
            yield Sign(problem, "statistic lost")
        elif old:
            yield Sign(problem, "small number lost" * (not new and _is_slight(old) and old.value == 1))
        else:
            yield Sign(problem, "small number added" * _is_slight(new))


def _rivals(amount: Amount, source: Figures, rewrite: Figures) -> Iterator[Amount]:
    """The other amounts that stand where this one stood, or count what it counted."""
    slots = rewrite.text.fillers(source.text, amount.start, amount.end, 5)
    counted: Unit | str = amount.unit or source.text.word(amount.end)
    same = [it for it in rewrite.amounts if (it.unit or rewrite.text.word(it.end)) == counted]
    if not any(_equal(amount, it) for it in same) and (amount.unit or amount.end in source.text.content):
        mine = [it for it in source.amounts if (it.unit or source.text.word(it.end)) == counted]
        yield from (it for it in same if not any(_equal(it, other) for other in mine) and not it.spelled)
    times = [sum(_equal(it, amount) for it in side.amounts) for side in (source, rewrite)]
    if times[1] < times[0] or len(source.text.words) == len(rewrite.text.words):
        yield from (it for it in rewrite.amounts if (it.start, it.end) in slots and not _equal(it, amount))


def _misplaced_amounts(source: Figures, rewrite: Figures) -> Iterator[Sign]:
    """Amounts that are still there, but with another's place, another bound or no unit."""
    texts, lost = (source.text.text, rewrite.text.text), _unmatched(source, rewrite)
    for old in (it for it in source.amounts if it not in lost):
        twins = [it for it in rewrite.amounts if _equal(old, it)]
        if new := next(_rivals(old, source, rewrite), None):
            yield Sign(difference(source.kind_of(old), texts[0], source.span(old), texts[1], rewrite.span(new)))
        elif not twins:
            continue
        elif old.bound and all(it.bound != old.bound for it in twins):
            flipped, span = twins[0].bound, source.text.span(max(old.start - 3, 0), old.end)
            problem = difference("number", texts[0], span, texts[1], rewrite.span(twins[0]), "limit")
            denied = sum(map(len, (it.text.find("negation") for it in (source, rewrite)))) % 2
            sure = not denied if flipped else not rewrite.text.find("also bound")
            yield Sign(problem, "" if sure else "bound lost")
        elif old.rough and not rewrite.text.find("rough") and not rewrite.text.find("also rough"):
            span = source.text.span(old.start - 1, old.end)
            yield Sign(difference("hedge", texts[0], span, texts[1], rewrite.span(twins[0]), "estimate"))
        elif old.unit and not any(it.unit for it in twins) and old.unit not in map(units().get, rewrite.text.plain):
            problem = difference("unit", texts[0], source.span(old), texts[1], rewrite.span(twins[0]), "amount")
            yield Sign(problem, "unit lost" * (old.unit.measures in _OFTEN_UNSAID))


def _lost_periods(mine: Figures, theirs: Figures) -> list[Span]:
    """Words that say how often, as "daily" and "a week" do, whose period the other text does not name at all."""
    text, named = mine.text, set(map(units().get, theirs.text.plain))
    return [
        text.span(at, at + 1)
        for at, word in enumerate(text.plain)
        if (unit := units().get(word)) and unit.measures in _PERIODS and unit not in named and at not in mine.taken
        if word.endswith("ly") or (word != "second" and text.word(at - 1) in phrases("before a period"))
    ]


def _changed_periods(source: Figures, rewrite: Figures) -> Iterator[Sign]:
    for old, new in zip(_lost_periods(source, rewrite), _lost_periods(rewrite, source), strict=False):
        yield Sign(difference("unit", source.text.text, old, rewrite.text.text, new, "period"))


def _changed(kind: str, texts: Sequence[str], old: dict[str, Span], new: dict[str, Span]) -> Iterator[Sign]:
    lost, added = ([span for name, span in one.items() if name not in other] for one, other in ((old, new), (new, old)))
    return (Sign(difference(kind, texts[0], one, texts[1], other)) for one, other in zip_longest(lost, added))


def compare_figures(source: Figures, rewrite: Figures) -> Iterator[Sign]:
    texts = source.text.text, rewrite.text.text
    yield from _changed("address", texts, source.addresses, rewrite.addresses)
    yield from _changed("reference", texts, source.references, rewrite.references)
    yield from _changed("date", texts, source.dates, rewrite.dates)
    yield from _changed_amounts(source, rewrite)
    yield from _misplaced_amounts(source, rewrite)
    yield from _changed_periods(source, rewrite)
