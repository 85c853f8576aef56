"""All that is not prose in a page, as parsers that the product does not use see it."""

import re

import lxml.html
from markdown_it import MarkdownIt

_VERBATIM = {"script", "style", "pre", "code", "textarea", "kbd", "samp"}
_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def of_html(text):
    """Each element with its attributes and depth, each comment, and the text of code."""
    root = lxml.html.document_fromstring(f"<html>{text}".encode(), lxml.html.HTMLParser(encoding="utf-8"))
    return [
        (
            str(node.tag),
            node.items(),
            len(list(node.iterancestors())),
            node.text_content() if node.tag in _VERBATIM else None if isinstance(node.tag, str) else node.text,
        )
        for node in root.iter()
    ], re.findall(r"&#?\w+;", text)


def of_markdown(text):
    found = {}
    rendered = _MARKDOWN.render(text, found)
    return of_html(rendered), {label: link["href"] for label, link in found.get("references", {}).items()}
