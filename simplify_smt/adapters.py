"""Release 0.1.0's functions and classes whose signatures have changed, made from today's. released.py installs them.

Nothing else may import this. An adapter whose first parameter is `today` is handed the function that it stands behind.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from simplify_smt.advice.long_sentences import MAX_WORDS, with_long_sentences
from simplify_smt.documents.document import NO_MARKS, Document
from simplify_smt.documents.parts import Place
from simplify_smt.documents.placing import Placed
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.documents.word.comments import Comments, edit_lines
from simplify_smt.documents.word.names import Element
from simplify_smt.engines import setup as engines
from simplify_smt.guards import prose
from simplify_smt.review.suggestions import SuggestionLines, SuggestionRecords
from simplify_smt.review.tally import Tally
from simplify_smt.review.view import View
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import Edit, Span
from simplify_smt.text.findings import Paragraph, applied_edits, edit_finding
from simplify_smt.text.sentences import sentence_spans

Editor = Callable[[Sequence[str]], list[list[Edit]]]
Engine = Callable[[Iterable[Sentence]], Iterator[list[Edit]]]
Today = Callable[..., Any]

_NOWHERE = Place("text", "text")


def _paragraph(text: str, edits: Iterable[Edit] = ()) -> Paragraph:
    return Paragraph(text, sentence_spans(text), [edit_finding(edit.origin, edit) for edit in edits])


def _at(revision: RevisedPart, place: Place) -> RevisedPart:
    return RevisedPart(revision.document, place, revision.paragraphs, revision.changes)


def load_engine(setup: engines.Setup) -> Engine:
    engine = engines.load_engine(setup)
    return lambda sentences: map(applied_edits, engine(sentences))


def not_prose(paragraph: str) -> list[Span]:
    return prose.not_prose(_paragraph(paragraph))


def screen(paragraph: str, edits: Sequence[Edit]) -> list[Edit]:
    return applied_edits(prose.screen(_paragraph(paragraph, edits)))


class Revision(RevisedPart):
    def __init__(self, document: Document, changes: dict[int, list[Placed]]) -> None:
        super().__init__(document, _NOWHERE, [], changes)
        self.paragraphs = [_paragraph(text, self.prose_edits(index)) for index, text in enumerate(document.paragraphs)]


def revise(document: Document, editor: Editor) -> Revision:
    found = map(_paragraph, document.paragraphs, editor(document.paragraphs))
    chosen = (paragraph._replace(findings=prose.screen(paragraph)) for paragraph in found)
    return Revision(document, RevisedPart.of(document, _NOWHERE, chosen).changes)


def located_edits(revision: RevisedPart, place: Place) -> list[Edit]:
    return _at(revision, place).located_edits()


@dataclass(frozen=True)
class Suggestions(View[bytes]):
    as_json: bool = False
    max_words: int = MAX_WORDS

    def part(self, revision: RevisedPart, place: Place | None = None) -> bytes:
        revised, setup = _at(revision, place or revision.place), engines.Setup(max_words=self.max_words)
        unadvised = (it._replace(findings=[one for one in it.findings if one.applied]) for it in revision.paragraphs)
        revised.paragraphs = [with_long_sentences(paragraph, setup) for paragraph in unadvised]
        if not self.as_json:
            return SuggestionLines().part(revised)
        view = SuggestionRecords()
        return b"".join(view.file([view.part(revised)], Tally()))


def part(today: Today, self: View[Any], revision: RevisedPart, place: Place) -> Any:
    return today(self, _at(revision, place))


def excerpts(today: Today, revision: RevisedPart, first_line: int, *, only_changed: bool) -> Any:
    return today(_at(revision, revision.place._replace(first_line=first_line)), only_changed=only_changed)


def tally_of(today: Today, revision: RevisedPart, stride: int | None) -> Any:
    return today(revision, stride)


def write(today: None, self: Document, revision: RevisedPart) -> str | bytes:
    packed = self.packed(revision.paragraphs, NO_MARKS)
    return revision.text if packed is None else packed


def finish(today: None, self: Any, job: Any, document: Document, editor: Editor) -> Any:
    return self.outcome(job, document, list(map(_paragraph, document.paragraphs, editor(document.paragraphs))))


def edits(today: None, self: Any, sentences: Sequence[Sentence], changes: Any) -> list[list[Edit]]:
    return list(map(applied_edits, self.findings(sentences, changes)))


def on_words(today: None, self: Comments, edits: Sequence[Edit], elements: Sequence[Sequence[Element]]) -> None:
    for edit, its_elements in zip(edits, elements, strict=True):
        self.around(list(edit_lines(edit)), its_elements)


def on_marker(today: None, self: Comments, edits: Sequence[Edit], marker: Element) -> None:
    self.at_marker([line for edit in edits for line in edit_lines(edit)], marker)
