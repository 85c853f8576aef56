"""Worker processes, each on a pipe of its own.

The standard pools share one pipe and one lock, and wait for ever if a worker dies while it is sending a result.
"""

import atexit
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import Any, NamedTuple

from simplify_smt.system.errors import InputError, InputWarning
from simplify_smt.system.signals import unwind_when_told_to_stop

Task = Callable[[Any], Any]

_GRACE_SECONDS = 3.0
# A worker is given quick chunks ahead of need, so that it never waits. A slow one goes to whoever is free first.
_QUICK_SECONDS, _AHEAD = 0.25, 3
_RESULTS_PER_WORKER = 4


class _Answer(NamedTuple):
    value: Any
    error: Exception | None
    warnings: Sequence[str]
    seconds: float

    def result(self) -> Any:
        for message in self.warnings:
            warnings.warn(message, InputWarning, stacklevel=2)
        if self.error:
            raise self.error
        return self.value


def _portable(error: Exception) -> Exception:
    trace = "".join(traceback.format_exception(error))
    try:
        error = pickle.loads(pickle.dumps(error))
    except Exception:
        error = RuntimeError(f"{type(error).__name__}: {error}")
    error.add_note(f"In a worker process:\n{trace}")
    return error


def _listen(pipe: Connection, inbox: SimpleQueue[bytes]) -> None:
    """Always reading means that the parent and the worker can never both wait to write."""
    with suppress(EOFError, OSError):
        while True:
            inbox.put(pipe.recv_bytes())
    inbox.put(b"")
    os.kill(os.getpid(), signal.SIGTERM)


def _answers(task: Task, chunks: Iterable[bytes]) -> Iterator[bytes]:
    heard: list[str] = []
    show_other = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any, **named: Any) -> None:
        if issubclass(category, InputWarning):
            heard.append(str(message))
        else:
            show_other(message, category, *place, **named)

    warnings.showwarning = show
    warnings.simplefilter("always", InputWarning)
    for chunk in chunks:
        start = time.monotonic()
        try:
            answer = pickle.dumps(_Answer(task(pickle.loads(chunk)), None, heard, time.monotonic() - start))
        except Exception as error:
            answer = pickle.dumps(_Answer(None, _portable(error), heard, time.monotonic() - start))
        heard.clear()
        print(end="", flush=True)  # Whatever the task printed.
        yield answer


def _serve(task: Task, pipe: Connection, parents_pipes: Sequence[Connection]) -> None:
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        gc.freeze()  # Looking for garbage among what it inherited would copy the parent's pages.
        unwind_when_told_to_stop()
        # While a copy of the parent's end is open, its death would go unnoticed.
        for inherited in parents_pipes:
            inherited.close()
        inbox: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_listen, args=(pipe, inbox), daemon=True).start()
        for answer in _answers(task, iter(inbox.get, b"")):
            pipe.send_bytes(answer)
    finally:
        os._exit(0)


def _can_fork() -> bool:
    """A fork copies the locks that other threads hold, and nothing ever releases them. Libraries' threads count too."""
    try:
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False


def can_share(task: Task) -> bool:
    """A forked worker inherits its task. Any other has to be sent it."""
    if _can_fork():
        return True
    import cloudpickle

    try:
        cloudpickle.dumps(task)
    except (pickle.PicklingError, TypeError) as error:
        warnings.warn(f"the work cannot be sent to other processes ({error}), so one does it all", InputWarning, 2)
        return False
    return True


@contextmanager
def _death_reported() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise InputError("a worker process was killed, perhaps for want of memory; try again with --jobs 1") from None


class _Pool:
    def __init__(self) -> None:
        self._processes: list[Any] = []
        self._owed: dict[Connection, deque[int]] = {}
        """The numbers of the chunks that each worker has."""
        self._answers: dict[int, _Answer] = {}
        self._share = 1

    def add_worker(self, task: Task) -> None:
        ours, theirs = multiprocessing.Pipe()
        self._owed[ours] = deque()
        if _can_fork():
            process = multiprocessing.get_context("fork").Process(target=_serve, args=(task, theirs, list(self._owed)))
        else:
            # Unlike the standard "spawn", this does not run the user's script again in each worker.
            from loky.backend import get_context

            process = get_context("loky").Process(target=_serve, args=(task, theirs, ()))
        with theirs:
            process.start()
        self._processes.append(process)

    def stop(self) -> None:
        for pipe in self._owed:
            pipe.close()
        for process in self._processes:
            process.terminate()
        deadline = time.monotonic() + _GRACE_SECONDS
        for process in self._processes:
            process.join(max(0, deadline - time.monotonic()))
            if process.is_alive():
                os.kill(process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
                process.join()

    def _collect(self, timeout: float | None) -> None:
        ready: list[Any] = wait(list(self._owed), timeout)
        for pipe in ready:
            with _death_reported():
                data = pipe.recv_bytes()
            answer = self._answers[self._owed[pipe].popleft()] = pickle.loads(data)
            self._share = _AHEAD if answer.seconds < _QUICK_SECONDS else 1

    def results(self, chunks: Iterable[Any]) -> Iterator[Any]:
        waiting = map(pickle.dumps, chunks)
        chunk, sent, given = next(waiting, None), 0, 0
        while chunk or given < sent:
            pipe, owed = min(self._owed.items(), key=lambda worker: len(worker[1]))
            if chunk and len(owed) < self._share and sent - given < _RESULTS_PER_WORKER * len(self._owed):
                with _death_reported():
                    pipe.send_bytes(chunk)
                owed.append(sent)
                chunk, sent = next(waiting, None), sent + 1
            elif given in self._answers:
                yield self._answers.pop(given).result()
                given += 1
                self._collect(0)
            else:
                self._collect(None)


def in_workers(task: Task, chunks: Iterable[Any], workers: int) -> Iterator[Any]:
    """Yields task(chunk) for each chunk, in order. No worker outlives it."""
    pool = _Pool()
    # Python waits for its children as it exits, even if nobody has closed this generator.
    atexit.register(pool.stop)
    try:
        for _ in range(workers):
            pool.add_worker(task)
        yield from pool.results(chunks)
    finally:
        pool.stop()
        atexit.unregister(pool.stop)
