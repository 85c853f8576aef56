"""A Word file's paragraphs of prose, and the file again with edits made to them."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

from simplify_smt.documents.word.archive import Archive
from simplify_smt.documents.word.comments import Comments
from simplify_smt.documents.word.package import Package
from simplify_smt.documents.word.protection import check_changeable
from simplify_smt.documents.word.reading import Reader
from simplify_smt.documents.word.runs import Splitter, rewrite
from simplify_smt.documents.word.styles import Styles
from simplify_smt.text.edits import Edit

_STORIES = ("footnotes", "endnotes", "header", "footer")
_NUMBERED = (*_STORIES, "comments", "styles", "stylesWithEffects", "numbering", "settings")


class WordDocument:
    """`paragraphs` has those with text: the body's, then those of the notes, headers and footers.

    `named_styles` says whether it has each of `skip_styles`. `notices` tell of prose that is unexpectedly left alone.
    """

    def __init__(self, data: bytes, name: str, skip_styles: Collection[str] = (), *, edit_quotes: bool = False) -> None:
        self._data, self._name, self._skip_styles, self._edit_quotes = data, name, skip_styles, edit_quotes
        self._read()
        self.paragraphs = [paragraph.passage.prose for paragraph in self._paragraphs]

    def _read(self) -> None:
        self._package = package = Package(Archive(self._data, self._name))
        sheets = map(package.archive.tree, package.related("styles"))
        styles = Styles(package.names, sheets, self._skip_styles, edit_quotes=self._edit_quotes)
        # Two links can lead to one part, which must be edited only once.
        parts = {package.archive.tree(part): part for part in (package.main, *package.related(*_STORIES))}
        reader = Reader(package, styles)
        self._paragraphs = [paragraph for part in parts.values() for paragraph in reader.paragraphs(part)]
        self.named_styles = {label: styles.has(label) for label in self._skip_styles}
        self.notices = [f"{self._name}: {notice}" for notice in reader.notices()]

    def applicable(self, index: int, edits: Sequence[Edit]) -> Sequence[Edit]:
        """The edits that can be made with no harm to a link, a field, someone's revision or the like."""
        paragraph = self._paragraphs[index]
        for copy in (paragraph, *paragraph.twins):
            edits = [edit for edit, _ in copy.cuts(edits)]
        return edits

    def write(self, edits: Sequence[Sequence[Edit]], *, track_changes: bool = False, comments: bool = False) -> bytes:
        """Takes each paragraph's edits, in order, and leaves out those that are not applicable."""
        if self._package.archive.changed:
            self._read()
        package, ids = self._package, _unused_ids(self._package)
        splitter = Splitter(package.names, ids if track_changes else None)
        reasons = Comments(package, ids)
        for index, (paragraph, its_edits) in enumerate(zip(self._paragraphs, edits, strict=True)):
            if paragraph.twins:
                its_edits = self.applicable(index, its_edits)
            for copy in (paragraph, *paragraph.twins):
                if not (placed := list(copy.cuts(its_edits))):
                    continue
                package.archive.changed.add(copy.part)
                made, changes = zip(*placed, strict=True)
                if comments and copy.takes_comments:
                    reasons.on_words(made, splitter.split(changes))
                elif track_changes:
                    splitter.split(changes)
                else:
                    rewrite(package.names, changes)
                if comments and copy is paragraph and copy.marker is not None:
                    reasons.on_marker(made, copy.marker)
        reasons.finish()
        if not package.archive.changed:
            return self._data
        check_changeable(package, track_changes)
        return package.archive.write()


def _unused_ids(package: Package) -> Iterator[str]:
    """Revisions, comments and bookmarks share one series of numbers."""
    attribute = package.names("id")
    documents = package.main, *package.related("glossaryDocument")
    parts = [part for document in documents for part in (document, *package.related(*_NUMBERED, to=document))]
    used = {
        element.get(attribute, "").lstrip("0") for part in parts for element in package.archive.tree(part).iter("*")
    }
    yield from (number for number in map(str, count(1)) if number not in used)
