"""Runs one task over many chunks of work, in order, here or in worker processes."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, Protocol, TypeVar

from simplify_smt.system.errors import InputError

T = TypeVar("T")
R = TypeVar("R", covariant=True)

# With no number of jobs given, work of fewer chunks than this is done before workers could have started.
MIN_CHUNKS = 8
_task: Callable[[Any], Any]


class Pending(Protocol[R]):
    def result(self) -> R: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(submit: Callable[[T], Pending[R]], chunks: Iterable[T], in_flight: int) -> Iterator[R]:
    """Keeps a bounded number of chunks under way."""
    pending: deque[Pending[R]] = deque()
    for chunk in chunks:
        pending.append(submit(chunk))
        if len(pending) >= in_flight:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _start_worker(task: Callable[[Any], Any]) -> None:
    global _task
    _task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _work(chunk: Any) -> Any:
    return _task(chunk)


def ordered_map(task: Callable[[T], R], chunks: Iterable[T], jobs: int | None = None) -> Iterator[R]:
    """Yields task(chunk) for each chunk. The task reaches each worker once, so it can keep a model open."""
    if jobs is not None and jobs < 1:
        raise InputError("the number of jobs must be 1 or more")
    chunks = iter(chunks)
    head = list(islice(chunks, max(MIN_CHUNKS, cores()) if jobs is None else min(jobs, 256)))
    workers = min(jobs or (cores() if len(head) >= MIN_CHUNKS else 1), len(head))
    if workers <= 1:
        yield from map(task, chain(head, chunks))
        return

    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (task,))
    try:
        yield from in_order(lambda chunk: pool.submit(_work, chunk), chain(head, chunks), 4 * workers)
    except BrokenExecutor:
        raise InputError("a worker process was killed, perhaps for want of memory; try again with --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    items = iter(items)
    while batch := list(islice(items, size)):
        yield batch
