"""Regular expressions that most short texts never need, and so should not wait for."""

import re
from typing import cast


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        found = vars(self)[name] = getattr(re.compile(self._source, self._flags), name)
        return found


def deferred(source: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, at the first use of one of the pattern's methods."""
    return cast("re.Pattern[str]", _Deferred(source, flags))
