"""Revisions as one self-contained page, with source and result side by side. It has no script, and loads nothing."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import accumulate

from simplify_smt.documents.parts import Place
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.engines.setup import DEFAULT_TARGET_GRADE
from simplify_smt.review.excerpts import Excerpt, advised_excerpts, printable
from simplify_smt.review.shading import HARD, VERY_HARD, shades
from simplify_smt.review.suggestions import describe
from simplify_smt.review.summary import against_target, tips
from simplify_smt.review.tally import Tally, plural, total
from simplify_smt.review.view import View, utf8
from simplify_smt.text.edits import Edit
from simplify_smt.text.findings import Finding

_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Plain English review</title>
<style>
:root { color-scheme: light dark; --faint: #5b6470; --rule: #d9dde3; --old: #ffe0dd; --new: #d3f5dc }
@media (prefers-color-scheme: dark) { :root { --faint: #a3adba; --rule: #3a414b; --old: #5e2320; --new: #17482a } }
:root { --hard: #fff3c4; --very-hard: #ffd9a8 }
@media (prefers-color-scheme: dark) { :root { --hard: #453c12; --very-hard: #5c3510 } }
.hard { background: var(--hard); border-bottom: 2px dotted } .hard::before { content: "▲ " / "Hard sentence: " }
.very-hard { background: var(--very-hard); border-bottom: 3px double }
.very-hard::before { content: "▲▲ " / "Very hard sentence: " } span::before { font-size: .7em }
mark { background: none; color: inherit; text-decoration: underline wavy; text-underline-offset: .2em }
.lead { font-size: 1.1rem } ol { margin: .2rem 0 .6rem }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 84rem; margin: 1.5rem auto; padding: 0 1.5rem;
  overflow-wrap: anywhere }
h1 { font-size: 1.5rem; margin: 0 } h2 { font-size: 1.1rem; margin: 1.5rem 0 0 }
p { margin: .2rem 0 .6rem } label, small, th, .line, section > p, .same { color: var(--faint) }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
th, td { text-align: left; vertical-align: top; padding: .5rem .7rem; border-bottom: 1px solid var(--rule) }
th { font-size: .85rem; position: sticky; top: 0; background: Canvas } th:first-child { width: 4.2rem }
td ul { margin: 0; padding: 0; list-style: none; font-size: .85rem } td li + li { margin-top: .4rem }
small { font-size: inherit }
del, ins { border-radius: 3px; padding: 0 1px } del { background: var(--old) } ins { background: var(--new) }
body:has(#changed:checked) .same { display: none }
@media (max-width: 50rem) { thead, .same td + td + td { display: none } td { display: block; border: 0 }
  tr { display: block; border-bottom: 1px solid var(--rule) } }
@media print { label { display: none } tr { break-inside: avoid } }
</style>
<h1>Plain English review</h1>
"""
_KEY = (
    f'<p><span class="hard">{HARD} or more grades above the target</span> '
    f'<span class="very-hard">{VERY_HARD} or more</span></p>\n'
)
_FILTER = '<label><input type="checkbox" id="changed"> Show only the paragraphs with changes or advice</label>\n'


def _text(text: str) -> str:
    return escape(printable(text))


def _marked(tag: str, text: str, edit: Edit | None) -> str:
    if not edit:
        return _text(text)
    tag = "mark" if edit.original == edit.replacement else tag
    return f'<{tag} title="{_text(edit.reason)}">{_text(text)}</{tag}>' if text else ""


def _note(edit: Edit) -> str:
    old, new, *others = (_text(text).strip() for text in (edit.original, edit.replacement, *edit.alternatives))
    also = f"<small> · or: {', '.join(other or '(leave out)' for other in others)}</small>" if others else ""
    return f"<li>{old} → <b>{new or '(left out)'}</b>{_hint(edit)}{also}</li>"


def _hint(edit: Edit) -> str:
    return f'<small title="{_text(edit.origin)}"> · {_text(edit.reason)}</small>'


def _shaded(pieces: Sequence[tuple[str, Edit | None]], target: float) -> Iterator[str]:
    """Each sentence of the result. An edit that starts a new one is cut in two."""
    text, starts = "".join(words for words, _ in pieces), [0, *accumulate(len(words) for words, _ in pieces)]
    for start, end, name, grade in shades(text, target):
        places = range(bisect_right(starts, start) - 1, min(bisect_right(starts, end), len(pieces)))
        html = "".join(
            _marked("ins", text[max(starts[at], start) : min(starts[at + 1], end)], pieces[at][1]) for at in places
        )
        yield f'<span class="{name}" title="Reading grade {grade:.0f}">{html}</span>' if name else html


def _row(excerpt: Excerpt, advice: Sequence[Finding], target: float) -> str:
    first, *rest = excerpt.stretches
    pairs = list(zip(excerpt.edits, rest, strict=True))
    source = _text(first) + "".join(_marked("del", edit.original, edit) + _text(after) for edit, after in pairs)
    pieces = [(first, None), *(piece for edit, after in pairs for piece in ((edit.replacement, edit), (after, None)))]
    items = [_note(edit) for edit in excerpt.edits if edit.original != edit.replacement]
    items += (f'<li class="advice">{_text(describe(finding))}</li>' for finding in advice)
    notes = f"<ul>{''.join(items)}</ul>" if items else ""
    result, kind = "".join(_shaded(pieces, target)), "changed" if items else "same"
    return f'<tr class="{kind}"><td class="line">{excerpt.line}<td>{source}<td>{result}<td>{notes}\n'


def _lead(tally: Tally, target: float) -> str:
    if not (lead := against_target(tally, target)):
        return ""
    items = "".join(f"<li>{_text(tip[0].upper() + tip[1:])}" for tip in tips(tally))
    return f'<div class="lead">{lead.capitalize()}.</div>' + f"What would help most:<ol>{items}</ol>" * bool(items)


@dataclass(frozen=True)
class Page(View[tuple[Place, bytes]]):
    target_grade: float = DEFAULT_TARGET_GRADE

    def part(self, revised: RevisedPart) -> tuple[Place, bytes]:
        rows = (_row(excerpt, advice, self.target_grade) for excerpt, advice in advised_excerpts(revised))
        return revised.place, utf8("".join(rows))

    def file(self, parts: Iterable[tuple[Place, bytes]], tally: Tally) -> Iterator[bytes]:
        (place, *_), rows = zip(*parts, strict=True)
        unit = "Para." if place.format == "docx" else "Line"
        yield utf8(
            f'<section id="{_address(place.name)}"><h2>{_text(place.name)}</h2>'
            f"{_lead(tally, self.target_grade)}<p>{tally}</p>\n"
            f"<table><thead><tr><th>{unit}<th>Source<th>Result<th>Why</thead>\n"
        )
        yield from rows
        yield b"</table></section>\n"

    def whole(self, output: Iterable[bytes], tallies: Mapping[str, Tally]) -> Iterator[bytes]:
        sections, contents = list(output), ""
        if len(tallies) > 1:
            items = (f'<li><a href="#{_address(name)}">{_text(name)}</a>: {tally}' for name, tally in tallies.items())
            summary = f"{plural(len(tallies), 'file')}, {total(tallies.values())}"
            contents = f"<details><summary>{summary}</summary><ul>{''.join(items)}</ul></details>\n"
        if sections:
            yield utf8(_HEAD + contents + _KEY + _FILTER)
            yield from sections


def _address(name: str) -> str:
    return f"file-{utf8(name).hex()}"
