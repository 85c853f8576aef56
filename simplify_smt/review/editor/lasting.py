"""Decisions that outlast a review, and go into the project's own files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from simplify_smt.decisions import storing, wordings
from simplify_smt.decisions.refusals import Never
from simplify_smt.decisions.wordings import Always
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.documents.revision import Revision
from simplify_smt.engines.setup import Setup
from simplify_smt.review.deciding import Decider
from simplify_smt.review.editor.marks import REWRITER, SENTENCE, Mark
from simplify_smt.review.editor.sheet import Sheet
from simplify_smt.review.editor.wording import clash, flat
from simplify_smt.system.errors import InputError
from simplify_smt.text.findings import Finding

HERE, PROJECT, ALWAYS = "here", "project", "always"
Line = Sequence[Any]
"""What was written, in a form that the journal can hold: its scope, and then its fields."""
_CHOSEN = "chosen"


class Settings(Protocol):
    """The projects that folders belong to."""

    def setup(self, folder: Path) -> Setup:
        """The same object each time, until `forget` is called."""

    def decider(self, folder: Path) -> Decider: ...

    def have_changed(self) -> bool: ...

    def forget(self) -> None: ...


def scopes(mark: Mark, *, has_file: bool) -> list[str]:
    """Those that can be chosen for a finding."""
    if mark.within or mark.finding.rule in (SENTENCE, REWRITER):
        return []
    return [HERE] * has_file + [PROJECT] + [ALWAYS] * bool(mark.words)


def reaches(scope: str, mark: Mark, other: Mark) -> bool:
    """Whether a decision about one finding also settles another like it."""
    has_same_words = flat(mark.finding.original).lower() == flat(other.finding.original).lower()
    return scope in (PROJECT, ALWAYS) and (has_same_words or mark.finding.kind in ("long-sentence", "house-style"))


def record(decider: Decider, scope: str, parts: Sequence[Sequence[Sheet]], sheet: Sheet, mark: Mark) -> Line:
    """The mark has just been decided."""
    if scope != ALWAYS:
        never = decider.never_here if scope == HERE else decider.never_in_project
        return scope, *never(*_located(parts, sheet, mark.finding))
    if not mark.made or len(mark.made.fixes[0].edits) > 1 or not (wording := sheet.result(mark.made).strip()):
        raise InputError("only some words in the place of others can be a wording for good")
    return scope, *decider.always(*_located(parts, sheet, mark.made), wording)


def _located(parts: Sequence[Sequence[Sheet]], sheet: Sheet, finding: Finding) -> tuple[Revision, Finding]:
    """A revision with the findings of this paragraph alone, which is quick however long the file is."""
    others = [
        it for it in sheet.looking.findings(sheet.index) if it.applied and not (finding.fixes and clash(it, finding))
    ]
    findings = sorted([*others, chosen := finding._replace(id=_CHOSEN)], key=lambda it: it.start)
    paragraph = sheet.bare.paragraphs[sheet.index]._replace(findings=findings)
    bare: list[RevisedPart] = [sheets[0].bare for sheets in parts if sheets]
    return Revision([it.with_paragraphs({sheet.index: paragraph}) if it is sheet.bare else it for it in bare]), chosen


def restore(decider: Decider, line: Line, *, back: bool) -> None:
    """Takes a line back out of its file, or puts it in again."""
    scope, *fields = line
    decision = Always(fields[0], fields[1], tuple(fields[2])) if scope == ALWAYS else Never(*fields)
    if back:
        decider.take_back(decision)
    elif isinstance(decision, Always):
        wordings.add_wording(decider.rules, decision)
    else:
        storing.add_refusal(decider.path, decision)
