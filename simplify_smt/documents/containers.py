"""Tells by its name what a directive, a shortcode, a template tag or a component holds."""

import re
from enum import Enum, auto

CALLOUTS = frozenset(
    """admonition alert attention callout caution danger error hint important info note notice prompt remark seealso
    success tip todo warning""".split()
)
_LAYOUTS = frozenset(
    """accordion aside block blocks box card cardpane carousel collapse column columns container corollary definition
    deprecated details div dropdown exercise expand figure glossary grid item lead lemma list margin only pageinfo panel
    panels prf proof section set sidebar solution step steps tab table tabpane tabs theorem toggle topic versionadded
    versionchanged versionremoved""".split()
)
_QUOTATIONS = frozenset({"blockquote", "epigraph", "pullquote", "quotation", "quote", "testimonial"})
_CODE = frozenset(
    """bash capture chart cmd command comment console css diagram editor example filter gist goat graphviz highlight
    highlighter html javascript js json katex latex literal macro math mermaid nomarkdown output plantuml playground pre
    prism raw rawhtml repl sandpack schema script shell snippet source sql style stylesheet syntax terminal tex toml
    verbatim xml yaml""".split()
)
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


class Content(Enum):
    PROSE = auto()
    KEPT = auto()
    UNKNOWN = auto()


def name_parts(name: str) -> set[str]:
    """The words of `code-block`, `CodeBlock` or `code_block`."""
    return {part.lower() for part in _NAME_PART.findall(name)}


def content_of(name: str, edit_quotes: bool) -> Content:
    parts = name_parts(name)
    if parts & _QUOTATIONS:
        return Content.PROSE if edit_quotes else Content.KEPT
    if parts & _CODE or "code" in name.lower():
        return Content.KEPT
    # Every part must be known: a `csv-table` or a `gallery-grid` holds data.
    return Content.PROSE if parts & CALLOUTS or parts <= _LAYOUTS else Content.UNKNOWN
