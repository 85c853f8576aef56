"""Finds the parts of a Word file by their relationships, and adds new ones."""

import posixpath
from itertools import count
from urllib.parse import unquote

from lxml import etree

from simplify_smt.documents.word.archive import Archive
from simplify_smt.documents.word.names import RELATIONSHIP_TYPES, Element, Names, local_name
from simplify_smt.system.errors import InputError

_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_CONTENT_TYPES = "[Content_Types].xml"
_OVERRIDE = "{http://schemas.openxmlformats.org/package/2006/content-types}Override"
_OTHER_PROGRAMS = {
    "workbook": "is an Excel workbook, whatever its name says; save the sheet as .csv",
    "presentation": "is a PowerPoint file, whatever its name says; save its outline as .txt or .docx",
}


def _relationships_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


class Package:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.main = self._main_part()
        root = archive.tree(self.main)
        namespace = etree.QName(root).namespace or ""
        if namespace not in RELATIONSHIP_TYPES or local_name(root) != "document":
            cause = _OTHER_PROGRAMS.get(local_name(root), "holds no Word document; save it as .docx in Word")
            raise InputError(f"{archive.name} {cause}")
        self.names = Names(namespace)

    def _main_part(self) -> str:
        archive = self.archive
        if "mimetype" in archive and "content.xml" in archive:
            raise InputError(f"{archive.name} is an OpenDocument file, whatever its name says; save it as .docx")
        if not (parts := self._targets("", "officeDocument")):
            raise InputError(f"{archive.name} is a zip archive with no Word document in it; save it as .docx in Word")
        return parts[0]

    @property
    def is_signed(self) -> bool:
        return bool(self._targets("", "digital-signature/origin")) or self.archive.has_folder("_xmlsignatures")

    def links(self, source: str) -> list[Element]:
        """A part's relationships, to other parts and to the web."""
        part = _relationships_part(source)
        return list(self.archive.tree(part)) if part in self.archive else []

    def _targets(self, source: str, kind: str) -> list[str]:
        targets = (
            posixpath.normpath(posixpath.join("/", posixpath.dirname(source), link.get("Target", ""))).lstrip("/")
            for link in self.links(source)
            if link.get("Type", "").endswith(f"/{kind}") and link.get("TargetMode") != "External"
        )
        return sorted({target if target in self.archive else unquote(target) for target in targets})

    def related(self, *kinds: str, to: str | None = None) -> list[str]:
        """The parts of these kinds, such as "header", that the document has, or another of its parts."""
        return [part for kind in kinds for part in self._targets(to or self.main, kind) if part in self.archive]

    def add(self, kind: str, root: Element) -> str:
        """Adds the document's one part of a kind, and gives its name."""
        linked = self._targets(self.main, kind)
        part = linked[0] if linked else self._link(kind)
        self.archive.add(part, root)
        types = self.archive.tree(_CONTENT_TYPES)
        if not any(entry.get("PartName", "").lower() == f"/{part}".lower() for entry in types):
            content_type = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
            etree.SubElement(types, _OVERRIDE, {"PartName": f"/{part}", "ContentType": content_type})
            self.archive.changed.add(_CONTENT_TYPES)
        return part

    def _link(self, kind: str) -> str:
        links_part = _relationships_part(self.main)
        if links_part not in self.archive:
            self.archive.add(links_part, etree.fromstring(f'<Relationships xmlns="{_RELATIONSHIPS}"/>'))
        links = self.archive.tree(links_part)
        names = (posixpath.join(posixpath.dirname(self.main), f"{kind}{number or ''}.xml") for number in count())
        part = next(name for name in names if name not in self.archive)
        taken = {link.get("Id") for link in links}
        attributes = {
            "Id": next(f"rId{number}" for number in count(1) if f"rId{number}" not in taken),
            "Type": f"{RELATIONSHIP_TYPES[self.names.namespace]}/{kind}",
            "Target": posixpath.basename(part),
        }
        etree.SubElement(links, f"{{{_RELATIONSHIPS}}}Relationship", attributes)
        self.archive.changed.add(links_part)
        return part
