"""What reading documents showed that their user should be told. It travels back from workers with their results."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from simplify_smt.system.errors import InputWarning


class Remarks(NamedTuple):
    notices: Sequence[str]
    named_styles: Mapping[str, bool]
    """Whether a Word file has each of the styles to skip."""


def warn_of(remarks: Iterable[Remarks | None]) -> None:
    """A style is unknown only if none of the files has it."""
    messages: list[str] = []
    known: dict[str, bool] = {}
    for notices, named_styles in filter(None, remarks):
        messages += notices
        known |= {name: found or known.get(name, False) for name, found in named_styles.items()}
    messages += (
        f'the style to skip "{name}" is in no Word file that was read; look up its name under Styles in Word'
        for name, found in known.items()
        if not found
    )
    for message in messages:
        warnings.warn(message, InputWarning, stacklevel=3)
