"""Finds the settings that site generators read from the top of a page."""

import re

from simplify_smt.documents.masks import Mask, block

_DELIMITED = re.compile(
    r"""\s*+(?:<!--.*?-->\s*+)?+(?P<matter>
        ---(?:yaml|toml|json|js)?[ \t\r]*\n(?=\S|\s*+(?:\#|[^\s:]+:|["'][^\n]*:|---)) .*? ^(?:---+|\.\.\.)
      | \+\+\+[ \t\r]*\n .*? ^\+\+\+
      | ;;;[ \t\r]*\n .*? ^;;;
      | \{\s*+"[^"\n]*"\s*: (?:[^\n]*\} | .*?^\})
    )(?=[ \t\r]*$)""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
# Pelican and MultiMarkdown have no delimiter, and end at the first blank line.
_BARE = re.compile(r"\s*+(?P<matter>[A-Za-z][\w -]{0,40}:(?!//)[^\r\n]*+(?:\r?\n[ \t]*+\S[^\r\n]*+)*+)")
_KEY = re.compile(r"^([A-Za-z][\w -]{0,40}):", re.MULTILINE)
_USUAL_KEYS = frozenset(
    """author authors category categories css date description keywords lang language layout modified save_as slug
    status subtitle summary tags template title url""".split()
)
# Alone, these are as likely to open the first sentence.
_PROSE_KEYS = frozenset({"description", "status", "summary"})


def delimited_front_matter(text: str) -> list[Mask]:
    """YAML, TOML or JSON."""
    return [block(*found.span("matter"))] if (found := _DELIMITED.match(text)) else []


def front_matter(text: str) -> list[Mask]:
    if masks := delimited_front_matter(text):
        return masks
    if found := _BARE.match(text):
        keys = {key.lower() for key in _KEY.findall(found["matter"])}
        if keys & (_USUAL_KEYS if len(keys) > 1 else _USUAL_KEYS - _PROSE_KEYS) or len(keys) > 2:
            return [block(*found.span("matter"))]
    return []
