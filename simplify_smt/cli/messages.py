"""What the command line says on standard error."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from simplify_smt.system.errors import InputWarning


def tell(message: str) -> None:
    print(message, file=sys.stderr)


@contextmanager
def plain_warnings() -> Iterator[None]:
    """Shows each `InputWarning` once, as one line."""
    seen: set[str] = set()
    show_other = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any, **named: Any) -> None:
        if not issubclass(category, InputWarning):
            show_other(message, category, *place, **named)
        elif str(message) not in seen:
            seen.add(str(message))
            tell("warning: " + "".join(letter if letter.isprintable() else " " for letter in str(message)))

    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = show
        yield
