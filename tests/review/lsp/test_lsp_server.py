"""Drives `simplify-smt lsp` as an editor would, through pytest-lsp's client."""

import ast
import asyncio
import itertools
import json
import re
import sys

import pytest
import pytest_asyncio
from chat_server import ChatServer, completion
from lsprotocol import types
from pytest_lsp import ClientServerConfig

from simplify_smt.cli.main import main

pytestmark = pytest.mark.asyncio(loop_scope="module")
SENTENCE = "We will commence the work prior to noon."
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


async def start(cache, encoding, *flags):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SIMPLIFY_SMT_CACHE", str(cache))
        patch.setenv("XDG_CACHE_HOME", str(cache))
        client = await ClientServerConfig([sys.executable, "-m", "simplify_smt", "lsp", *flags]).start()
    capabilities = types.ClientCapabilities(general=types.GeneralClientCapabilities(position_encodings=[encoding]))
    answer = await client.initialize_session(types.InitializeParams(capabilities))
    assert answer.capabilities.position_encoding == encoding
    client.encoding = encoding
    return client


async def stop(client):
    await client.shutdown_session()
    await client.stop()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client(tmp_path_factory):
    client = await start(tmp_path_factory.mktemp("cache"), "utf-16")
    yield client
    await stop(client)


class Buffer:
    def __init__(self, client, path):
        self.client, self.path, self.uri, self.versions = client, path, path.as_uri(), itertools.count(1)

    async def published(self):
        self.client.diagnostics.pop(self.uri, None)
        async with asyncio.timeout(60):
            while self.uri not in self.client.diagnostics:
                await asyncio.sleep(0.01)
        return self.marked

    async def open(self, text):
        self.text = text
        item = types.TextDocumentItem(self.uri, "plaintext", 0, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return await self.published()

    async def change(self, text):
        self.text, document = text, types.VersionedTextDocumentIdentifier(next(self.versions), self.uri)
        changes = [types.TextDocumentContentChangeWholeDocument(text)]
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))
        return await self.published()

    def offset(self, position):
        codec, size = CODECS[self.client.encoding]
        start = [0, *(it.end() for it in re.finditer(r"\r\n?|\n", self.text))][position.line]
        return start + len(self.text[start:].encode(codec)[: position.character * size].decode(codec))

    @property
    def marked(self):
        ranges = (it.range for it in self.client.diagnostics[self.uri])
        return [self.text[self.offset(it.start) : self.offset(it.end)] for it in ranges]

    async def action(self, words, title, only=None):
        extent = self.client.diagnostics[self.uri][self.marked.index(words)].range
        context = types.CodeActionContext([], only)
        params = types.CodeActionParams(types.TextDocumentIdentifier(self.uri), extent, context)
        return next(it for it in await self.client.text_document_code_action_async(params) if title in it.title)

    def edited(self, edit):
        text = self.text
        for it in reversed(edit.changes[self.uri]):
            text = text[: self.offset(it.range.start)] + it.new_text + text[self.offset(it.range.end) :]
        return text

    async def run(self, action):
        # lsprotocol reads any action that has a command as a bare command, whose name is then the object's repr.
        command = ast.literal_eval(action.command)
        params = types.ExecuteCommandParams(command["command"], command["arguments"])
        await self.client.workspace_execute_command_async(params)
        return self.marked


async def check_positions(client, folder):
    text = f"\ufeff😀 é\u2028\f go.\r\n\r\n👩‍👩‍👧 Café: we **commence** it 😀 prior\r\nto noon.\r\r{SENTENCE}"
    buffer = Buffer(client, folder / "a é.md")
    assert await buffer.open(text) == ["commence", "prior\r\nto ", "commence", "prior to"]
    buffer.path.write_bytes(text.encode())
    main(["simplify", "-q", str(buffer.path), "-o", str(folder / "plain.md")])
    action = await buffer.action("commence", "Fix all", ["source.fixAll"])
    assert buffer.edited(action.edit) == (folder / "plain.md").read_bytes().decode()


async def test_positions_in_utf_16(client, tmp_path):
    await check_positions(client, tmp_path)


async def test_each_fix_is_an_action(client, tmp_path):
    buffer = Buffer(client, tmp_path / "a.html")
    assert await buffer.open(f"<p>{SENTENCE}<pre>{SENTENCE}</pre>") == ["commence", "prior to"]
    action = await buffer.action("commence", '"begin"')
    assert await buffer.change(buffer.edited(action.edit)) == ["prior to"]
    assert buffer.text.startswith("<p>We will begin the")


async def test_decisions_last_and_reach_other_files_and_check(client, tmp_path, capsys):
    one, other = Buffer(client, tmp_path / "a.md"), Buffer(client, tmp_path / "b.txt")
    await one.open(SENTENCE)
    await other.open(SENTENCE)
    assert await one.run(await one.action("prior to", "Never here")) == ["commence"]
    assert await one.change(one.edited((await one.action("commence", '"start"')).edit)) == []
    assert await other.run(await other.action("prior to", "Never in this project")) == ["commence"]
    await other.run(await other.action("commence", 'Always write "begin"'))
    assert '"begin"' in client.diagnostics[other.uri][0].message
    other.path.write_text(SENTENCE)
    main(["check", "--format", "json", str(other.path)])
    assert "begin" in (shown := capsys.readouterr().out) and "before" not in shown


async def test_a_decision_about_an_older_text_is_not_recorded(client, tmp_path):
    buffer = Buffer(client, tmp_path / "a.md")
    await buffer.open(SENTENCE)
    action = await buffer.action("commence", "Never here")
    await buffer.change(SENTENCE.replace("work", "task"))
    assert "commence" in await buffer.run(action)
    assert "has changed" in client.messages[-1].message and not list(tmp_path.iterdir())


async def test_settings_are_each_files_nearest_and_are_read_again(client, tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "simplify-smt.toml").write_text('keep = ["commence"]\nexclude = ["no.md"]')
    settings = tmp_path / "inner/simplify-smt.toml"
    settings.write_text("level = ")
    assert await Buffer(client, tmp_path / "a.md").open(SENTENCE) == ["prior to"]
    assert await Buffer(client, tmp_path / "no.md").open(SENTENCE) == []
    buffer = Buffer(client, tmp_path / "inner/a.md")
    await buffer.open(SENTENCE)
    assert "is not TOML" in client.diagnostics[buffer.uri][0].message
    settings.write_text('disable = ["prior-to.before"]')
    assert await buffer.published() == ["commence"]
    assert await buffer.change(f"<!-- simplify off edit, nonsense -->\n{SENTENCE}") == [buffer.text.split("\n")[0]]


async def test_a_long_file_settles_on_what_check_finds(client, tmp_path, capsys):
    (tmp_path / "simplify-smt.toml").write_text('advice = "all"\nlevel = "thorough"')
    buffer = Buffer(client, tmp_path / "a.md")
    body = "".join(f"On day {day} the escarpment was seen by us prior to noon.\n\n" for day in range(200))
    await buffer.open(body)
    await buffer.change(f"An escarpment.\n\nYour doctor may test you for anemia next week.\n\n{body}")
    await buffer.published()
    buffer.path.write_text(buffer.text)
    main(["simplify", "-q", "--format", "json", str(buffer.path)])
    expected = [(it["rule"], it["start"]) for it in json.loads(capsys.readouterr().out)["findings"]]
    assert ("hard-word", 3) in expected
    assert [(it.code, buffer.offset(it.range.start)) for it in client.diagnostics[buffer.uri]] == expected


async def test_in_utf_8_and_with_a_rewriter_that_hears_only_what_is_asked(tmp_path):
    chat, edits = ChatServer(), asyncio.Queue()
    client = await start(tmp_path / ".cache", "utf-8", "--rewriter", chat.url, "--rewriter-model", "m", "--stdio")

    @client.feature(types.WORKSPACE_APPLY_EDIT)
    def apply(params):
        edits.put_nowait(params.edit)
        return types.ApplyWorkspaceEditResult(True)

    try:
        await check_positions(client, tmp_path)
        buffer, hard = Buffer(client, tmp_path / "b.md"), "The application was examined by the committee prior to noon."
        await buffer.open("")
        await buffer.change(hard)
        action = await buffer.action("prior to", "Rewrite this sentence")
        assert not chat.requests
        plain = "The committee checked the application before noon."
        chat.answer = lambda request: completion(plain)
        await buffer.run(action)
        assert buffer.edited(await asyncio.wait_for(edits.get(), 20)) == plain
    finally:
        await stop(client)
        chat.stop()
