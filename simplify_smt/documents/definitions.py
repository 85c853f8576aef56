"""Finds the terms that a document defines by its layout, in a definition list or a glossary."""

import re
from collections.abc import Iterator

from simplify_smt.documents.document import Document
from simplify_smt.english.wordlists import phrases
from simplify_smt.system.patterns import deferred

_ELEMENT = deferred(r"<(dt|dfn)\b[^<>]{0,500}>((?:[^<]|<(?!/?(?:dt|dfn|dd)\b)){1,200})", re.IGNORECASE)
_MARKUP = deferred(r"<[^<>]*>|&#?\w+;|[*_`:]")
_ABOVE_A_COLON = deferred(r"^[ \t]*+([\w*][^\r\n]{0,70}+)(?:\r?\n){1,2} {0,3}[:~][ \t]", re.MULTILINE)
_HEADING = deferred(rf"[\d. ]{{0,10}}(?:{'|'.join(phrases('glossary headings'))})[:.]?\s*", re.IGNORECASE)
_ENTRY = deferred(r"""["“‘']?(\w[\w -]{0,60}?)["”’']?(?::|\s[-–—]|[–—])\s*\S""")


def listed_terms(document: Document) -> Iterator[str]:
    source = document.source
    if "<d" in source or "<D" in source:
        yield from (_MARKUP.sub(" ", found[2]) for found in _ELEMENT.finditer(source))
    if re.search(r"\n {0,3}[:~][ \t]", source):
        yield from (_MARKUP.sub(" ", found[1]) for found in _ABOVE_A_COLON.finditer(source))
    # A glossary may open with one paragraph that is no entry, and ends at the next.
    spare = 0
    for paragraph in document.paragraphs:
        if _HEADING.fullmatch(paragraph):
            spare = 2
        elif spare and (entries := [found[1] for found in map(_ENTRY.match, paragraph.split("\n")) if found]):
            spare = 1
            yield from entries
        elif spare and paragraph.strip():
            spare -= 1
