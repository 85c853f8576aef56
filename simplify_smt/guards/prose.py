"""Finds what is not English prose in a paragraph: code, tables of figures, other languages. It is not edited."""

import re
from collections.abc import Iterator

from simplify_smt.english.languages import foreign_lead, may_be_foreign
from simplify_smt.system.patterns import deferred
from simplify_smt.text.edits import OPAQUE, Span, apply_edits, moved, outside
from simplify_smt.text.findings import REWRITE, Finding, Paragraph, applied_edits

# Every repeat is bounded or anchored, so that a line of any length takes linear time.
_CODE_START = deferred(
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
_COLUMN_GAP = deferred(r"(?<=[^\s.!?:])(?: {3,}+| \| )(?=\S)")
_FIGURE = deferred(r"(?<!\S)[-+(]?[$£€]?\d[\d.,:/]*+[%)]?(?!\S)")
# With one class of characters first, the search can skip to them.
_MAY_HOLD_SYNTAX = deferred(r"[`{<$@#&\\/=_(!:?.-](?:(?<![(!:?.-])|(?<=\w\()|(?<=-)-|(?<=[!:?])[!:?]{2}|(?<= \.)\w)")
_SYNTAX = deferred(
    r"""`[^`]{1,500}` | \{[^{}]{0,500}\} | </?[A-Za-z][^<>]{0,500}>      # code, placeholders and tags
      | (?:[$@\#&<\\]|(?<!\S)(?:--?|[/.]))[^\W\d]\w*                     # $name, #name, --name
      | \b\w++(?:\((?!s\))|[=/](?!\w))                                   # name(, name=, name/
      | ^(?:!!!|\?\?\?|:::)\ ?\w+                                        # the keyword of an admonition
    """,
    re.VERBOSE | re.MULTILINE,
)
_CONTENT = deferred(rf"[\w{OPAQUE}]")


def _is_code(line: str) -> bool:
    return bool(_CODE_START.match(line)) or line.rstrip().endswith((" {", "){", "};"))


def _is_table_row(line: str) -> bool:
    if "   " in line or " | " in line:
        gaps = list(_COLUMN_GAP.finditer(line))
        if len(gaps) > 1 or (gaps and _FIGURE.match(line, gaps[0].end())):
            return True
    ending = line.rsplit(None, 1)
    if len(ending) < 2 or not _FIGURE.match(ending[-1]):
        return False
    figures, words = len(_FIGURE.findall(line)), len(line.split())
    return words >= 4 and figures >= 3 and 2 * figures >= words


def _technical_lines(paragraph: str) -> list[Span]:
    lines, found, start = paragraph.rstrip().split("\n"), [], 0
    for line in lines:
        if _is_code(line) or _is_table_row(line):
            found.append((start, start + len(line)))
        start += len(line) + 1
    # Many lines of a program or a table look like prose when taken alone.
    return [(0, len(paragraph))] if 3 * len(found) >= len(lines) else found


def _foreign_sentences(paragraph: Paragraph) -> Iterator[Span]:
    leads = {span: foreign_lead(paragraph.text[span[0] : span[1]]) for span in paragraph.sentences}
    # A sentence with no telling word goes with its paragraph.
    needed = 0 if sum(leads.values()) > 0 else 1
    return (span for span, lead in leads.items() if lead >= needed)


def not_prose(paragraph: Paragraph) -> list[Span]:
    """The lines and sentences that are not English prose."""
    foreign = _foreign_sentences(paragraph) if may_be_foreign(paragraph.text) else ()
    return [*_technical_lines(paragraph.text), *foreign]


def _only_moves(finding: Finding, spans: list[Span]) -> bool:
    """Whether it is a rewrite that still has each of these spans whole."""
    if finding.kind != REWRITE:
        return False
    start, old = finding.start, finding.original
    new = apply_edits(old, [moved(edit, -start) for edit in finding.fixes[0].edits])
    touched = [(low, high) for low, high in spans if low < finding.end and start < high]
    if any(low < start or finding.end < high for low, high in touched):
        return False
    return all(new.count(it) == old.count(it) for it in (old[low - start : high - start] for low, high in touched))


def screen(paragraph: Paragraph) -> list[Finding]:
    """The findings that change English prose and nothing else, and leave the paragraph some words."""
    text, spans = paragraph.text, not_prose(paragraph)
    if _MAY_HOLD_SYNTAX.search(text):
        spans += (found.span() for found in _SYNTAX.finditer(text))
    if OPAQUE in text:
        spans += (found.span() for found in re.finditer(OPAQUE, text))
    kept = paragraph.findings
    if spans:
        free = set(outside(spans, paragraph.edits))
        kept = [it for it in kept if not it.applied or free.issuperset(it.fixes[0].edits) or _only_moves(it, spans)]
    edits = applied_edits(kept)
    if edits and not edits[0].replacement[:1].isalnum() and not _CONTENT.search(apply_edits(text, edits)):
        return []
    return kept
