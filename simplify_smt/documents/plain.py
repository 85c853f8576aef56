"""Plain text, whose paragraphs may be hard-wrapped, with headings, lists and indents among them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from simplify_smt.documents.document import ParsedDocument
from simplify_smt.documents.listing import text_list
from simplify_smt.documents.outline import Block, Outliner
from simplify_smt.documents.parts import PART_CHARACTERS, Part, numbered, whole_lines
from simplify_smt.documents.passage import Passage, PassageBuilder
from simplify_smt.text.edits import Edit

# A line of another length was ended by its writer, not by wrapping, unless the sentence plainly goes on.
_WRAPPED_WIDTHS = range(40, 121)
_SHORT_TITLE = 70
_MAX_PART_CHARACTERS = 16 * PART_CHARACTERS
MAX_WHOLE_CHARACTERS = 4_000_000
_LINE = re.compile(
    r"""(?P<indent>(?:[^\S\r\n]|>(?!>>\ ))*+)
        (?P<marker>(?:[-*+•◦▪‣–]|\#{1,6}|\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]{2,4})[.)])[ \t]++(?:\[[ xX]\]\ )?)?
        (?P<text>[^\r\n]*)(?:\r\n?|\n|\Z)""",
    re.VERBOSE,
)
_FENCE = re.compile(r"(?<![^\r\n])[ \t]*+```[^`\r\n]*+(?![^\r\n])")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_UP_TO_BLANK_LINE = re.compile(r".*(?:\n[ \t]*\r?\n|\r[ \t]*\r(?!\n))", re.DOTALL)
_HEADING_REACH = 80
_BEFORE_A_HEADING = re.compile(r"(?:\A|\n[ \t=-]*\r?\n|\r[ \t]*\r)\s*(?:(?:\#{1,6}|\d[\d.]*[.)])[ \t]+)?\Z")
_AFTER_A_HEADING = re.compile(r"[ \t]*+(?>\r\n?|\n)[ \t=~-]*+[\r\n]")
_UNFINISHED = re.compile(r"(?:,|\b(?:the|an?|of|to|in|on|at|by|for|with|from|and|or|that|is|are))$")


def _runs_on(line: str, following: str) -> bool:
    return following[0].islower() or len(line) in _WRAPPED_WIDTHS or bool(_UNFINISHED.search(line[-6:]))


def _passages(source: str, start: int, end: int, edit_quotes: bool) -> Iterator[Passage]:
    builder = PassageBuilder(source)
    last, last_end, last_depth = "", 0, 0
    for line in _LINE.finditer(source, start, end):
        text, depth = line["text"].rstrip(), line["indent"].count(">")
        if not _ALPHANUMERIC.search(text) or (depth and not edit_quotes):
            text = ""
        if last and text and not line["marker"] and depth == last_depth and _runs_on(last, text):
            builder.wrap(last_end, line.start("text"))
        elif last:
            yield builder.take(str)
        last, last_end, last_depth = text, line.start("text") + len(text), depth
        builder.text(line.start("text"), last_end)
    if last:
        yield builder.take(str)


class PlainDocument(ParsedDocument):
    def __init__(self, source: str, *, edit_quotes: bool = False) -> None:
        passages: list[Passage] = []
        fences, start = list(_FENCE.finditer(source)), 0
        for opening, closing in zip(fences[::2], fences[1::2], strict=False):
            passages += _passages(source, start, opening.start(), edit_quotes)
            start = closing.end()
        passages += _passages(source, start, len(source), edit_quotes)
        super().__init__(source, passages)

    def is_heading(self, index: int) -> bool:
        """A line with no stop after a blank one, unless it starts an address, is an item or signs the text off."""
        passage = self.passage(index)
        if passage.prose.endswith((".", ",", ";")) or "\n" in passage.prose:
            return False
        start, end = passage.offset(0), passage.end_offset(len(passage.prose))
        if not _BEFORE_A_HEADING.search(self.source, max(start - _HEADING_REACH, 0), start):
            return False
        if index + 1 == len(self.paragraphs):
            return index == 0 and len(passage.prose) <= _HEADING_REACH
        return bool(_AFTER_A_HEADING.match(self.source, end)) or self.paragraphs[index + 1].endswith((".", ":"))

    def outline(self) -> list[Block]:
        from simplify_smt.documents.outlines import plain_outline

        outliner = Outliner(self.source, self._passages)
        plain_outline(outliner, _LINE.finditer(self.source))
        return [it._replace(role="h2") if self._is_bare_heading(it) else it for it in outliner.finish()]

    def _is_bare_heading(self, block: Block) -> bool:
        if block.role != "p" or block.within or block.paragraph is None:
            return False
        text = self.paragraphs[block.paragraph]
        return (
            len(text) <= _SHORT_TITLE
            and not text.endswith((":", "!", '"', "”", ")"))
            and self.is_heading(block.paragraph)
        )

    def list_edits(self, index: int, breaks: Sequence[Edit]) -> list[Edit]:
        return text_list(self.passage(index), self.source, breaks)


def _whole_paragraphs(blocks: Iterable[str]) -> Iterator[str]:
    """Cuts at blank lines outside fenced code. Text that has none for too long is cut at a line end."""
    pending = ""
    for block in whole_lines(blocks):
        if len(pending) > _MAX_PART_CHARACTERS:
            yield pending
            pending = ""
        elif not block.endswith(("\n", "\r")):
            pass  # A last line with no end comes alone, and a heading above it must still see it.
        elif (found := _UP_TO_BLANK_LINE.match(pending)) and not len(_FENCE.findall(found[0])) % 2:
            yield found[0]
            pending = pending[found.end() :]
        pending += block
    yield pending


def _joined(texts: Iterable[str]) -> Iterator[str]:
    held, size = list[str](), 0
    for text in texts:
        if size >= MAX_WHOLE_CHARACTERS:
            yield "".join(held)
            held, size = [], 0
        held.append(text)
        size += len(text)
    yield "".join(held)


def parts(blocks: Iterable[str], *, edit_quotes: bool = False, whole: bool = False) -> Iterator[Part]:
    texts = _whole_paragraphs(blocks)
    for line, text in numbered(_joined(texts) if whole else texts):
        yield Part(partial(PlainDocument, text, edit_quotes=edit_quotes), len(text), line)
