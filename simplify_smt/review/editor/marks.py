"""A finding as the page shows it, with what has been decided about it."""

from typing import NamedTuple

from simplify_smt.review.editor.history import Address, Decision, State
from simplify_smt.review.editor.storage import digest
from simplify_smt.review.editor.wording import flat, own_words
from simplify_smt.text.edits import Edit
from simplify_smt.text.findings import REWRITE, Finding

SENTENCE = "sentence"
"""The key, and the kind, of a whole sentence that an editor has picked out."""
REWRITER = "rewriter"
"""The rule of a rewrite that was asked for."""
WHOLE_SENTENCE_KINDS = frozenset({REWRITE, "long-sentence", SENTENCE})
_KINDS_ABOUT_WORDS = frozenset({"hard-word", "acronym", "hidden-verb", "noun-string"})


class Mark(NamedTuple):
    id: str
    address: Address
    sentence: int
    finding: Finding
    decision: Decision | None = None
    within: "Mark | None" = None
    """The accepted rewrite in whose new text it was found. Its offsets are then into that text."""

    @property
    def state(self) -> State:
        return self.decision.state if self.decision else State.OPEN

    @property
    def made(self) -> Finding | None:
        return self.decision.made if self.decision else None

    @property
    def likeness(self) -> tuple[str, str]:
        """Is the same for the findings that are like it."""
        finding = self.finding
        if finding.kind in (REWRITE, SENTENCE):
            return self.id, ""
        return finding.rule, flat(finding.original).lower() if finding.kind in _KINDS_ABOUT_WORDS else ""

    @property
    def words(self) -> Edit | None:
        """What an editor can type over, with the suggested wording, unless only the whole sentence will do."""
        finding = self.finding
        if finding.kind in WHOLE_SENTENCE_KINDS or (finding.applied and len(finding.fixes[0].edits) > 1):
            return None
        if finding.applied:
            return own_words(finding.fixes[0].edits[0])
        return Edit(finding.start, finding.end, finding.original, finding.original)


def key_of(finding: Finding, before: str) -> str:
    """Is the same at any level, and in a sentence that is reworded elsewhere. `before` is the sentence up to it."""
    if finding.kind == "long-sentence":
        return finding.kind
    words = flat(finding.original)
    what = [flat(edit.replacement) for edit in finding.fixes[0].edits] if finding.applied else finding.rule
    return digest(what, words, flat(before).count(words) if words else len(before))
