"""Adds the reason for an edit, or a piece of advice, as a comment beside any that the document has."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from simplify_smt.documents.word.lists import FIRST_SIGN, is_sign
from simplify_smt.documents.word.names import Element, parent_of
from simplify_smt.documents.word.package import Package
from simplify_smt.documents.word.paragraph import NOT_XML
from simplify_smt.documents.word.runs import AUTHOR
from simplify_smt.text.edits import Edit
from simplify_smt.text.findings import Finding

_WORD_FOR_WORD = "hard-word", "house-style"
"""The kinds whose fixes can be quoted alone, and are not all in their message."""


def edit_lines(edit: Edit) -> Iterator[str]:
    if is_sign(edit):
        yield from [f"Reason: {edit.reason}"] if FIRST_SIGN in edit.replacement else []
        return
    old, new = edit.original.strip(), edit.replacement.strip()
    yield f"“{old}” → “{new}”" if old and new else f"Cut “{old}”" if old else f"Added “{new}”"
    if edit.reason:
        yield f"Reason: {edit.reason}"
    if others := [f"“{other.strip()}”" for other in edit.alternatives if other.strip()]:
        yield f"Or: {', '.join(others)}"


def advice_lines(finding: Finding) -> Iterator[str]:
    yield finding.message[:1].upper() + finding.message[1:]
    wordings = (fix.edits[0].replacement.strip() for fix in finding.fixes if finding.kind in _WORD_FOR_WORD)
    if others := [f"“{words}”" for words in wordings if words and f'{words}"' not in finding.message]:
        yield f"Try: {', '.join(others)}"


class Comments:
    def __init__(self, package: Package, ids: Iterator[str]) -> None:
        self._package, self._w, self._ids = package, package.names, ids
        self._on_markers = defaultdict[Element, list[str]](list)

    def around(self, lines: Sequence[str], elements: Sequence[Element]) -> None:
        self._add(lines, elements[0], elements[-1])

    def at_marker(self, lines: Sequence[str], marker: Element) -> None:
        """The edits of a note or a text box share one comment. It waits, since the marker's run may yet be split."""
        self._on_markers[marker] += lines

    def finish(self) -> None:
        for marker, lines in self._on_markers.items():
            around = parent_of(marker) if self._w.of(parent_of(marker)) == "r" else marker
            self._add(lines, around, around)

    @cached_property
    def _root(self) -> Element:
        package = self._package
        part = next(iter(package.related("comments")), None) or package.add("comments", self._w.new("comments"))
        package.archive.changed |= {part, package.main}
        return package.archive.tree(part)

    def _add(self, lines: Sequence[str], first: Element, last: Element) -> None:
        w, number = self._w, next(self._ids)
        paragraphs = [w.new("p", w.new("r", w.text(NOT_XML.sub(" ", line)))) for line in lines]
        paragraphs[0].insert(0, w.new("r", w.new("annotationRef")))
        self._root.append(w.new("comment", *paragraphs, id=number, author=AUTHOR, initials="S"))
        first.addprevious(w.new("commentRangeStart", id=number))
        last.addnext(w.new("r", w.new("commentReference", id=number)))
        last.addnext(w.new("commentRangeEnd", id=number))
