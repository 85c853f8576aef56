"""Gives the warnings of the user's rules files."""

from collections.abc import Iterator

from simplify_smt.advice.standing import Advice
from simplify_smt.advice.text import Text


def house_style(text: Text) -> Iterator[Advice]:
    style = text.setup.house_style
    for sentence in text.sentences if style.rules else ():
        for first, stop, note, wordings in style.matches(sentence.sentence):
            if note.name not in text.setup.disable and not sentence.is_quoted(first):
                fixes = (
                    [edit._replace(origin=note.origin) for edit in sentence.swap(first, stop, it)] for it in wordings
                )
                span = sentence.span(first, stop)
                yield sentence.paragraph.advice("house-style", span, note.reason, fixes, rule=note.name)
