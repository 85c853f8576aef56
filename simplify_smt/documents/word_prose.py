"""A Word file as a document, whose source is its prose with one paragraph a line."""

from collections.abc import Collection, Sequence

from simplify_smt.documents.document import Revision
from simplify_smt.documents.lines import LinesDocument
from simplify_smt.documents.placing import Placed
from simplify_smt.documents.word import WordDocument
from simplify_smt.text.edits import Edit


class WordProse(LinesDocument):
    def __init__(
        self, data: bytes, name: str, skip_styles: Collection[str], *, track_changes: bool, comments: bool
    ) -> None:
        self._word = WordDocument(data, name, skip_styles)
        self._track_changes, self._comments = track_changes, comments
        super().__init__("".join(text.replace("\n", " ").replace("\r", " ") + "\n" for text in self._word.paragraphs))
        self.paragraphs = self._word.paragraphs

    def place(self, index: int, edits: Sequence[Edit]) -> list[Placed]:
        return super().place(index, self._word.applicable(index, edits))

    def write(self, revision: Revision) -> bytes:
        edits = [revision.prose_edits(index) for index in range(len(self.paragraphs))]
        return self._word.write(edits, track_changes=self._track_changes, comments=self._comments)
