"""Points at sentences that are still far too long after their edits. It runs unasked, so it must be quick."""

from bisect import bisect_left
from operator import attrgetter

from simplify_smt.engines.setup import Setup
from simplify_smt.guards.prose import not_prose
from simplify_smt.text._scanning import count_words
from simplify_smt.text.edits import apply_edits, moved, outside
from simplify_smt.text.findings import Finding, Paragraph
from simplify_smt.text.sentences import sentence_spans

MAX_WORDS = 40
MAX_WORDS_WITH_ADVICE = 25
_START = attrgetter("start")


def _longest(text: str) -> int:
    return max(count_words(text, start, end) for start, end in sentence_spans(text))


def _long_sentences(paragraph: Paragraph, setup: Setup) -> list[Finding]:
    prose, limit = paragraph.text, MAX_WORDS if setup.max_words is None else setup.max_words
    found, edits = [], None
    for start, end in paragraph.sentences if limit else ():
        if (words := count_words(prose, start, end)) <= limit:
            continue
        text = prose[start:end]
        edits = paragraph.edits if edits is None else edits
        inside = edits[bisect_left(edits, start, key=_START) : bisect_left(edits, end, key=_START)]
        if not inside or _longest(apply_edits(text, (moved(edit, -start) for edit in inside))) > limit:
            start, text = end - len(text.lstrip()), text.strip()
            message = f"a sentence of {words} words; try splitting it"
            found.append(Finding("long-sentence", "long-sentence", start, start + len(text), text, message))
    return found


def with_long_sentences(paragraph: Paragraph, setup: Setup) -> Paragraph:
    """The findings that the paragraph has must be the ones that will be made."""
    if count_words(paragraph.text, 0, len(paragraph.text)) <= (setup.max_words or MAX_WORDS):
        return paragraph
    if not (advice := _long_sentences(paragraph, setup)):
        return paragraph
    advice = outside(not_prose(paragraph), advice)
    return paragraph._replace(findings=sorted([*advice, *paragraph.findings], key=_START))
