"""The public class: text in, plainer text and its edits out."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from simplify_smt.decoder.levels import DEFAULT_LEVEL
from simplify_smt.documents import plain
from simplify_smt.documents.document import moved, revise
from simplify_smt.engines import Setup, load_engine
from simplify_smt.files import BOM
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import Edit, apply_edits, locate
from simplify_smt.text.sentences import sentence_spans

PathLike = str | os.PathLike[str]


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
        found, offset = [], int(text.startswith(BOM))
        for part in plain.parts([text[offset:]]):
            found += [moved(edit, offset) for edit in revise(part.read(), self.paragraph_edits).edits]
            offset += part.size
        edits = list(locate(text, found))
        return Result(apply_edits(text, edits), edits)

    def simplify_many(self, texts: Iterable[str]) -> Iterator[Result]:
        """Lazy, and in order."""
        return map(self.simplify, texts)
