"""Knows the files that hold code or markup, which would be harmed if they were edited as plain text."""

import functools
from pathlib import Path

_MORE_SUFFIXES = frozenset(
    """.asciidoc .astro .bbcode .cjs .conf .creole .cshtml .cts .dbk .dita .ditamap .docbook .dtx .ejs .env .erb .j2
    .jinja .jinja2 .jsonc .latex .ltx .mdoc .mediawiki .mts .mustache .njk .plist .pod .rdoc .resx .rhtml .rnw .roff
    .rtex .sgml .strings .sty .svelte .svx .texi .texinfo .textile .wiki .xaml .xlf .xliff""".split()
)
# Pygments can colour these, but they are as likely to be mail, or prose that is named for its language.
_PROSE_SUFFIXES = frozenset({".eml", ".es", ".nl", ".sig"})


@functools.cache
def _patterns() -> frozenset[str]:
    from pygments.lexers import get_all_lexers

    return frozenset(pattern for _, _, patterns, _ in get_all_lexers(plugins=False) for pattern in patterns)


def is_source_code(path: Path) -> bool:
    """By its extension, by a name such as Makefile, or by the first line of a script."""
    suffix = path.suffix.lower()
    if suffix in _PROSE_SUFFIXES:
        return False
    if suffix in _MORE_SUFFIXES or not _patterns().isdisjoint((f"*{suffix}", f"*{path.suffix}", path.name)):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(3) == b"#!/"
