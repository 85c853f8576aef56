"""Markdown: CommonMark with tables, footnotes and HTML, once what its dialects add has been masked."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Self

import numpy as np
import pyromark
from pyromark import Options
from turbohtml import Token, TokenType

from simplify_smt.documents.anchors import anchor_key, linked_anchors
from simplify_smt.documents.blocks import block_masks, glossary_masks
from simplify_smt.documents.carrying import check_kept
from simplify_smt.documents.containers import CALLOUTS, name_parts
from simplify_smt.documents.document import ParsedDocument
from simplify_smt.documents.front_matter import front_matter
from simplify_smt.documents.html import HtmlReader, with_newlines
from simplify_smt.documents.listing import markdown_list
from simplify_smt.documents.masks import masked
from simplify_smt.documents.outline import Block, Outliner
from simplify_smt.documents.placing import Placed
from simplify_smt.documents.templates import markdown_masks
from simplify_smt.guards.replies import Refused
from simplify_smt.text.edits import Edit, apply_edits, moved, outside
from simplify_smt.text.findings import Finding
from simplify_smt.text.lists import list_break

_PARSER = pyromark.Markdown(
    options=Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH | Options.ENABLE_TASKLISTS
)
# `> [!TIP]`, `> **Note**`, `> Warning:`, or a quotation that opens with an emoji.
_CALLOUT = re.compile(
    rf"""[\s>]*+(?:\[![\w|-]+\] | :[a-z_]+: | [\u2139\u2600-\u27bf\U0001f300-\U0001faff]
        | (?:\#+\ )?[*_]*+(?:{"|".join(sorted(CALLOUTS))})s?(?:[*_:!]|\ *\r?\n))""",
    re.VERBOSE | re.IGNORECASE,
)
_CLASSES_BEFORE = re.compile(r"\{:([^{}\n]*)\}[ \t\r]*\n[ \t]*\Z")
_CLASSES_AFTER = re.compile(r"[ \t]*\{:?([^{}\n]*)\}")
_MAX_CLASSES = 100
_HTML_HEADING = re.compile(r"h[1-6]")
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~$#{}]|&(?=#?\w+;)")
_LINE_PREFIX = re.compile(r"[ \t>]*")
_CONTINUATION = re.compile(r"([\r\n])[ \t>]+")
# Text in brackets may be a label that another file, a wiki or a site generator defines.
_LABEL = re.compile(r"\[[^\[\]]{1,999}\](?:\([^()]{0,999}\))?")
_BESIDE_A_LABEL = re.compile(r"!\[|\][(\[]|\A\[[^\]]*+\]:")
_PLAIN_WORDS = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_WORD_START = re.compile(r" (?=[^\W\d_])")
_REACH = 2_100
"""Further than a label with its address."""
_SPANS = frozenset({"Emphasis", "Strong", "Strikethrough", "Link"})


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _named(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _events(text: str) -> Iterator[tuple[str, Any, int, int]]:
    """The parser counts bytes, and these offsets count characters."""
    characters: Sequence[int] = range(len(text) + 1)
    if not text.isascii():
        starts_character = np.frombuffer(b"\x80" + text.encode(), np.uint8) & 0xC0 != 0x80
        characters = np.cumsum(starts_character, dtype=np.int32).data
    for event, span in _PARSER.events_with_range(text):
        yield *_named(event), characters[span["start"]], characters[span["end"]]


def _skeleton(text: str) -> list[object]:
    """The markup of one paragraph, taken out of its list or quotation."""
    events = _PARSER.events(_CONTINUATION.sub(r"\1", with_newlines(text)))
    return [event for event in events if _named(event)[0] not in ("Text", "SoftBreak")]


def _markup(text: str) -> Counter[str]:
    """In any order, and with what would make a link or a picture of a label that is defined elsewhere."""
    return Counter([*map(repr, _skeleton(text)), *_BESIDE_A_LABEL.findall(text)])


def _common_mark(text: str, edit_quotes: bool) -> str:
    text = masked(text, front_matter(text))
    text = masked(text, glossary_masks(text))
    text = masked(text, block_masks(text, edit_quotes))
    return masked(text, markdown_masks(text, edit_quotes))


def _is_callout(text: str, start: int, end: int) -> bool:
    """Whether a block quotation is the author's own note, by its first words or by a class beside it."""
    if _CALLOUT.match(text, start):
        return True
    classes = _CLASSES_BEFORE.search(text, max(start - _MAX_CLASSES, 0), start) or _CLASSES_AFTER.match(text, end)
    return bool(classes and CALLOUTS & name_parts(classes[1]))


class _Reader(HtmlReader):
    def __init__(self, source: str, anchors: Collection[str], edit_quotes: bool) -> None:
        self._unmasked = with_newlines(source)
        super().__init__(_common_mark(self._unmasked, edit_quotes), edit_quotes=edit_quotes)
        self._edit_quotes = edit_quotes
        self.escape = _escape
        self.extents: dict[int, tuple[int, int]] = {}
        """Where each passage that is not in a block of HTML lies, with its markup."""
        self._anchors = anchors
        self._extent: tuple[int, int] | None = None
        self._height = len(self.elements)
        self._wrap: tuple[int, int] | None = None
        self._in_label = self._in_heading = False
        self._items = 0

    def read(self) -> None:
        events = _events(self.source)
        for name, value, start, end in events:
            tag, details = _named(value) if name in ("Start", "End") else ("", None)
            if name == "Rule" or (tag and tag not in _SPANS and tag != "Image"):
                self._end_block(is_heading=(name, tag) == ("End", "Heading"))
                self._in_heading = (name, tag) == ("Start", "Heading")
                if tag == "HtmlBlock":
                    self._html_block(events)
                elif tag in ("Item", "TableCell"):
                    self._items += 1 if name == "Start" else -1
                elif tag == "CodeBlock" or ((name, tag) == ("Start", "BlockQuote") and self._is_quotation(start, end)):
                    _skip(events)
            elif name != "TaskListMarker":
                self._before_inline(end if name == "End" else start, start if name == "Start" else end)
                if tag == "Image":
                    _skip(events)
                    self._before_inline(end, end)
                    self.builder.fixed(start, end)
                elif tag:
                    self._span(name == "Start", tag, details, start, end)
                else:
                    self._inline(name, value, start, end)

    @property
    def listed(self) -> bool:
        return self._items > 0 or super().listed

    @property
    def in_heading(self) -> bool:
        return self._in_heading or super().in_heading

    def _is_quotation(self, start: int, end: int) -> bool:
        return not (self._edit_quotes or _is_callout(self._unmasked, start, end))

    def _tag(self, tag: str, token: Token, start: int, end: int) -> None:
        if token.type is TokenType.END_TAG and _HTML_HEADING.fullmatch(tag):
            self._end_heading()
        super()._tag(tag, token, start, end)

    def end_passage(self) -> None:
        count = len(self.passages)
        super().end_passage()
        if self._extent and len(self.passages) > count:
            self.extents[count] = self._extent
        self._extent = self._wrap = None

    def _end_heading(self) -> None:
        count = len(self.passages)
        self.end_passage()
        if len(self.passages) > count and self._is_linked(count):
            del self.passages[count]
            self.extents.pop(count, None)

    def _end_block(self, *, is_heading: bool) -> None:
        if is_heading:
            self._end_heading()
        else:
            self.end_passage()
        self.elements.unwind(self._height)
        self._height = len(self.elements)

    def _is_linked(self, index: int) -> bool:
        passage = self.passages[index]
        texts = [
            "".join(text[piece.start : piece.end] for piece in passage.pieces) for text in (self.source, self._unmasked)
        ]
        return any(anchor_key(text) in self._anchors for text in (*texts, passage.prose))

    def _html_block(self, events: Iterator[tuple[str, Any, int, int]]) -> None:
        lines = []
        for name, _, start, end in events:
            if name == "End":
                break
            if name == "Html":
                lines.append((start, end))
        if lines:
            ends = [lines[0][0], *(end for _, end in lines)]
            text = "".join(
                self.source[start:end].rjust(end - done) for done, (start, end) in zip(ends, lines, strict=False)
            )
            self.escape = self.escape_html
            self.feed(text, ends[0])
            self.end_passage()
            self.escape, self._height = _escape, len(self.elements)

    def _before_inline(self, start: int, end: int) -> None:
        self._extent = self._extent[0] if self._extent else start, end
        if self._wrap:
            prefix = _LINE_PREFIX.match(self.source, self._wrap[1], start)
            self.builder.wrap(self._wrap[0], prefix.end() if prefix else self._wrap[1])
            self._wrap = None

    def _span(self, starts: bool, tag: str, details: Any, start: int, end: int) -> None:
        if tag == "Link":
            # The text of any other kind of link is its label or its address.
            self._in_label = starts and details["link_type"] not in ("Inline", "Reference")
        if starts:
            self.builder.open(tag, start, end, emphasis=tag != "Strikethrough")
        else:
            self.builder.close(tag, start, end, emphasis=tag != "Strikethrough")

    def _inline(self, name: str, value: Any, start: int, end: int) -> None:
        if name == "InlineHtml":
            self.feed(self.source[start:end], start)
        elif name == "FootnoteReference":
            self.builder.note(start, end)
        elif name == "Code" or (name == "Text" and not self.editable):
            self.builder.fixed(start, end)
        elif name == "SoftBreak" and not self._in_label:
            self._wrap = start, end
        elif name in ("SoftBreak", "HardBreak"):
            self.builder.fixed(start, end, "\n")
        elif name == "Text" and (self._in_label or self.source[start:end] != value):
            self.builder.fixed(start, end, value)
        elif name == "Text":
            escaped = self.source[start - 1 : start] == "\\" and not value[:1].isalnum()
            if escaped:
                self.builder.fixed(start - 1, start + 1, value[0])
                self._extent = self._extent and (min(self._extent[0], start - 1), end)
            self.builder.text(start + escaped, end)


def _skip(events: Iterator[tuple[str, Any, int, int]]) -> None:
    """Passes over the rest of the element that has just started."""
    depth = 1
    while depth:
        name = next(events)[0]
        depth += (name == "Start") - (name == "End")


def _gains_an_indent(before: str, after: str) -> bool:
    return after[:1].isspace() and not before[:1].isspace()


def _swaps_words(change: Placed) -> bool:
    return all(_PLAIN_WORDS.fullmatch(text) for text in (change.source.original, change.source.replacement))


class MarkdownDocument(ParsedDocument):
    def __init__(self, source: str, anchors: frozenset[str] = frozenset(), *, edit_quotes: bool = False) -> None:
        """`anchors` are those that other documents link to."""
        reader = _Reader(source, anchors | linked_anchors(source), edit_quotes)
        reader.read()
        self._edit_quotes = edit_quotes
        self._extents, self.switches, self.figures = reader.extents, reader.switches, reader.figures
        super().__init__(source, reader.passages)

    def spliced(self, source: str, index: int, excerpt: Self, number: int, offset: int) -> Self:
        other, growth = super().spliced(source, index, excerpt, number, offset), len(source) - len(self.source)
        other._extents = {
            it: (start + growth, end + growth) if it > index else (start, end)
            for it, (start, end) in self._extents.items()
        }
        if index in self._extents and number in excerpt._extents:
            other._extents[index] = self._extents[index][0], excerpt._extents[number][1] + offset
        return other

    def outline(self) -> list[Block]:
        from simplify_smt.documents.outlines import markdown_outline

        outliner = Outliner(self.source, self._passages)
        text = _common_mark(with_newlines(self.source), self._edit_quotes)
        markdown_outline(outliner, self.source, text, _events(text))
        return outliner.finish()

    def list_edits(self, index: int, breaks: Sequence[Edit]) -> list[Edit]:
        extent = self._extents.get(index)
        return markdown_list(self.passage(index), self.source, breaks, *extent) if extent else []

    def place(self, index: int, edits: Sequence[Edit]) -> list[Placed]:
        if not edits:
            return []
        near = _LABEL.finditer(self.paragraphs[index], max(edits[0].start - _REACH, 0), edits[-1].end + _REACH)
        labels = (found.span() for found in near)
        changes = super().place(index, outside(labels, edits))
        if index not in self._extents or all(map(_swaps_words, changes)) or self._keeps_markup(index, changes):
            return changes
        return list(filter(_swaps_words, changes))

    def carry(self, index: int, finding: Finding) -> list[Placed]:
        changes = super().carry(index, finding)
        new = apply_edits(finding.original, [moved(change.prose, -finding.start) for change in changes])
        check_kept(finding.original, new, (found.span() for found in _LABEL.finditer(finding.original)), "label")
        return changes

    def together(self, index: int, changes: list[Placed]) -> list[Placed]:
        # A list's breaks are meant to make markup, and were judged as they were placed.
        if index in self._extents and (worded := [it for it in changes if not list_break(it.prose)]):
            before, after = self._before_and_after(index, worded)
            if _gains_an_indent(before, after) or _markup(before) != _markup(after):
                raise Refused("markup", "Markdown would read its marks differently beside the new words")
        return changes

    def _before_and_after(self, index: int, changes: Sequence[Placed]) -> tuple[str, str]:
        """Of a very long paragraph, only the words around the changes."""
        start, end = self._extents[index]
        low = changes[0].source.start - _REACH
        if low > start and (word := _WORD_START.search(self.source, low, low + _REACH // 2)):
            start = word.end()
        before = self.source[start : min(end, changes[-1].source.end + _REACH)]
        return before, apply_edits(before, (moved(change.source, -start) for change in changes))

    def _keeps_markup(self, index: int, changes: Sequence[Placed]) -> bool:
        """What a mark means depends on its neighbours, so only the parser can tell."""
        before, after = self._before_and_after(index, changes)
        return not _gains_an_indent(before, after) and _skeleton(before) == _skeleton(after)
