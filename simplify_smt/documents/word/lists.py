"""Makes real lists in Word. Each break is first written as a sign in the text, and the paragraph is then cut there."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cached_property

from simplify_smt.documents.word.names import Element, Names, parent_of, set_text
from simplify_smt.documents.word.package import Package
from simplify_smt.documents.word.runs import AUTHOR
from simplify_smt.text.edits import Edit
from simplify_smt.text.lists import FIRST_ITEM, LIST_END, NEXT_ITEM, list_break

# Unicode keeps these for a program's own use, and XML can hold them.
FIRST_SIGN, _NEXT_SIGN, _END_SIGN = "\ufdd0", "\ufdd1", "\ufdd2"
_SIGNS = {FIRST_ITEM: FIRST_SIGN, NEXT_ITEM: _NEXT_SIGN, LIST_END: _END_SIGN}
SIGN = re.compile(f"[{FIRST_SIGN}-{_END_SIGN}]")
_BEFORE_NUMBERING = "pStyle", "keepNext", "keepLines", "pageBreakBefore", "framePr", "widowControl"
_NOT_BODY_TEXT = re.compile("head|title|caption|toc", re.IGNORECASE)
_INDENT, _HANGING = "720", "360"


def as_signs(edits: Iterable[Edit]) -> list[Edit]:
    """A list that ends its paragraph needs no break after it."""
    return [
        edit._replace(replacement=edit.replacement.replace(kind, _SIGNS[kind])) if kind else edit
        for edit in edits
        if not (kind := list_break(edit)) or edit.original
    ]


def is_sign(edit: Edit) -> bool:
    return edit.original.isspace() and bool(SIGN.search(edit.replacement))


def can_be_cut(w: Names, elements: Sequence[Element]) -> bool:
    """Whether these text elements are in plain runs of an ordinary paragraph of the body."""
    paragraph = parent_of(parent_of(elements[0]))
    if w.of(paragraph) != "p" or w.of(parent_of(paragraph)) != "body":
        return False
    properties = w.child(paragraph, "pPr")
    special = map(w, ("sectPr", "framePr", "outlineLvl", "pPrChange", "ins", "del", "moveFrom", "moveTo"))
    return (
        all(parent_of(parent_of(element)) is paragraph for element in elements)
        and not _NOT_BODY_TEXT.search(w.value(properties, "pStyle"))
        and (properties is None or next(properties.iter(*special), None) is None)
    )


class Lists:
    """With `ids`, the new paragraph marks and the bullets are revisions."""

    def __init__(self, package: Package, ids: Iterator[str] | None) -> None:
        self._package, self._w, self._ids = package, package.names, ids
        self._paragraphs: dict[Element, None] = {}

    def expect(self, elements: Iterable[Element]) -> None:
        """Is told which text elements are about to get signs."""
        self._paragraphs.update(dict.fromkeys(parent_of(parent_of(element)) for element in elements))

    def finish(self) -> None:
        for paragraph in self._paragraphs:
            self._cut_at_signs(paragraph)

    def _cut_at_signs(self, paragraph: Element) -> None:
        w = self._w
        original = deepcopy(w.child(paragraph, "pPr"))
        current = paragraph
        for child in [it for it in paragraph if w.of(it) != "pPr"]:
            for piece in list(self._pieces(child)):
                if not isinstance(piece, str):
                    current.append(piece)
                    continue
                self._mark_as_new(current)
                following = w.new("p", self._properties(original, is_item=piece != _END_SIGN))
                current.addnext(following)
                current = following

    def _pieces(self, child: Element) -> Iterator[Element | str]:
        """A run, or the insertion that holds it, in pieces with the signs between them."""
        w = self._w
        while (text := next((it for it in child.iter(w("t")) if SIGN.search(it.text or "")), None)) is not None:
            place = [*child.iter(w("t"))].index(text)
            before, sign, after = re.split(f"({SIGN.pattern})", text.text or "", maxsplit=1)
            rest = deepcopy(child)
            if self._ids and w.of(rest) == "ins":
                rest.set(w("id"), next(self._ids))
            if self._trimmed(text, before, preceding=False):
                yield child
            elif child.getparent() is not None:
                parent_of(child).remove(child)
            yield sign
            if not self._trimmed([*rest.iter(w("t"))][place], after, preceding=True):
                return
            child = rest
        yield child

    def _trimmed(self, element: Element, text: str, *, preceding: bool) -> bool:
        """Gives an element this text, drops what is on one side of it in its run, and says if anything is left."""
        run = parent_of(element)
        for other in list(element.itersiblings(preceding=preceding)):
            if self._w.of(other) != "rPr":
                run.remove(other)
        set_text(element, text)
        if not text:
            run.remove(element)
        return any(self._w.of(child) != "rPr" for child in run)

    def _properties(self, original: Element | None, *, is_item: bool) -> Element:
        w = self._w
        properties = w.new("pPr") if original is None else deepcopy(original)
        dropped = [it for it in properties if w.of(it) in ("pageBreakBefore", *("ind", "numPr") * is_item)]
        for child in dropped:
            properties.remove(child)
        if is_item:
            numbering = w.new("numPr", w.new("ilvl", val="0"), w.new("numId", val=self._bullets))
            properties.insert(sum(w.of(it) in _BEFORE_NUMBERING for it in properties), numbering)
        if self._ids and (is_item or dropped):
            former = [deepcopy(it) for it in (() if original is None else original) if w.of(it) != "rPr"]
            properties.append(w.new("pPrChange", w.new("pPr", *former), id=next(self._ids), author=AUTHOR))
        return properties

    def _mark_as_new(self, paragraph: Element) -> None:
        """The last of the paragraphs keeps the old mark, so rejecting the others joins them all again."""
        w = self._w
        if not self._ids:
            return
        if (properties := w.child(paragraph, "pPr")) is None:
            paragraph.insert(0, properties := w.new("pPr"))
        if (mark := w.child(properties, "rPr")) is None:
            properties.insert(sum(w.of(it) != "pPrChange" for it in properties), mark := w.new("rPr"))
        mark.insert(0, w.new("ins", id=next(self._ids), author=AUTHOR))

    @cached_property
    def _bullets(self) -> str:
        """Adds a definition of a bulleted list, and gives its number."""
        w, package = self._w, self._package
        part = next(iter(package.related("numbering")), None) or package.add("numbering", w.new("numbering"))
        package.archive.changed.add(part)
        root = package.archive.tree(part)
        abstract, number = (self._unused(root, *it) for it in (("abstractNum", "abstractNumId"), ("num", "numId")))
        side = "left" if "openxmlformats" in w.namespace else "start"
        level = w.new(
            "lvl",
            w.new("start", val="1"),
            w.new("numFmt", val="bullet"),
            w.new("lvlText", val="•"),
            w.new("lvlJc", val=side),
            w.new("pPr", w.new("ind", **{side: _INDENT, "hanging": _HANGING})),
            ilvl="0",
        )
        definition = w.new("abstractNum", w.new("multiLevelType", val="singleLevel"), level, abstractNumId=abstract)
        self._add_after(root, definition, "numPicBullet", "abstractNum")
        self._add_after(root, w.new("num", w.new("abstractNumId", val=abstract), numId=number), "abstractNum", "num")
        return number

    def _unused(self, root: Element, name: str, attribute: str) -> str:
        used = {it.get(self._w(attribute), "").lstrip("0") for it in root.iterchildren(self._w(name))}
        return next(number for number in map(str, range(1, len(used) + 2)) if number not in used)

    def _add_after(self, root: Element, element: Element, *names: str) -> None:
        root.insert(max((at + 1 for at, it in enumerate(root) if self._w.of(it) in names), default=0), element)
