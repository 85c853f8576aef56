"""The public class: text in, plainer text and its edits out."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from simplify_smt.decoder.levels import DEFAULT_LEVEL
from simplify_smt.documents import plain
from simplify_smt.documents.document import Document, moved, revise
from simplify_smt.engines.setup import Setup, load_engine
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import BOM, PathLike
from simplify_smt.system.parallel import batched
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import Edit, apply_edits, locate
from simplify_smt.text.sentences import sentence_spans

_NEURAL_BATCH = 64


@dataclass(frozen=True)
class Result:
    text: str
    edits: list[Edit]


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
    ) -> "Simplifier":
        """Opens a model folder, or the built-in model. `keep` has terms never to change, and `rules` your own files."""
        return cls(Setup.of(path, level, objective, keep, rules, context_model, engine))

    def __reduce__(self) -> tuple[type["Simplifier"], tuple[Setup]]:
        return type(self), (self.setup,)

    def paragraph_edits(self, paragraphs: Sequence[str]) -> list[list[Edit]]:
        """The edits for each paragraph of pure prose, with offsets into it and no lines or columns."""
        spans = [sentence_spans(paragraph) for paragraph in paragraphs]
        sentences = (Sentence(text, *span) for text, group in zip(paragraphs, spans, strict=True) for span in group)
        with self._lock:
            found = self._engine(sentences)
            return [next(found) if len(group) == 1 else [*chain(*(next(found) for _ in group))] for group in spans]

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
        paragraphs = [paragraph for found in parts for _, document in found for paragraph in document.paragraphs]
        ready = iter(self.paragraph_edits(paragraphs))
        for text, found in zip(texts, parts, strict=True):
            placed = (
                moved(edit, offset)
                for offset, document in found
                for edit in revise(document, lambda its_own: list(islice(ready, len(its_own)))).edits
            )
            edits = list(locate(text, placed))
            yield Result(apply_edits(text, edits), edits)


def _parts(text: str) -> Iterator[tuple[int, Document]]:
    """Each part of a plain text, and where it starts."""
    if not isinstance(text, str):
        raise InputError(f"a text to simplify must be a string, not {type(text).__name__}")
    offset = int(text.startswith(BOM))
    for part in plain.parts([text[offset:]]):
        yield offset, part.read()
        offset += part.size
