"""Decides which styles and fonts mark text that is left alone."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from simplify_smt.documents.word.formatting import Cascade
from simplify_smt.documents.word.names import Element, Names

_NOT_PROSE = re.compile(
    r"\b(?:code(?! of\b)|codeblock|verbatim|preformatted|teletype|typewriter|monospaced?|macro|console|terminal"
    r"|source text|program ?listing|html (?:keyboard|sample|variable)|bibliography)\b"
)
# Word gives its own styles English names in every language, but translates their ids, and other programs copy those.
# Block Text is Pandoc's.
_QUOTATION = re.compile(
    r"\b(?:(?:block|pull|intense)?quot(?:e|ation)s?|block text|epigraph|extract|html cite"
    r"|(?:block|intensives)?zitat|cita(?:at|t|tion|zione|ção)?|sitat|cytat|lainaus|цитата|引用)\b"
)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])|[-_]")
# Courier is not here, since whole manuscripts are set in it.
_HEADING, _BODY_LEVEL = re.compile(r"heading\d|(?:sub)?title"), "9"
_CODE_FONT = re.compile(r"\b(?:Consolas|Menlo|Monaco|Inconsolata|Console|(?:SF)?Mono|Code)\b", re.IGNORECASE)


@lru_cache
def is_code_font(font: str) -> bool:
    return bool(_CODE_FONT.search(font))


def _key(label: str) -> str:
    return label.replace(" ", "").casefold()


class Styles:
    """Leaves alone the styles that the user names, and those for code and quotations with all based on them."""

    def __init__(
        self, w: Names, sheets: Iterable[Element], named: Collection[str], *, edit_quotes: bool = False
    ) -> None:
        sheets = list(sheets)
        self._w, self.cascade = w, Cascade(w, sheets)
        self._named = {_key(label) for label in named}
        self._kinds = (_NOT_PROSE,) if edit_quotes else (_NOT_PROSE, _QUOTATION)
        self._skipped = dict.fromkeys(self._of_kinds(), True)
        self._known = {_key(it.get(w("name"), "")) for sheet in sheets for it in sheet.iter(w("lsdException"))}
        for style_id, style in self.cascade.styles.items():
            keys = set(map(_key, self._labels(style)))
            self._known |= keys
            if keys & self._named:
                # A paragraph style that is put on a few words becomes its linked character style.
                self._skipped |= dict.fromkeys(filter(None, (style_id, w.value(style, "link"))), True)
            self._skipped.setdefault(style_id, False)

    def _labels(self, style: Element) -> list[str]:
        w = self._w
        return [*filter(None, (style.get(w("styleId")), w.value(style, "name"), *w.value(style, "aliases").split(",")))]

    def _names_a_kind(self, label: str) -> bool:
        words = _WORD_BREAK.sub(" ", label).lower()
        return any(kind.search(words) for kind in self._kinds)

    def _of_kinds(self) -> list[str]:
        styles, heirs = self.cascade.styles, defaultdict(list)
        for style_id, style in styles.items():
            if base := self._w.value(style, "basedOn"):
                heirs[base].append(style_id)
            if linked := self._w.value(style, "link"):
                heirs[style_id].append(linked)
        found = [style_id for style_id, style in styles.items() if any(map(self._names_a_kind, self._labels(style)))]
        for style_id in found:
            found += heirs.pop(style_id, ())
        return found

    def _skips(self, style_id: str) -> bool:
        if style_id not in self._skipped:
            self._known.add(_key(style_id))
            self._skipped[style_id] = _key(style_id) in self._named or self._names_a_kind(style_id)
        return bool(style_id) and self._skipped[style_id]

    def has(self, label: str) -> bool:
        """Whether the file defines such a style, lists it among Word's own, or has used it in what has been read."""
        return _key(label) in self._known

    def is_list_item(self, properties: Element) -> bool:
        w = self._w
        style = self.cascade.styles.get(w.value(properties, "pStyle"))
        numbers = (w.value(w.child(its, "numPr"), "numId") for its in (properties, w.child(style, "pPr")))
        return next(filter(None, numbers), "0") != "0" and w.child(w.child(style, "pPr"), "outlineLvl") is None

    def is_heading(self, properties: Element) -> bool:
        w = self._w
        style_id = w.value(properties, "pStyle")
        style = self.cascade.styles.get(style_id)
        levels = (w.value(its, "outlineLvl") for its in (properties, w.child(style, "pPr")))
        if level := next(filter(None, levels), ""):
            return level != _BODY_LEVEL
        return any(map(_HEADING.fullmatch, map(_key, (style_id, w.value(style, "name"), w.value(style, "basedOn")))))

    def skips_paragraph(self, properties: Element | None) -> bool:
        return self._skips(self._w.value(properties, "pStyle") or self.cascade.default_style)

    def skips_run(self, properties: Element | None, font: str | None = None) -> bool:
        """`font` is the run's, where its paragraph and table have been taken into account."""
        font = self.cascade.of_run(properties).font if font is None else font
        return self._skips(self._w.value(properties, "rStyle")) or is_code_font(font)
