"""Reads NumPy's .npy files without NumPy, whose import would take half of a short command's time."""

import math
import mmap
from ast import literal_eval
from pathlib import Path
from typing import Any

Description = str | list[tuple[str, str]]
"""An item's type, as a .npy header gives it: "<u4", or the name and type of each field."""

_MAGIC = b"\x93NUMPY\x01\x00"
_CODES: dict[str, Any] = {"|i1": "b", "|u1": "B", "<u4": "I", "<u8": "Q", "<f4": "f"}


def array_in(data: bytes | mmap.mmap, description: Description, dimensions: int = 1) -> memoryview:
    """A view of the items. Those with fields come as bytes. Raises ValueError unless the array is as described."""
    start = len(_MAGIC) + 2 + int.from_bytes(data[len(_MAGIC) : len(_MAGIC) + 2], "little")
    try:
        header = literal_eval(data[len(_MAGIC) + 2 : start].decode()) if data[: len(_MAGIC)] == _MAGIC else {}
        shape, found, by_column = list(map(int, header["shape"])), header["descr"], header["fortran_order"]
    except (SyntaxError, KeyError, TypeError, ValueError, OverflowError):
        raise ValueError("an array has no valid header") from None
    if found != description or len(shape) != dimensions or by_column:
        raise ValueError("an array has the wrong type")
    types = [description] if isinstance(description, str) else [kind for _, kind in description]
    size = math.prod(shape) * sum(int(kind[2:]) for kind in types)
    if not 0 <= size <= len(data) - start:
        raise ValueError("an array is cut short")
    view = memoryview(data)[start : start + size]
    if not isinstance(description, str):
        return view
    items: memoryview = view.cast(_CODES[description], shape) if size else view.cast(_CODES[description])
    return items


def read_array(path: Path, description: Description, *, mapped: bool) -> memoryview:
    with path.open("rb") as file:
        return array_in(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if mapped else file.read(), description)
