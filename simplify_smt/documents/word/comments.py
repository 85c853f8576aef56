"""Adds the reason for an edit as a comment, beside any that the document has."""

from collections.abc import Iterator, Sequence

from simplify_smt.documents.word.names import Element
from simplify_smt.documents.word.package import Package
from simplify_smt.documents.word.paragraph import NOT_XML
from simplify_smt.documents.word.runs import AUTHOR
from simplify_smt.text.edits import Edit


def _lines(edit: Edit) -> Iterator[str]:
    old, new = edit.original.strip(), edit.replacement.strip()
    yield f"“{old}” → “{new}”" if old and new else f"Cut “{old}”" if old else f"Added “{new}”"
    if edit.reason:
        yield f"Reason: {edit.reason}"
    if others := [f"“{other.strip()}”" for other in edit.alternatives if other.strip()]:
        yield f"Or: {', '.join(others)}"


def add_comments(package: Package, ids: Iterator[str], anchored: Sequence[tuple[Edit, Sequence[Element]]]) -> None:
    """Each edit comes with the elements that its comment is about."""
    w = package.names
    part = next(iter(package.related("comments")), None) or package.add("comments", w.new("comments"))
    package.archive.changed.add(part)
    for (edit, elements), number in zip(anchored, ids, strict=False):
        paragraphs = [w.new("p", w.new("r", w.text(NOT_XML.sub(" ", line)))) for line in _lines(edit)]
        paragraphs[0].insert(0, w.new("r", w.new("annotationRef")))
        package.archive.tree(part).append(w.new("comment", *paragraphs, id=number, author=AUTHOR, initials="S"))
        elements[0].addprevious(w.new("commentRangeStart", id=number))
        elements[-1].addnext(w.new("r", w.new("commentReference", id=number)))
        elements[-1].addnext(w.new("commentRangeEnd", id=number))
