"""Makes findings about a text's output into findings about the text itself."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from simplify_smt.text.edits import Edit, apply_edits, moved
from simplify_smt.text.findings import REWRITE, Finding, Fix


class _Piece(NamedTuple):
    """An edit, at the place in the output that it wrote or that it changes."""

    start: int
    end: int
    is_later: bool
    edit: Edit
    finding: int


def growth(edit: Edit) -> int:
    return len(edit.replacement) - (edit.end - edit.start)


def _pieces(earlier: Sequence[Finding], later: Sequence[Finding]) -> list[_Piece]:
    pieces, shift = [], 0
    for edit, number in sorted((edit, n) for n, it in enumerate(earlier) for edit in it.fixes[0].edits):
        pieces.append(_Piece(edit.start + shift, edit.start + shift + len(edit.replacement), False, edit, number))
        shift += growth(edit)
    for number, finding in enumerate(later, len(earlier)):
        pieces += (_Piece(edit.start, edit.end, True, edit, number) for edit in finding.fixes[0].edits)
    return sorted(pieces)


def _touching(pieces: Sequence[_Piece]) -> Iterator[list[_Piece]]:
    run: list[_Piece] = []
    reach = 0
    for piece in pieces:
        if run and piece.start > reach:
            yield run
            run = []
        run.append(piece)
        reach = max(reach, piece.end)
    if run:
        yield run


def _joined(texts: Iterable[str], separator: str) -> str:
    return separator.join(dict.fromkeys(part for text in texts for part in text.split(separator) if part))


def _merged(text: str, output: str, run: Sequence[_Piece], shift: int) -> Edit:
    """One edit for a run of pieces, before which the output is longer than the text by `shift`."""
    low, high = run[0].start, max(piece.end for piece in run)
    earlier, later = ([piece.edit for piece in run if piece.is_later == wanted] for wanted in (False, True))
    start, end = low - shift, high - shift - sum(map(growth, earlier))
    *steady, last = (moved(edit, -low) for edit in later)
    replacement, *others = (
        apply_edits(output[low:high], [*steady, last._replace(replacement=words)])
        for words in (last.replacement, *last.alternatives)
    )
    reason = _joined((edit.reason for edit in (*earlier, *later)), "; ")
    origin = _joined((edit.origin for edit in (*earlier, *later)), "; ")
    original = text[start:end]
    return Edit(start, end, original, replacement, reason, origin, tuple(it for it in others if it != original))


def compose(text: str, earlier: Sequence[Finding], output: str, later: Sequence[Finding]) -> list[Finding]:
    """`earlier` made `output` of `text`, and `later` changes `output`. Findings whose edits touch become one."""
    made = [it for it in earlier if it.applied]
    # A new order of opaque pieces is given by offsets into the output, which mean nothing in the text.
    further = [it for it in later if it.applied and not it.fixes[0].order]
    findings = [*made, *further]
    groups = {number: {number} for number in range(len(findings))}
    edits: list[list[Edit]] = [[] for _ in findings]
    shift = 0
    for run in _touching(_pieces(made, further)):
        if any(piece.is_later for piece in run):
            group = set().union(*(groups[piece.finding] for piece in run))
            groups.update(dict.fromkeys(group, group))
            edits[run[0].finding].append(_merged(text, output, run, shift))
        else:
            for piece in run:
                edits[piece.finding].append(piece.edit)
        shift += sum(growth(piece.edit) for piece in run if not piece.is_later)
    composed = [it for it in earlier if not it.applied]
    for first, group in groups.items():
        if group == {first} and first < len(made):
            composed.append(findings[first])
        elif first == min(group):
            fix = sorted(edit for number in group for edit in edits[number] if edit.original != edit.replacement)
            composed += [_finding(text, [findings[number] for number in sorted(group)], fix)] if fix else []
    return sorted(composed, key=attrgetter("start"))


def _finding(text: str, parts: Sequence[Finding], edits: Sequence[Edit]) -> Finding:
    start, end = edits[0].start, edits[-1].end
    rule, message = _joined((it.rule for it in parts), "+"), _joined((it.message for it in parts), "; ")
    kind = REWRITE if any(it.kind == REWRITE for it in parts) else parts[0].kind
    return Finding(kind, rule, start, end, text[start:end], message, True, (Fix(tuple(edits)),))
