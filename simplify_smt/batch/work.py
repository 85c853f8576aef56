"""What a worker does with a part of a document."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from simplify_smt.documents.document import Document
from simplify_smt.documents.parts import Part, Place
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.documents.surveying import Draft, Scope, conventions_of
from simplify_smt.engines.conventions import Conventions, Surveyor
from simplify_smt.engines.setup import Setup
from simplify_smt.review.tally import Tally, tally_of
from simplify_smt.review.view import View
from simplify_smt.simplifier import FindAgain, Simplifier, revise, with_advice, with_glossary
from simplify_smt.system.errors import InputError
from simplify_smt.text.findings import Paragraph

# Counting syllables costs more than simplifying does, so a long file is graded from an even sample.
_MAX_GRADED_CHARACTERS = 250_000
_SAMPLE_CHARACTERS = 100_000


class Job(NamedTuple):
    part: Part
    place: Place
    file_size: int
    conventions: Conventions | Scope = Scope.PART


class Excerpt(NamedTuple):
    """Some paragraphs of a document that is held elsewhere."""

    paragraphs: Sequence[str]
    conventions: Conventions | None


class Outcome(NamedTuple):
    shown: Any
    tally: Tally


class Failure(NamedTuple):
    message: str


Work = Job | Excerpt | Sequence[str]
"""A part to read, edit and show, or just paragraphs to look at."""
Done = Outcome | Failure | list[Paragraph]


@dataclass
class Task:
    setup: Setup
    view: View[Any]
    grades: str = "sampled"
    """Or "exact", or "none"."""

    @cached_property
    def simplifier(self) -> Simplifier:
        """Each process loads its own, so torch is never loaded before a fork."""
        return Simplifier(self.setup)

    def __call__(self, chunk: Sequence[Work]) -> list[Done]:
        return [self._do(work) for work in chunk]

    def _do(self, work: Work) -> Done:
        if isinstance(work, Excerpt):
            return self.simplifier.find(*work)
        if not isinstance(work, Job):
            return self.simplifier.find(work)
        draft = self.drafted(work)
        return draft if isinstance(draft, Failure) else self.shown(work, draft.part)

    def drafted(self, job: Job) -> Draft | Failure:
        try:
            document = job.part.read()
        except InputError as error:
            return Failure(str(error))
        conventions = conventions_of(document, job.conventions, self.simplifier.finder.surveyor)
        found = self.simplifier.find(document.paragraphs, conventions)
        return self.simplifier.draft(document, job.place, found, conventions)

    def again(self, conventions: Conventions | None) -> FindAgain:
        """The process that holds a document loads an engine only if a paragraph has to be found again."""
        return lambda paragraph, allow: self.simplifier.finder.find_within(conventions, paragraph, allow)

    def held(
        self, job: Job, document: Document, found: list[Paragraph], conventions: Conventions | None
    ) -> Outcome | Failure:
        """For a document whose paragraphs were shared out."""
        revised = revise(document, job.place, found, self.setup, self.again(conventions))
        return self.shown(job, with_glossary(revised, conventions, Surveyor(self.setup)))

    def outcome(self, job: Job, document: Document, found: list[Paragraph]) -> Outcome | Failure:
        return self.shown(job, revise(document, job.place, found, self.setup))

    def shown(self, job: Job, part: RevisedPart) -> Outcome | Failure:
        if self.setup.advice or self.view.shows_long_sentences:
            part = with_advice(part, self.setup, apart=job.conventions is Scope.PARAGRAPH)
        try:
            return Outcome(self.view.part(part), tally_of(part, self._stride(job, part.document)))
        except InputError as error:
            return Failure(str(error))

    def _stride(self, job: Job, document: Document) -> int | None:
        if self.grades != "sampled":
            return 1 if self.grades == "exact" else None
        prose_in_file = sum(map(len, document.paragraphs)) * job.file_size // max(job.part.size, 1)
        return 1 if prose_in_file <= _MAX_GRADED_CHARACTERS else prose_in_file // _SAMPLE_CHARACTERS
