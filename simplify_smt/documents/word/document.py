"""A Word file's paragraphs of prose, and the file again with edits made to them."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

from simplify_smt.documents.word.archive import Archive
from simplify_smt.documents.word.comments import add_comments
from simplify_smt.documents.word.names import Element
from simplify_smt.documents.word.package import Package
from simplify_smt.documents.word.paragraph import Paragraph
from simplify_smt.documents.word.reading import PartReader
from simplify_smt.documents.word.runs import Splitter, rewrite
from simplify_smt.documents.word.styles import Styles
from simplify_smt.text.edits import Edit

_STORIES = ("footnotes", "endnotes", "header", "footer")


class WordDocument:
    """`paragraphs` has those with text: the body's, then those of the notes, headers and footers."""

    def __init__(self, data: bytes, name: str, skip_styles: Collection[str] = ()) -> None:
        self._data, self._name, self._skip_styles = data, name, skip_styles
        self._read()
        self.paragraphs = [paragraph.passage.prose for paragraph in self._paragraphs]

    def _read(self) -> None:
        self._package = package = Package(Archive(self._data, self._name))
        styles = Styles(package.names, map(package.archive.tree, package.related("styles")), self._skip_styles)
        # Two links can lead to one part, which must be edited only once.
        parts = {package.archive.tree(part): part for part in (package.main, *package.related(*_STORIES))}
        self._paragraphs = [
            found for part in parts.values() for found in PartReader(package, styles, part).paragraphs()
        ]

    def applicable(self, index: int, edit: Edit) -> bool:
        """Whether the edit can be made with no harm to a link, a field, someone's revision or the like."""
        paragraph = self._paragraphs[index]
        return all(any(copy.cuts([edit])) for copy in (paragraph, *paragraph.twins))

    def write(self, edits: Sequence[Sequence[Edit]], *, track_changes: bool = False, comments: bool = False) -> bytes:
        """Takes each paragraph's edits, in order, and leaves out those that are not applicable."""
        if self._package.archive.changed:
            self._read()
        package, ids = self._package, _unused_ids(self._package)
        splitter = Splitter(package.names, ids if track_changes else None)
        anchored: list[tuple[Edit, list[Element]]] = []
        for paragraph, its_edits in self._with_twins(edits):
            if not (placed := list(paragraph.cuts(its_edits))):
                continue
            package.archive.changed.add(paragraph.part)
            made, changes = zip(*placed, strict=True)
            if comments and paragraph.takes_comments:
                anchored += zip(made, splitter.split(changes), strict=True)
            elif track_changes:
                splitter.split(changes)
            else:
                rewrite(package.names, changes)
        if anchored:
            add_comments(package, ids, anchored)
        return package.archive.write() if package.archive.changed else self._data

    def _with_twins(self, edits: Sequence[Sequence[Edit]]) -> Iterator[tuple[Paragraph, Sequence[Edit]]]:
        for index, (paragraph, its_edits) in enumerate(zip(self._paragraphs, edits, strict=True)):
            if paragraph.twins:
                its_edits = [edit for edit in its_edits if self.applicable(index, edit)]
            if its_edits:
                yield from ((copy, its_edits) for copy in (paragraph, *paragraph.twins))


def _unused_ids(package: Package) -> Iterator[str]:
    """Revisions, comments and bookmarks share one series of numbers."""
    attribute = package.names("id")
    parts = package.main, *package.related(*_STORIES, "comments", "styles")
    used = {element.get(attribute) for part in parts for element in package.archive.tree(part).iter()}
    yield from (number for number in map(str, count(1)) if number not in used)
