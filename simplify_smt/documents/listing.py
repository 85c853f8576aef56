"""Writes the breaks of a list in the source of plain text, Markdown or HTML, where a paragraph can become one."""

import re
from collections.abc import Callable, Sequence
from itertools import chain

from simplify_smt.documents.passage import Passage, PieceKind
from simplify_smt.system.patterns import deferred
from simplify_smt.text.edits import Edit, near_edits
from simplify_smt.text.lists import FIRST_ITEM, LIST_END, NEXT_ITEM, list_break

_REACH = 500
_INDENT = deferred(r"(?:\A|[\r\n])([ \t]*)\Z")
# An underline makes a heading of the paragraph. A list or an indented block below would be drawn into the new list.
_UNDERLINED = deferred(r"[ \t]*(?:\r\n?|\n)[ \t]*(?:[-=~]+[ \t]*(?:[\r\n]|\Z)|\{)")
_DRAWN_IN = deferred(r"\s*[\r\n](?:[ \t]+\S|-\s)")
_OPENS_A_BLOCK = deferred(r"\d+[.)]\s|[-+*>#]+\s|\[[ xX]\]|\[[^\]]*\]:|```|~~~|<[^aA]")
_OPENING_TAG = deferred(r"(<p(?:\s[^<>]*)?>)\s*(?:<(?!p\b)[^<>/][^<>]*>\s*)*\Z", re.IGNORECASE)
_CLOSING_TAG = deferred(r"\s*</p\s*>", re.IGNORECASE)
_LAST_TAGS = deferred(r"(?:\s*</(?!p\b)\w+>)*\s*</p\s*>", re.IGNORECASE)
_INLINE_TAG = deferred(r"<(/?)(?!(?:br|wbr|img|input)\b)[a-z][^<>]*>", re.IGNORECASE)
_HAS_ID = deferred(r"\sid\s*=", re.IGNORECASE)


def _newline(passage: Passage, source: str) -> str:
    """The one just after the passage, or else just before it or near its start."""
    start, end = max(passage.pieces[0].start - _REACH, 0), passage.pieces[-1].end
    near = source[end : end + _REACH] + " " + source[start : start + 2 * _REACH]
    return "\r\n" if "\r\n" in near else "\r" if "\r" in near and "\n" not in near else "\n"


def _in_source(passage: Passage, source: str, breaks: Sequence[Edit], written: Callable[[Edit], str]) -> list[Edit]:
    """None of them, if one is inside a link or an emphasis, or is not plain space in the source."""
    edits, marked = [], near_edits(chain(passage.enclosed, passage.emphasised), breaks)
    for edit in breaks:
        start = passage.offset(edit.start) if edit.original else passage.end_offset(edit.end)
        end = passage.end_offset(edit.end)
        is_fixed = edit.original and passage.pieces[passage.piece_at(edit.start)].kind is PieceKind.FIXED
        if is_fixed or source[start:end].strip() or any(low < edit.end <= high for low, high in marked):
            return []
        edits.append(Edit(start, end, source[start:end], written(edit), edit.reason, edit.origin))
    return edits


def text_list(passage: Passage, source: str, breaks: Sequence[Edit]) -> list[Edit]:
    """For a paragraph of plain text that is no heading, list item or quotation. The list keeps its indent."""
    start, end = passage.pieces[0].start, passage.pieces[-1].end
    indent = _INDENT.search(source[max(start - _REACH, 0) : start])
    return _dashed(passage, source, breaks, indent[1], end) if indent else []


def markdown_list(passage: Passage, source: str, breaks: Sequence[Edit], start: int, end: int) -> list[Edit]:
    """For a paragraph at source[start:end] that is inside no other block."""
    if passage.listed or source[start - 1 : start] not in "\r\n" or _DRAWN_IN.match(source, end):
        return []
    edits = _dashed(passage, source, breaks, "", end)
    return [] if any(it.original and _OPENS_A_BLOCK.match(source, it.end) for it in edits) else edits


def _dashed(passage: Passage, source: str, breaks: Sequence[Edit], indent: str, end: int) -> list[Edit]:
    newline = _newline(passage, source)

    def written(edit: Edit) -> str:
        if not edit.original:  # The paragraph ends with the list, and needs only a blank line after it.
            return newline if re.compile(r"[ \t]*(?:\r\n?|\n)[ \t]*\S").match(source, end) else ""
        return re.sub("\n(?!\n)", f"\n{indent}", edit.replacement).replace("\n", newline)

    return [] if _UNDERLINED.match(source, end) else _in_source(passage, source, breaks, written)


def html_list(passage: Passage, source: str, breaks: Sequence[Edit]) -> list[Edit]:
    """For the whole content of a `p` element, outside any list or table."""
    start = passage.pieces[0].start
    opening = _OPENING_TAG.search(source, max(start - _REACH, 0), start)
    if passage.listed or not opening or not _LAST_TAGS.match(source, passage.pieces[-1].end):
        return []
    indent = _INDENT.search(source[max(opening.start() - _REACH, 0) : opening.start()])
    line = _newline(passage, source) + (indent[1] if indent else "")
    closed = f"</li>{line}</ul>"
    markup = {
        FIRST_ITEM: f"</p>{line}<ul>{line}  <li>",
        NEXT_ITEM: f"</li>{line}  <li>",
        LIST_END: closed + line + ("<p>" if _HAS_ID.search(opening[1]) else opening[1]),
    }
    edits = _in_source(
        passage, source, breaks, lambda it: it.replacement.replace(list_break(it), markup[list_break(it)])
    )
    depth, done = 0, opening.end(1)
    for edit in edits:
        depth += sum(-1 if slash else 1 for slash in _INLINE_TAG.findall(source, done, edit.start))
        done = edit.start
        if depth:
            return []
    if edits and not breaks[-1].original:
        if not (closing := _CLOSING_TAG.match(source, edits[-1].start)):
            return []
        edits[-1] = edits[-1]._replace(end=closing.end(), original=closing[0], replacement=closed)
    return edits
