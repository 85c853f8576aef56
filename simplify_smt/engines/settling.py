"""Goes round again on what has changed, until a second run would change nothing."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from simplify_smt.text.composing import compose, growth
from simplify_smt.text.edits import Span, apply_edits, outside
from simplify_smt.text.findings import Finding, Paragraph, applied_edits
from simplify_smt.text.sentences import sentence_spans

MAX_ROUNDS = 12
Look = Callable[[Paragraph, list[Span]], list[Finding]]
"""The findings in these sentences of a paragraph."""
Allow = Callable[[list[Finding]], list[Finding]]
"""Those findings about the original paragraph that its format can take."""


def settle(first: Paragraph, look: Look, allow: Allow | None = None) -> Paragraph:
    """Takes a paragraph with one round's findings, and gives it with those of every round.

    Rules that undo each other stop at the first wording to come round again, where a second run would stop too.
    A paragraph that never comes to rest is left as it was, for the same reason.
    """
    text, findings, latest, seen = first.text, first.findings, first, {first.text}
    for _ in range(MAX_ROUNDS):
        output = apply_edits(text, applied_edits(findings))
        if output in seen:
            break
        seen.add(output)
        changed = sentences = sentence_spans(output)
        if len(latest.sentences) > 1 and not allow:
            changed = sorted(set(sentences).difference(_untouched(latest)))
        latest = Paragraph(output, sentences, [])
        latest.findings.extend(look(latest, changed))
        if not latest.findings:
            break
        composed = compose(text, findings, output, latest.findings)
        if allow and (refused := set(composed).difference(allow(composed))):
            composed = allow(compose(text, findings, output, _not_refused(findings, latest, refused)))
        findings = composed
    else:
        findings = [finding for finding in findings if not finding.applied]
    return Paragraph(text, first.sentences, findings)


def _untouched(paragraph: Paragraph) -> Iterator[Span]:
    """Where the sentences that no edit touches will be in the output."""
    waiting, shift = paragraph.edits[::-1], 0
    for start, end in paragraph.sentences:
        if not waiting or waiting[-1].start > end:
            yield start + shift, end + shift
        while waiting and waiting[-1].start < end:
            shift += growth(waiting.pop())


def _not_refused(findings: list[Finding], latest: Paragraph, refused: Iterable[Finding]) -> list[Finding]:
    """The latest findings that are no part of a refused one, so that a refusal costs no earlier edit."""
    edits = applied_edits(findings)
    starts, shifts = [edit.start for edit in edits], [0, *accumulate(map(growth, edits))]
    spans = [
        (it.start + shifts[bisect_left(starts, it.start)], it.end + shifts[bisect_left(starts, it.end)])
        for it in refused
    ]
    return outside([(start - 1, end + 1) for start, end in spans], latest.findings)
