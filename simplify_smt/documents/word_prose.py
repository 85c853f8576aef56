"""A Word file as a document, whose source is its prose with one paragraph a line."""

from collections.abc import Collection, Sequence

from simplify_smt.documents.document import Marks
from simplify_smt.documents.lines import LinesDocument
from simplify_smt.documents.outline import Block
from simplify_smt.documents.placing import Placed
from simplify_smt.documents.remarks import Remarks
from simplify_smt.documents.word import WordDocument
from simplify_smt.text.edits import OPAQUE, Edit, Span
from simplify_smt.text.findings import ADVICE_KINDS, REWRITE, Finding, Paragraph, applied_edits


class WordProse(LinesDocument):
    def __init__(
        self,
        data: bytes,
        name: str,
        skip_styles: Collection[str],
        *,
        track_changes: bool = False,
        comments: bool = False,
        edit_quotes: bool = False,
    ) -> None:
        self._marks = Marks(track_changes, comments)
        self._word = WordDocument(data, name, skip_styles, edit_quotes=edit_quotes)
        self.remarks = Remarks(self._word.notices, self._word.named_styles)
        super().__init__("".join(text.replace("\n", " ").replace("\r", " ") + "\n" for text in self._word.paragraphs))
        self.paragraphs = self._word.paragraphs

    def is_heading(self, index: int) -> bool:
        return self._word.passage(index).heading

    def emphasised(self, index: int) -> Sequence[Span]:
        return self._word.passage(index).emphasised

    def place(self, index: int, edits: Sequence[Edit]) -> list[Placed]:
        return super().place(index, self._word.applicable(index, edits))

    def list_edits(self, index: int, breaks: Sequence[Edit]) -> list[Edit]:
        if not self._word.takes_list(index, breaks):
            return []
        edits = [change.source for change in super().place(index, breaks)]
        return [edit if edit.original else edit._replace(replacement="") for edit in edits]

    def carry(self, index: int, finding: Finding) -> list[Placed]:
        return super().place(index, self._word.carry(index, finding))

    def outline(self) -> list[Block]:
        return self._word.outline()

    def is_aside(self, index: int) -> bool:
        return self._word.is_aside(index)

    def opaque_text(self, index: int) -> list[str]:
        texts = self._word.opaque_text(index)
        return texts if len(texts) == self.paragraphs[index].count(OPAQUE) else super().opaque_text(index)

    def packed(self, paragraphs: Sequence[Paragraph], marks: Marks) -> bytes:
        track_changes, comments, _ = marks if marks.track_changes or marks.comments else self._marks
        edits = [applied_edits(it for it in paragraph.findings if it.kind != REWRITE) for paragraph in paragraphs]
        rewrites = {at: [it for it in found.findings if it.kind == REWRITE] for at, found in enumerate(paragraphs)}
        advice = [[it for it in one.findings if it.kind in ADVICE_KINDS] for one in paragraphs] if marks.advice else ()
        return self._word.write(edits, rewrites, track_changes=track_changes, comments=comments, advice=advice)
