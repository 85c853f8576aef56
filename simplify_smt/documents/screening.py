"""Finds what is not English prose in a paragraph: code, tables of figures, other languages. It is not edited."""

import re
from collections.abc import Iterable, Iterator, Sequence

from simplify_smt.documents.passage import OPAQUE
from simplify_smt.english.languages import foreign_lead, may_be_foreign
from simplify_smt.text.edits import Edit, apply_edits
from simplify_smt.text.sentences import sentence_spans

Span = tuple[int, int]

# Every repeat is bounded or anchored, so that a line of any length takes linear time.
_CODE_START = re.compile(
    r"""\s*+(?:
        (?:def|class|function|fn|func|struct)\ \w+\ ?[({:]
      | import\ [\w.]+(?:\ as\ \w+)?;?\s*$ | from\ [\w.]+\ import\ | import\ .{1,200}\ from\ ["']
      | (?:(?:var|let|const|int|export)\ )?[A-Za-z_$][\w.\[\]"']*+\ ?(?:[-+*:|]?=|<-)\ ?[^\s=]
      | (?:if|for|while|switch)\ ?\(.{0,200}[=<>] | (?:if|elif|for|while|with)\ .{0,200}[=(\[_].{0,200}:\s*$
      | return\ \S+;\s*$ | [\w.]+\((?!s\)).{0,200}\)[;:]?\s*$
      | (?:\$|>>>)\ [^\d\s] | \#(?:include|define|!)
      | (?:SELECT\ .{1,200}\ FROM|INSERT\ INTO|DELETE\ FROM|CREATE\ TABLE|UPDATE\ \S+\ SET)\b
      | (?:sudo|pip3?|npm|apt-get|git|docker)\ (?:install|run|clone|commit|checkout|-)
    )""",
    re.VERBOSE,
)
_COLUMN_GAP = re.compile(r"(?<=[^\s.!?:])(?: {3,}+| \| )(?=\S)")
_FIGURE = re.compile(r"(?<!\S)[-+(]?[$£€]?\d[\d.,:/]*+[%)]?(?!\S)")
_MAY_HOLD_SYNTAX = re.compile(r"[`{<$@#&\\/=_]|--|\w\(|[!:?]{3}| \.\w")
_SYNTAX = re.compile(
    r"""`[^`]{1,500}` | \{[^{}]{0,500}\} | </?[A-Za-z][^<>]{0,500}>      # code, placeholders and tags
      | (?:[$@\#&<\\]|(?<!\S)(?:--?|[/.]))[^\W\d]\w*                     # $name, #name, --name
      | \b\w++(?:\((?!s\))|[=/](?!\w))                                   # name(, name=, name/
      | ^(?:!!!|\?\?\?|:::)\ ?\w+                                        # the keyword of an admonition
    """,
    re.VERBOSE | re.MULTILINE,
)
_CONTENT = re.compile(rf"[\w{OPAQUE}]")


def _is_code(line: str) -> bool:
    return bool(_CODE_START.match(line)) or line.rstrip().endswith((" {", "){", "};"))


def _is_table_row(line: str) -> bool:
    if "   " in line or " | " in line:
        gaps = list(_COLUMN_GAP.finditer(line))
        if len(gaps) > 1 or (gaps and _FIGURE.match(line, gaps[0].end())):
            return True
    words = line.split()
    if len(words) < 4 or not _FIGURE.match(words[-1]):
        return False
    figures = len(_FIGURE.findall(line))
    return figures >= 3 and 2 * figures >= len(words)


def _technical_lines(paragraph: str) -> Iterator[Span]:
    lines, found, start = paragraph.rstrip().split("\n"), [], 0
    for line in lines:
        if _is_code(line) or _is_table_row(line):
            found.append((start, start + len(line)))
        start += len(line) + 1
    # Many lines of a program or a table look like prose when taken alone.
    yield from [(0, len(paragraph))] if 3 * len(found) >= len(lines) else found


def _foreign_sentences(paragraph: str) -> Iterator[Span]:
    leads = {span: foreign_lead(paragraph[span[0] : span[1]]) for span in sentence_spans(paragraph)}
    # A sentence with no telling word goes with its paragraph.
    needed = 0 if sum(leads.values()) > 0 else 1
    return (span for span, lead in leads.items() if lead >= needed)


def not_prose(paragraph: str) -> list[Span]:
    """The lines and sentences that are not English prose."""
    return [*_technical_lines(paragraph), *(_foreign_sentences(paragraph) if may_be_foreign(paragraph) else ())]


def outside(spans: Iterable[Span], edits: Sequence[Edit]) -> list[Edit]:
    """The edits, which are in order, that touch none of the spans."""
    waiting, kept = sorted(spans, reverse=True), []
    for edit in edits:
        while waiting and waiting[-1][1] <= edit.start:
            waiting.pop()
        if not waiting or edit.end <= waiting[-1][0]:
            kept.append(edit)
    return kept


def screen(paragraph: str, edits: Sequence[Edit]) -> list[Edit]:
    """The edits that change English prose and nothing else, and leave the paragraph some words."""
    spans = not_prose(paragraph)
    if _MAY_HOLD_SYNTAX.search(paragraph):
        spans += (found.span() for found in _SYNTAX.finditer(paragraph))
    kept = [edit for edit in outside(spans, edits) if OPAQUE not in edit.original + edit.replacement]
    if kept and not kept[0].replacement[:1].isalnum() and not _CONTENT.search(apply_edits(paragraph, kept)):
        return []
    return kept
