"""Finds the Markdown headings that links point at. Their words make their address, so they must stay."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

_MARK = r"(?:\#|\?id=)(?:user-content-)?"
_ADDRESS = r"[\w%-][^\s\"<>\#()\[\]]{0,300}+(?:\([\w%-]*+\)[\w%-]*+)*+"
_FRAGMENT = re.compile(rf"{_MARK}(?=({_ADDRESS}))")
_LINK = re.compile(rf"(?:(?<![\w%./-])([\w%./-]++)|(?<=\}})/?){_MARK}({_ADDRESS})")
# These give a heading's own words: [[Page#Heading|text]], (<page.md#Heading>), (#Heading), {ref}`page:Heading`.
_WIKI_LINK = re.compile(r"\[\[([^\[\]#|\n]*+)#?([^\[\]|\n]*+)")
_SPACED_LINK = re.compile(r"\]\(<?([^<>()#\n]*+)#([^<>()\"\n]++)")
_ROLE = re.compile(r"\{(?:std:)?(?:num)?ref\}`(?:[^`<\n]*+<)?(?:([^`:\n]*+):)?([^`>\n]++)")
# Pandoc and MultiMarkdown take a heading's words in brackets for a link to it.
_BRACKETS = re.compile(r"\[([^\[\]]{1,300}+)\](?!\()")
_ANY_PAGE = "*"
_NOT_LETTERS = re.compile(r"[\W\d_]+")


def anchor_key(text: str) -> str:
    """Is the same for a heading and its address, however a site joins the words or numbers repeated headings."""
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKD", text)).lower()


def _worded_links(text: str, *, local: bool) -> Iterator[tuple[str, str]]:
    """Each page, if it is known, and heading. `local` adds the links that name no page because they stay on theirs."""
    yield from _ROLE.findall(text)
    for page, headings in (*_WIKI_LINK.findall(text), *_SPACED_LINK.findall(text)):
        if not headings:
            yield "", page  # A wiki may find a page by its title.
        elif page or local:
            yield from ((page, heading) for heading in headings.split("#"))


def linked_anchors(text: str) -> frozenset[str]:
    names = (
        *_FRAGMENT.findall(text),
        *_BRACKETS.findall(text),
        *(heading for _, heading in _worded_links(text, local=True)),
    )
    return frozenset(anchor_key(unquote(name)) for name in names)


class Links:
    """The headings that documents link to in each other. Sites rename pages, so only a page's bare name is compared."""

    def __init__(self) -> None:
        self._anchors: defaultdict[str, set[str]] = defaultdict(set)

    def add(self, text: str) -> None:
        for page, fragment in (*_LINK.findall(text), *_worded_links(text, local=False)):
            self._anchors[_page_key(unquote(page)) if page else _ANY_PAGE].add(anchor_key(unquote(fragment)))

    def to(self, path: Path | None) -> frozenset[str]:
        if not path or not self._anchors:
            return frozenset()
        names = [_page_key(path.name), _ANY_PAGE]
        if names[0] in ("readme", "index"):
            names += "", "readme", "index", _page_key(path.absolute().parent.name)
        return frozenset(anchor for name in names for anchor in self._anchors.get(name, ()))


def _page_key(page: str) -> str:
    return anchor_key(PurePosixPath(page).stem)
