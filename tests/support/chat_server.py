"""A stand-in for an OpenAI-compatible server, on this machine."""

import json
import threading
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest


class Raw(NamedTuple):
    status: int
    body: object = b""
    headers: tuple = ()


HANG_UP = Raw(0)


def completion(content, finish="stop", **more):
    choice = {"message": {"role": "assistant", "content": content, **more}, "finish_reason": finish}
    return Raw(200, {"choices": [choice], "usage": {"prompt_tokens": 70, "completion_tokens": 30}})


def error(status, message, *headers):
    return Raw(status, {"error": {"message": message}}, headers)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.headers.append(self.headers)
        models = self.server.models
        self._send(models if isinstance(models, Raw) else Raw(200, {"data": [{"id": name} for name in models]}))

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.headers.append(self.headers)
        self._send(self.server.answer(request) if self.path == "/v1/chat/completions" else Raw(404))

    def _send(self, raw):
        if raw is HANG_UP:
            return
        body = raw.body if isinstance(raw.body, bytes) else json.dumps(raw.body).encode()
        with suppress(ConnectionError):
            self.send_response(raw.status)
            for name, value in {"Content-Length": len(body), **dict(raw.headers)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class ChatServer(ThreadingHTTPServer):
    """`replies` has each sentence's replies in turn, of which the last repeats. It echoes any other sentence.

    A reply is text, a `Raw` response, or a function from the request to either.
    """

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.models, self.replies, self.requests, self.headers = ["plain"], {}, [], []
        self._asked = Counter()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def sentences(self):
        return [request["messages"][-1]["content"] for request in self.requests]

    def answer(self, request):
        self.requests.append(request)
        sentence = request["messages"][-1]["content"]
        replies = self.replies.get(sentence, [sentence])
        reply = replies[min(self._asked[sentence], len(replies) - 1)]
        self._asked[sentence] += 1
        reply = reply(request) if callable(reply) else reply
        return completion(reply) if isinstance(reply, str) else reply

    def stop(self):
        self.shutdown()
        self.server_close()


@pytest.fixture
def own_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("SIMPLIFY_SMT_CACHE", str(folder))
    for name in ("API_KEY", "REWRITER", "REWRITER_REQUESTS", "REWRITER_TIMEOUT"):
        monkeypatch.delenv(f"SIMPLIFY_SMT_{name}", raising=False)
    return folder / "replies"


@pytest.fixture
def server(own_cache, monkeypatch):
    monkeypatch.setattr("simplify_smt.engines.rewriter.transport.PAUSES", (0.001,) * 5)
    started = ChatServer()
    yield started
    started.stop()


@pytest.fixture
def other_server():
    started = ChatServer()
    yield started
    started.stop()
