"""How long jobs report their progress."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress

T = TypeVar("T")
Report = Callable[[str, int, int | None], None]
"""Is told the stage of a job, how much of it is done, and how much there is if that is known."""

_QUIET_SECONDS = 1.0
_LOG_SECONDS = 15.0


def silent(stage: str, done: int, total: int | None) -> None:
    pass


def counted(items: Iterable[T], stage: str, report: Report) -> Iterator[T]:
    for done, item in enumerate(items):
        if not done % 1000:
            report(stage, done, None)
        yield item


@contextmanager
def progress_bar(*, writes_stdout: bool = False) -> Iterator[Report]:
    """Shows a bar on a terminal once a job has proved long. A log gets a line now and then."""
    terminal = sys.stderr.isatty()
    due = time.monotonic() + (_QUIET_SECONDS if terminal else _LOG_SECONDS)
    bar: Progress | None = None

    def report(stage: str, done: int, total: int | None) -> None:
        nonlocal due, bar
        if time.monotonic() < due:
            return
        due = time.monotonic() + (0.1 if terminal else _LOG_SECONDS)
        text = f"{stage}: {done:,}" + (f" of {total:,}" if total else "")
        if not terminal:
            print(text, file=sys.stderr)
            return
        bar = bar or _start_bar()
        bar.tasks[0].total = total
        bar.update(bar.task_ids[0], description=text, completed=done, refresh=True)

    try:
        yield silent if writes_stdout and sys.stdout.isatty() else report
    finally:
        if bar is not None:
            bar.stop()


def _start_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    # No refreshing thread, since workers may be forked while the bar is up.
    bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False)
    bar.add_task("")
    bar.start()
    return bar
