"""Keeps an open document's findings up to date. It takes `check`'s steps, for only the paragraphs that change."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from simplify_smt.documents.document import ParsedDocument
from simplify_smt.documents.parts import Place
from simplify_smt.documents.retyping import retyped
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.documents.revision import Revision
from simplify_smt.documents.surveying import Scope, conventions_of
from simplify_smt.documents.vetoes import vetoes_of
from simplify_smt.engines.conventions import Conventions, Surveyor
from simplify_smt.engines.setup import Setup
from simplify_smt.english.spelling import telling_words
from simplify_smt.english.stems import stem
from simplify_smt.guards.terms import Terms
from simplify_smt.review.lsp.wording import message
from simplify_smt.simplifier import Simplifier, revise, with_advice, with_glossary
from simplify_smt.text.findings import Finding, Paragraph

QUICK_CHARACTERS = 10_000
"""This much prose is quick enough to be explained and advised on afresh at each keystroke."""
_ONCE_A_DOCUMENT = "hard-word", "acronym"
_WORD = re.compile(r"[^\W_]+")
_REMEMBERED = 1 << 13
_BLANK = Paragraph("", [], [])


class Mark(NamedTuple):
    """A finding in the source, whose offsets are `shift` short since text before it has changed."""

    shift: int
    source: Finding
    prose: Finding
    message: str

    @property
    def span(self) -> tuple[int, int]:
        return self.source.start + self.shift, self.source.end + self.shift


class _RememberingSurveyor(Surveyor):
    """Passes over whatever it has seen to say nothing."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._telling = lru_cache(_REMEMBERED)(lambda text: " ".join(telling_words(text)))
        self._has_terms = lru_cache(_REMEMBERED)(self._bears_on_terms)

    def _bears_on_terms(self, text: str) -> bool:
        return bool(super().terms([text]) or (self.explainer and self.explainer.uses(text)))

    def spelling(self, paragraphs: Iterable[str]) -> str | None:
        return super().spelling(map(self._telling, paragraphs))

    def terms(self, paragraphs: Iterable[str], listed: Iterable[str] = ()) -> Terms:
        return super().terms(list(filter(self._has_terms, paragraphs)), listed)


class Analysis:
    def __init__(self, simplifier: Simplifier, place: Place, read: Callable[[str], ParsedDocument]) -> None:
        self._simplifier, self._place, self._read = simplifier, place, read
        self._surveyor = _RememberingSurveyor(simplifier.setup)
        self._conventions = Conventions(None, Terms())
        self._drafts: dict[Hashable, Paragraph] = {}
        self._finished: dict[Hashable, tuple[Paragraph, Paragraph]] = {}
        self._placed: dict[Hashable, tuple[int, Paragraph, list[tuple[Finding, Finding, str]]]] = {}
        self.document = read("")
        self.marks: list[Mark] = []
        self.is_settled = True
        """If not, what depends on the whole document waits for `whole_job` and `settle`."""

    def update(self, text: str) -> None:
        setup = self._simplifier.setup
        self.document = document = retyped(self.document, text, self._read) or self._read(text)
        self._vetoes = vetoes_of(document, self._place, setup)
        conventions = conventions_of(document, Scope.PART, self._surveyor)
        assert conventions
        self._forget_what_differs(conventions)
        self._starts, self._keys = self._identities()
        self._draft()
        if not (setup.advice or self._surveyor.explainer):
            self.settle(self._finished_alone())
        elif not self._finished or sum(map(len, document.paragraphs)) <= QUICK_CHARACTERS:
            self.settle(self.whole_job()())
        else:
            self.settle(self._finished_alone())
            self.is_settled = False

    def whole_job(self) -> Callable[[], list[Paragraph]]:
        """Explains and advises on the whole document. Another thread can do it."""
        part, conventions = self._sparse(dict(enumerate(self._drafts.values()))), self._conventions
        setup = self._simplifier.setup
        return lambda: with_advice(with_glossary(part, conventions, self._surveyor), setup).paragraphs

    def settle(self, paragraphs: list[Paragraph]) -> None:
        """Takes each paragraph with all its findings."""
        self._paragraphs, self.is_settled = paragraphs, True
        self._finished = {key: (draft, it) for (key, draft), it in zip(self._drafts.items(), paragraphs, strict=True)}
        self.marks = list(self._marks())

    def revision(self) -> Revision:
        return Revision([RevisedPart.of(self.document, self._place, self._paragraphs, self._vetoes)])

    def _identities(self) -> tuple[list[int], list[Hashable]]:
        """Where the markup before each paragraph starts, and all that its findings and their places depend on."""
        document, titles, seen = self.document, self._conventions.titles or {}, Counter[Hashable]()
        passages = [document.passage(index) for index in range(len(document.paragraphs))]
        starts = [0, *(it.pieces[-1].end for it in passages)]
        ends = [*(it.pieces[0].start for it in passages[1:]), len(document.source)]
        keys: list[Hashable] = []
        for index, it in enumerate(passages):
            source, state = document.source[starts[index] : ends[index]], self._vetoes and self._vetoes.state(index)
            key = source, it.prose, it.listed, tuple(it.emphasised), titles.get(it.prose), state
            seen[key] += 1
            keys.append((key, seen[key]))
        return starts, keys

    def _forget_what_differs(self, conventions: Conventions) -> None:
        before, self._conventions = self._conventions, conventions
        if before.spelling != conventions.spelling:
            self._drafts = {key: it for key, it in self._drafts.items() if not it.findings}
        if changed := set(before.terms).symmetric_difference(conventions.terms):
            stems = [set(map(stem, _WORD.findall(term))) for term in changed]
            self._drafts = {key: it for key, it in self._drafts.items() if not _may_use(it, stems)}

    def _sparse(self, paragraphs: Mapping[int, Paragraph]) -> RevisedPart:
        """The document with these paragraphs alone, and nothing placed."""
        every = [paragraphs.get(index, _BLANK) for index in range(len(self._keys))]
        return RevisedPart(self.document, self._place, every, {}, vetoes=self._vetoes)

    def _draft(self) -> None:
        simplifier, known = self._simplifier, self._drafts
        if new := [index for index, key in enumerate(self._keys) if key not in known]:
            found = simplifier.find([self.document.paragraphs[index] for index in new], self._conventions)
            paragraphs = self._sparse(dict(zip(new, found, strict=True))).paragraphs
            again = partial(simplifier.finder.find_within, self._conventions)
            revised = revise(self.document, self._place, paragraphs, simplifier.setup, again)
            known.update((self._keys[index], revised.paragraphs[index]) for index in new)
        self._drafts = {key: known[key] for key in self._keys}

    def _finished_alone(self) -> list[Paragraph]:
        """A paragraph that has changed is advised alone, and keeps what it had of the advice that is given once."""
        drafts, known = self._drafts, self._finished
        kept = {key: it for key, (draft, it) in known.items() if drafts.get(key) is draft}
        had = {(it.kind, it.original) for key in known.keys() - kept.keys() for it in known[key][1].findings}
        new = {index: draft for index, (key, draft) in enumerate(drafts.items()) if key not in kept}
        advised = with_advice(self._sparse(new), self._simplifier.setup).paragraphs

        def without_firsts(paragraph: Paragraph) -> Paragraph:
            found = [
                it for it in paragraph.findings if it.kind not in _ONCE_A_DOCUMENT or (it.kind, it.original) in had
            ]
            return paragraph._replace(findings=found)

        return [kept.get(key) or without_firsts(it) for key, it in zip(drafts, advised, strict=True)]

    def _marks(self) -> Iterator[Mark]:
        known, keys = self._placed, self._keys
        found = {index: it for index, it in enumerate(self._paragraphs) if it.findings}
        new = {index: it for index, it in found.items() if keys[index] not in known or known[keys[index]][1] != it}
        known.update((keys[index], (self._starts[index], it, [])) for index, it in new.items())
        for index, prose, source in self._sparse({}).with_paragraphs(new).located():
            known[keys[index]][2].append((source, prose, message(prose)))
        self._placed = {keys[index]: known[keys[index]] for index in found}
        for index in found:
            start, _, findings = known[keys[index]]
            yield from (Mark(self._starts[index] - start, *it) for it in findings)


def _may_use(paragraph: Paragraph, terms: Sequence[set[str]]) -> bool:
    """Whether all the stems of any term are among its words and those that its edits write."""
    text = " ".join([paragraph.text, *(edit.replacement for edit in paragraph.edits)]).lower()
    # A stem may end otherwise than its word.
    likely = [it for it in terms if all(word[: max(len(word) - 2, 1)] in text for word in it)]
    stems = set(map(stem, _WORD.findall(text))) if likely else set()
    return any(it <= stems for it in likely)
