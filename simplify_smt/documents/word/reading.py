"""Walks the parts of a Word file, and finds their paragraphs and what may be edited in each."""

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import nullcontext
from enum import IntEnum
from functools import cache, partial
from typing import NamedTuple

from simplify_smt.documents.word.archive import MAX_DEPTH
from simplify_smt.documents.word.citations import Citations
from simplify_smt.documents.word.fields import Fields, is_link
from simplify_smt.documents.word.formatting import Formatting
from simplify_smt.documents.word.languages import Languages
from simplify_smt.documents.word.looks import Look, look_of
from simplify_smt.documents.word.names import Element, local_name
from simplify_smt.documents.word.package import Package
from simplify_smt.documents.word.paragraph import Paragraph, ParagraphBuilder
from simplify_smt.documents.word.styles import Styles, is_code_font
from simplify_smt.text.edits import OPAQUE

_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTE_MARKS = {"footnoteReference", "endnoteReference", "footnoteRef", "endnoteRef"}
_UNSEEN = {"rPr", "lastRenderedPageBreak", "commentReference", "delText", "delInstrText"}
_RANGE_STARTS = {"bookmarkStart", "commentRangeStart", "permStart"}
_RANGE_ENDS = {"bookmarkEnd", "commentRangeEnd", "permEnd"}
_BOOKMARKS = {"bookmarkStart", "bookmarkEnd"}
# Word leaves these where someone last typed or copied.
_LEFTOVER_BOOKMARKS = ("_GoBack", "_Hlk", "OLE_LINK")
_WRAPPERS = {"sdtContent", "smartTag", "customXml", "dir", "bdo"}
_NOT_TYPED = {
    "showingPlcHdr",
    "dataBinding",
    "dropDownList",
    "comboBox",
    "date",
    "checkbox",
    "citation",
    "bibliography",
}


class Access(IntEnum):
    """What the simplifier may do with text. The strictest of all that surround it holds."""

    EDIT = 0
    READ = 1
    OPAQUE = 2
    ABSENT = 3


_REVISIONS = {
    **dict.fromkeys(("ins", "moveTo", "cellIns", "cellMerge"), Access.READ),
    **dict.fromkeys(("del", "moveFrom", "cellDel"), Access.ABSENT),
}


class _Scope(NamedTuple):
    """What an element takes from those around it."""

    access: Access
    takes_comments: bool
    fields: Fields
    depth: int = 0
    marker: Element | None = None
    table_style: str = ""
    in_cell: bool = False
    in_link: bool = False

    def limited(self, access: Access) -> "_Scope":
        return self._replace(access=access) if access > self.access else self


class _Draft(ParagraphBuilder):
    """A paragraph that is being read."""

    def __init__(self, element: Element, style: str, plain: Formatting, access: Access, scope: _Scope) -> None:
        super().__init__()
        self.element, self.style, self.plain = element, style, plain
        self.access, self.takes_comments, self.marker = access, scope.takes_comments, scope.marker
        self.boxed: list[Paragraph] = []


class Reader:
    """Reads the body first, and then the other parts."""

    def __init__(self, package: Package, styles: Styles) -> None:
        self._archive, self._w, self._styles, self._part = package.archive, package.names, styles, package.main
        self._note_marks: dict[tuple[str, str | None], Element] = {}
        self._plain = cache(partial(styles.cascade.of_run, None))
        self._package, self._citations = package, Citations(package, package.main)
        self._languages = Languages(self._w, styles.cascade, self._archive.tree(package.main))

    def paragraphs(self, part: str) -> list[Paragraph]:
        """Those with text, in order. A text box follows the paragraph that it is anchored in."""
        self._part, root = part, self._archive.tree(part)
        self._citations = Citations(self._package, part)
        # Word has no comments in headers, footers, text boxes or plain-text controls,
        # and LibreOffice 7.4 does not open a file that has one in a footnote.
        return list(self._blocks(root, _Scope(Access.EDIT, self._w.of(root) == "document", Fields())))

    def notices(self) -> Iterator[str]:
        """Why text that has been read, and that the writer may take for prose, is left alone."""
        for language, number in self._languages.mislabelled().items():
            yield (
                f"text in {number:,} paragraph{'s' * (number != 1)} reads as English but is marked as {language}, "
                "so it is left alone; in Word, select it and set its language (Review, Language)"
            )
        if is_code_font(font := self._styles.cascade.of_run(None).font):
            yield f"its default font is {font}, and text in that is left alone as code; give the prose another font"

    def _deeper(self, scope: _Scope) -> _Scope:
        if scope.depth >= MAX_DEPTH:
            raise self._archive.too_deep()
        return scope._replace(depth=scope.depth + 1)

    def _blocks(self, element: Element, scope: _Scope) -> Iterator[Paragraph]:
        name, scope = self._w.of(element), self._deeper(scope)
        if name == "p":
            yield from self._paragraph(element, scope)
        elif element.tag == _ALTERNATIVES:
            yield from _merged([list(self._blocks(branch, scope)) for branch in element])
        else:
            if name == "txbxContent":
                scope = scope._replace(
                    takes_comments=False, fields=Fields(), table_style="", in_cell=False, in_link=False
                )
            elif name == "sdt":
                scope = self._in_control(element, scope)
            elif name in ("footnote", "endnote"):
                scope = scope._replace(marker=self._note_marks.get((f"{name}Reference", element.get(self._w("id")))))
            elif name == "tbl":
                style = self._w.value(self._w.child(element, "tblPr"), "tblStyle")
                scope = scope._replace(table_style=style, in_cell=True)
            elif name in ("tr", "tc"):
                scope = scope.limited(self._revised(self._w.child(element, f"{name}Pr")))
            elif name in _REVISIONS:
                scope = scope.limited(_REVISIONS[name])
            for child in element:
                if len(child):
                    yield from self._blocks(child, scope)
                elif self._w.of(child) in _BOOKMARKS:
                    self._citations.meet(child)

    def _revised(self, properties: Element | None) -> Access:
        children = () if properties is None else properties
        return max((_REVISIONS.get(self._w.of(child), Access.EDIT) for child in children), default=Access.EDIT)

    def _in_control(self, control: Element, scope: _Scope) -> _Scope:
        properties = self._w.child(control, "sdtPr")
        kinds = set() if properties is None else set(map(local_name, properties))
        locked = self._w.value(properties, "lock") in ("contentLocked", "sdtContentLocked")
        if locked or kinds & _NOT_TYPED or self._citations.is_control(properties):
            return scope.limited(Access.OPAQUE)
        return scope._replace(takes_comments=False) if "text" in kinds else scope

    def _paragraph(self, element: Element, scope: _Scope) -> list[Paragraph]:
        properties = self._w.child(element, "pPr")
        access = Access.OPAQUE if self._styles.skips_paragraph(properties) else Access.EDIT
        style = self._w.value(properties, "pStyle")
        draft = _Draft(element, style, self._plain(style, scope.table_style), access, scope)
        draft.listed = scope.in_cell or (properties is not None and self._styles.is_list_item(properties))
        draft.heading = properties is not None and self._styles.is_heading(properties)
        self._inline(element, draft, scope)
        if not draft.has_text:
            return draft.boxed
        return [draft.finish(self._part, draft.takes_comments, draft.marker), *draft.boxed]

    def _inline(self, parent: Element, draft: _Draft, scope: _Scope) -> None:
        w, scope = self._w, self._deeper(scope)
        for child in parent:
            name = w.of(child)
            if name in _BOOKMARKS:
                self._citations.meet(child)
            if name == "r":
                self._run(child, draft, scope)
            elif name in _RANGE_STARTS:
                is_leftover = child.get(w("name"), "").startswith(_LEFTOVER_BOOKMARKS)
                draft.open(child.get(w("id")), None if is_leftover else child)
            elif name in _RANGE_ENDS:
                draft.close(child.get(w("id")), child, counts_if_empty=False)
            elif name in _REVISIONS:
                draft.fixed()
                self._inline(child, draft, scope.limited(_REVISIONS[name]))
            elif name in _WRAPPERS:
                self._inline(child, draft, scope)
            elif name in ("hyperlink", "sdt", "fldSimple"):
                self._enclosed(child, draft, scope)
            elif not name and local_name(child):
                self._object(child, draft, scope)

    def _enclosed(self, element: Element, draft: _Draft, scope: _Scope) -> None:
        name = self._w.of(element)
        if name == "sdt":
            scope = self._in_control(element, scope)
            if draft.takes_comments and not scope.takes_comments:
                draft.takes_comments, draft.marker = False, element
        elif name == "fldSimple" and not is_link(element.get(self._w("instr"), "")):
            draft.fixed()
            scope = scope.limited(Access.OPAQUE)
        elif self._citations.is_link(element):
            scope = scope.limited(Access.OPAQUE)
        else:
            scope = scope._replace(in_link=True)
        draft.open(element, element)
        self._inline(element, draft, scope)
        draft.close(element, element)

    def _run(self, run: Element, draft: _Draft, scope: _Scope) -> None:
        w = self._w
        properties = w.child(run, "rPr")
        cascade = self._styles.cascade
        formatting = draft.plain if properties is None else cascade.of_run(properties, draft.style, scope.table_style)
        if formatting.hidden:
            scope = scope.limited(Access.ABSENT)
        access = max(self._access(properties, formatting.font), scope.access, draft.access)
        if access is Access.EDIT and self._languages.is_foreign(run, formatting.language, draft.element):
            access = Access.READ
        # What the whole paragraph has from its style, as a heading has bold, sets no words apart.
        emphases = {
            "bold": formatting.bold > draft.plain.bold,
            "italic": formatting.italic != draft.plain.italic,
            "link": scope.in_link or (scope.fields.depth > 0 and scope.fields.in_prose),
        }
        kinds = [kind for kind, is_set in emphases.items() if is_set]
        with draft.emphasis(kinds) if kinds else nullcontext():
            self._content(run, draft, scope, access, look_of(w, run, properties))

    def _content(self, run: Element, draft: _Draft, scope: _Scope, access: Access, look: Look) -> None:
        w = self._w
        for child in run:
            name = w.of(child)
            here = access if scope.fields.in_prose else max(access, Access.OPAQUE)
            if name == "t":
                _add_text(draft, child, here, look)
            elif name == "fldChar":
                _mark_field(draft, child, scope.fields, child.get(w("fldCharType"), ""))
            elif name == "instrText":
                scope.fields.instruct(child.text or "")
            elif name == "softHyphen":
                draft.soft_hyphen(child, look)
            elif name in _CHARACTERS:
                draft.fixed("" if here is Access.ABSENT else _CHARACTERS[name], child)
            elif name in _NOTE_MARKS:
                draft.note(child)
                if scope.takes_comments and scope.access is Access.EDIT:
                    self._note_marks[name, child.get(w("id"))] = child
            elif name not in _UNSEEN and local_name(child):
                self._object(child, draft, scope)

    def _access(self, properties: Element | None, font: str) -> Access:
        if self._styles.skips_run(properties, font) or self._citations.in_bookmark:
            return Access.OPAQUE
        return Access.EDIT if self._w.child(properties, "rPrChange") is None else Access.READ

    def _object(self, element: Element, draft: _Draft, scope: _Scope) -> None:
        """A picture, a shape, a formula or a symbol. One that floats is not part of the sentence."""
        draft.fixed("" if scope.access is Access.ABSENT or _floats(element) else OPAQUE, element)
        if scope.takes_comments and scope.access is Access.EDIT:
            scope = scope._replace(marker=element)
        draft.boxed += self._blocks(element, scope if scope.fields.in_prose else scope.limited(Access.OPAQUE))


def _add_text(draft: _Draft, element: Element, access: Access, look: Look) -> None:
    text = "".join(map(str, element.itertext())) if len(element) else element.text
    if not text:
        return
    draft.has_text |= access is not Access.ABSENT and not text.isspace()
    if access is Access.EDIT and not len(element):
        draft.text(element, text, look)
    else:
        draft.fixed({Access.OPAQUE: OPAQUE, Access.ABSENT: ""}.get(access, text), element, text)


def _mark_field(draft: _Draft, element: Element, fields: Fields, kind: str) -> None:
    draft.fixed()
    if kind == "end":
        draft.close(fields.depth, element)
    fields.mark(kind)
    if kind == "begin":
        draft.open(fields.depth, element)


def _floats(element: Element) -> bool:
    while local_name(element) in ("AlternateContent", "Choice") and len(element):
        element = element[0]
    return any(local_name(shape) == "anchor" or "position:absolute" in shape.get("style", "") for shape in element)


def _merged(branches: list[list[Paragraph]]) -> list[Paragraph]:
    """A paragraph that an earlier branch has too becomes that one's twin."""
    merged: list[Paragraph] = []
    for branch in branches:
        waiting = defaultdict[str, deque[Paragraph]](deque)
        for paragraph in merged if branch else ():
            waiting[paragraph.passage.prose].append(paragraph)
        for paragraph in branch:
            if same := waiting[paragraph.passage.prose]:
                same.popleft().twins.extend([paragraph, *paragraph.twins])
            else:
                merged.append(paragraph)
    return merged
