"""Masks the blocks that Markdown's dialects add: fences, directives, admonitions, definitions and MDX's statements."""

import re
from collections.abc import Iterator

from simplify_smt.documents.containers import Content, content_of
from simplify_smt.documents.masks import Mask, block, indenting_block

_BLOCK = re.compile(
    r"""^(?:(?P<prefix>[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?)(?:
        (?P<fence>`{3,}+(?![^`\r\n]*`) | ~{3,}+ | :{3,}+ | /{3,}+(?!\S)) [ \t]*+ (?P<info>[^\r\n]*+)
      | (?P<admonition>(?:!!!|\?\?\?\+?)\ *[A-Za-z"'] | ===[!+]{0,2}\ +["']) [^\r\n]*+
      | (?P<definition>:)(?=\ {1,3}\S|\t)
      | (?: \*\[[^\]\n]++\]\ ?:                                     # an abbreviation
          | \[![\w|-]++\](?![(\[])                                  # the type and title of a callout
          | %(?=\ ) | \([^\s()]++\)=(?=\s) | \+\+\+(?=\s)           # MyST's comment, target and break
          | \{:(?![:/])[^{}\n]*+\}(?=[ \t\r]*+$)                            # kramdown's attributes
          | -+8<-+ | [\w-]++::(?=\ ) | ::(?=[a-z]|\s*$)             # a snippet, a property, a component
        ) [^\r\n]*+
    )
    | (?:\A|(?<=\n\n)|(?<=\n\r\n)) (?:
        (?: import\ (?:[{*"']|\w+(?:,\ *[{*]|\ from\ ["']))
          | export\ (?:[{*]|default\ |(?:const|let|var)\ \w+\ *[=:]|(?:async\ )?function\ \w+\ *\(|class\ [A-Z])
        ) [^\r\n]*+ (?:\r?\n[^\r\n]++ | (?:\r?\n)++(?=[ \t)\]}])[^\r\n]++)*+
      | ---\r?\n [a-z$][\w-]*+:(?=\s) [^\r\n]*+ (?:\r?\n(?!---)[^\r\n]++)*+ \r?\n---   # settings amid a page
    ))""",
    re.MULTILINE | re.VERBOSE,
)
_LINE = re.compile(r"\r?\n(?P<prefix>[ \t>]*+)(?P<text>[^\r\n]*+)")
_DIRECTIVE = re.compile(r"\{([A-Za-z][\w:-]*)\}")
_CONTAINER = re.compile(r"(?:\{[ .]*)?([\w-]+)(?![\w.-])")
_BARE_CODE = frozenset({"code", "code-block", "highlight", "math", "mermaid", "raw"})
_OPTIONS = re.compile(
    r"""(?: \r?\n[ \t>]*+---[ \t]*+ (?:\r?\n(?![ \t>]*+(?:---|```|:::|~~~))[^\r\n]*+)*+ \r?\n[ \t>]*+---
          | (?:\r?\n[ \t]*+)?\r?\n[ \t>]*+:[\w-]++:(?!\S)[^\r\n]*+ (?:\r?\n[ \t]++(?![\s`:~])[^\r\n]++)*+
          | \r?\n[ \t]++[a-z_]++:(?!\S)[^\r\n]*+
        )*+""",
    re.VERBOSE,
)
_GLOSSARY = re.compile(r"^(`{3,}+|:{3,}+)\{glossary\}[^\n]*+((?:\n(?!\1)[^\n]*+)*+)", re.MULTILINE)
_TERM = re.compile(r"^[^\s:`~][^\r\n]*+", re.MULTILINE)


def glossary_masks(text: str) -> Iterator[Mask]:
    """Other pages link to the terms of MyST's glossary. What is indented under each is prose."""
    for glossary in _GLOSSARY.finditer(text):
        yield from (indenting_block(*term.span()) for term in _TERM.finditer(text, *glossary.span(2)))


def block_masks(text: str, edit_quotes: bool) -> Iterator[Mask]:
    position = 0
    containers: list[str] = []
    while found := _BLOCK.search(text, position):
        start, position = max(found.start(), found.end("prefix")), found.end()
        if found["admonition"]:
            yield indenting_block(start, position)
        elif found["definition"]:
            yield Mask(start, position, "-")
        elif not (fence := found["fence"]):
            yield block(start, position)
        elif not found["info"] and containers and fence.startswith(containers[-1]):
            containers.pop()
            yield block(start, position)
        elif _holds_prose(fence, found["info"].rstrip(), edit_quotes):
            if fence[0] in "`~":
                containers.append(fence)
            if found["info"] and (options := _OPTIONS.match(text, position)):
                position = options.end()
            yield block(start, position)
        else:
            position, closed = _fence_end(text, found)
            if closed:
                yield block(start, position)


def _holds_prose(fence: str, info: str, edit_quotes: bool) -> bool:
    if directive := _DIRECTIVE.match(info):
        return content_of(directive[1], edit_quotes) is Content.PROSE
    if fence[0] in "`~":
        return False
    if info.endswith(":::") or not (container := _CONTAINER.match(info)):
        return True
    name = container[1]
    is_quotation = content_of(name, edit_quotes) is not content_of(name, edit_quotes=True)
    return not (is_quotation or name in _BARE_CODE)


def _fence_end(text: str, opening: re.Match[str]) -> tuple[int, bool]:
    """Where the fence ends, and whether it does so itself. If its list or quotation ends first, the parser decides."""
    fence, prefix = opening["fence"], opening["prefix"]
    column, depth, position = len(prefix.expandtabs(4)), prefix.count(">"), opening.end()
    while line := _LINE.match(text, position):
        indent, content, quotes = len(line["prefix"].expandtabs(4)), line["text"].rstrip(), line["prefix"].count(">")
        if quotes < depth or (content and indent < column - 3):
            return position, False
        position = line.end()
        if content.startswith(fence) and not content.strip(fence[0]) and indent <= column + 3 and quotes == depth:
            break
    return position, True
