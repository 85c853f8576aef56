"""What the checks report."""

from typing import NamedTuple

from simplify_smt.text.edits import Span


class Problem(NamedTuple):
    """A way in which a rewrite does not keep its source's facts, with its offsets in either text."""

    kind: str
    message: str
    source: Span | None = None
    rewrite: Span | None = None


class Sign(NamedTuple):
    """A difference that may be a problem. A sure one is; the others count together, each by its weight."""

    problem: Problem
    evidence: str = ""
    """The name of its weight. A sure one has none."""
    amount: float = 1.0
    sure_with_no_model: bool = False
    """An entailment model is the better judge of this one, so it is only weighed when there is one."""

    def is_sure(self, with_model: bool) -> bool:
        return not self.evidence or (self.sure_with_no_model and not with_model)


def quoted(text: str, span: Span) -> str:
    words = " ".join(text[slice(*span)].split())
    return f'"{words[:117]}…"' if len(words) > 120 else f'"{words}"'


def difference(kind: str, source: str, lost: Span | None, rewrite: str, added: Span | None, noun: str = "") -> Problem:
    if lost and added:
        what = f"{quoted(source, lost)} became {quoted(rewrite, added)}"
    else:
        what = f"{quoted(source, lost)} was lost" if lost else f"{quoted(rewrite, added or (0, 0))} was added"
    return Problem(kind, f"the {noun or kind} {what}", lost, added)
