"""The zip archive of a Word file: opens it within limits, parses its parts, and copies it with some replaced."""

import io
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import PurePath

from lxml import etree

from simplify_smt.documents.word.names import Element
from simplify_smt.system.errors import InputError

MAX_UNPACKED_BYTES = 1_000_000_000
MAX_XML_BYTES = 250_000_000
MAX_TAGS = 15_000_000
MAX_DEPTH = 200
_SAVE_AS = "open it in Word or LibreOffice, and save it as .docx"
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": f"is an old Office file such as a .doc, whatever its name says; {_SAVE_AS}",
    b"{\\rtf": f"is an RTF file, whatever its name says; {_SAVE_AS}",
    b"%PDF": "is a PDF file, whatever its name says; convert it to .docx or .txt",
    b"<": f"is HTML or XML, whatever its name says; {_SAVE_AS}",
    b"PK": "is truncated or damaged; copy it again, or let Word repair it",
}
_ENCRYPTED = "is encrypted; remove its password or protection in Word, and save a copy"


def _why_not_a_zip(data: bytes, name: str) -> str:
    if not data:
        return "is empty; copy or download it again"
    if PurePath(name).name.startswith("~$"):
        return "is the lock file that Word keeps beside an open document; close the document, or delete this file"
    if data.startswith(b"\xd0\xcf\x11\xe0") and "EncryptedPackage".encode("utf-16-le") in data:
        return _ENCRYPTED
    head = data[:100].lstrip(b"\xef\xbb\xbf \r\n\t")
    causes = (cause for magic, cause in _OTHER_FILES.items() if head.startswith(magic))
    return next(causes, f"is not a Word file; give it its true extension, or {_SAVE_AS}")


def _key(part: str) -> str:
    return part.replace("\\", "/").lstrip("/").lower()


_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


class Archive:
    """A part that has been parsed keeps its tree, and is written anew only if it is in `changed`."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.changed: set[str] = set()
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS:
            raise InputError(f"{name} {_why_not_a_zip(data, name)}") from None
        self._entries = {_key(entry.filename): entry for entry in self._zip.infolist()}
        self._trees: dict[str, Element] = {}
        self._xml_bytes = self._tags = 0
        self._check_entries()

    def _check_entries(self) -> None:
        entries = self._zip.infolist()
        if any(entry.flag_bits & 1 for entry in entries):
            raise InputError(f"{self.name} {_ENCRYPTED}")
        if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
            raise InputError(f"{self.name} is compressed in a way that Word does not read; zip it again with Deflate")
        if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
            raise self._too_large(f"unpacks to over {MAX_UNPACKED_BYTES // 10**6:,} MB")

    def _too_large(self, excess: str) -> InputError:
        return InputError(f"{self.name} {excess}, which is the limit; split it into smaller documents")

    def too_deep(self) -> InputError:
        return InputError(f"{self.name} nests its XML over {MAX_DEPTH} levels deep; flatten its tables within tables")

    def damaged(self, cause: str) -> InputError:
        return InputError(f"{self.name} is damaged ({cause}); copy it again, or let Word repair it")

    @contextmanager
    def _unpacking(self, part: str) -> Iterator[None]:
        try:
            yield
        except _ZIP_ERRORS:
            raise self.damaged(f"{part} cannot be unpacked") from None

    def __contains__(self, part: str) -> bool:
        return _key(part) in self._entries or _key(part) in self._trees

    def has_folder(self, folder: str) -> bool:
        return any(key.startswith(f"{_key(folder)}/") and not key.endswith("/") for key in self._entries)

    def tree(self, part: str) -> Element:
        if part not in self:
            raise self.damaged(f"{part} is missing")
        if _key(part) not in self._trees:
            self._trees[_key(part)] = self._parse(self._read(part), part)
        return self._trees[_key(part)]

    def add(self, part: str, root: Element) -> None:
        self._trees[_key(part)] = root
        self.changed.add(part)

    def _read(self, part: str) -> bytes:
        entry = self._entries[_key(part)]
        self._xml_bytes += entry.file_size
        if self._xml_bytes > MAX_XML_BYTES:
            raise self._too_large(f"unpacks to over {MAX_XML_BYTES // 10**6:,} MB of text and markup")
        with self._unpacking(part), self._zip.open(entry) as stream:
            # With no size, zipfile would inflate all that there is, whatever the entry declares.
            data = stream.read(entry.file_size)
        self._tags += data.count(b"<")
        if self._tags > MAX_TAGS:
            raise self._too_large(f"has over {MAX_TAGS:,} XML tags")
        return data

    def _parse(self, data: bytes, part: str) -> Element:
        # Without huge_tree, a run of 10 MB is an error.
        parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
        try:
            root = etree.fromstring(data, parser)
        except etree.XMLSyntaxError as error:
            if "Excessive depth" in error.msg:
                raise self.too_deep() from None
            raise self.damaged(f"{part}, line {error.lineno}, is not well-formed XML") from None
        if root.getroottree().docinfo.internalDTD is not None:
            raise self.damaged(f"{part} has a DOCTYPE, which Word does not allow")
        return root

    def write(self) -> bytes:
        changed = {_key(part): _serialise(self.tree(part)) for part in self.changed}
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as copy:
            for entry in self._zip.infolist():
                self._copy(entry, copy, changed)
            for part in sorted(part for part in self.changed if _key(part) not in self._entries):
                copy.writestr(zipfile.ZipInfo(part), changed[_key(part)], zipfile.ZIP_DEFLATED)
        return output.getvalue()

    def _copy(self, entry: zipfile.ZipInfo, copy: zipfile.ZipFile, changed: Mapping[str, bytes]) -> None:
        twin = zipfile.ZipInfo(entry.filename, entry.date_time)
        twin.compress_type, twin.external_attr = entry.compress_type, entry.external_attr
        twin.create_system = entry.create_system
        if _key(entry.filename) in changed:
            copy.writestr(twin, changed[_key(entry.filename)])
            return
        with self._unpacking(entry.filename), self._zip.open(entry) as source, copy.open(twin, "w") as target:
            shutil.copyfileobj(source, target)


def _serialise(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), xml_declaration=True, encoding="UTF-8", standalone=True)
