"""Text in which each line is taken alone."""

import io
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from simplify_smt.documents.document import Document
from simplify_smt.documents.parts import Part, numbered, whole_lines
from simplify_smt.documents.passage import Passage, Piece, PieceKind
from simplify_smt.documents.placing import Placed
from simplify_smt.system.files import TextReader
from simplify_smt.text.edits import Edit, moved


class LinesDocument(Document):
    def __init__(self, source: str) -> None:
        self.source = source
        self.paragraphs = io.StringIO(source, newline="").readlines()
        self._starts = [0, *accumulate(map(len, self.paragraphs))]

    def passage(self, index: int) -> Passage:
        piece = Piece(0, self._starts[index], self._starts[index + 1], PieceKind.TEXT)
        return Passage(self.paragraphs[index], [piece], [], str)

    def place(self, index: int, edits: Sequence[Edit]) -> list[Placed]:
        start = self._starts[index]
        return [Placed(edit, moved(edit, start)) for edit in edits]


def parts(reader: TextReader) -> Iterator[Part]:
    for line, text in numbered(whole_lines(reader.blocks())):
        yield Part(partial(LinesDocument, text), len(text), line)
