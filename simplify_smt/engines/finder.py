"""Runs an engine over paragraphs, and holds what it finds to their document's conventions."""

import threading
from collections.abc import Sequence
from itertools import chain
from operator import attrgetter

from simplify_smt.engines.conventions import Conventions, Surveyor
from simplify_smt.engines.respelling import Respeller
from simplify_smt.engines.settling import Allow, settle
from simplify_smt.engines.setup import Setup, load_engine
from simplify_smt.engines.structure.reshaper import reshaper_for
from simplify_smt.engines.titles import in_title_case
from simplify_smt.guards.prose import screen
from simplify_smt.guards.terms import Terms
from simplify_smt.guards.wanted import WantedWording
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import Edit, Span
from simplify_smt.text.findings import Finding, Paragraph, applied_edits
from simplify_smt.text.sentences import sentence_spans


def settles(setup: Setup) -> bool:
    """Whether the result is a fixed point. A neural model would take a fresh risk in each round."""
    return setup.level != "strong" and setup.engine == "smt" and not setup.context_model


def _as_read(text: str, conventions: Conventions | None) -> str:
    return conventions.titles.get(text, text) if conventions and conventions.titles else text


def _retitled(title: str, copy: Paragraph) -> Paragraph:
    return Paragraph(title, copy.sentences, in_title_case(title, copy.findings))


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
        found = [Paragraph(text, sentence_spans(text), []) for text in paragraphs]
        with self._lock:
            proposed = self._engine(Sentence(text, start, end) for text, spans, _ in found for start, end in spans)
            for _, spans, findings in found:
                for _ in spans:
                    findings += next(proposed)
        pairs = zip(found, conventions, strict=True)
        return [self._finished(it, its) if it.findings or self._may_reshape(it) else it for it, its in pairs]

    def _may_reshape(self, paragraph: Paragraph) -> bool:
        reshaper = self._reshaper
        return reshaper is not None and any(reshaper.may_change(paragraph.text, *it) for it in paragraph.sentences)

    def find_within(self, conventions: Conventions | None, paragraph: Paragraph, allow: Allow) -> Paragraph:
        """Starts again on a paragraph that could not take all its findings, and builds only on those that it can."""
        title, text = paragraph.text, _as_read(paragraph.text, conventions)
        found = Paragraph(text, paragraph.sentences, self._proposed(text, paragraph.sentences))
        if text == title:
            return self._finished(found, conventions, allow)

        def allow_in_title(findings: list[Finding]) -> list[Finding]:
            allowed = {(it.start, it.end) for it in allow(in_title_case(title, findings))}
            return [it for it in findings if (it.start, it.end) in allowed]

        return _retitled(title, self._finished(found, conventions, allow_in_title))

    def _proposed(self, text: str, spans: Sequence[Span]) -> list[Finding]:
        with self._lock:
            return list(chain.from_iterable(self._engine([Sentence(text, start, end) for start, end in spans])))

    def _forbids(self, terms: Terms, text: str, edit: Edit) -> bool:
        return terms.harmed_by(text, edit) or self._wanted.undone_by(text, edit)

    def _sparing_explanations(self, text: str, findings: list[Finding]) -> list[Finding]:
        if not (explainer := self.surveyor.explainer):
            return findings
        return [it for it in findings if not any(explainer.harmed_by(text, edit) for edit in applied_edits([it]))]

    def _finished(self, first: Paragraph, conventions: Conventions | None, allow: Allow | None = None) -> Paragraph:
        terms = conventions.terms if conventions else self.surveyor.terms([first.text])
        learnt = [conventions.spelling] if conventions else []

        def spelling() -> str | None:
            if not learnt:
                learnt.append(self.surveyor.spelling([first.text]))
            return learnt[0]

        def conforming(paragraph: Paragraph, proposed: list[Finding]) -> list[Finding]:
            if not proposed:
                return proposed
            text = paragraph.text
            if terms or self._wanted:
                proposed = [
                    it for it in proposed if not any(self._forbids(terms, text, edit) for edit in applied_edits([it]))
                ]
            proposed = self._sparing_explanations(text, proposed)
            findings = [self._respeller.respelt(text, finding, spelling) for finding in proposed]
            return screen(paragraph._replace(findings=findings)) if allow else findings

        def with_structure(paragraph: Paragraph, spans: list[Span], findings: list[Finding]) -> list[Finding]:
            """A sentence's structure waits until its words have come to rest."""
            if not self._reshaper or not (changes := self._reshaper.findings(paragraph.text, spans, findings, terms)):
                return findings
            findings = sorted(
                [*findings, *self._sparing_explanations(paragraph.text, changes)], key=attrgetter("start")
            )
            return screen(paragraph._replace(findings=findings)) if allow else findings

        def look(paragraph: Paragraph, spans: list[Span]) -> list[Finding]:
            proposed = self._proposed(paragraph.text, spans) if self._settles else []
            return with_structure(paragraph, spans, conforming(paragraph, proposed))

        findings = with_structure(first, first.sentences, conforming(first, first.findings))
        found = Paragraph(first.text, first.sentences, allow(findings) if allow else findings)
        if self._settles or self._reshaper:
            found = settle(found, look, allow)
        if self._reshaper and (lists := self._reshaper.lists(found, terms)):
            findings = sorted([*found.findings, *lists], key=attrgetter("start"))
            return found._replace(findings=allow(screen(found._replace(findings=findings))) if allow else findings)
        return found
