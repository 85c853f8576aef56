"""Makes the outlines of plain text, HTML and Markdown."""

import re
from collections import Counter
from collections.abc import Iterable
from html import unescape
from itertools import accumulate
from typing import Any

from turbohtml import Token, TokenType, tokenize

from simplify_smt.documents.elements import is_inline
from simplify_smt.documents.outline import Outliner
from simplify_smt.text.edits import OPAQUE

MAX_DEPTH = 24
_CONTAINERS = frozenset({"ul", "ol", "li", "table", "tr", "td", "th", "blockquote"})
_ROLES = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "pre"})
_UNSEEN = frozenset({"script", "style", "template", "svg", "noembed", "noframes", "iframe"})
_SIBLINGS = {"li": ("li",), "td": ("td", "th"), "th": ("td", "th"), "tr": ("td", "th", "tr")}
_MARKDOWN = {
    "Item": "li",
    "BlockQuote": "blockquote",
    "Table": "table",
    "TableHead": "tr",
    "TableRow": "tr",
    "TableCell": "td",
}
_UNDERLINE = re.compile(r"[ \t]*(?:(=)={2,}|-{3,})\s*")


def plain_outline(outliner: Outliner, lines: Iterable[re.Match[str]]) -> None:
    """Each line has an indent, perhaps a marker, and its text."""
    lines, fenced = list(lines), False
    for line, following in zip(lines, [*(it[0] for it in lines[1:]), ""], strict=True):
        marker, text = (line["marker"] or "").strip(), line["text"]
        if text.startswith("```"):
            fenced = not fenced
            outliner.end_block("pre" if fenced else "p")
        elif fenced:
            outliner.text(*line.span(), line[0])
        elif not (marker or text.strip()) or _UNDERLINE.fullmatch(text):
            _close_all(outliner)
        else:
            _start_line(outliner, marker, ">" in line["indent"], _UNDERLINE.fullmatch(following))
            outliner.text(line.start("text"), line.end(), f"{text} ")


def _close_all(outliner: Outliner, keep: int = 0) -> None:
    outliner.end_block()
    while len(outliner.within) > keep:
        outliner.close()


def _start_line(outliner: Outliner, marker: str, quoted: bool, underline: re.Match[str] | None) -> None:
    outermost = outliner.within[0].name if outliner.within else ""
    if quoted:
        if outermost != "blockquote":
            _close_all(outliner)
            outliner.open("blockquote")
    elif marker.startswith("#") or (underline and not marker):
        _close_all(outliner)
        outliner.end_block(f"h{len(marker) or (1 if underline and underline[1] else 2)}")
    elif marker:
        name = "ol" if marker.endswith((".", ")")) else "ul"
        _close_all(outliner, keep=outermost == name)
        if outermost != name:
            outliner.open(name)
        outliner.open("li", marker=marker * (name == "ol"))
    elif outermost == "blockquote" or outliner.role != "p":
        _close_all(outliner)


class HtmlOutline:
    def __init__(self, outliner: Outliner) -> None:
        self._outliner, self._unseen = outliner, Counter[str]()
        self._first_number: int | None = None

    def feed(self, text: str, offset: int = 0) -> None:
        """`text` is the source from `offset` on, with no lone carriage return."""
        text = text.replace("\r", " ")
        line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        for token in tokenize(text, resolve_references=False, capture_source=True):
            if token.tag:
                self._tag(token.tag, token)
            elif token.type in (TokenType.TEXT, TokenType.CHARACTER_REFERENCE) and not self._unseen.total():
                start, data = offset + line_starts[token.line - 1] + token.col, token.data or ""
                self._outliner.text(start, start + len(token.source or data), data.replace(OPAQUE, ""))

    def _tag(self, tag: str, token: Token) -> None:
        outliner, starts = self._outliner, token.type is TokenType.START_TAG
        if tag in _UNSEEN:
            self._unseen[tag] = max(self._unseen[tag] + (not token.self_closing if starts else -1), 0)
        elif tag not in _CONTAINERS:
            if not is_inline(tag):
                outliner.end_block(tag if starts and tag in _ROLES else "p")
        elif starts:
            self._open(tag, token)
        elif tag in (names := [it.name for it in outliner.within]):
            _close_all(outliner, keep=len(names) - 1 - names[::-1].index(tag))

    def _open(self, tag: str, token: Token) -> None:
        outliner = self._outliner
        while outliner.within and outliner.within[-1].name in _SIBLINGS.get(tag, ()):
            outliner.close()
        if len(outliner.within) < MAX_DEPTH:
            start = token.attr("start") or ""
            outliner.open(tag, self._first_number, (token.attr("type") or "")[:1] * (tag == "ol"))
            self._first_number = int(start) if start.isdecimal() and len(start) < 10 else None


def markdown_outline(outliner: Outliner, source: str, masked: str, events: Iterable[tuple[str, Any, int, int]]) -> None:
    """The events are those of the `masked` source. What a mask hides as a block is shown as it is written."""
    html, depth, shown_to = HtmlOutline(outliner), 0, 0
    first_number: int | None = None
    for name, value, start, end in events:
        if name in ("Start", "End"):
            tag, details = _named(value)
            container = ("ul" if details is None else "ol") if tag == "List" else _MARKDOWN.get(tag)
            if container == "td" and name == "Start" and _is_first_row(outliner):
                container = "th"
            if container:
                depth += 1 if name == "Start" else -1
                if name == "Start" and depth <= MAX_DEPTH:
                    outliner.open(container, first_number)
                    first_number = details if tag == "List" else None
                elif name == "End" and depth < MAX_DEPTH and outliner.within:
                    outliner.close()
            elif (name, tag) == ("Start", "Heading") and not masked[start:end].strip(f"# \r\n{OPAQUE}"):
                outliner.end_block("pre")
                outliner.text(start, end, source[start:end])
            elif tag in ("Heading", "CodeBlock", "Paragraph", "HtmlBlock"):
                role = details["level"].lower() if (name, tag) == ("Start", "Heading") else "p"
                outliner.end_block("pre" if (name, tag) == ("Start", "CodeBlock") else role)
            if (name, tag) == ("Start", "HtmlBlock"):
                html.feed(masked[start:end], start)
            elif (name, tag, outliner.role) == ("Start", "Heading", "pre"):
                shown_to = end
        elif name in ("Text", "Code") and start >= shown_to:
            outliner.text(start, end, unescape(source[start:end]) if OPAQUE in value else value)
        elif name in ("SoftBreak", "HardBreak"):
            outliner.text(start, end, " ")


def _named(value: Any) -> tuple[str, Any]:
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def _is_first_row(outliner: Outliner) -> bool:
    return len(outliner.within) > 1 and outliner.within[-1].serial == outliner.within[-2].serial + 1
