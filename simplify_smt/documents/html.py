"""HTML, read with a tokeniser that follows the standard, and never built into a tree."""

import html
import re
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from turbohtml import Token, TokenType, tokenize

from simplify_smt.decisions.switches import Switch, read_switch
from simplify_smt.documents.document import ParsedDocument
from simplify_smt.documents.elements import OpenElements, is_inline
from simplify_smt.documents.front_matter import delimited_front_matter
from simplify_smt.documents.listing import html_list
from simplify_smt.documents.masks import MaskedBuilder, masked
from simplify_smt.documents.outline import Block, Outliner
from simplify_smt.documents.passage import Escape, Passage
from simplify_smt.documents.templates import html_masks
from simplify_smt.text.edits import Edit

_LETTER = re.compile(r"[^\W\d_]")
_LONE_RETURN = re.compile(r"\r(?!\n)")
_EMPHASES = frozenset({"a", "b", "dfn", "em", "i", "strong", "u"})
_OBJECTS = frozenset({"img", "input", "svg", "math"})


def with_newlines(text: str) -> str:
    """Makes a line end of a lone carriage return, and moves no offset."""
    return _LONE_RETURN.sub("\n", text)


class HtmlReader:
    """Collects the passages of a page. Markdown's reader gives it the HTML that it meets, and shares its state."""

    def __init__(self, source: str, *, edit_quotes: bool = False) -> None:
        self.source = source
        self.passages: list[Passage] = []
        self.figures: list[Passage] = []
        self.builder = MaskedBuilder(source)
        self.elements = OpenElements(edit_quotes=edit_quotes)
        self.escape: Escape = self.escape_html
        self.switches: list[Switch] = []
        self._switched_on = True

    @cached_property
    def _characters(self) -> frozenset[str]:
        return frozenset(self.source)

    def escape_html(self, text: str) -> str:
        """A character that the page does not already have may not be in the encoding that it declares."""
        text = html.escape(text, quote=False)
        return (
            text
            if text.isascii()
            else "".join(
                found if found.isascii() or found in self._characters else f"&#{ord(found)};" for found in text
            )
        )

    @property
    def editable(self) -> bool:
        return self._switched_on and self.elements.editable

    @property
    def listed(self) -> bool:
        return self.elements.listed

    @property
    def in_heading(self) -> bool:
        return self.elements.in_heading

    def end_passage(self) -> None:
        passage = self.builder.take(self.escape, listed=self.listed, heading=self.in_heading)
        if _LETTER.search(passage.prose):
            self.passages.append(passage)
        elif any(map(str.isdigit, passage.prose)):
            self.figures.append(passage)

    def feed(self, text: str, offset: int) -> None:
        """`text` is the source from `offset` on."""
        # The tokeniser would drop the carriage returns, and with them the offsets.
        text = with_newlines(text).replace("\r", " ")
        line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        for token in tokenize(text, resolve_references=False, capture_source=True):
            start, data = line_starts[token.line - 1] + token.col, token.data or ""
            if token.type is not TokenType.TEXT:
                self._markup(token, offset + start, offset + start + len(token.source or ""))
            elif self.editable and not token.source and text.startswith(data, start):
                self.builder.wrapped_text(offset + start, data)
            else:
                self.builder.fixed(offset + start, offset + start + len(data))

    def _markup(self, token: Token, start: int, end: int) -> None:
        if token.type is TokenType.CHARACTER_REFERENCE and self.editable:
            self.builder.fixed(start, end, token.data or "")
        elif token.type is TokenType.COMMENT:
            if switch := read_switch(token.data or "", start):
                self._switch(switch)
        elif token.tag is None:
            self.builder.fixed(start, end)
        else:
            self._tag(token.tag, token, start, end)

    def _switch(self, switch: Switch) -> None:
        is_total = not switch.names and not switch.next_only
        if is_total:
            self._switched_on = switch.on
        if switch.on or not is_total:
            self.switches.append(switch)

    def _tag(self, tag: str, token: Token, start: int, end: int) -> None:
        starts = token.type is TokenType.START_TAG
        if not is_inline(tag):
            self.end_passage()
        elif tag == "br":
            self.builder.fixed(start, end, "\n")
        elif tag in _OBJECTS:
            self.builder.fixed(start, end)
        elif tag == "wbr":
            pass
        elif starts:
            self.builder.open(tag, start, end, emphasis=tag in _EMPHASES)
        else:
            self.builder.close(tag, start, end, emphasis=tag in _EMPHASES)
        if starts:
            self.elements.start(tag, token)
        else:
            self.elements.end(tag)


def _page(source: str, edit_quotes: bool) -> str:
    page = with_newlines(source)
    page = masked(page, delimited_front_matter(page))
    return masked(page, html_masks(page, edit_quotes))


class HtmlDocument(ParsedDocument):
    def __init__(self, source: str, *, edit_quotes: bool = False) -> None:
        page, self._edit_quotes = _page(source, edit_quotes), edit_quotes
        reader = HtmlReader(page, edit_quotes=edit_quotes)
        reader.feed(page, 0)
        reader.end_passage()
        self.switches, self.figures = reader.switches, reader.figures
        super().__init__(source, reader.passages)

    def outline(self) -> list[Block]:
        from simplify_smt.documents.outlines import HtmlOutline

        outliner = Outliner(self.source, self._passages)
        HtmlOutline(outliner).feed(_page(self.source, self._edit_quotes))
        return outliner.finish()

    def list_edits(self, index: int, breaks: Sequence[Edit]) -> list[Edit]:
        return html_list(self.passage(index), self.source, breaks)
