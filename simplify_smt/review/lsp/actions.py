"""The code actions for a stretch of an open file."""

from collections.abc import Iterable, Iterator

from lsprotocol import converters, types

from simplify_smt.review.lsp import wording
from simplify_smt.review.lsp.analysis import Mark
from simplify_smt.review.lsp.files import SOURCE, OpenFile
from simplify_smt.text.edits import OPAQUE
from simplify_smt.text.findings import EDIT, REWRITE, Finding, Fix

QUICK_FIX, REWRITING, FIX_ALL = KINDS = "quickfix", "refactor.rewrite", f"source.fixAll.{SOURCE}"
NEVER_HERE, NEVER_IN_PROJECT, ALWAYS, REWRITE_SENTENCE = (
    f"{SOURCE}.{name}" for name in ("neverHere", "neverInProject", "always", "rewriteSentence")
)
_MOST_FINDINGS, _MOST_WORDINGS = 20, 3
_WORDED = EDIT, "hard-word", "hidden-verb", "house-style"
_structure = converters.get_converter().structure


class Actions:
    def __init__(self, file: OpenFile, *, versioned: bool) -> None:
        """With `versioned`, the editor can refuse an edit to a text that has changed since."""
        self._file, self._versioned = file, versioned
        self._marks = file.analysis.marks if file.analysis else []

    def edit(self, fixes: Iterable[tuple[int, Fix]]) -> types.WorkspaceEdit:
        """Takes each fix with the distance that its offsets must be moved by."""
        changes = sorted((it.start + shift, it.end + shift, it.replacement) for shift, fix in fixes for it in fix.edits)
        edits = [types.TextEdit(self._file.positions.range(start, end), text) for start, end, text in changes]
        if not self._versioned:
            return types.WorkspaceEdit(changes={self._file.uri: edits})
        document = types.OptionalVersionedTextDocumentIdentifier(self._file.uri, self._file.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, edits)])

    def every_fix(self) -> types.WorkspaceEdit:
        return self.edit((it.shift, it.source.fixes[0]) for it in self._marks if it.source.applied)

    def fix_all(self) -> Iterator[types.CodeAction]:
        """It has no edit yet."""
        if count := sum(it.source.applied for it in self._marks):
            yield types.CodeAction(f"Fix all: make every plainer wording ({count:,})", FIX_ALL, data=self._file.uri)

    def rewriting(self, offset: int) -> Iterator[types.CodeAction]:
        if self._file.analysis and self._file.project and (settings := self._file.project.setup.rewriting):
            title = f"Rewrite this sentence with the model at {settings.address}"
            command = types.Command(title, REWRITE_SENTENCE, arguments=[self._file.uri, self._file.version, offset])
            yield types.CodeAction(title, REWRITING, command=command)

    def quick_fixes(self, start: int, end: int) -> Iterator[types.CodeAction]:
        """The fixes come before the decisions, and a word's before those of the sentence around it."""
        near = [it for it in self._marks if it.span[0] <= end and start <= it.span[1]][:_MOST_FINDINGS]
        near.sort(key=lambda it: it.source.end - it.source.start)
        for offer in (self._fixes, self._decisions):
            for mark in near:
                for action in offer(mark):
                    action.diagnostics = [_structure(self._file.diagnostic(mark), types.Diagnostic)]
                    yield action

    def _fixes(self, mark: Mark) -> Iterator[types.CodeAction]:
        for rank, fix in enumerate(mark.source.fixes):
            is_made = mark.source.applied and not rank
            title = wording.title(mark.prose, mark.prose.fixes[0]) if is_made else wording.title(mark.source, fix)
            yield types.CodeAction(title, QUICK_FIX, is_preferred=is_made, edit=self.edit([(mark.shift, fix)]))

    def _decisions(self, mark: Mark) -> Iterator[types.CodeAction]:
        found, file = mark.prose, self._file

        def deciding(title: str, command: str, *more: str) -> types.CodeAction:
            arguments = [file.uri, file.version, found.rule, *mark.span, *more]
            return types.CodeAction(title, QUICK_FIX, command=types.Command(title, command, arguments=arguments))

        if file.path:
            yield deciding(f"Never here: {_subject(found, everywhere=False)}", NEVER_HERE)
        yield deciding(f"Never in this project: {_subject(found, everywhere=True)}", NEVER_IN_PROJECT)
        if found.kind in _WORDED and OPAQUE not in found.original:
            for old, new in wording.wordings(found)[:_MOST_WORDINGS]:
                what = f"write {wording.quoted(new)} for" if new.strip() else "delete"
                yield deciding(f"Always {what} {wording.quoted(old)}", ALWAYS, new)


def _subject(finding: Finding, *, everywhere: bool) -> str:
    if finding.kind in (REWRITE, "long-sentence") or (everywhere and finding.kind == "house-style"):
        return f"suggest {finding.rule}"
    return f"{'change' if finding.kind == EDIT else 'point at'} {wording.quoted(finding.original)}"
