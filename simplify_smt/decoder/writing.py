"""Writes the options that the search chose as edits with reasons, or as text."""

import functools
from collections.abc import Sequence

from simplify_smt.decoder._options import Options
from simplify_smt.decoder._writer import Splice, Writer
from simplify_smt.decoder.reasons import origin_of, reason_for
from simplify_smt.text.edits import Edit, apply_edits

MAX_ALTERNATIVES = 5


def write_edits(options: Options, labels: Sequence[int], *, repairs: bool) -> list[Edit]:
    """With `repairs`, an edit takes in the article and the commas that must change with it."""
    writer, text = Writer(options, repairs), options.sentence.text
    return [
        Edit(
            change.start,
            change.end,
            text[change.start : change.end],
            change.replacement,
            "; ".join(dict.fromkeys(map(reason_for, change.rules))),
            "; ".join(dict.fromkeys(map(origin_of, change.rules))),
            tuple(writer.alternatives(change)[:MAX_ALTERNATIVES]),
        )
        for change in writer.write(labels)
    ]


def write_text(options: Options, labels: Sequence[int]) -> str:
    """Has exactly the words that the search scored."""
    return apply_edits(options.sentence.text, Writer(options, False).write(labels))


def write_texts(options: Options, paths: Sequence[Sequence[int]]) -> list[str]:
    """As `write_text` for each path. Paths share most of their edits, so each cluster of close ones is written once."""
    span, write = functools.cache(options.span), functools.cache(Writer(options, False).write)
    texts = []
    for labels in paths:
        changes: list[Splice] = []
        first = reach = 0
        for place, label in enumerate(labels):
            start, end = span(label)
            if place and start > reach + 1:
                changes += write(tuple(labels[first:place]))
                first = place
            if end > reach:
                reach = end
        texts.append(apply_edits(options.sentence.text, changes + write(tuple(labels[first:]))))
    return texts
