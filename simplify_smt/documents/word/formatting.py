"""Works out how a run looks, from its own settings, its styles and the document's defaults."""

from collections.abc import Iterable
from typing import NamedTuple

from simplify_smt.documents.word.names import Element, Names, is_on

_TOGGLES = ("vanish", "b", "i")
_Settings = dict[str, str]
"""By the name of its element, each setting that matters here. One that is switched off is ""."""


class Formatting(NamedTuple):
    hidden: bool
    bold: bool
    italic: bool
    font: str
    """That of Latin letters, or "" if the theme chooses it."""
    language: str


class Cascade:
    def __init__(self, w: Names, sheets: Iterable[Element]) -> None:
        self._w = w
        self.styles: dict[str, Element] = {}
        self.default_style = ""
        """That of a paragraph that names none."""
        self._defaults: _Settings = {}
        self._inherited: dict[str, _Settings] = {}
        self._combined: dict[tuple[str, str, str], _Settings] = {}
        for sheet in sheets:
            self._defaults |= self._settings(w.child(w.child(w.child(sheet, "docDefaults"), "rPrDefault"), "rPr"))
            for style in sheet.iterchildren(w("style")):
                self.styles[style_id := style.get(w("styleId"), "")] = style
                if style.get(w("type")) == "paragraph" and is_on(style.get(w("default"), "0")):
                    self.default_style = style_id

    def _settings(self, properties: Element | None) -> _Settings:
        w, settings = self._w, {}
        for child in () if properties is None else properties:
            name = w.of(child)
            if name in _TOGGLES:
                settings[name] = "on" * is_on(child.get(w("val")))
            elif name == "rFonts" and child.get(w("asciiTheme")):
                settings[name] = ""
            elif name in ("rFonts", "lang") and (value := child.get(w("val" if name == "lang" else "ascii"))):
                settings[name] = value
        return settings

    def _of_style(self, style_id: str) -> _Settings:
        """With what it takes from the styles that it is based on. A damaged file can base them in a circle."""
        chain = {}
        while style_id in self.styles and style_id not in chain and style_id not in self._inherited:
            chain[style_id] = self.styles[style_id]
            style_id = self._w.value(chain[style_id], "basedOn")
        settings = self._inherited.get(style_id, {})
        for heir, style in reversed(chain.items()):
            settings = self._inherited[heir] = settings | self._settings(self._w.child(style, "rPr"))
        return settings

    def _of_styles(self, table_style: str, paragraph_style: str, run_style: str) -> _Settings:
        if paragraph_style not in self.styles:
            paragraph_style = self.default_style
        layers = [*map(self._of_style, (table_style, paragraph_style, run_style))]
        settings = self._defaults | layers[0] | layers[1] | layers[2]
        for name in _TOGGLES:
            if name in settings:
                # Each kind of style that sets a toggle flips it, so italic within italic is upright.
                flips = sum(bool(layer.get(name)) for layer in layers)
                settings[name] = self._defaults.get(name) or "on" * (flips % 2)
        return settings

    def of_run(self, properties: Element | None, paragraph_style: str = "", table_style: str = "") -> Formatting:
        styles = table_style, paragraph_style, self._w.value(properties, "rStyle")
        if styles not in self._combined:
            self._combined[styles] = self._of_styles(*styles)
        settings = self._combined[styles] | self._settings(properties)
        return Formatting(
            bool(settings.get("vanish")),
            bool(settings.get("b")),
            bool(settings.get("i")),
            settings.get("rFonts", ""),
            settings.get("lang", ""),
        )
