"""The public class: a text or a file in, its findings and the plainer text out."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from simplify_smt.advice.advisers import advised
from simplify_smt.decoder.levels import DEFAULT_LEVEL
from simplify_smt.documents import plain
from simplify_smt.documents.document import Document
from simplify_smt.documents.formats import FORMATS, Reading, format_of, read_parts
from simplify_smt.documents.parts import Place
from simplify_smt.documents.remarks import warn_of
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.documents.revision import Original, Revision
from simplify_smt.engines.setup import Setup, load_engine
from simplify_smt.guards.prose import screen
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import BOM, PathLike
from simplify_smt.system.parallel import batched
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import Edit
from simplify_smt.text.findings import Finding, Paragraph
from simplify_smt.text.sentences import sentence_spans

_NEURAL_BATCH = 64


@dataclass(frozen=True)
class Result:
    text: str
    edits: list[Edit]
    findings: list[Finding] = field(default_factory=list, compare=False, repr=False)


class Simplifier:
    """It can be shared between threads, and pickles as its settings."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._engine = load_engine(setup)
        self._lock = threading.Lock()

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
    ) -> "Simplifier":
        """Opens a model folder, or the built-in model.

        `keep` has terms never to change, `rules` your own files, and `disable` the names of rules to turn off.
        """
        return cls(Setup.of(path, level, objective, keep, rules, context_model, engine, disable=disable))

    def __reduce__(self) -> tuple[type["Simplifier"], tuple[Setup]]:
        return type(self), (self.setup,)

    def find(self, paragraphs: Sequence[str]) -> list[Paragraph]:
        """What the engine finds in each paragraph of pure prose. This is the one place that finds their sentences."""
        found = [Paragraph(text, sentence_spans(text), []) for text in paragraphs]
        with self._lock:
            proposed = self._engine(Sentence(text, start, end) for text, spans, _ in found for start, end in spans)
            for _, spans, findings in found:
                for _ in spans:
                    findings += next(proposed)
        return found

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
        reading = Reading(format, encoding, lines, _names(columns), _names(skip_styles), edit_quotes=edit_quotes)
        parts, original = [], Original.before_reading(Path(path))
        for part, place in read_parts(Path(path), format_of(Path(path), reading), reading):
            document = part.read()
            parts.append(revise(document, place, self.find(document.paragraphs), self.setup))
        warn_of(part.document.remarks for part in parts)
        return Revision(parts, original)

    def simplify(self, text: str) -> Result:
        """Reads the text as a plain text file: paragraphs may be hard-wrapped, and code is left alone."""
        return next(self._results([text]))

    def simplify_many(self, texts: Iterable[str]) -> Iterator[Result]:
        """Lazy, and in order. With a neural engine or a context model, it reads a batch ahead."""
        if isinstance(texts, str):
            raise InputError("simplify_many takes a list of texts; for one text, use simplify")
        neural = self.setup.engine == "editnts" or self.setup.context_model
        return chain.from_iterable(map(self._results, batched(texts, _NEURAL_BATCH if neural else 1)))

    def _results(self, texts: Sequence[str]) -> Iterator[Result]:
        parts = [list(_parts(text)) for text in texts]
        paragraphs = [paragraph for found in parts for document, _ in found for paragraph in document.paragraphs]
        found = iter(self.find(paragraphs))
        for its_parts in parts:
            revision = Revision(
                [revise(it, place, islice(found, len(it.paragraphs)), self.setup) for it, place in its_parts]
            )
            yield Result(its_parts[0][1].bom + revision.text, revision.edits, revision.findings)


def revise(document: Document, place: Place, found: Iterable[Paragraph], setup: Setup) -> RevisedPart:
    """Chooses among what was found in a document's paragraphs, places it, and adds advice on what is left."""
    chosen = [Paragraph(it.text, it.sentences, screen(it)) if it.findings else it for it in found]
    revised = RevisedPart.of(document, place, chosen)
    revised.paragraphs = [advised(paragraph, setup) for paragraph in revised.paragraphs]
    return revised


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _parts(text: str) -> Iterator[tuple[Document, Place]]:
    if not isinstance(text, str):
        raise InputError(f"a text to simplify must be a string, not {type(text).__name__}")
    bom = BOM * text.startswith(BOM)
    offset = len(bom)
    for part in plain.parts([text[offset:]]):
        yield part.read(), Place("text", "text", "utf-8", bom, part.first_line, offset)
        bom, offset = "", offset + part.size
