"""Goes round again on what has changed, until a second run would change nothing."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate

from simplify_smt.text.composing import compose, growth
from simplify_smt.text.edits import Span, apply_edits, outside
from simplify_smt.text.findings import Finding, Paragraph, applied_edits
from simplify_smt.text.sentences import sentence_spans

MAX_ROUNDS = 12
Question = tuple[int, Paragraph, list[Span]]
"""A paragraph's place among those that are settling, how it reads now, and the sentences to look at."""
Allow = Callable[[list[Finding]], list[Finding]]
"""Those findings about the original paragraph that its format can take."""
Look = Callable[[list[Question], Allow | None], list[list[Finding]]]
"""Is also told which findings can be made in a lone paragraph as it reads now."""


def settle(firsts: Sequence[Paragraph], look: Look, allow: Allow | None = None) -> list[Paragraph]:
    """Takes paragraphs with one round's findings, and gives them with those of every round.

    Rules that undo each other stop at the first wording to come round again, where a second run would stop too.
    A paragraph that never comes to rest is left as it was, for the same reason.
    """
    settled, seen = list(firsts), set(enumerate(it.text for it in firsts))
    moving = {number: it for number, it in enumerate(firsts) if it.findings}
    for _round in range(MAX_ROUNDS):
        questions = []
        for number, latest in moving.items():
            text, _, findings = settled[number]
            if (number, output := apply_edits(text, applied_edits(findings))) not in seen:
                seen.add((number, output))
                changed = sentences = sentence_spans(output)
                if len(latest.sentences) > 1 and not allow:
                    changed = sorted(set(sentences).difference(_untouched(latest)))
                questions.append((number, Paragraph(output, sentences, []), changed))
        if not questions:
            return settled
        possible = partial(_possible, settled[0], questions[0][1].text, allow) if allow else None
        answers = zip(questions, look(questions, possible), strict=True)
        moving = {number: Paragraph(it.text, it.sentences, found) for (number, it, _), found in answers if found}
        for number, latest in moving.items():
            settled[number] = _with_round(settled[number], latest, allow)
    for number in moving:
        settled[number] = settled[number]._replace(findings=[it for it in settled[number].findings if not it.applied])
    return settled


def _possible(paragraph: Paragraph, output: str, allow: Allow, latest: list[Finding]) -> list[Finding]:
    composed = compose(paragraph.text, paragraph.findings, output, latest)
    refused = set(composed).difference(allow(composed))
    return _not_refused(paragraph.findings, latest, refused) if refused else latest


def _with_round(paragraph: Paragraph, latest: Paragraph, allow: Allow | None) -> Paragraph:
    text, sentences, findings = paragraph
    if not allow:
        return Paragraph(text, sentences, compose(text, findings, latest.text, latest.findings))
    possible = _possible(paragraph, latest.text, allow, latest.findings)
    return Paragraph(text, sentences, allow(compose(text, findings, latest.text, possible)))


def _untouched(paragraph: Paragraph) -> Iterator[Span]:
    """Where the sentences that no edit touches will be in the output."""
    waiting, shift = paragraph.edits[::-1], 0
    for start, end in paragraph.sentences:
        if not waiting or waiting[-1].start > end:
            yield start + shift, end + shift
        while waiting and waiting[-1].start < end:
            shift += growth(waiting.pop())


def _not_refused(findings: list[Finding], latest: list[Finding], refused: Iterable[Finding]) -> list[Finding]:
    """The latest findings that are no part of a refused one, so that a refusal costs no earlier edit."""
    edits = applied_edits(findings)
    starts, shifts = [edit.start for edit in edits], [0, *accumulate(map(growth, edits))]
    spans = [
        (it.start + shifts[bisect_left(starts, it.start)], it.end + shifts[bisect_left(starts, it.end)])
        for it in refused
    ]
    return outside([(start - 1, end + 1) for start, end in spans], latest)
