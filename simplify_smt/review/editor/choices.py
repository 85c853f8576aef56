"""What an editor can do about a finding, and what the same choice means for another like it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from simplify_smt.english.stems import stem
from simplify_smt.guards.replies import Refused
from simplify_smt.review.editor.history import Changes, State
from simplify_smt.review.editor.marks import WHOLE_SENTENCE_KINDS, Mark
from simplify_smt.review.editor.sheet import Sheet
from simplify_smt.review.editor.wording import flat, own_words
from simplify_smt.text.edits import OPAQUE
from simplify_smt.text.findings import Fix

_MAX_QUOTED = 40


class Choice(ABC):
    @abstractmethod
    def label(self, mark: Mark) -> str: ...

    @abstractmethod
    def changes(self, sheet: Sheet, mark: Mark) -> Changes:
        """Raises `Refused` if the document cannot take it."""

    def changes_like(self, model: Mark, sheet: Sheet, mark: Mark) -> Changes:
        raise Refused("unlike", "it is for one finding alone")


def _quoted(text: str) -> str:
    words = flat(text.replace(OPAQUE, "…"))
    return f"“{words if len(words) <= _MAX_QUOTED else words[:_MAX_QUOTED].rsplit(' ', 1)[0] + '…'}”"


def _about(mark: Mark) -> str:
    finding = mark.finding
    is_wide = finding.kind in WHOLE_SENTENCE_KINDS or not finding.original.strip()
    return f"{'change to' if finding.fixes else 'advice on'} {'a sentence' if is_wide else _quoted(finding.original)}"


def _stems(fix: Fix) -> list[str]:
    return [stem(word) for edit in fix.edits for word in own_words(edit).replacement.lower().split()]


@dataclass(frozen=True)
class Accept(Choice):
    fix: int = 0

    def label(self, mark: Mark) -> str:
        return f"Accepted the {_about(mark)}"

    def changes(self, sheet: Sheet, mark: Mark) -> Changes:
        if not 0 <= self.fix < len(mark.finding.fixes):
            raise Refused("empty", "there is no such fix")
        return sheet.accepting(mark, mark.finding.fixes[self.fix]).changes

    def changes_like(self, model: Mark, sheet: Sheet, mark: Mark) -> Changes:
        """A fix other than the first is known by its words, in whatever form they take there."""
        wanted = _stems(model.finding.fixes[self.fix])
        for fix in mark.finding.fixes:
            if not self.fix or _stems(fix) == wanted:
                return sheet.accepting(mark, fix).changes
        raise Refused("unlike", "it has no such fix")


class Reject(Choice):
    def label(self, mark: Mark) -> str:
        return f"{'Rejected' if mark.finding.fixes else 'Dismissed'} the {_about(mark)}"

    def changes(self, sheet: Sheet, mark: Mark) -> Changes:
        return sheet.setting(mark, State.REJECTED)

    def changes_like(self, model: Mark, sheet: Sheet, mark: Mark) -> Changes:
        return self.changes(sheet, mark)


class Reopen(Choice):
    def label(self, mark: Mark) -> str:
        return "Took back a decision"

    def changes(self, sheet: Sheet, mark: Mark) -> Changes:
        return sheet.setting(mark, State.OPEN)


@dataclass(frozen=True)
class Reword(Choice):
    text: str

    def label(self, mark: Mark) -> str:
        return f"Wrote {_quoted(self.text)}" if self.text.strip() else f"Left out {_quoted(mark.finding.original)}"

    def changes(self, sheet: Sheet, mark: Mark) -> Changes:
        return sheet.rewording(mark, self.text).changes

    def changes_like(self, model: Mark, sheet: Sheet, mark: Mark) -> Changes:
        """Typed words cannot be inflected, so they replace only the very same words."""
        if not (model.words and mark.words and flat(model.words.original).lower() == flat(mark.words.original).lower()):
            raise Refused("unlike", "its words have another form")
        text = self.text.strip()
        if model.words.original[:1].isupper() and mark.words.original[:1].islower() and text[1:2].islower():
            text = text[0].lower() + text[1:]
        return sheet.rewording(mark, text).changes


@dataclass(frozen=True)
class Rewrite(Choice):
    text: str

    def label(self, mark: Mark) -> str:
        return "Rewrote a sentence"

    def changes(self, sheet: Sheet, mark: Mark) -> Changes:
        return sheet.rewriting(mark.sentence, self.text).changes
