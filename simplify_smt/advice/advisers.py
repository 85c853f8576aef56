"""Lists the kinds of advice, and asks each about a document."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from simplify_smt.advice.acronyms import acronyms
from simplify_smt.advice.cuts import sentences_to_cut
from simplify_smt.advice.hard_words import hard_words
from simplify_smt.advice.hidden_verbs import hidden_verbs
from simplify_smt.advice.house_style import house_style
from simplify_smt.advice.noun_strings import noun_strings
from simplify_smt.advice.passives import passives
from simplify_smt.advice.standing import Advice, Standing
from simplify_smt.advice.text import IsOff, Text
from simplify_smt.engines.setup import Setup
from simplify_smt.text.findings import Finding, Paragraph

ADVISERS: dict[str, Callable[[Text], Iterable[Advice]]] = {
    "long-sentence": sentences_to_cut,
    "hard-word": hard_words,
    "passive": passives,
    "hidden-verb": hidden_verbs,
    "noun-string": noun_strings,
    "acronym": acronyms,
    "house-style": house_style,
}


def advised(paragraphs: Sequence[Paragraph], setup: Setup, is_off: IsOff | None, *, apart: bool) -> list[Paragraph]:
    """The findings that the paragraphs have must be the ones that will be made. With `apart`, each stands alone."""
    standing = (Standing(index, paragraph) for index, paragraph in enumerate(paragraphs))
    found = defaultdict[int, list[Finding]](list)
    for document in ([it] for it in standing) if apart else [list(standing)]:
        text = Text(document, setup, is_off)
        for kind in setup.advice:
            for index, finding in ADVISERS[kind](text):
                found[index].append(finding)
    return [
        it._replace(findings=sorted([*found[index], *it.findings], key=attrgetter("start"))) if index in found else it
        for index, it in enumerate(paragraphs)
    ]
