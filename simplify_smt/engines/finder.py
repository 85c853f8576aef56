"""Runs an engine over paragraphs, and holds what it finds to their document's conventions."""

import threading
from collections.abc import Sequence
from functools import partial
from operator import attrgetter

from simplify_smt.engines.conventions import Conventions, Surveyor
from simplify_smt.engines.respelling import Respeller
from simplify_smt.engines.settling import Allow, Question, settle
from simplify_smt.engines.setup import Setup, load_engine
from simplify_smt.engines.structure.reshaper import reshaper_for
from simplify_smt.engines.titles import in_title_case
from simplify_smt.guards.prose import screen
from simplify_smt.guards.terms import Terms
from simplify_smt.guards.wanted import WantedWording
from simplify_smt.system.parallel import batched
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import Edit, Span
from simplify_smt.text.findings import Finding, Paragraph, applied_edits
from simplify_smt.text.sentences import sentence_spans

# Each step is taken for this many paragraphs before the next, so that its tables stay in the processor's cache.
_BATCH = 500


def settles(setup: Setup) -> bool:
    """Whether the result is a fixed point. A neural model would take a fresh risk in each round."""
    return setup.level != "strong" and setup.engine == "smt" and not setup.context_model


def _as_read(text: str, conventions: Conventions | None) -> str:
    return conventions.titles.get(text, text) if conventions and conventions.titles else text


def _retitled(title: str, copy: Paragraph) -> Paragraph:
    return Paragraph(title, copy.sentences, in_title_case(title, copy.findings))


class _Bounds:
    """The terms and the spelling that one paragraph's findings must keep."""

    def __init__(self, text: str, conventions: Conventions | None, surveyor: Surveyor) -> None:
        self._text, self._surveyor = text, surveyor
        self._learnt = [conventions.spelling] if conventions else []
        self.terms = conventions.terms if conventions else surveyor.terms([text])

    def spelling(self) -> str | None:
        if not self._learnt:
            self._learnt.append(self._surveyor.spelling([self._text]))
        return self._learnt[0]


class ParagraphFinder:
    """It can be shared between threads. Where conventions are None, a paragraph is a document of its own."""

    def __init__(self, setup: Setup) -> None:
        self._engine, self._lock, self.surveyor = load_engine(setup), threading.Lock(), Surveyor(setup)
        self._respeller, self._wanted = Respeller(setup.own_rules), WantedWording(setup.own_rules)
        self._settles, self._reshaper = settles(setup), reshaper_for(setup)

    def find(self, paragraphs: Sequence[str], conventions: Sequence[Conventions | None]) -> list[Paragraph]:
        read = list(map(_as_read, paragraphs, conventions))
        found = self._found(read, conventions)
        return [it if it.text == text else _retitled(text, it) for text, it in zip(paragraphs, found, strict=True)]

    def _found(self, paragraphs: Sequence[str], conventions: Sequence[Conventions | None]) -> list[Paragraph]:
        asked = [(text, sentence_spans(text)) for text in paragraphs]
        found = [Paragraph(*it, findings) for it, findings in zip(asked, self._proposed(asked), strict=True)]
        for numbers in batched((n for n, it in enumerate(found) if it.findings or self._may_reshape(it)), _BATCH):
            finished = self._finished([found[n] for n in numbers], [conventions[n] for n in numbers])
            for number, paragraph in zip(numbers, finished, strict=True):
                found[number] = paragraph
        return found

    def _may_reshape(self, paragraph: Paragraph) -> bool:
        if self._reshaper:
            for start, end in paragraph.sentences:
                if self._reshaper.may_change(paragraph.text, start, end):
                    return True
        return False

    def find_within(self, conventions: Conventions | None, paragraph: Paragraph, allow: Allow) -> Paragraph:
        """Starts again on a paragraph that could not take all its findings, and builds only on those that it can."""
        title, text = paragraph.text, _as_read(paragraph.text, conventions)
        found = [Paragraph(text, paragraph.sentences, *self._proposed([(text, paragraph.sentences)]))]
        if text == title:
            return self._finished(found, [conventions], allow)[0]

        def allow_in_title(findings: list[Finding]) -> list[Finding]:
            allowed = {(it.start, it.end) for it in allow(in_title_case(title, findings))}
            return [it for it in findings if (it.start, it.end) in allowed]

        return _retitled(title, self._finished(found, [conventions], allow_in_title)[0])

    def _proposed(self, asked: Sequence[tuple[str, Sequence[Span]]]) -> list[list[Finding]]:
        """The engine's findings in these sentences of each text."""
        found: list[list[Finding]] = [[] for _ in asked]
        with self._lock:
            proposed = self._engine(Sentence(text, start, end) for text, spans in asked for start, end in spans)
            for (_, spans), findings in zip(asked, found, strict=True):
                for _ in spans:
                    findings += next(proposed)
        return found

    def _forbids(self, terms: Terms, text: str, edit: Edit) -> bool:
        return terms.harmed_by(text, edit) or self._wanted.undone_by(text, edit)

    def _sparing_explanations(self, text: str, findings: list[Finding]) -> list[Finding]:
        if not (explainer := self.surveyor.explainer):
            return findings
        return [it for it in findings if not any(explainer.harmed_by(text, edit) for edit in applied_edits([it]))]

    def _finished(
        self, firsts: Sequence[Paragraph], conventions: Sequence[Conventions | None], allow: Allow | None = None
    ) -> list[Paragraph]:
        """Takes paragraphs with what the engine first proposed. Only a lone one can have an `allow`."""
        bounds = [_Bounds(it.text, its, self.surveyor) for it, its in zip(firsts, conventions, strict=True)]
        judged = partial(self._judged, bounds)

        def look(questions: list[Question], possible: Allow | None) -> list[list[Finding]]:
            asked = [(it.text, spans if self._settles else []) for _, it, spans in questions]
            return judged(questions, self._proposed(asked), possible)

        answers = judged([(n, it, it.sentences) for n, it in enumerate(firsts)], [it.findings for it in firsts], allow)
        found = [
            Paragraph(text, sentences, allow(findings) if allow else findings)
            for (text, sentences, _), findings in zip(firsts, answers, strict=True)
        ]
        if self._settles or self._reshaper:
            found = settle(found, look, allow)
        return [self._with_lists(it, its.terms, allow) for it, its in zip(found, bounds, strict=True)]

    def _judged(
        self,
        bounds: Sequence[_Bounds],
        questions: list[Question],
        proposals: list[list[Finding]],
        possible: Allow | None,
    ) -> list[list[Finding]]:
        """One round's findings: the proposals that conform, and changes of structure."""
        screens = possible is not None
        worded = [
            proposed and self._conforming(paragraph, proposed, bounds[number], screens)
            for (number, paragraph, _), proposed in zip(questions, proposals, strict=True)
        ]
        if possible and self._reshaper:
            # A sentence's structure must not wait for a word that will never change.
            worded = [findings and possible(findings) for findings in worded]
        return [
            self._with_structure(paragraph, spans, findings, bounds[number].terms, screens)
            for (number, paragraph, spans), findings in zip(questions, worded, strict=True)
        ]

    def _conforming(self, paragraph: Paragraph, found: list[Finding], bounds: _Bounds, screens: bool) -> list[Finding]:
        text, terms = paragraph.text, bounds.terms
        if terms or self._wanted:
            found = [it for it in found if not any(self._forbids(terms, text, edit) for edit in applied_edits([it]))]
        found = [self._respeller.respelt(text, it, bounds.spelling) for it in self._sparing_explanations(text, found)]
        return screen(paragraph._replace(findings=found)) if screens else found

    def _with_structure(
        self, paragraph: Paragraph, spans: list[Span], found: list[Finding], terms: Terms, screens: bool
    ) -> list[Finding]:
        """A sentence's structure waits until its words have come to rest."""
        if not self._reshaper or not (changes := self._reshaper.findings(paragraph.text, spans, found, terms)):
            return found
        found = sorted([*found, *self._sparing_explanations(paragraph.text, changes)], key=attrgetter("start"))
        return screen(paragraph._replace(findings=found)) if screens else found

    def _with_lists(self, found: Paragraph, terms: Terms, allow: Allow | None) -> Paragraph:
        if not self._reshaper or not (lists := self._reshaper.lists(found, terms)):
            return found
        findings = sorted([*found.findings, *lists], key=attrgetter("start"))
        return found._replace(findings=allow(screen(found._replace(findings=findings))) if allow else findings)
