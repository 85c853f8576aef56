"""What a simplifier finds in one part of a file: at first, and again in what an editor has reworded or turned down."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from simplify_smt.documents.document import Document
from simplify_smt.documents.lines import LinesDocument
from simplify_smt.documents.parts import Place
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.engines.conventions import Conventions
from simplify_smt.review.editor.marks import REWRITER
from simplify_smt.review.editor.wording import overlap
from simplify_smt.simplifier import Simplifier, with_advice
from simplify_smt.system.errors import InputError
from simplify_smt.text.findings import ADVICE_KINDS, REWRITE, Finding, all_fixes, applied_edits
from simplify_smt.text.lists import list_break

SimplifierAt = Callable[[str], Simplifier]
_ONCE_A_DOCUMENT = frozenset({"hard-word", "noun-string", "acronym"})
_FOR_EACH_SENTENCE = frozenset(ADVICE_KINDS) - _ONCE_A_DOCUMENT


class Looking:
    def __init__(
        self, document: Document, place: Place, conventions: Conventions | None, at: SimplifierAt, level: str
    ) -> None:
        self._conventions, self._at, self._level = conventions, at, level
        self.part = self._looked_at(document, place)
        self.again = cache(self._again)
        self._word_edits = cache(self._at_standard)

    def _looked_at(self, document: Document, place: Place) -> RevisedPart:
        simplifier, conventions = self._at(self._level), self._conventions
        draft = simplifier.draft(document, place, simplifier.find(document.paragraphs, conventions), conventions)
        return with_advice(draft.part, simplifier.setup, apart=conventions is None)

    def findings(self, index: int) -> list[Finding]:
        return _with_all_fixes(self.part.paragraphs[index].findings)

    def changes(self, index: int) -> list[Finding]:
        return [it for it in self.findings(index) if it.applied]

    def advice(self, index: int, planned: list[Finding], rejected: Sequence[Finding]) -> list[Finding]:
        """On the paragraph as the planned changes would leave it. Words that the editor chose to keep get no more."""
        paragraph = self.part.paragraphs[index]
        first = [it for it in self.findings(index) if not it.applied]
        if [it[:4] for it in applied_edits(planned)] == [it[:4] for it in paragraph.edits]:
            return first
        alone = RevisedPart(self.part.document, self.part.place, [paragraph._replace(findings=planned)], {})
        found = self.part.wanted(index, with_advice(alone, self._at(self._level).setup).paragraphs[0].findings)
        given, kept = {it[:4] for it in first}, applied_edits(rejected)
        return [it for it in first if it.kind not in _FOR_EACH_SENTENCE] + _with_all_fixes(
            it
            for it in found
            if it.kind in _FOR_EACH_SENTENCE
            and (it.kind == "long-sentence" or it[:4] in given or not any(overlap(it, edit) for edit in kept))
        )

    def parts_of(self, index: int, finding: Finding) -> list[Finding]:
        """The smaller changes that went into a larger one, which may be wanted when it is not."""
        rules = set(finding.rule.split("+"))
        if len(rules) < 2:
            return []
        return [
            it
            for it in self._word_edits(index)
            if set(it.rule.split("+")) < rules and finding.start <= it.start and it.end <= finding.end
        ]

    def _at_standard(self, index: int) -> list[Finding]:
        (paragraph,) = self._at("standard").find([self.part.paragraphs[index].text], self._conventions)
        return _with_all_fixes(self.part.placeable(index, paragraph.findings))

    def _again(self, index: int, text: str) -> list[Finding]:
        """What is found in new words for part of a paragraph, with offsets into them."""
        part = self._looked_at(LinesDocument(text), self.part.place._replace(format="text"))
        found = part.paragraphs[0].findings if part.paragraphs else []
        return _with_all_fixes(
            it
            for it in found
            if not any(list_break(edit) for fix in it.fixes for edit in fix.edits)
            and (it.kind not in _ONCE_A_DOCUMENT or self._is_for_here(index, it))
        )

    def _is_for_here(self, index: int, finding: Finding) -> bool:
        """A word that the document already had is pointed at only where it was before."""
        word = finding.original.lower()
        return any(
            (it.kind, it.original.lower()) == (finding.kind, word) for it in self.part.paragraphs[index].findings
        ) or not any(finding.original in text for text in self.part.document.paragraphs)

    def rewrite(self, index: int, start: int, end: int) -> Finding:
        """The rewriter's answer for a sentence, if it passes every check."""
        if not (rewriter := self._at(self._level).rewriter):
            raise InputError("rewriting a sentence needs a rewriter; start the review with --rewriter URL")
        offset = self.part.place.offset + self.part.document.passage(index).offset(start)
        (part,) = rewriter.with_sentence_rewritten([self.part], offset)
        (answer,) = (it for it in part.paragraphs[index].findings if it.kind == REWRITE and start <= it.start < end)
        if not answer.applied:
            raise InputError(f"there is no safe rewrite to offer: this is {answer.message}")
        checks = "its facts and meaning" if rewriter.engine.settings.verifier else "its facts but not its meaning"
        return answer._replace(rule=REWRITER, message=f"{answer.message}; {checks} were checked, so read it with care")


def _with_all_fixes(findings: Iterable[Finding]) -> list[Finding]:
    return [it._replace(fixes=fixes) if len(fixes := all_fixes(it)) > len(it.fixes) else it for it in findings]
