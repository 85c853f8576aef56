"""Speaks the protocol: keeps each open file's diagnostics up to date, and carries out commands."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.uris import to_fs_path

from simplify_smt.documents.revision import Revision
from simplify_smt.review.deciding import Decider
from simplify_smt.review.lsp import actions
from simplify_smt.review.lsp.files import SOURCE, OpenFile, Project, format_of
from simplify_smt.simplifier import Simplifier
from simplify_smt.system.errors import InputError
from simplify_smt.system.version import VERSION
from simplify_smt.text.findings import REWRITE, Finding

ProjectAt = Callable[[Path, Sequence[Path]], Project]
"""Takes a document's folder and the editor's own. Gives the same project for as long as its files stay the same."""
_BURST_SECONDS, _PAUSE_SECONDS, _WATCH_SECONDS = 0.005, 0.5, 1.0
_CHANGED = "the text has changed since that was offered; choose it again"


class _Protocol(LanguageServerProtocol):
    def get_message_type(self, method: str) -> Any:
        """Lets diagnostics go out as the plain JSON that they are."""
        return None if method == types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS else super().get_message_type(method)


class Server(LanguageServer):
    def __init__(self, project_at: ProjectAt) -> None:
        super().__init__(SOURCE, VERSION, types.TextDocumentSyncKind.Full, protocol_cls=_Protocol)
        self._project_at, self.was_shut_down = project_at, False
        self.files: dict[str, OpenFile] = {}
        self._waiting: dict[str, asyncio.Task[None]] = {}
        # A job that has been given up runs on, and several at once would hold up typing.
        self._worker = ThreadPoolExecutor(1)
        for method, handler in _HANDLERS.items():
            offers = types.CodeActionOptions(list(actions.KINDS), resolve_provider=True)
            self.feature(method, offers if method == types.TEXT_DOCUMENT_CODE_ACTION else None)(handler)
        for name, command in _COMMANDS.items():
            self.command(name)(command)

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
        self.window_show_message(types.ShowMessageParams(kind, f"{SOURCE}: {message}"))

    def can(self, path: str) -> Any:
        part: Any = self.client_capabilities
        for name in path.split("."):
            part = getattr(part, name, None)
        return part

    def _project_of(self, path: Path | None) -> Project:
        opened = list(filter(None, map(_path, [*self.workspace.folders, self.workspace.root_uri or ""])))
        return self._project_at(path.parent if path else next(iter(opened), Path.cwd()), opened)

    def refresh(self, file: OpenFile) -> None:
        if file.refresh(self._project_of):
            self.publish(file.uri, file.diagnostics(), file.version)
            self.later(file, self._settle)

    def refresh_all(self) -> None:
        for file in self.files.values():
            self.refresh(file)

    def publish(self, uri: str, diagnostics: list[dict[str, Any]], version: int | None = None) -> None:
        params = {"uri": uri, "diagnostics": diagnostics} | ({} if version is None else {"version": version})
        self.protocol.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def later(self, file: OpenFile, job: Callable[[OpenFile], Any] | None) -> None:
        """It takes the place of whatever was waiting to be done for the file."""
        if waiting := self._waiting.pop(file.uri, None):
            waiting.cancel()
        if job:
            self._waiting[file.uri] = asyncio.ensure_future(job(file))

    async def catch_up(self, file: OpenFile) -> None:
        """Changes that have queued up are looked at together."""
        await asyncio.sleep(_BURST_SECONDS)
        self.refresh(file)

    async def _settle(self, file: OpenFile) -> None:
        if (analysis := file.analysis) and not analysis.is_settled:
            await asyncio.sleep(_PAUSE_SECONDS)
            analysis.settle(await asyncio.wrap_future(self._worker.submit(analysis.whole_job())))
            self.publish(file.uri, file.diagnostics(), file.version)

    def watch(self) -> None:
        """Not every editor can watch files, and none watches those above its own folder."""
        asyncio.get_running_loop().call_later(_WATCH_SECONDS, self.watch)
        self.refresh_all()

    def actions_for(self, file: OpenFile) -> actions.Actions:
        self.refresh(file)
        return actions.Actions(file, versioned=bool(self.can("workspace.workspace_edit.document_changes")))

    def as_offered(self, uri: str, version: int) -> tuple[Project, Revision]:
        if (file := self.files.get(uri)) and file.version == version:
            self.refresh(file)
            if file.project and file.analysis:
                return file.project, file.analysis.revision()
        raise InputError(_CHANGED)

    def decide(
        self, how: Callable[..., object], uri: str, version: int, which: tuple[str, int, int], *more: str
    ) -> None:
        try:
            project, revision = self.as_offered(uri, version)
            if not (found := [it for it in revision.findings if (it.rule, it.start, it.end) == which]):
                raise InputError(_CHANGED)
            how(project.decider, revision, found[0], *more)
        except (InputError, OSError) as error:
            self.tell(str(error), types.MessageType.Error)
        self.refresh_all()


def _path(uri: str) -> Path | None:
    return Path(path) if uri.startswith("file:") and (path := to_fs_path(uri)) else None


def _opened(ls: Server, params: types.DidOpenTextDocumentParams) -> None:
    item, path = params.text_document, _path(params.text_document.uri)
    if kind := format_of(path, item.language_id):
        encoding = types.PositionEncodingKind(ls.workspace.position_encoding or "utf-16").value
        ls.files[item.uri] = OpenFile(item, path, kind, encoding)
        ls.refresh(ls.files[item.uri])


def _changed(ls: Server, params: types.DidChangeTextDocumentParams) -> None:
    if file := ls.files.get(params.text_document.uri):
        file.change(params)
        ls.later(file, ls.catch_up)


def _closed(ls: Server, params: types.DidCloseTextDocumentParams) -> None:
    if file := ls.files.pop(params.text_document.uri, None):
        ls.later(file, None)
        ls.publish(file.uri, [])


def _shut_down(ls: Server, params: None) -> None:
    for file in ls.files.values():
        ls.later(file, None)
    ls.files, ls.was_shut_down = {}, True


def _code_actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    if not (file := ls.files.get(params.text_document.uri)):
        return []
    offers, (start, end) = ls.actions_for(file), map(file.positions.offset, (params.range.start, params.range.end))
    only = tuple(f"{getattr(kind, 'value', kind)}.".lstrip(".") for kind in params.context.only or [""])
    groups = zip(
        actions.KINDS, (offers.quick_fixes(start, end), offers.rewriting(start), offers.fix_all()), strict=True
    )
    found = [action for kind, group in groups if f"{kind}.".startswith(only) for action in group]
    # Editors ask at each move of the cursor, and a long file has thousands of fixes.
    if "edit" in (ls.can("text_document.code_action.resolve_support.properties") or ()):
        return found
    return [_resolved(ls, action) for action in found]


def _resolved(ls: Server, action: types.CodeAction) -> types.CodeAction:
    if action.kind == actions.FIX_ALL and (file := ls.files.get(str(action.data))):
        action.edit = ls.actions_for(file).every_fix()
    return action


def _never_here(ls: Server, uri: str, version: int, rule: str, start: int, end: int) -> None:
    ls.decide(Decider.never_here, uri, version, (rule, start, end))


def _never_in_project(ls: Server, uri: str, version: int, rule: str, start: int, end: int) -> None:
    ls.decide(Decider.never_in_project, uri, version, (rule, start, end))


def _always(ls: Server, uri: str, version: int, rule: str, start: int, end: int, wording: str) -> None:
    ls.decide(Decider.always, uri, version, (rule, start, end), wording)


async def _rewrite_sentence(ls: Server, uri: str, version: int, offset: int) -> None:
    try:
        project, revision = ls.as_offered(uri, version)
        found = await asyncio.to_thread(_rewrite, project, revision, offset)
        if not (file := ls.files.get(uri)) or file.version != version:
            raise InputError(_CHANGED)
    except (InputError, OSError) as error:
        ls.tell(str(error))
    else:
        ls.workspace_apply_edit(types.ApplyWorkspaceEditParams(ls.actions_for(file).edit([(0, found.fixes[0])])))


def _rewrite(project: Project, revision: Revision, offset: int) -> Finding:
    known = {it.id for it in revision.findings}
    answered = Simplifier(project.setup).rewrite_sentence(revision, offset).findings
    found = next((it for it in answered if it.kind == REWRITE and it.id not in known), None)
    if not found or not found.applied:
        raise InputError(found.message if found else "there is no rewrite for this sentence")
    return found


_HANDLERS: dict[str, Callable[..., object]] = {
    types.INITIALIZED: lambda ls, params: ls.watch(),
    types.TEXT_DOCUMENT_DID_OPEN: _opened,
    types.TEXT_DOCUMENT_DID_CHANGE: _changed,
    types.TEXT_DOCUMENT_DID_SAVE: lambda ls, params: ls.refresh_all(),
    types.TEXT_DOCUMENT_DID_CLOSE: _closed,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: lambda ls, params: ls.refresh_all(),
    types.TEXT_DOCUMENT_CODE_ACTION: _code_actions,
    types.CODE_ACTION_RESOLVE: _resolved,
    types.SHUTDOWN: _shut_down,
}
_COMMANDS: dict[str, Callable[..., object]] = {
    actions.NEVER_HERE: _never_here,
    actions.NEVER_IN_PROJECT: _never_in_project,
    actions.ALWAYS: _always,
    actions.REWRITE_SENTENCE: _rewrite_sentence,
}
