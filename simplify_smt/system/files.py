"""Reads text as people save it, and writes files whole or not at all."""

import bz2
import codecs
import errno
import gzip
import io
import lzma
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, cast

from simplify_smt.system.errors import InputError
from simplify_smt.system.replacing import check_writable, replace_file
from simplify_smt.system.streams import descriptor_of

PathLike = str | os.PathLike[str]

BLOCK_BYTES = 1 << 20
MAX_LINE_CHARACTERS = 64 << 20
BOM = "\ufeff"
# The mark of UTF-32 starts with that of UTF-16.
_MARKS = {BOM.encode(name): name for name in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")}
_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG
_COMPRESSORS = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open, **{b"BZh%d1AY" % n: bz2.open for n in range(10)}}


class TextReader:
    """The text of a byte stream, with what is needed to write it back the same way."""

    def __init__(self, stream: IO[bytes], name: str, encoding: str | None = None, errors: str = "strict") -> None:
        self.name = name
        self._stream = stream
        head = stream.read(BLOCK_BYTES)
        if head.startswith((b"PK\x03\x04", b"%PDF-")):
            raise InputError(f"{name} is a binary file, such as a Word file or a PDF; save it as plain text")
        # The sample must not end inside a character.
        while head[-1:] >= b"\x80" and len(head) < 2 * BLOCK_BYTES and (more := stream.read(2)):
            head += more
        self.encoding = _codec(encoding, head)
        self._decoder = codecs.getincrementaldecoder(self.encoding)(errors)
        self._lines_read, self._last = 0, ""
        text = self._decode(head)
        self.bom = BOM if text.startswith(BOM) else ""
        self._head = text[len(self.bom) :]

    def _decode(self, data: bytes) -> str:
        try:
            text = self._decoder.decode(data, final=not data)
        except UnicodeError as error:
            raise self._undecodable(error, data) from None
        if "\0" in text:
            raise self._binary()
        self._count_lines(text)
        return text

    def _count_lines(self, text: str) -> None:
        self._lines_read += text.count("\n") - (self._last + text[:1] == "\r\n")
        if "\r" in text:
            self._lines_read += text.count("\r") - text.count("\r\n")
        self._last = text[-1:] or self._last

    def _binary(self) -> InputError:
        return InputError(f"{self.name} is a binary file, not text (or UTF-16 with no byte order mark)")

    def _undecodable(self, error: UnicodeError, data: bytes) -> InputError:
        if b"\0" in data and not self.encoding.startswith(("utf-16", "utf-32")):
            return self._binary()
        what = "this"
        if isinstance(error, UnicodeDecodeError):
            self._count_lines(error.object[: error.start].decode(self.encoding, "ignore"))
            what = f"the byte 0x{error.object[error.start]:02X}"
        return InputError(
            f"{self.name}, line {self._lines_read + 1}: {what} is not {self.encoding} text; correct it, "
            "or save the file as UTF-8 (simplify and check also take --encoding)"
        )

    def _pieces(self) -> Iterator[str]:
        yield self._head
        while data := self._stream.read(BLOCK_BYTES):
            yield self._decode(data)
        yield self._decode(b"")

    def blocks(self) -> Iterator[str]:
        """Yields the text in blocks of whole lines."""
        pending: list[str] = []
        for piece in self._pieces():
            # A final carriage return may be half of a line end.
            cut = max(piece.rfind("\n"), piece.rfind("\r", 0, -1)) + 1
            if cut:
                yield "".join([*pending, piece[:cut]])
                pending = []
            pending.append(piece[cut:])
            if sum(map(len, pending)) > MAX_LINE_CHARACTERS:
                raise InputError(f"{self.name} has a line of over {MAX_LINE_CHARACTERS:,} characters; break it up")
        if rest := "".join(pending):
            yield rest

    def lines(self) -> Iterator[str]:
        """Yields each line with its line end."""
        for block in self.blocks():
            yield from io.StringIO(block, newline="")

    def read(self) -> str:
        return "".join(self._pieces())


def _codec(encoding: str | None, head: bytes) -> str:
    try:
        name = codecs.lookup(encoding).name if encoding else None
        "".encode(name or "utf-8")
    except LookupError:
        raise InputError(f'"{encoding}" is not a text encoding; try utf-8, utf-16 or windows-1252') from None
    # These three codecs hide the byte order mark, which has to be written back as it was.
    if name and name not in ("utf-16", "utf-32", "utf-8-sig"):
        return name
    # A file with even one character of UTF-8 is UTF-8, whatever else is in it.
    legacy = not head.isascii() and head.decode("utf-8", "ignore").isascii()
    return next((codec for mark, codec in _MARKS.items() if head.startswith(mark)), "cp1252" if legacy else "utf-8")


@contextmanager
def open_text(
    path: Path | None, encoding: str | None = None, *, unpack: bool = False, errors: str = "strict"
) -> Iterator[TextReader]:
    """Opens a file, or standard input for None. With `unpack` it may be compressed with gzip, xz or bzip2."""
    name = str(path or "standard input")
    with ExitStack() as stack:
        raw = stack.enter_context(path.open("rb")) if path else cast(io.BufferedReader, sys.stdin.buffer)
        stream: IO[bytes] = raw
        for magic, opener in _COMPRESSORS.items() if unpack and path else ():
            if raw.peek(len(magic)).startswith(magic):
                stream = stack.enter_context(opener(raw))  # type: ignore[operator]
        try:
            yield TextReader(stream, name, encoding, errors)
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            # gzip and bz2 report damage as an OSError with no number.
            if stream is raw or getattr(error, "errno", None):
                raise
            raise InputError(f"{name} is truncated or damaged; download or compress it again") from None


def read_lines(path: Path | None) -> Iterator[str]:
    """Yields the lines of a data file, which may be compressed, without their line ends."""
    with open_text(path, unpack=True) as reader:
        for line in reader.lines():
            yield line.rstrip("\r\n")


def _temporary_beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.tmp")


@contextmanager
def atomic_write(path: Path | None, *, as_read: str | None = None) -> Iterator[IO[bytes]]:
    """Gives a stream whose bytes replace `path` only if the block ends well. None is standard output.

    `as_read` is the file's `fingerprint` from before it was read. If it has changed since, `ChangedError` is raised.
    """
    try:
        if path is None or (descriptor := descriptor_of(path)) == 1:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif descriptor is not None or (path.exists() and not path.is_file()):
            with open(path if descriptor is None else os.dup(descriptor), "wb") as device:
                yield device
        else:
            yield from _replacement(path, as_read)
    except OSError as error:
        if error.errno in _NO_ROOM:
            error.filename = str(path or "standard output")
        raise


def _replacement(path: Path, as_read: str | None) -> Iterator[IO[bytes]]:
    # A file that is edited in place may prove to need no change.
    if as_read is None:
        check_writable(path)
    fresh, mode = _temporary_beside(Path(os.path.realpath(path))), 0o600 if path.exists() else 0o666
    try:
        with open(fresh, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            yield stream
        replace_file(fresh, path, as_read)
    except OSError as error:
        if str(error.filename) == str(fresh):
            error.filename = str(path)
        raise
    finally:
        if os.path.lexists(fresh):
            fresh.unlink()


@contextmanager
def write_data(path: Path | None) -> Iterator[io.TextIOWrapper]:
    """Writes UTF-8 text atomically, gzipped if the name ends in .gz."""
    with atomic_write(path) as raw, ExitStack() as stack:
        if path and path.suffix.lower() == ".gz":
            raw = cast(IO[bytes], stack.enter_context(gzip.GzipFile("", "wb", 6, raw, mtime=0)))
        stream = io.TextIOWrapper(raw, encoding="utf-8", newline="")
        stack.callback(stream.detach)
        yield stream


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Gives an empty folder that replaces `path` only if the block ends well."""
    with suppress(FileNotFoundError):
        path.stat()  # Refuses a loop of links.
    path = path.resolve()
    fresh, old = _temporary_beside(path), _temporary_beside(path)
    fresh.mkdir()
    try:
        yield fresh
        if path.exists():
            path.rename(old)
        fresh.rename(path)
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        shutil.rmtree(fresh, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)
