"""Tells which of a Word file's paragraphs are headings, list items and table cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from simplify_smt.documents.outline import Block, Container
from simplify_smt.documents.word.names import Element, parent_of
from simplify_smt.documents.word.package import Package
from simplify_smt.documents.word.paragraph import Paragraph

_HEADING = re.compile(r"heading ?([1-9])|(title)", re.IGNORECASE)
_TABLES = {"tbl": "table", "tr": "tr", "tc": "td"}
_SAMPLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_MAX_BASES, _MAX_LEVEL = 10, 8


class WordOutline:
    def __init__(self, package: Package) -> None:
        self._w = w = package.names
        styles, numbering = ([*map(package.archive.tree, package.related(it))] for it in ("styles", "numbering"))
        self._styles = {it.get(w("styleId")): it for root in styles for it in root.iterchildren(w("style"))}
        kinds = {it.get(w("abstractNumId")): it for root in numbering for it in root.iterchildren(w("abstractNum"))}
        self._formats = {
            (it.get(w("numId")), level.get(w("ilvl"))): w.value(level, "numFmt")
            for root in numbering
            for it in root.iterchildren(w("num"))
            if (kind := kinds.get(w.value(it, "abstractNumId"))) is not None
            for level in kind.iterchildren(w("lvl"))
        }
        self._serials, self._cells = count(), dict[Element, Container]()
        self._lists: list[Container] = []
        self._counts: dict[str, Counter[int]] = {}

    def blocks(self, paragraphs: Sequence[Paragraph]) -> Iterator[Block]:
        for index, paragraph in enumerate(paragraphs):
            inside = paragraph.slots[0].element if paragraph.slots else next(iter(paragraph.edges.values()))[0]
            element = next(inside.iterancestors(self._w("p")))
            yield from self._empty_cells_before(element)
            role = self._role(element)
            within = self._table(element) + self._list(element if role == "p" else None)
            emphases = [(*span, kind) for kind, spans in paragraph.emphases.items() for span in spans]
            yield Block(role, within, index, emphases=emphases)

    def _settings(self, paragraph: Element, name: str) -> Iterator[Element]:
        """The paragraph's own, and then those of its style and the styles that that is based on."""
        w = self._w
        holder, style = paragraph, w.value(w.child(paragraph, "pPr"), "pStyle")
        for _ in range(_MAX_BASES):
            if (setting := w.child(w.child(holder, "pPr"), name)) is not None:
                yield setting
            if style not in self._styles:
                return
            holder, style = self._styles[style], w.value(self._styles[style], "basedOn")

    def _role(self, paragraph: Element) -> str:
        w = self._w
        style = w.value(w.child(paragraph, "pPr"), "pStyle")
        if named := _HEADING.fullmatch(w.value(self._styles.get(style), "name") or style):
            return f"h{min(int(named[1] or 0) + 1, 6)}"
        level = next((it.get(w("val"), "") for it in self._settings(paragraph, "outlineLvl")), "")
        return f"h{min(int(level) + 2, 6)}" if re.fullmatch("[0-8]", level) else "p"

    def _table(self, element: Element) -> tuple[Container, ...]:
        around = [it for it in (element, *element.iterancestors()) if self._w.of(it) in _TABLES]
        for it in around:
            if it not in self._cells:
                self._cells[it] = Container(_TABLES[self._w.of(it)], next(self._serials))
        return tuple(self._cells[it] for it in reversed(around))

    def _empty_cells_before(self, paragraph: Element) -> Iterator[Block]:
        cell, empty = parent_of(paragraph), []
        for other in cell.itersiblings(self._w("tc"), preceding=True):
            if other in self._cells:
                break
            empty.append(other)
        return (Block("p", self._table(it)) for it in reversed(empty))

    def _list(self, paragraph: Element | None) -> tuple[Container, ...]:
        w = self._w
        numbering = None if paragraph is None else next(self._settings(paragraph, "numPr"), None)
        name, written = w.value(numbering, "numId"), w.value(numbering, "ilvl")
        if name in ("", "0"):
            self._lists = []
            return ()
        level = min(int(written), _MAX_LEVEL) if re.fullmatch("[0-9]", written) else 0
        counts = self._counts[name] = Counter({at: n for at, n in self._counts.get(name, {}).items() if at <= level})
        counts[level] += 1
        kind = self._formats.get((name, str(level)), "bullet")
        wanted = Container(
            "ul" if kind in ("bullet", "none") else "ol", next(self._serials), None, _SAMPLES.get(kind, "")
        )
        # Each level is a list and an item of it.
        outer, same = self._lists[: 2 * level], self._lists[2 * level : 2 * level + 1]
        if not same or (same[0].name, same[0].marker) != (wanted.name, wanted.marker):
            same = [wanted]
        self._lists = [*outer, *same, Container("li", next(self._serials), counts[level])]
        return tuple(self._lists)
