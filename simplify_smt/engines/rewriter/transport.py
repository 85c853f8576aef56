"""Exchanges JSON with a server: bounded in time, size and number, and patient with faults that pass."""

import json
import math
import os
import random
import threading
import time
from contextlib import suppress
from typing import Any, NamedTuple

import requests
import urllib3

from simplify_smt.engines.rewriter.settings import Rewriting, number_from_environment
from simplify_smt.system.errors import InputError, RewriterError
from simplify_smt.system.version import VERSION

KEY = "SIMPLIFY_SMT_API_KEY"
MAX_BYTES = 4 << 20
PAUSES = 0.5, 1.0, 2.0, 4.0, 8.0
"""The seconds before each further try, where the server names no time."""
_TRIES_WHEN_UNREACHABLE, _TRIES_WHEN_SILENT = 3, 2
_LONGEST_WAIT, _CONNECT_SECONDS = 120, 10
_PASSING = 408, 429, 500, 502, 503, 504, 529


class Response(NamedTuple):
    status: int
    body: Any
    """None if it was not JSON."""
    complaint: str
    """What the server says is wrong, fit to show."""
    wait: float | None = None


class TooLarge(RewriterError):
    pass


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """A redirect could take the text and the key to a machine that the user did not choose."""


def _key() -> str:
    key = os.environ.get(KEY, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{KEY} holds a line break or another character that no key has")
    return key


def _retry_after(value: str) -> float | None:
    with suppress(ValueError):
        return float(value) if float(value) >= 0 else None
    with suppress(urllib3.exceptions.InvalidHeader):
        return urllib3.Retry().parse_retry_after(value)
    return None


def _first_cause(error: BaseException) -> BaseException:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return error


class Transport:
    """It can be shared between threads."""

    def __init__(self, settings: Rewriting) -> None:
        self._address, self._key = settings.address, _key() if settings.sends_key else ""
        self.has_key = bool(self._key)
        self.at_once = math.ceil(number_from_environment("SIMPLIFY_SMT_REWRITER_REQUESTS", 4, 64))
        self._seconds = number_from_environment("SIMPLIFY_SMT_REWRITER_TIMEOUT", 180, 86_400)
        self._slots, self._not_before = threading.BoundedSemaphore(self.at_once), 0.0
        self._session = _Session()
        # A proxy is another machine, so text for this one goes round it.
        self._session.trust_env = not self._address.is_local
        self._session.auth = self._authorised
        self._session.headers["User-Agent"] = f"simplify-smt/{VERSION}"
        self._session.mount(f"{self._address.scheme}://", requests.adapters.HTTPAdapter(pool_maxsize=self.at_once))

    def _authorised(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """With a function here, the library does not look for a password in .netrc."""
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request

    def without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text

    def exchange(self, endpoint: str, payload: object, stopped: threading.Event) -> Response:
        """Posts the payload, or with None gets. It tries no more once `stopped` is set."""
        tries = 0
        with self._slots:
            while not stopped.wait(max(self._not_before - time.monotonic(), 0)):
                if self._not_before > time.monotonic():
                    continue
                tries += 1
                try:
                    response = self._once(endpoint, payload)
                except (OSError, urllib3.exceptions.HTTPError) as error:
                    self._give_up_if_due(_first_cause(error), tries)
                    stopped.wait(PAUSES[tries - 1] if tries <= len(PAUSES) else 0)
                    continue
                if response.status not in _PASSING or tries > len(PAUSES):
                    return response
                if response.wait is None:
                    stopped.wait(PAUSES[tries - 1] * random.uniform(0.75, 1.25))
                elif response.wait > _LONGEST_WAIT:
                    raise RewriterError(f"{self._address} asks for a wait of {response.wait:,.0f} seconds; try later")
                else:
                    self._not_before = max(self._not_before, time.monotonic() + response.wait)
        raise RewriterError("the run was stopped")

    def _give_up_if_due(self, cause: BaseException, tries: int) -> None:
        if isinstance(cause, TimeoutError) and tries >= _TRIES_WHEN_SILENT:
            raise RewriterError(
                f"{self._address} timed out; check the address, or allow a slow model more than "
                f"{self._seconds:g} seconds with SIMPLIFY_SMT_REWRITER_TIMEOUT"
            ) from None
        if tries >= _TRIES_WHEN_UNREACHABLE:
            reason = self._fit_to_show(getattr(cause, "strerror", None) or str(cause))
            raise RewriterError(
                f"the connection to {self._address} failed ({reason}); check the address, and that the server runs"
            ) from None

    def _once(self, endpoint: str, payload: object) -> Response:
        due, data = time.monotonic() + self._seconds, bytearray()
        method, limits = "GET" if payload is None else "POST", (min(_CONNECT_SECONDS, self._seconds), self._seconds)
        with self._session.request(method, self._address.url(endpoint), json=payload, timeout=limits, stream=True) as r:
            while piece := r.raw.read1(1 << 16, decode_content=True):
                data += piece
                if len(data) > MAX_BYTES:
                    raise TooLarge(f"{self._address} sent over {MAX_BYTES >> 20} MB, which no chat server would")
                if time.monotonic() > due:
                    raise TimeoutError
        try:
            body = json.loads(data)
        except (ValueError, RecursionError):
            body = None
        complaint = r.headers["Location"] if r.is_redirect else _complaint(body) or r.reason or ""
        return Response(
            r.status_code, body, self._fit_to_show(complaint), _retry_after(r.headers.get("Retry-After", ""))
        )

    def _fit_to_show(self, text: str) -> str:
        return "".join(filter(str.isprintable, " ".join(self.without_key(text).split())))[:300]


def _complaint(body: Any) -> str:
    """Each server has its own name for the field."""
    while isinstance(body, dict):
        body = body.get("error") or body.get("message") or body.get("detail")
    return str(body or "")
