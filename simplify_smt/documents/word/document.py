"""A Word file's paragraphs of prose, and the file again with edits made to them."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count
from operator import attrgetter
from typing import NamedTuple

from simplify_smt.documents.outline import Block
from simplify_smt.documents.passage import Passage
from simplify_smt.documents.word.archive import Archive
from simplify_smt.documents.word.carried_runs import carried
from simplify_smt.documents.word.comments import Comments, advice_lines, edit_lines
from simplify_smt.documents.word.lists import SIGN, Lists, as_signs, can_be_cut, is_sign
from simplify_smt.documents.word.names import Names, parent_of
from simplify_smt.documents.word.outline import WordOutline
from simplify_smt.documents.word.package import Package
from simplify_smt.documents.word.paragraph import Cut, Paragraph
from simplify_smt.documents.word.protection import check_changeable
from simplify_smt.documents.word.reading import Reader
from simplify_smt.documents.word.runs import Splitter, rewrite
from simplify_smt.documents.word.styles import Styles
from simplify_smt.text.edits import Edit, Span
from simplify_smt.text.findings import Finding
from simplify_smt.text.lists import lists_among

_STORIES = ("footnotes", "endnotes", "header", "footer")
_NUMBERED = (*_STORIES, "comments", "styles", "stylesWithEffects", "numbering", "settings")


class _Change(NamedTuple):
    start: int
    cuts: list[Cut]
    comment: list[str]
    alters: bool = True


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

    def passage(self, index: int) -> Passage:
        return self._paragraphs[index].passage

    def applicable(self, index: int, edits: Sequence[Edit]) -> Sequence[Edit]:
        """The edits that can be made with no harm to a link, a field, someone's revision or the like."""
        paragraph = self._paragraphs[index]
        for copy in (paragraph, *paragraph.twins):
            edits = [edit for edit, _ in copy.cuts(edits)]
        return edits

    def takes_list(self, index: int, breaks: Sequence[Edit]) -> bool:
        """Whether a paragraph can be cut into a list at these breaks."""
        if self._package.archive.changed:
            self._read()
        paragraph, signs = self._paragraphs[index], as_signs(breaks)
        passage, cuts = paragraph.passage, [its for _, its in paragraph.cuts(signs)]
        if passage.listed or paragraph.twins or len(cuts) < len(signs) or _has_sign(passage.prose):
            return False
        return can_be_cut(self._package.names, [cut.element for its in cuts for cut in its])

    def carry(self, index: int, rewrite: Finding) -> list[Edit]:
        """A rewrite's edits, cut so that links, fields, note marks and formatting stay on their words."""
        if self._package.archive.changed:
            self._read()
        paragraph = self._paragraphs[index]
        copies = [carried(self._package.names, it, rewrite, to_write=False) for it in (paragraph, *paragraph.twins)]
        return [edit for edit, _ in copies[0]]

    def outline(self) -> list[Block]:
        if self._package.archive.changed:
            self._read()
        return list(WordOutline(self._package).blocks(self._paragraphs))

    def is_aside(self, index: int) -> bool:
        return self._paragraphs[index].part != self._package.main

    def opaque_text(self, index: int) -> list[str]:
        return self._paragraphs[index].opaque

    def write(
        self,
        edits: Sequence[Sequence[Edit]],
        rewrites: Mapping[int, Sequence[Finding]] | None = None,
        *,
        track_changes: bool = False,
        comments: bool = False,
        advice: Sequence[Sequence[Finding]] = (),
    ) -> bytes:
        """Takes each paragraph's edits, in order, and leaves out those that are not applicable.

        `rewrites` are those of the paragraphs that have any. In a file with revisions or comments, one that is not
        applied becomes a comment. With `comments`, so does each paragraph's `advice`.
        """
        if self._package.archive.changed:
            self._read()
        package, ids = self._package, _unused_ids(self._package)
        splitter = Splitter(package.names, ids if track_changes else None)
        reasons, lists = Comments(package, ids), Lists(package, ids if track_changes else None)
        for index, (paragraph, its_edits) in enumerate(zip(self._paragraphs, edits, strict=True)):
            if paragraph.twins:
                its_edits = self.applicable(index, its_edits)
            if lists_among(its_edits):
                its_edits = as_signs(its_edits)
                lists.expect(cut.element for edit, cuts in paragraph.cuts(its_edits) if is_sign(edit) for cut in cuts)
            findings = [it for it in (rewrites or {}).get(index, ()) if it.applied or track_changes or comments]
            for copy in (paragraph, *paragraph.twins):
                changes = sorted(self._changes(copy, its_edits, findings, comments), key=attrgetter("start"))
                if comments and advice:
                    changed: list[Edit | Finding] = [*its_edits, *(it for it in findings if it.applied)]
                    changed.sort(key=attrgetter("start", "end"))
                    changes += (_advice(copy, it, changed) for it in advice[index])
                if made := [it for it in changes if it.cuts and (it.alters or copy.takes_comments)]:
                    package.archive.changed.add(copy.part)
                    _make(package.names, made, splitter, reasons if copy.takes_comments else None)
                lines = [line for change in changes for line in change.comment]
                if lines and copy is paragraph and copy.marker is not None:
                    reasons.at_marker(lines, copy.marker)
        reasons.finish()
        lists.finish()
        if not package.archive.changed:
            return self._data
        check_changeable(package, track_changes)
        return package.archive.write()

    def _changes(
        self, paragraph: Paragraph, edits: Sequence[Edit], rewrites: Sequence[Finding], comments: bool
    ) -> Iterator[_Change]:
        for edit, cuts in paragraph.cuts(edits):
            yield _Change(edit.start, cuts, list(edit_lines(edit)) if comments else [])
        for it in rewrites:
            if it.applied:
                cuts = [cut for _, its in carried(self._package.names, paragraph, it, to_write=True) for cut in its]
                yield _Change(it.start, cuts, [f"Reason: {it.message}"] if comments else [])
            else:
                yield _Change(it.start, paragraph.edge_cuts(it.start, it.end), it.message.splitlines(), alters=False)


@lru_cache(1)
def _has_sign(prose: str) -> bool:
    """Each of a paragraph's lists asks."""
    return bool(SIGN.search(prose))


def _around(place: int, changed: Sequence[Edit | Finding]) -> Span:
    before = bisect_left(changed, place, key=attrgetter("start")) - 1
    is_inside = before >= 0 and place < changed[before].end
    return (changed[before].start, changed[before].end) if is_inside else (place, place)


def _advice(paragraph: Paragraph, finding: Finding, changed: Sequence[Edit | Finding]) -> _Change:
    """A comment cannot start or end inside a change. The changes are in order."""
    start, end = _around(finding.start, changed)[0], _around(finding.end, changed)[1]
    return _Change(start, paragraph.edge_cuts(start, end), list(advice_lines(finding)), alters=False)


def _make(w: Names, changes: Sequence[_Change], splitter: Splitter, reasons: Comments | None) -> None:
    cuts = [change.cuts for change in changes]
    has_comments = reasons and any(change.comment for change in changes)
    if not (splitter.tracks or has_comments or any(cut.runs for its in cuts for cut in its)):
        rewrite(w, cuts)
        return
    made = splitter.split(cuts)
    for change, elements in zip(changes, made, strict=True):
        if reasons and change.comment:
            reasons.around(change.comment, elements)
    for element in dict.fromkeys(chain.from_iterable(made)):
        if w.of(element) == "r" and not any(element.itertext()):
            parent_of(element).remove(element)


def _unused_ids(package: Package) -> Iterator[str]:
    """Revisions, comments and bookmarks share one series of numbers."""
    attribute = package.names("id")
    documents = package.main, *package.related("glossaryDocument")
    parts = [part for document in documents for part in (document, *package.related(*_NUMBERED, to=document))]
    used = {
        element.get(attribute, "").lstrip("0") for part in parts for element in package.archive.tree(part).iter("*")
    }
    yield from (number for number in map(str, count(1)) if number not in used)
