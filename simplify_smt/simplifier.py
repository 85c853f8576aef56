"""The public class: a text or a file in, its findings and the plainer text out."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from simplify_smt.advice.long_sentences import with_long_sentences
from simplify_smt.decisions.refusals import Decisions
from simplify_smt.decoder.levels import DEFAULT_LEVEL
from simplify_smt.documents import plain
from simplify_smt.documents.document import Document
from simplify_smt.documents.formats import FORMATS, Reading, format_of, read_parts
from simplify_smt.documents.parts import Part, Place
from simplify_smt.documents.remarks import warn_of
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.documents.revision import Original, Revision
from simplify_smt.documents.surveying import Draft, conventions_of, surveyed
from simplify_smt.documents.vetoes import remarks_on_switches, vetoes_of
from simplify_smt.engines.conventions import Conventions, Surveyor
from simplify_smt.engines.finder import ParagraphFinder, settles
from simplify_smt.engines.settling import Allow
from simplify_smt.engines.setup import Setup
from simplify_smt.english.spelling import AUTO
from simplify_smt.guards.prose import screen
from simplify_smt.system.errors import InputError, InputWarning
from simplify_smt.system.files import BOM, PathLike
from simplify_smt.system.parallel import batched
from simplify_smt.text.edits import Edit
from simplify_smt.text.findings import Finding, Paragraph

if TYPE_CHECKING:
    from simplify_smt.documents.rewriting import PartRewriter

_NEURAL_BATCH = 64
FindAgain = Callable[[Paragraph, Allow], Paragraph]


@dataclass(frozen=True)
class Result:
    text: str
    edits: list[Edit]
    findings: list[Finding] = field(default_factory=list, compare=False, repr=False)


class Simplifier:
    """It can be shared between threads, and pickles as its settings."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.finder = ParagraphFinder(setup)
        self.rewriter: PartRewriter | None = None
        if setup.rewriting:
            from simplify_smt.documents import rewriting

            self.rewriter = rewriting.PartRewriter(setup.rewriting, setup.own_rules, self.finder)

    @classmethod
    def load(
        cls,
        path: PathLike | None = None,
        *,
        level: str = DEFAULT_LEVEL,
        objective: str | None = None,
        keep: Iterable[str] = (),
        rules: PathLike | Iterable[PathLike] = (),
        context_model: PathLike | None = None,
        engine: str = "smt",
        disable: Iterable[str] = (),
        spelling: str = AUTO,
        rewriter: str | None = None,
        rewriter_model: str | None = None,
        verifier: PathLike | None = None,
        target_grade: float | None = None,
        advice: Iterable[str] | None = None,
        decisions: PathLike | None = None,
        glossary: PathLike | Iterable[PathLike] | None = None,
    ) -> "Simplifier":
        """Opens a model folder, or the built-in model.

        `keep` has terms never to change, `rules` your own files, and `disable` the names of rules to turn off.
        `spelling` is "uk", "us", or "auto" to follow each document.
        `advice` is "all", or the kinds of finding that should point at what is still hard.
        `decisions` is a file of findings that were refused. Any simplify-smt.rules beside it is read too.
        `glossary` has your own explanations of terms, in CSV or TSV files, for the level "thorough".
        `rewriter` is the address of an OpenAI-compatible API. It is sent the sentences that stay above `target_grade`,
        8 by default, and the entailment model `verifier` helps to check its replies.
        """
        rewriting = None
        if rewriter is not None:
            from simplify_smt.engines.rewriter.settings import Rewriting

            rewriting = Rewriting.of(rewriter, rewriter_model, verifier, target_grade)
        elif rewriter_model or verifier or target_grade is not None:
            message = "rewriter_model, verifier and target_grade do nothing without a rewriter"
            warnings.warn(message, InputWarning, stacklevel=2)
        setup = Setup.of(
            path,
            level,
            objective,
            keep,
            rules,
            context_model,
            engine,
            decisions=decisions,
            disable=disable,
            spelling=spelling,
            advice=advice,
            glossary=glossary,
        )
        return cls(replace(setup, rewriting=rewriting))

    def __reduce__(self) -> tuple[type["Simplifier"], tuple[Setup]]:
        return type(self), (self.setup,)

    def obeying(self, decisions: Decisions) -> "Simplifier":
        """One with other refusals, such as `Decider.read()` gives, that shares this one's engine."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), setup=replace(self.setup, decisions=decisions))
        return other

    def survey(self, paragraphs: Sequence[str]) -> Conventions:
        """The spelling and the terms of the document that these paragraphs of pure prose make up."""
        return self.finder.surveyor.survey(paragraphs)

    def find(self, paragraphs: Sequence[str], conventions: Conventions | None = None) -> list[Paragraph]:
        """What the engine finds in each paragraph of pure prose. With no conventions, each stands alone."""
        return self.finder.find(paragraphs, [conventions] * len(paragraphs))

    def paragraph_edits(self, paragraphs: Sequence[str]) -> list[list[Edit]]:
        """The edits for each paragraph of pure prose, with offsets into it and no lines or columns."""
        return [paragraph.edits for paragraph in self.find(paragraphs)]

    def simplify_file(
        self,
        path: PathLike,
        *,
        format: str | None = None,
        encoding: str | None = None,
        lines: bool = False,
        columns: Iterable[str] = (),
        skip_styles: Iterable[str] = (),
        edit_quotes: bool = False,
    ) -> Revision:
        """Reads a file of any format, by its extension unless `format` names one. Nothing is written until `save`."""
        if format is not None and format not in FORMATS:
            raise InputError(f'there is no format "{format}"; choose from {", ".join(FORMATS)}')
        reading = Reading(
            format,
            encoding,
            lines,
            _names(columns),
            _names(skip_styles),
            edit_quotes=edit_quotes,
            whole=self.setup.reads_whole,
        )
        drafts, original = [], Original.before_reading(Path(path))
        read = read_parts(Path(path), format_of(Path(path), reading), reading)
        for document, place, conventions in self._documents(read, lines=lines):
            drafts.append(self.draft(document, place, self.find(document.paragraphs, conventions), conventions))
        warn_of(draft.part.document.remarks for draft in drafts)
        return Revision(self._finished(drafts), original)

    def rewrite_sentence(self, revision: Revision, offset: int) -> Revision:
        """The revision with the rewriter's answer for the sentence at this offset, whatever its grade.

        The answer is a finding of the kind "rewrite", which is not applied if the reply was refused.
        """
        if not self.rewriter:
            raise InputError("rewriting a sentence needs a rewriter; name one when you load the simplifier")
        return revision.with_parts(self.rewriter.with_sentence_rewritten(revision.parts, offset))

    def simplify(self, text: str) -> Result:
        """Reads the text as a plain text file: paragraphs may be hard-wrapped, and code is left alone."""
        return next(self._results([text]))

    def simplify_many(self, texts: Iterable[str]) -> Iterator[Result]:
        """Lazy, and in order. With a neural engine, a context model or a rewriter, it reads a batch ahead."""
        if isinstance(texts, str):
            raise InputError("simplify_many takes a list of texts; for one text, use simplify")
        neural = self.setup.engine == "editnts" or self.setup.context_model or self.rewriter
        return chain.from_iterable(map(self._results, batched(texts, _NEURAL_BATCH if neural else 1)))

    def _documents(
        self, parts: Iterable[tuple[Part, Place]], *, lines: bool = False
    ) -> Iterator[tuple[Document, Place, Conventions | None]]:
        for part, place, known in surveyed(parts, lambda: self.finder.surveyor, lines=lines):
            document = part.read()
            yield document, place, conventions_of(document, known, self.finder.surveyor)

    def draft(
        self, document: Document, place: Place, found: Iterable[Paragraph], conventions: Conventions | None
    ) -> Draft:
        again = partial(self.finder.find_within, conventions)
        revised = revise(document, place, found, self.setup, again)
        return Draft(with_glossary(revised, conventions, self.finder.surveyor), conventions)

    def _finished(self, drafts: Sequence[Draft]) -> list[RevisedPart]:
        parts = self.rewriter.all_rewritten(drafts) if self.rewriter else [draft.part for draft in drafts]
        return [
            with_advice(part, self.setup, apart=it.conventions is None) for part, it in zip(parts, drafts, strict=True)
        ]

    def _results(self, texts: Sequence[str]) -> Iterator[Result]:
        parts = [list(self._documents(_parts(text, whole=self.setup.reads_whole))) for text in texts]
        asked = [(text, its) for found in parts for document, _, its in found for text in document.paragraphs]
        found = iter(self.finder.find([text for text, _ in asked], [its for _, its in asked]))
        drafts = [self.draft(it, place, islice(found, len(it.paragraphs)), its) for it, place, its in chain(*parts)]
        finished = iter(self._finished(drafts))
        for its_parts in parts:
            revision = Revision(list(islice(finished, len(its_parts))))
            yield Result(its_parts[0][1].bom + revision.text, revision.edits, revision.findings)


def revise(
    document: Document, place: Place, found: Iterable[Paragraph], setup: Setup, again: FindAgain | None = None
) -> RevisedPart:
    """Chooses among what was found in a document's paragraphs, and places it.

    A paragraph that loses a finding on the way is no longer the one that came to rest, so it is found `again`.
    """
    offered = list(found)
    chosen = [
        it._replace(findings=kept) if it.findings and (kept := screen(it)) != it.findings else it for it in offered
    ]
    revised = RevisedPart.of(document, place, chosen, vetoes_of(document, place, setup))
    if document.switches:
        document.remarks = remarks_on_switches(document, place, setup)
    short = [index for index, it in enumerate(offered) if len(revised.paragraphs[index].findings) < len(it.findings)]
    if short and again and settles(setup):
        anew = {index: again(offered[index], partial(revised.placeable, index)) for index in short}
        revised = revised.with_paragraphs(anew)
    return revised


def with_glossary(revised: RevisedPart, conventions: Conventions | None, surveyor: Surveyor) -> RevisedPart:
    """Adds explanations of terms, at the level that has them."""
    if not surveyor.explainer:
        return revised
    from simplify_smt.documents.explanations import with_explanations

    return with_explanations(revised, conventions, surveyor.explainer, surveyor)


def with_advice(revised: RevisedPart, setup: Setup, *, apart: bool = False) -> RevisedPart:
    """Adds advice on what is still hard. With `apart`, each paragraph is a document of its own."""
    if setup.advice:
        from simplify_smt.advice.advisers import advised

        is_off = revised.vetoes.is_switched_off if revised.vetoes else None
        revised.paragraphs, revised.advised = advised(revised.paragraphs, setup, is_off, apart=apart), True
    else:
        revised.paragraphs = [with_long_sentences(paragraph, setup) for paragraph in revised.paragraphs]
    if revised.vetoes:
        paragraphs = enumerate(revised.paragraphs)
        revised.paragraphs = [it._replace(findings=revised.wanted(index, it.findings)) for index, it in paragraphs]
    return revised


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _parts(text: str, *, whole: bool) -> Iterator[tuple[Part, Place]]:
    if not isinstance(text, str):
        raise InputError(f"a text to simplify must be a string, not {type(text).__name__}")
    bom = BOM * text.startswith(BOM)
    offset = len(bom)
    for part in plain.parts([text[offset:]], whole=whole):
        yield part, Place("text", "text", "utf-8", bom, part.first_line, offset)
        bom, offset = "", offset + part.size
