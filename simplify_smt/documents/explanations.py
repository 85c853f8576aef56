"""Adds an explanation at the first use of each term that can take one, in the text as the other edits leave it."""

from collections.abc import Sequence
from operator import attrgetter

from simplify_smt.documents.definitions import listed_terms
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.engines.conventions import Conventions, Surveyor
from simplify_smt.engines.glossary.explainer import Explainer, has_room
from simplify_smt.engines.glossary.uses import Use
from simplify_smt.guards.prose import screen
from simplify_smt.text.composing import growth
from simplify_smt.text.edits import Edit, apply_edits, moved
from simplify_smt.text.findings import Finding, Fix, Paragraph


def with_explanations(
    part: RevisedPart, conventions: Conventions | None, explainer: Explainer, surveyor: Surveyor, *, again: bool = False
) -> RevisedPart:
    """With no conventions, each paragraph is a document of its own.

    `again` is for a part that has had its explanations, some of which may since have gone with their sentences.
    """
    texts = [apply_edits(it.text, it.edits) for it in part.paragraphs] if again else part.document.paragraphs
    done: set[str] = set()
    if conventions:
        done = {*conventions.explained, *explainer.explained(texts, listed_terms(part.document))}
    changed = {}
    for index, paragraph in enumerate(part.paragraphs):
        if not explainer.uses(paragraph.text) or part.document.is_heading(index):
            continue
        if not conventions:
            done = explainer.explained([texts[index]])
        spelling = conventions.spelling if conventions else surveyor.spelling([paragraph.text])
        if added := _explanations(part, index, explainer, done, spelling):
            changed[index] = _with(paragraph, added)
    return part.with_paragraphs(changed) if changed else part


def _explanations(
    part: RevisedPart, index: int, explainer: Explainer, done: set[str], spelling: str | None
) -> list[Finding]:
    """Adds their names to `done`."""
    paragraph = part.paragraphs[index]
    edits = paragraph.edits
    output = apply_edits(paragraph.text, edits)
    chosen: list[Use] = []
    added: list[Finding] = []
    for use in explainer.uses(output):
        if use.explanation and use.entry.name not in done and has_room(output, use, chosen):
            finding = _in_original(explainer.finding(output, use, spelling), edits)
            if finding and _can_go(part, index, finding, added):
                done.add(use.entry.name)
                chosen.append(use)
                added.append(finding)
    return added


def _in_original(finding: Finding, edits: Sequence[Edit]) -> Finding | None:
    """A finding about the output as one about the original, unless an edit wrote its word."""
    shift = 0
    for edit in edits:
        if edit.start + shift >= finding.end:
            break
        if edit.start + shift + len(edit.replacement) > finding.start:
            return None
        shift += growth(edit)
    edit = moved(finding.fixes[0].edits[0], -shift)
    return finding._replace(start=edit.start, end=edit.end, fixes=(Fix((edit,)),))


def _with(paragraph: Paragraph, added: Sequence[Finding]) -> Paragraph:
    return paragraph._replace(findings=sorted([*paragraph.findings, *added], key=attrgetter("start")))


def _can_go(part: RevisedPart, index: int, finding: Finding, added: list[Finding]) -> bool:
    """Not in a link or emphasis, nor where it would cost another finding its place."""
    if any(start < finding.end and finding.start < end for start, end in part.document.emphasised(index)):
        return False
    wanted = _with(part.paragraphs[index], [*added, finding])
    return finding in screen(wanted) and part.placeable(index, wanted.findings) == wanted.findings
