"""The standard streams, however the shell has left them."""

import errno
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

_MAX_LINKS = 40


class _Closed(io.FileIO):
    def _refuse(self, *arguments: Any) -> NoReturn:
        raise OSError(errno.EBADF, "it is closed", self.name)

    read = readall = readinto = write = _refuse


class _Forgiving(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def mend_standard_streams() -> None:
    """Closed input or output is an error only if it is used. Messages that cannot be written never stop the work."""
    # A file that took the number of a closed stream would get what libraries print.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    if sys.stdin is None:
        raw = _Closed(0, "r", closefd=False)
        raw.name = "standard input"
        sys.stdin = io.TextIOWrapper(io.BufferedReader(raw), "utf-8")
    if sys.stdout is None:
        raw = _Closed(1, "w", closefd=False)
        raw.name = "standard output"
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), "utf-8")
    if sys.stderr is None or (sys.stderr is sys.__stderr__ and not os.isatty(2)):
        messages = io.BufferedWriter(_Forgiving(2, "w", closefd=False))
        sys.stderr = io.TextIOWrapper(messages, sys.stdout.encoding, "backslashreplace", line_buffering=True)


def flush_or_drop_output() -> None:
    """Python flushes standard output again as it exits, and would report the same failure with a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()


def descriptor_of(path: Path) -> int | None:
    """The open stream that a name such as /dev/stdout stands for. Opening it anew would undo the shell's `>>`."""
    for _ in range(_MAX_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name) if os.path.lexists(path) else None
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None
