"""Finds the Markdown headings that links point at. Their words make their address, so they must stay."""

import re
from collections import defaultdict
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

_FRAGMENT = re.compile(r"#([\w%][\w%.-]{0,300})")
_LINK = re.compile(r"(?<![\w%./-])([\w%./-]++)#([\w%][\w%.-]{0,300})")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


def anchor_key(text: str) -> str:
    """Is the same for a heading and its address, however a site joins the words or numbers repeated headings."""
    return _NOT_LETTERS.sub("", text).lower()


def linked_anchors(text: str) -> frozenset[str]:
    return frozenset(anchor_key(unquote(fragment)) for fragment in _FRAGMENT.findall(text))


class Links:
    """The headings that documents link to in each other. Sites rename pages, so only a page's bare name is compared."""

    def __init__(self) -> None:
        self._anchors: defaultdict[str, set[str]] = defaultdict(set)

    def add(self, text: str) -> None:
        for page, fragment in _LINK.findall(text):
            self._anchors[_page_key(unquote(page))].add(anchor_key(unquote(fragment)))

    def to(self, path: Path | None) -> frozenset[str]:
        if not path or not self._anchors:
            return frozenset()
        names = [_page_key(path.name)]
        if names[0] in ("readme", "index"):
            names += "", "readme", "index", _page_key(path.absolute().parent.name)
        return frozenset(anchor for name in names for anchor in self._anchors.get(name, ()))


def _page_key(page: str) -> str:
    return anchor_key(PurePosixPath(page).stem)
