"""Decides which styles and fonts mark text that is left alone."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from simplify_smt.documents.word.names import Element, Names

_NOT_PROSE = re.compile(
    r"\b(?:code(?! of\b)|codeblock|verbatim|preformatted|teletype|typewriter|monospaced?|macro|console|terminal"
    r"|source text|program ?listing|html (?:keyboard|sample|variable)|bibliography)\b"
)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])|[-_]")
# Courier is not here, since whole manuscripts are set in it.
_CODE_FONT = re.compile(r"\b(?:Consolas|Menlo|Monaco|Inconsolata|Console|Mono|Code)\b")


def _is_not_prose(label: str) -> bool:
    return bool(_NOT_PROSE.search(_WORD_BREAK.sub(" ", label).lower()))


def _key(label: str) -> str:
    return label.replace(" ", "").casefold()


class Styles:
    """Leaves alone the styles that the user names, and those for code with all that are based on them."""

    def __init__(self, w: Names, sheets: Iterable[Element], named: Collection[str]) -> None:
        self._w = w
        self._named = {_key(label) for label in named}
        self._default = ""
        self._skipped: dict[str, bool] = {}
        styles = {style.get(w("styleId"), ""): style for sheet in sheets for style in sheet.iterchildren(w("style"))}
        for style_id, style in styles.items():
            if style.get(w("type")) == "paragraph" and style.get(w("default")) in ("1", "true", "on"):
                self._default = style_id
            if any(_key(label) in self._named for label in self._labels(style)):
                # A paragraph style that is put on a few words becomes its linked character style.
                self._skipped |= dict.fromkeys(filter(None, (style_id, w.value(style, "link"))), True)
        self._skipped |= dict.fromkeys(self._for_code(styles), True)

    def _labels(self, style: Element) -> list[str]:
        w = self._w
        return [*filter(None, (style.get(w("styleId")), w.value(style, "name"), *w.value(style, "aliases").split(",")))]

    def _for_code(self, styles: dict[str, Element]) -> list[str]:
        heirs = defaultdict(list)
        for style_id, style in styles.items():
            if base := self._w.value(style, "basedOn"):
                heirs[base].append(style_id)
        found = [style_id for style_id, style in styles.items() if any(map(_is_not_prose, self._labels(style)))]
        for style_id in found:
            found += heirs.pop(style_id, ())
        return found

    def _skips(self, style_id: str) -> bool:
        if style_id not in self._skipped:
            self._skipped[style_id] = _key(style_id) in self._named or _is_not_prose(style_id)
        return bool(style_id) and self._skipped[style_id]

    def skips_paragraph(self, properties: Element | None) -> bool:
        return self._skips(self._w.value(properties, "pStyle") or self._default)

    def skips_run(self, properties: Element) -> bool:
        fonts = self._w.child(properties, "rFonts")
        in_code_font = fonts is not None and bool(_CODE_FONT.search(fonts.get(self._w("ascii"), "")))
        return in_code_font or self._skips(self._w.value(properties, "rStyle"))
