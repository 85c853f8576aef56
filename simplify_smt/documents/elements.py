"""Follows which HTML elements are open, to know whether the text at hand may be edited."""

from collections import Counter
from typing import NamedTuple

from turbohtml import Token

from simplify_smt.documents.containers import CALLOUTS, name_parts

_INLINE = frozenset(
    """a abbr acronym b bdi bdo big cite code data del dfn em font i img input ins kbd label mark math nobr q ruby rp
    rt s samp small span strike strong sub sup svg time tt u var wbr br""".split()
)
_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
# The text of an option is the value that its form sends, and `cite` holds the title of a work.
_NOT_PROSE = frozenset(
    """script style pre code kbd samp var tt xmp listing plaintext textarea select datalist svg math iframe noembed
    noframes cite""".split()
)
_QUOTATIONS = frozenset({"blockquote", "q"})
# Sites mark labels, maths and code with these.
_KEPT_CLASSES = frozenset("notranslate guilabel menuselection uicontrol math katex sourceCode".split())
# A browser carries these on into the next paragraph if they are not closed.
_LASTING = frozenset({"code", "tt"})
_HEADINGS = "h1", "h2", "h3", "h4", "h5", "h6"
_CELLS = frozenset({"td", "th", "tr", "table"})
_ENDED_BY = {"li": {"li"}, "dt": {"dt", "dd"}, "dd": {"dt", "dd"}, "td": {"td", "th", "tr"}, "th": {"td", "th", "tr"}}


def is_inline(tag: str) -> bool:
    """Custom elements are inline unless a style says otherwise, and so are those that Word adds to a page."""
    return tag in _INLINE or "-" in tag or ":" in tag


class _Element(NamedTuple):
    tag: str
    frozen: bool
    foreign: bool


class OpenElements:
    def __init__(self, *, edit_quotes: bool = False) -> None:
        self._edit_quotes = edit_quotes
        self._stack = [_Element("", frozen=False, foreign=False)]
        self._counts: Counter[str] = Counter()
        self._lasting = 0

    def __len__(self) -> int:
        return len(self._stack)

    @property
    def editable(self) -> bool:
        top = self._stack[-1]
        return not (top.frozen or top.foreign or self._lasting)

    def start(self, tag: str, token: Token) -> None:
        if not is_inline(tag) and not self._stack[-1].frozen:
            self.end("p")
            if tag in _ENDED_BY.get(self._stack[-1].tag, ()):
                self.unwind(len(self) - 1)
        in_xml = tag in ("svg", "math") or self._counts["svg"] or self._counts["math"]
        if tag in _VOID or (token.self_closing and in_xml):
            return
        parent, language = self._stack[-1], token.attr("lang") or token.attr("xml:lang")
        frozen = parent.frozen or self._is_kept(tag, token)
        foreign = language.lower().replace("_", "-").split("-")[0] != "en" if language else parent.foreign
        self._stack.append(_Element(tag, frozen, foreign))
        self._counts[tag] += 1
        self._lasting += tag in _LASTING

    @property
    def listed(self) -> bool:
        return any(self._counts[tag] for tag in ("li", "dt", "td", "th"))

    @property
    def in_heading(self) -> bool:
        return any(map(self._counts.get, _HEADINGS))

    def _is_kept(self, tag: str, token: Token) -> bool:
        classes = token.attr("class") or ""
        if tag in _QUOTATIONS and not self._edit_quotes and CALLOUTS.isdisjoint(name_parts(classes)):
            return True
        marked = token.attr("translate") == "no" or not _KEPT_CLASSES.isdisjoint(classes.split())
        return tag in _NOT_PROSE or (marked and tag not in ("html", "body"))

    def end(self, tag: str) -> None:
        if tag in _LASTING:
            self._lasting = max(self._lasting - 1, 0)
        elif tag in _CELLS and self._counts[tag]:
            self._lasting = 0
        # The end of a stray inline element does not end a block of code that began inside it.
        in_code = self._stack[-1].frozen and not is_inline(self._stack[-1].tag)
        if self._counts[tag] and not (in_code and is_inline(tag) and tag not in _NOT_PROSE):
            while self._pop() != tag:
                pass

    def unwind(self, height: int) -> None:
        while len(self) > height:
            self._pop()

    def _pop(self) -> str:
        tag = self._stack.pop().tag
        self._counts[tag] -= 1
        return tag
