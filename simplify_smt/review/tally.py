"""Counts what was done to a document, and how hard it is to read before and after."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from simplify_smt.documents.remarks import Remarks
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.english.readability import Counts, count, grade
from simplify_smt.text.edits import apply_edits

_LETTER = re.compile(r"[^\W\d_]")
_NOTHING = Counts()


@dataclass
class Tally:
    sentences: int = 0
    edits: int = 0
    before: Counts = _NOTHING
    after: Counts = _NOTHING
    estimated: bool = False
    findings: int = 0
    remarks: list[Remarks] = field(default_factory=list)
    advice: Counter[str] = field(default_factory=Counter)
    """The findings of each kind, if advice was asked for."""
    hard_words: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.sentences += other.sentences
        self.edits += other.edits
        self.findings += other.findings
        self.remarks += other.remarks
        self.advice.update(other.advice)
        self.hard_words.update(other.hard_words)
        self.before += other.before
        self.after += other.after
        self.estimated |= other.estimated

    @property
    def grades(self) -> tuple[str, str]:
        """Before and after. They are empty if there are no words to grade."""
        return (f"{grade(self.before):.1f}", f"{grade(self.after):.1f}") if self.before.words else ("", "")

    def __str__(self) -> str:
        text = f"{plural(self.sentences, 'sentence')}, {plural(self.edits, 'edit')}"
        before, after = self.grades
        return f"{text}; reading grade {'about ' * self.estimated}{before} before, {after} after" if before else text


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def total(tallies: Iterable[Tally]) -> Tally:
    result = Tally()
    for tally in tallies:
        result.add(tally)
    return result


def tally_of(revised: RevisedPart, stride: int | None) -> Tally:
    """Grades one paragraph in every `stride`, or none."""
    paragraphs = revised.document.paragraphs
    tally = Tally(
        sum([len(sentences) for text, sentences, _ in revised.paragraphs if _LETTER.search(text)]),
        len(revised.edits),
        findings=sum([len(paragraph.findings) for paragraph in revised.paragraphs]),
        remarks=[revised.document.remarks] if revised.document.remarks else [],
    )
    for finding in (
        (it for one in revised.paragraphs for it in one.findings if not it.applied) if revised.advised else ()
    ):
        tally.advice[finding.kind] += 1
        if finding.kind == "hard-word":
            tally.hard_words[finding.original.lower()] += finding.uses
    if not stride or not tally.sentences:
        return tally
    sample = [index for index, text in enumerate(paragraphs) if not text.isspace()][::stride]
    changed = [index for index in sample if index in revised.changes]
    same = count("\n\n".join(paragraphs[index] for index in sample if index not in revised.changes))
    before = same + count("\n\n".join(paragraphs[index] for index in changed))
    after = same + count("\n\n".join(apply_edits(paragraphs[i], revised.prose_edits(i)) for i in changed))
    weight = sum(map(len, paragraphs)) / max(sum(len(paragraphs[index]) for index in sample), 1) if stride > 1 else 1
    tally.before, tally.after, tally.estimated = _scaled(before, weight), _scaled(after, weight), stride > 1
    return tally


def _scaled(counts: Counts, weight: float) -> Counts:
    return Counts(round(counts.words * weight), round(counts.sentences * weight), round(counts.syllables * weight))
