"""Lets a process that is told to stop clean up first."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_ENDINGS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]


def _unwind(number: int, frame: object) -> None:
    # A second signal must not cut short the cleaning that the first began.
    if not isinstance(sys.exception(), SystemExit | GeneratorExit):
        sys.exit(128 + number)


def unwind_when_told_to_stop() -> None:
    """Unwinding ends workers and removes half-written files. A signal that `nohup` ignores stays ignored."""
    for number in _ENDINGS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _unwind)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Puts off the signals to stop until the block ends."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, *_ENDINGS])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
