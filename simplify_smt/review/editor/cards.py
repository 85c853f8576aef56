"""All that the page says about one finding: its reason, and its sentence as each fix would leave it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from simplify_smt.english.differences import Change, changes
from simplify_smt.guards.replies import Refused
from simplify_smt.review.editor import lasting
from simplify_smt.review.editor.display import with_bullets
from simplify_smt.review.editor.marks import WHOLE_SENTENCE_KINDS, Mark
from simplify_smt.review.editor.session import Session
from simplify_smt.review.editor.sheet import Sheet
from simplify_smt.review.editor.wording import flat, own_words
from simplify_smt.text.edits import OPAQUE
from simplify_smt.text.findings import Finding, Fix
from simplify_smt.text.lists import list_break

Piece = tuple[str, str]
"""Some text, and whether it stays (""), goes ("del"), comes ("ins") or is pointed at ("mark")."""
_MAX_NAME = 60


def card(session: Session, name: str) -> dict[str, Any]:
    sheet, mark = session.find(name)
    finding = mark.finding
    before = _sentence(sheet, mark, sheet.without(mark))
    now = _sentence(sheet, mark, sheet.standing.made)
    return {
        "id": name,
        "kind": finding.kind,
        "state": mark.state,
        "rule": finding.rule,
        "reason": finding.message[:1].upper() + finding.message[1:],
        "own": bool(mark.decision and mark.decision.own),
        "sentence": _difference(before, now) if mark.made else _pointing(now, mark),
        "fixes": list(_fixes(sheet, mark, before)),
        "words": _suggested(mark),
        "toTypeOver": sheet.to_type_over(mark.sentence),
        "scopes": lasting.scopes(mark, has_file=not session.entry.upload),
        "like": len(session.others_like(mark)),
    }


def _suggested(mark: Mark) -> str | None:
    """What the field for one's own wording starts with."""
    if not mark.words:
        return None
    fixes = mark.made.fixes if mark.made else mark.finding.fixes
    if fixes and len(fixes[0].edits) == 1 and (edit := own_words(fixes[0].edits[0]))[:2] == mark.words[:2]:
        return flat(edit.replacement)
    return flat(mark.words.replacement)


def _bulleted(made: Finding) -> Finding:
    """A null stands for each new line of a list, so that it can be told from a line that is only wrapped."""
    fix = made.fixes[0]
    edits = (
        it._replace(replacement=with_bullets(it).replace("\n", "\0")) if list_break(it) else it for it in fix.edits
    )
    return made._replace(fixes=(fix._replace(edits=tuple(edits)),))


def _sentence(sheet: Sheet, mark: Mark, made: Sequence[Finding]) -> str:
    start, end = sheet.span(mark.sentence)
    for it in made:
        if it.start <= end and start <= it.end:
            start, end = min(start, it.start), max(end, it.end)
    text, order = sheet.reading((start, end), map(_bulleted, made))
    labels = (sheet.labels[at] for at in order)
    return re.sub(OPAQUE, lambda _: next(labels), text.replace("\n", " ").replace("\0", "\n")).strip()


def _fixes(sheet: Sheet, mark: Mark, before: str) -> Iterator[dict[str, Any]]:
    """Those that the document can take."""
    for number, fix in enumerate(mark.finding.fixes):
        with suppress(Refused):
            after = _sentence(sheet, mark, sheet.accepting(mark, fix).made)
            name = _name(fix)
            yield {
                "number": number,
                "name": name or f"Use fix {number + 1}",
                "brief": bool(name),
                "sentence": _difference(before, after),
            }


def _name(fix: Fix) -> str:
    """Empty for a fix that only its sentence can show."""
    words = flat(own_words(fix.edits[0]).replacement)
    if len(fix.edits) > 1 or len(words) > _MAX_NAME or OPAQUE in words:
        return ""
    return f"Use “{words}”" if words else "Leave it out"


def _difference(old: str, new: str) -> list[Piece]:
    pieces, done = list[Piece](), 0
    for start, end, new_start, new_end in changes(old, new, Change(0, len(old), 0, len(new))):
        starts_an_item = new[new_start - 1 : new_start] == "\n"
        pieces += (
            (old[done:start] + "\n" * starts_an_item, ""),
            (old[start:end], "del"),
            (new[new_start:new_end], "ins"),
        )
        done = end
    return [it for it in (*pieces, (old[done:], "")) if it[0]]


def _pointing(sentence: str, mark: Mark) -> list[Piece]:
    words = "" if mark.finding.kind in WHOLE_SENTENCE_KINDS else flat(mark.finding.original)
    if words and (found := re.search(rf"(?<!\w){re.escape(words)}(?!\w)", sentence)):
        return [(sentence[: found.start()], ""), (words, "mark"), (sentence[found.end() :], "")]
    return [(sentence, "")]
