"""Masks what may stand within a line: the tags of Liquid, Jinja, Hugo and MDX with the code in them, and maths."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from simplify_smt.documents.containers import Content, content_of
from simplify_smt.documents.masks import Mask, block

_SAME_PARAGRAPH = r"\n(?![ \t\r>]*+\n)"


def _braces(depth: int) -> str:
    inner = f"|{_braces(depth - 1)}" if depth else ""
    return rf"\{{(?:[^{{}}\n]++|{_SAME_PARAGRAPH}{inner})*+\}}"


def _delimited(opening: str, closing: str) -> str:
    """Gives up at the next opening, so that many which are never closed take linear time."""
    return rf"{opening}(?:(?!{opening}|{closing})[\s\S])*+{closing}"


_TAGS = "|".join(
    [
        *(_delimited(*pair) for pair in [(r"\{\{[<%]", r"[>%]\}\}"), (r"\{%", r"%\}"), (r"\{\#(?=[\s-])", r"\#\}")]),
        *(_delimited(*pair) for pair in [(r"\{/\*", r"\*/\}"), (r"<%", r"%>")]),
    ]
)
_IN_HTML = re.compile(rf"(?P<tag>{_TAGS})|(?P<value>(?=\{{\{{){_braces(4)})")
_IN_MARKDOWN = re.compile(
    rf"""(?=[`\\{{<$%\[])(?:
        (?P<tag>{_TAGS} | \{{::\w+\}} | \\begin\{{[\w*]++\}} | <[A-Z][a-z][\w.]*+(?=[\s>]))
      | (?P<value>{_braces(6)} | \[\[[^\[\]\n]++\]\] | %%(?:[^%\n]++|{_SAME_PARAGRAPH})++%%
          | (?<![^\n])\$\$[^$]++\$\$ | \$\$(?:[^$\n]++|{_SAME_PARAGRAPH})++\$\$
          | \\\[(?:[^\\\n]++|\\[^\[\]]|{_SAME_PARAGRAPH})*+\\\] | \\\((?:[^\\\n]++|\\[^()]|{_SAME_PARAGRAPH})*+\\\))
      | (?P<maths>\$(?!\s)(?:[^$\\\n`]++|\\.|{_SAME_PARAGRAPH})++(?<!\s)\$(?!\d))
      | (?P<ticks>`++)(?:(?:[^`\n]++|{_SAME_PARAGRAPH}|(?!(?P=ticks)(?!`))`++){{1,200}}+(?P=ticks))?
      | \\[^a-z]
    )""",
    re.VERBOSE,
)
_OPENING = re.compile(r"(?P<kind>\{\{[<%]|\{%|\{::|\\begin\{|<)[-+~]?\s*(?P<name>[A-Za-z][\w./*-]*)")
_CLOSING = re.compile(
    r"""\{\{[<%]\s*+/\s*+([\w./-]++)\s*+[>%]\}\} | \{%[-+~]?\s*+(?:end_?|/)([\w-]+?)\s*+[-+~]?%\}
      | \\end\{([\w*]++)\} | </([A-Z][\w.]*+)> | \{:/(\w*+)\}""",
    re.VERBOSE,
)
_SELF_CLOSING = re.compile(rf"""(?:[^<>{{"']++|"[^"<]*+"|'[^'<]*+'|{_braces(3)})*+(?<=/)>""")
_AMOUNT = re.compile(r"\$\d[\d.,]*+[A-Za-z]{0,2}\b[^\\^={}<>]*?\b[A-Za-z]{2,}\s[^\\^={}<>]*+\Z|\$[.,;:)]")
_LINE_START = re.compile(r"(?<![^\n])[ \t>]*+\Z")
_LINE_END = re.compile(r"[ \t\r]*+(?![^\n])")
_MAX_INDENT = 40
_MAX_AMOUNT_CONTEXT = 200


def html_masks(text: str, edit_quotes: bool) -> Iterator[Mask]:
    return _masks(_IN_HTML, text, edit_quotes)


def markdown_masks(text: str, edit_quotes: bool) -> Iterator[Mask]:
    return _masks(_IN_MARKDOWN, text, edit_quotes)


def _masks(pattern: re.Pattern[str], text: str, edit_quotes: bool) -> Iterator[Mask]:
    closings: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for closing in _CLOSING.finditer(text):
        closings["".join(closing.groups(""))].append(closing.span())
    position = 0
    while found := pattern.search(text, position):
        start, position = found.span()
        if found.lastgroup == "maths" and _AMOUNT.match(found[0][:_MAX_AMOUNT_CONTEXT]):
            position = start + 1
        elif found.lastgroup in ("maths", "value"):
            yield Mask(start, position)
        elif found.lastgroup == "tag":
            if (opening := _OPENING.match(found[0])) and _holds_code(opening, text, position, edit_quotes):
                ends = closings[opening["name"]] or closings[""] * (opening["kind"] == "{::")
                if (index := bisect_left(ends, (position,))) < len(ends):
                    position = ends[index][1]
            # The parser reads a component's own tags as HTML.
            if position > found.end() or not (opening and opening["kind"] == "<"):
                yield block(start, position) if _stands_alone(text, start, position) else Mask(start, position)


def _holds_code(opening: re.Match[str], text: str, end: int, edit_quotes: bool) -> bool:
    kind, name, tag = opening["kind"], opening["name"], opening.string
    if _SELF_CLOSING.match(text, end) if kind == "<" else tag.rstrip("}>% ").endswith("/"):
        return False
    if kind == "{%" and name == "set":
        return "=" not in tag
    content = content_of(name, edit_quotes)
    if kind == "{{<":
        # Hugo hands such a body over as it is, and the themes' tabs show it as code.
        return content is not Content.PROSE or name == "tab"
    return content is Content.KEPT or kind == "\\begin{"


def _stands_alone(text: str, start: int, end: int) -> bool:
    return bool(_LINE_END.match(text, end) and _LINE_START.search(text, max(start - _MAX_INDENT, 0), start))
