"""Serves the page and its requests, on the loopback address alone."""

import json
import mimetypes
import re
import secrets
import socket
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from simplify_smt.guards.replies import Refused
from simplify_smt.review.editor import answers
from simplify_smt.review.editor.desk import Desk, UnknownError, upload_limit
from simplify_smt.review.editor.gate import Gate
from simplify_smt.review.editor.session import StaleError
from simplify_smt.system.errors import ChangedError, InputError

T = TypeVar("T")
HOST = "127.0.0.1"
_MAX_REQUEST_BYTES = 1 << 16
_STATUSES: dict[type[Exception], int] = {UnknownError: 404, ChangedError: 409, StaleError: 410}
_FILE_NAME = re.compile(r"[^/\\\0-\x1f]{1,200}\Z")


def _json(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")


def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    if isinstance(error, Refused):
        return _json({"error": f"that wording cannot be used: {error}"}, 400)
    if isinstance(error, OSError):
        return _json({"error": f"{error.filename}: {error.strerror}" if error.filename else str(error)}, 400)
    return _json({"error": str(error)}, _STATUSES.get(type(error), 400))


async def _body(request: Request, limit: int, refusal: str) -> bytes:
    """One that says it is too long is refused before any of it is read."""
    if int(request.headers.get("content-length", 0)) > limit:
        raise HTTPException(413, refusal)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HTTPException(413, refusal)
    return bytes(body)


async def _asked(request: Request) -> answers.Asked:
    try:
        asked = json.loads(await _body(request, _MAX_REQUEST_BYTES, "that is too long to be a sentence"))
    except (ValueError, RecursionError):
        asked = None
    if not isinstance(asked, dict):
        raise InputError("a request must be a JSON object")
    return asked


class _Api:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._lock = desk, threading.Lock()

    async def _in_turn(self, work: Callable[[], T]) -> T:
        def locked() -> T:
            with self._lock:
                return work()

        return await run_in_threadpool(locked)

    async def files(self, request: Request) -> Response:
        return _json(await self._in_turn(lambda: answers.files(self._desk)))

    async def upload(self, request: Request) -> Response:
        if not (found := _FILE_NAME.search(request.query_params.get("name", ""))):
            raise InputError("an upload needs a file name")
        name, limit = found[0], upload_limit(found[0])
        data = await _body(request, limit, f"{name} is over {limit // 10**6} MB; split it into smaller files")
        entry = await self._in_turn(lambda: self._desk.add(name, data, request.query_params.getlist("column")))
        return _json({"id": entry.id})

    async def file(self, request: Request) -> Response:
        is_action = request.method == "POST"
        if not (answer := (answers.ACTIONS if is_action else answers.QUESTIONS).get(request.path_params["verb"])):
            raise HTTPException(404)
        asked = await _asked(request) if is_action else request.query_params
        return _json(await self._in_turn(lambda: answer(self._desk, request.path_params["key"], asked)))

    async def download(self, request: Request) -> Response:
        asked = await _asked(request)

        def written() -> Response:
            session = self._desk.session(request.path_params["key"])
            name = quote(answers.download_name(session), errors="replace")
            headers = {"Content-Disposition": f"attachment; filename*=utf-8''{name}"}
            return Response(
                session.written(answers.marks_for(session, asked)), 200, headers, "application/octet-stream"
            )

        return await self._in_turn(written)


class Server:
    """It takes connections from the moment that it is made, and answers them once it runs."""

    def __init__(self, desk: Desk, port: int = 0) -> None:
        try:
            self._socket = socket.create_server((HOST, port))
        except OSError as error:
            raise InputError(f"port {port} cannot be used ({error.strerror}); name another, or none") from None
        # Without this, each small answer waits 40 ms for an acknowledgement.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, token, api = self._socket.getsockname()[1], secrets.token_urlsafe(24), _Api(desk)
        self.address = f"http://{HOST}:{port}/{token}/"
        # Windows may have another type registered, and a browser would then not run the modules.
        mimetypes.add_type("text/javascript", ".js")
        routes = [
            Route("/api/files", api.files),
            Route("/api/files", api.upload, methods=["POST"]),
            Route("/api/files/{key}/download", api.download, methods=["POST"]),
            Route("/api/files/{key}/{verb}", api.file, methods=["GET", "POST"]),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
        handled = HTTPException, InputError, Refused, OSError, ClientDisconnect
        app = Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers=dict.fromkeys(handled, _failure))
        settings = uvicorn.Config(
            Gate(app, port, token),
            ws="none",
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        self._server = uvicorn.Server(settings)

    def run(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
