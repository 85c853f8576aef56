"""Lets in only the user's own page: another site or another user of the machine gets nothing."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Gate:
    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    def _refusal(self, scope: Scope) -> str:
        headers = Headers(scope=scope)
        # A site can point a name of its own at this machine.
        if (host := headers.get("host", "").lower()) not in self._hosts:
            return "This page answers only at 127.0.0.1."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "This page takes no requests from other sites."
        if not secrets.compare_digest(scope["path"][1:].partition("/")[0].encode(), self._token):
            return "Open the whole address that simplify-smt review printed. It is new each time the command starts."
        return ""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope)
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, with_headers)
