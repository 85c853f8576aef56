"""Runs one task over many chunks of work, in order, here or in worker processes."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Protocol, TypeVar

from simplify_smt.system.errors import InputError

T = TypeVar("T")
R = TypeVar("R", covariant=True)

# With no number of jobs given, work of fewer chunks than this is done before workers could have started.
MIN_CHUNKS = 8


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


def ordered_map(task: Callable[[T], R], chunks: Iterable[T], jobs: int | None = None) -> Iterator[R]:
    """Yields task(chunk) for each chunk. The task reaches each worker once, so it can keep a model open."""
    if jobs is not None and jobs < 1:
        raise InputError("the number of jobs must be 1 or more")
    chunks = iter(chunks)
    head = list(islice(chunks, max(MIN_CHUNKS, cores()) if jobs is None else min(jobs, 256)))
    workers = min(jobs or (cores() if len(head) >= MIN_CHUNKS else 1), len(head))
    if workers > 1:
        from simplify_smt.system.workers import can_share, in_workers

        if can_share(task):
            yield from in_workers(task, chain(head, chunks), workers)
            return
    yield from map(task, chain(head, chunks))


def batched_by_size(items: Iterable[T], size: Callable[[T], int], enough: int) -> Iterator[list[T]]:
    """Each batch ends with the item that brings its size up to `enough`."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        if (total := total + size(item)) >= enough:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    items = iter(items)
    while batch := list(islice(items, size)):
        yield batch
