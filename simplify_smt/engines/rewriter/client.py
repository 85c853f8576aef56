"""Speaks the OpenAI chat protocol, and asks nothing that has been answered before."""

import os
import re
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from simplify_smt.engines.rewriter.cache import ReplyCache, name_of
from simplify_smt.engines.rewriter.replies import CUT_OFF, DECLINED, TURNED_DOWN, WHOLE, Reply, without_reasoning
from simplify_smt.engines.rewriter.settings import Rewriting
from simplify_smt.engines.rewriter.transport import KEY, Response, TooLarge, Transport
from simplify_smt.system.errors import RewriterError

Message = dict[str, str]
_ROOM_TO_REASON = 8192
_MAX_CHARACTERS = 20_000
_SHORTEST_SECRET = 12
_ABOUT_THIS_TEXT = re.compile(r"content.(?:filter|management|policy)|context.(?:length|size|window)", re.IGNORECASE)
_ENDINGS = {"length": CUT_OFF, "content_filter": DECLINED}


class Completion(NamedTuple):
    reply: Reply
    tokens: int = 0
    cached: bool = False


class ChatClient:
    """It can be shared between threads, and opens no connection until it must."""

    def __init__(self, settings: Rewriting) -> None:
        self._settings, self._transport, self.cache = settings, Transport(settings), ReplyCache()
        self._model, self._lock = settings.model, threading.Lock()
        self._being_asked: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._unwanted: set[str] = set()
        self._reasons = False
        self.at_once = self._transport.at_once
        self.has_answered = False
        """Whether the address, the key and the model have proved right."""

    def model(self) -> str:
        with self._lock:
            if self._model is None:
                names = self._models(threading.Event())
                if len(names) != 1:
                    raise RewriterError(f"name a model with --rewriter-model; {self._offer(names)}")
                self._model = names[0]
            return self._model

    def complete(self, messages: Sequence[Message], room: int, stopped: threading.Event) -> Completion:
        """`room` is how many tokens the answer may take. A model that turns out to reason first is given more."""
        name = name_of(self._settings.address.url(""), self.model(), messages)
        with self._lock:
            turn = self._being_asked.setdefault(name, threading.Lock())
        with turn:
            if reply := self.cache.get(name):
                return Completion(reply, cached=True)
            had_room = self._reasons
            reply, tokens = self._ask(messages, room + _ROOM_TO_REASON * had_room, stopped)
            if reply.ending == CUT_OFF and self._reasons and not had_room:
                reply, more = self._ask(messages, room + _ROOM_TO_REASON, stopped)
                tokens += more
            # The user may yet give the server a longer context.
            if reply.ending != TURNED_DOWN:
                self.cache.put(name, reply)
            return Completion(reply, tokens)

    def _ask(self, messages: Sequence[Message], room: int, stopped: threading.Event) -> tuple[Reply, int]:
        limit = "max_completion_tokens" if "max_tokens" in self._unwanted else "max_tokens"
        options = {key: value for key, value in (("temperature", 0), (limit, room)) if key not in self._unwanted}
        payload = {"model": self.model(), "messages": messages, "stream": False, **options}
        try:
            response = self._transport.exchange("chat/completions", payload, stopped)
        except TooLarge:
            return Reply("", CUT_OFF), 0
        if response.status == 200:
            return self._read(response)
        if response.status in (400, 413, 422):
            # Some hosted models take no temperature, or know the limit by another name.
            if named := [option for option in options if option in response.complaint]:
                self._unwanted.update(named)
                return self._ask(messages, room, stopped)
            if response.status == 413 or _ABOUT_THIS_TEXT.search(response.complaint):
                return Reply(response.complaint, TURNED_DOWN), 0
        raise self._error(response, stopped)

    def _read(self, response: Response) -> tuple[Reply, int]:
        match response.body:
            case {"choices": [{"message": dict(message)} as choice, *_]}:
                self.has_answered = True
            case _:
                raise self._strange(response)
        written = _text(message.get("content"))
        text = without_reasoning(written)
        ending = DECLINED if message.get("refusal") else _ENDINGS.get(str(choice.get("finish_reason")), WHOLE)
        if (
            text != written
            or (ending == CUT_OFF and not text.strip())
            or any(map(message.get, ("reasoning", "reasoning_content")))
            or _number(response.body, "usage", "completion_tokens_details", "reasoning_tokens")
        ):
            self._reasons = True
        # A stand-in for a key, such as "none", may be a word of the text.
        if len(os.environ.get(KEY, "")) >= _SHORTEST_SECRET:
            text = self._transport.without_key(text)
        reply = Reply(text, ending) if len(text) <= _MAX_CHARACTERS else Reply("", CUT_OFF)
        parts = sum(_number(response.body, "usage", f"{part}_tokens") for part in ("prompt", "completion"))
        return reply, _number(response.body, "usage", "total_tokens") or parts

    def _models(self, stopped: threading.Event) -> list[str]:
        response = self._transport.exchange("models", None, stopped)
        if response.status != 200:
            raise self._error(response)
        match response.body:
            case {"data": list() | None as models}:
                names = (it.get("id") for it in models or () if isinstance(it, dict))
                return sorted({name for name in names if isinstance(name, str) and name.isprintable()})
        raise self._strange(response)

    def _offer(self, names: Sequence[str]) -> str:
        more = f" and {len(names) - 30:,} more" * (len(names) > 30)
        return self._transport.without_key(f"{self._settings.address} has {', '.join(names[:30]) or 'no models'}{more}")

    def _strange(self, response: Response) -> RewriterError:
        said = f" ({response.complaint})" if isinstance(response.body, dict) and response.body.get("error") else ""
        address = self._settings.address
        return RewriterError(f"{address} does not answer as an OpenAI-compatible API does{said}; check the address")

    def _error(self, response: Response, chat: threading.Event | None = None) -> RewriterError:
        """If it was a `chat` that failed, the model's name may be why."""
        address, status = self._settings.address, response.status
        said = f"{address} answered {status} ({response.complaint})"
        if status in (401, 403):
            # A server's words about a wrong key often quote some of it.
            return RewriterError(f"{address} refused access ({status}); {self._about_the_key()}")
        if 300 <= status < 400:
            return RewriterError(f"{said}, and redirects are not followed; give the final address with --rewriter")
        if chat and status in (400, 404, 422, 500) and not self.has_answered:
            with suppress(RewriterError):
                if self._model not in (names := self._models(chat)):
                    return RewriterError(f'{said}; check the model "{self._model}": {self._offer(names)}')
        if status in (404, 405):
            also = f' and the model "{self._model}"' if chat else ", or name a model with --rewriter-model"
            return RewriterError(f"{said}; check the address, which usually ends in /v1{also}")
        return RewriterError(said)

    def _about_the_key(self) -> str:
        if not self._settings.sends_key:
            return "no key goes to an address from a settings file, so give it with --rewriter"
        return f"check the key in {KEY}" if self._transport.has_key else f"put a key in {KEY}"


def _text(content: Any) -> str:
    """Some servers give a list of parts, with the reasoning in a part of another type."""
    if isinstance(content, list):
        return "".join(_text(it.get("text")) for it in content if isinstance(it, dict) and it.get("type") == "text")
    return content if isinstance(content, str) else ""


def _number(body: Any, *path: str) -> int:
    for key in path:
        body = body.get(key) if isinstance(body, dict) else None
    return body if isinstance(body, int) and body > 0 else 0
