"""Finds the citations that reference managers keep outside fields. An edit to one is lost at the next refresh."""

import re

from simplify_smt.documents.word.names import RELATIONSHIP_TYPES, Element
from simplify_smt.documents.word.package import Package

# Zotero, Mendeley, JabRef, EndNote and Citavi. A writer's own bookmark can be called "Zotero_tips".
_BOOKMARK = re.compile(
    r"ZOTERO_|(?i:zotero_bref|mendeley_(?:bookmark|citation|bibliography))|CSL_|JR_(?:cite|bib)|JABREF_|_ENREF_|_CTV"
)
_CONTROL_TAG = re.compile(
    r"zotero|mendeley|citavi|endnote\.|paperpile|refworks|rw[._]|smartcite|sciwheel|csl_(?:citation|bibliography)",
    re.IGNORECASE,
)
# Google Docs has no fields, so there a citation is a link.
_ADDRESS = re.compile(r"https?://(?:www\.)?(?:zotero\.org/google-docs/|paperpile\.com/[bc]/|sciwheel\.com/work/)")


class Citations:
    """Those of one part. It is told of each bookmark in order, since a bibliography's runs over many paragraphs."""

    def __init__(self, package: Package, part: str) -> None:
        self._w = w = package.names
        self._link_id = f"{{{RELATIONSHIP_TYPES[w.namespace]}}}id"
        self._links = {link.get("Id") for link in package.links(part) if _ADDRESS.match(link.get("Target", ""))}
        # A bookmark with no end would take the rest of the document.
        self._waiting = {end.get(w("id")) for end in package.archive.tree(part).iter(w("bookmarkEnd"))}
        self._open: set[str | None] = set()

    @property
    def in_bookmark(self) -> bool:
        return bool(self._open)

    def meet(self, bookmark: Element) -> None:
        w = self._w
        number = bookmark.get(w("id"))
        if w.of(bookmark) == "bookmarkEnd":
            self._open.discard(number)
            self._waiting.discard(number)
        elif number in self._waiting and _BOOKMARK.match(bookmark.get(w("name"), "")):
            self._open.add(number)

    def is_control(self, properties: Element | None) -> bool:
        gallery = self._w.value(self._w.child(properties, "docPartObj"), "docPartGallery")
        return gallery == "Bibliographies" or bool(_CONTROL_TAG.match(self._w.value(properties, "tag")))

    def is_link(self, link: Element) -> bool:
        return link.get(self._link_id, "") in self._links
