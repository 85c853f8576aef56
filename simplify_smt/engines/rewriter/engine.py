"""Asks for rewrites, several at a time, and judges each reply."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from queue import SimpleQueue
from typing import TypeVar

from simplify_smt.engines.finder import ParagraphFinder
from simplify_smt.engines.rewriter.choosing import HardSentence
from simplify_smt.engines.rewriter.client import ChatClient, Completion
from simplify_smt.engines.rewriter.difficulty import is_easier
from simplify_smt.engines.rewriter.house_style import HouseStyle
from simplify_smt.engines.rewriter.prompts import Failed, messages
from simplify_smt.engines.rewriter.replies import rewrite_in
from simplify_smt.engines.rewriter.settings import Rewriting
from simplify_smt.engines.rewriter.usage import Usage
from simplify_smt.grammar.rule import Rule
from simplify_smt.guards.replies import Refused
from simplify_smt.guards.verifying import Pair, load_verifier
from simplify_smt.system.errors import RewriterError
from simplify_smt.system.progress import Report, silent
from simplify_smt.text.findings import Finding

T = TypeVar("T")
Answer = Finding | Refused
RULE = "rewriter"
_MAX_GROUPS_AHEAD, _MAX_PROBLEMS = 256, 4
_SPARE_TOKENS = 120


@dataclass
class _Request:
    sentence: HardSentence
    failed: Failed | None = None
    answer: Answer | None = None


class _Asking:
    """Only waiting is done in threads. They are daemons, so that Ctrl-C need not wait for a slow server."""

    def __init__(self, client: ChatClient, target_grade: float) -> None:
        self._client, self._grade = client, target_grade
        self._replies: SimpleQueue[tuple[_Request, Completion | Exception]] = SimpleQueue()
        self._under_way = 0
        self.waiting: deque[_Request] = deque()
        self.stopped = threading.Event()

    def start(self) -> None:
        while self.waiting and self._under_way < self._client.at_once:
            self._under_way += 1
            threading.Thread(target=self._ask, args=[self.waiting.popleft()], daemon=True).start()

    def _ask(self, request: _Request) -> None:
        try:
            asked = messages(request.sentence, self._grade, request.failed)
            room = _SPARE_TOKENS + len(request.sentence.text) // 2
            self._replies.put((request, self._client.complete(asked, room, self.stopped)))
        except Exception as error:
            self._replies.put((request, error))

    def next_reply(self) -> tuple[_Request, Completion]:
        self.start()
        request, result = self._replies.get()
        self._under_way -= 1
        if isinstance(result, Exception):
            raise result
        self.start()
        return request, result


class Rewriter:
    """It can be shared between threads."""

    def __init__(self, settings: Rewriting, own_rules: Iterable[Rule], finder: ParagraphFinder) -> None:
        self.settings, self.client, self.style = settings, ChatClient(settings), HouseStyle(own_rules, finder)
        self._verifier, self._lock = load_verifier(settings.verifier), threading.Lock()
        self.usage = Usage()
        """Since it was loaded."""

    def count(self, more: Usage) -> None:
        with self._lock:
            self.usage += more

    def answers(
        self, groups: Iterable[tuple[T, Sequence[HardSentence]]], report: Report = silent
    ) -> Iterator[tuple[T, list[Answer]]]:
        """For each group in order, a rewrite of each sentence or why there is none. It reads ahead to keep busy."""
        asking, unread = _Asking(self.client, self.settings.target_grade), iter(groups)
        held: deque[tuple[T, list[_Request]]] = deque()
        done = known = 0
        try:
            while True:
                while held and all(it.answer is not None for it in held[0][1]):
                    key, requests = held.popleft()
                    yield key, [it.answer for it in requests if it.answer is not None]
                is_short = len(asking.waiting) < self.client.at_once and len(held) < _MAX_GROUPS_AHEAD
                if is_short and (group := next(unread, None)):
                    held.append((group[0], list(map(_Request, group[1]))))
                    asking.waiting += held[-1][1]
                    asking.start()
                    known += len(group[1])
                elif held:
                    done += self._take_reply(asking, done)
                    report("sentences through the rewriter", done, known)
                else:
                    return
        finally:
            asking.stopped.set()

    def _take_reply(self, asking: _Asking, done: int) -> bool:
        """Whether that settles its sentence."""
        try:
            request, completion = asking.next_reply()
        except RewriterError as error:
            if done and self.client.cache.folder:
                raise RewriterError(f"{error}. The replies so far are kept, so the same command will resume") from None
            raise
        self.count(Usage(tokens=completion.tokens, cached=int(completion.cached)))
        rewrite = ""
        try:
            rewrite = rewrite_in(completion.reply, request.sentence.stretch.shown)
            request.answer = self._judged(request.sentence, rewrite)
        except Refused as why:
            if request.failed:
                request.answer = why
            else:
                request.failed = Failed(rewrite, str(why))
                asking.waiting.appendleft(request)
        return request.answer is not None

    def _judged(self, sentence: HardSentence, rewrite: str) -> Finding:
        stretch = sentence.stretch
        conformed = self.style.conformed(rewrite, stretch.shown, sentence.conventions)
        finding = stretch.rewritten(conformed, RULE, f"rewritten by {self.client.model()}")
        if finding is None or rewrite == stretch.shown:
            raise Refused("not easier", "it came back unchanged")
        (verdict,) = self._verifier.verdicts([Pair(sentence.by_own_rules, conformed, sentence.context)], sentence.terms)
        if problems := verdict.problems[:_MAX_PROBLEMS]:
            raise Refused(problems[0].kind, "; ".join(problem.message for problem in problems))
        if not is_easier(conformed, stretch.shown, sentence.by_rules):
            raise Refused("not easier", "it is no easier to read, and needs shorter sentences or commoner words")
        if why := sentence.refusal(finding):
            raise why
        return finding
