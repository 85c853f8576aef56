"""Lists the kinds of advice, and asks each about a paragraph."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from simplify_smt.advice.long_sentences import long_sentences
from simplify_smt.engines.setup import Setup
from simplify_smt.guards.prose import not_prose
from simplify_smt.text.edits import outside
from simplify_smt.text.findings import Finding, Paragraph

ADVISERS: dict[str, Callable[[Paragraph, Setup], Iterable[Finding]]] = {"long-sentence": long_sentences}
_START = attrgetter("start")


def advised(paragraph: Paragraph, setup: Setup) -> Paragraph:
    """The paragraph with advice among its findings. Those that it has must be the ones that will be made."""
    advice = [finding for adviser in ADVISERS.values() for finding in adviser(paragraph, setup)]
    if not advice:
        return paragraph
    advice = outside(not_prose(paragraph), sorted(advice, key=_START))
    return paragraph._replace(findings=sorted([*advice, *paragraph.findings], key=_START))
