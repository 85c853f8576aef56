"""A file that is open in the editor, and the project that it belongs to."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from lsprotocol import types

from simplify_smt.documents.document import ParsedDocument
from simplify_smt.documents.formats import MAX_MARKUP_CHARACTERS, is_document_name, known_format
from simplify_smt.documents.html import HtmlDocument
from simplify_smt.documents.markdown import MarkdownDocument
from simplify_smt.documents.parts import Place
from simplify_smt.documents.plain import PlainDocument
from simplify_smt.documents.vetoes import unknown_switches
from simplify_smt.engines.setup import Setup
from simplify_smt.review.deciding import Decider
from simplify_smt.review.lsp.analysis import Analysis, Mark
from simplify_smt.review.lsp.positions import Positions
from simplify_smt.simplifier import Simplifier
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import BOM

SOURCE = "simplify-smt"
_READERS: dict[str, Callable[..., ParsedDocument]] = {
    "markdown": MarkdownDocument,
    "html": HtmlDocument,
    "text": PlainDocument,
}
_LANGUAGES = {"markdown": "markdown", "html": "html", "plaintext": "text", "text": "text"}
_SURROGATE = re.compile("[\ud800-\udfff]")
_Severity = types.DiagnosticSeverity


@dataclass(eq=False)
class Project:
    setup: Setup
    edit_quotes: bool
    excludes: Callable[[Path], bool]
    decider: Decider

    @cached_property
    def simplifier(self) -> Simplifier:
        """It has no rewriter, so that typing sends text nowhere."""
        return Simplifier(replace(self.setup, rewriting=None))


def format_of(path: Path | None, language: str) -> str | None:
    """By its extension, as on the command line, or else by the editor's word. None if it is not prose."""
    kind = known_format(path) if path and is_document_name(path) else _LANGUAGES.get(language.lower())
    return kind if kind in _READERS else None


class OpenFile:
    def __init__(self, item: types.TextDocumentItem, path: Path | None, kind: str, encoding: str) -> None:
        self.uri, self.path, self.version, self._kind, self._encoding = item.uri, path, item.version, kind, encoding
        self.project: Project | None = None
        self.analysis: Analysis | None = None
        self.problem: str | None = None
        """Why it has no findings, if that is something to mend."""
        self._set_text(item.text)

    def _set_text(self, text: str) -> None:
        # Half of a pair cannot be encoded for a parser. What replaces it is as long in every encoding.
        self._text, self._is_stale = text if text.isascii() else _SURROGATE.sub("\ufffd", text), True
        self.positions = Positions(self._text, self._encoding)

    def change(self, params: types.DidChangeTextDocumentParams) -> None:
        self.version = params.text_document.version
        for change in params.content_changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = map(self.positions.offset, (change.range.start, change.range.end))
                self._set_text(self._text[:start] + change.text + self._text[end:])
            else:
                self._set_text(change.text)

    def refresh(self, project_of: Callable[[Path | None], Project]) -> bool:
        """Looks again if its text or its project has changed, and says whether there is anything new to show."""
        was_stale, self._is_stale = self._is_stale, False
        try:
            if len(self._text) > MAX_MARKUP_CHARACTERS:
                raise InputError(f"this file has over {MAX_MARKUP_CHARACTERS:,} characters; split it")
            project = project_of(self.path)
            if project is self.project and not was_stale:
                return False
            self._look(project)
        except (InputError, OSError) as error:
            before, self.problem, self.project, self.analysis = self.problem, str(error), None, None
            return was_stale or before != self.problem
        return True

    def _look(self, project: Project) -> None:
        bom = BOM * self._text.startswith(BOM)
        if project is not self.project or bom != self._place.bom:
            self.project, self.problem, self.analysis = project, None, None
            real = os.path.realpath(self.path) if self.path else ""
            self._place: Place = Place(self.uri, self._kind, bom=bom, offset=len(bom), path=real)
            if not (self.path and project.excludes(self.path)):
                read = partial(_READERS[self._kind], edit_quotes=project.edit_quotes)
                self.analysis = Analysis(project.simplifier, self._place, read)
        if self.analysis:
            self.analysis.update(self._text[len(bom) :])

    def diagnostics(self) -> list[dict[str, Any]]:
        """As plain JSON: making thousands of the protocol's objects would take longer than finding what they say."""
        if not self.analysis or not self.project:
            return [self._diagnostic((0, 0), self.problem, _Severity.Error, "settings")] if self.problem else []
        found = list(map(self.diagnostic, self.analysis.marks))
        for offset, message in unknown_switches(self.analysis.document, self.project.setup):
            start = offset + self._place.offset
            end = max(self._text.find(">", start) + 1, start)
            found.append(self._diagnostic((start, end), message, _Severity.Warning, "comment"))
        return found

    def diagnostic(self, mark: Mark) -> dict[str, Any]:
        severity = _Severity.Warning if mark.prose.kind == "house-style" else _Severity.Information
        return self._diagnostic(mark.span, mark.message, severity, mark.prose.rule)

    def _diagnostic(self, span: tuple[int, int], message: str, severity: _Severity, code: str) -> dict[str, Any]:
        extent = {"start": self.positions.at(span[0]), "end": self.positions.at(span[1])}
        return {"range": extent, "message": message, "severity": severity.value, "code": code, "source": SOURCE}
