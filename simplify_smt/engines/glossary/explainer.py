"""Chooses the terms of a document to keep and to explain, and words the findings."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from simplify_smt.engines.glossary.uses import Use, uses_in
from simplify_smt.engines.respelling import Respeller
from simplify_smt.engines.setup import Setup
from simplify_smt.english.glossary import NAME, load_glossary
from simplify_smt.english.spelling import variants
from simplify_smt.guards.terms import defined_terms
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import Edit, Span
from simplify_smt.text.findings import Finding, edit_finding

MOST_BRACKETS = 2
"""In a sentence, with the author's own."""
_MIN_WORDS_APART = 3
_BRACKET = re.compile(r"\([^()]*\s[^()]*\)|\([a-z-]{5,}\)")
_REASON = "explains a technical term where it is first used"


def _in_one_spelling(text: str) -> list[str]:
    return [variants()[word].us if word in variants() else word for word in Sentence(text).words()]


class Explainer:
    def __init__(self, setup: Setup) -> None:
        self._glossary, self._disabled = load_glossary(setup.glossary), frozenset(setup.disable)
        self._respeller = Respeller(())
        swapped = (rule.source for rule in setup.own_rules if rule.source != rule.target)
        self._users_swap = {
            match.entry.name
            for source in swapped
            for match in self._glossary.matches(source)
            if match.end - match.start == len(source)
        }

    def uses(self, paragraph: str) -> list[Use]:
        found = uses_in(paragraph, self._glossary)
        return [use for use in found if self._disabled.isdisjoint((NAME, use.entry.name))]

    def explained(self, paragraphs: Sequence[str], listed: Iterable[str] = ()) -> set[str]:
        """The names of the entries whose terms the author explains. `listed` are those that the layout defines."""
        names = {use.entry.name for paragraph in paragraphs for use in self.uses(paragraph) if use.is_explained}
        for term in (*listed, *(term for paragraph in paragraphs for term in defined_terms(paragraph))):
            words = Sentence(term).words()
            names.update(it.entry.name for it in self._glossary.matches(words) if it.end - it.start == len(words))
        return names

    def explainable(self, paragraphs: Iterable[str]) -> set[str]:
        """The names of the entries whose explanations have a place to go."""
        return {use.entry.name for paragraph in paragraphs for use in self.uses(paragraph) if use.explanation}

    def kept(self, paragraphs: Sequence[str]) -> Iterator[str]:
        """The terms that no rule may swap: those that are explained already, or that will be and are met again.

        A user's entry is wanted even for a term that is used once, and a user's rule wins over any entry.
        """
        uses = [(use, paragraph[use.start : use.end]) for paragraph in paragraphs for use in self.uses(paragraph)]
        counts = Counter(use.entry.name for use, _ in uses)
        names = {
            use.entry.name
            for use, _ in uses
            if use.is_explained or (use.explanation and (counts[use.entry.name] > 1 or not use.entry.part))
        }
        names -= self._users_swap
        return (written for use, written in uses if use.entry.name in names)

    def harmed_by(self, paragraph: str, edit: Edit) -> bool:
        """Whether an edit would reword an explanation that an earlier run added, or part it from its term."""
        return "(" in paragraph and any(
            start < edit.end and edit.start < end and paragraph[start:end] not in edit.replacement
            for start, end in self._added(paragraph)
        )

    def _added(self, paragraph: str) -> Iterator[Span]:
        for use in self.uses(paragraph):
            for explanation in (use.entry.explanation, use.entry.plural) if use.is_explained else ():
                wanted = _in_one_spelling(f"({explanation})")
                following = Sentence(paragraph, use.end, use.end + 2 * len(explanation) + 20)
                if len(following) >= len(wanted):
                    end = following.end(len(wanted) - 1)
                    if _in_one_spelling(paragraph[use.end : end]) == wanted:
                        yield use.start, end

    def finding(self, paragraph: str, use: Use, spelling: str | None) -> Finding:
        """A user's explanation is spelt as the user wrote it."""
        term = paragraph[use.start : use.end]
        start = use.end - len(term.split()[-1])
        word = paragraph[start : use.end]
        edit = Edit(start, use.end, word, f"{word} ({use.explanation})", _REASON, use.entry.origin)
        finding = edit_finding(use.entry.name, edit)
        return self._respeller.respelt(paragraph, finding, lambda: spelling) if use.entry.part else finding


def has_room(paragraph: str, use: Use, chosen: Sequence[Use]) -> bool:
    """Whether the sentence can bear one more bracket here, beside its own and those chosen for the paragraph."""
    brackets = [found.span() for found in _BRACKET.finditer(paragraph, *use.sentence)]
    brackets += [(it.end, it.end) for it in chosen if it.sentence == use.sentence]
    return len(brackets) < MOST_BRACKETS and all(
        len(re.findall(r"\w+", paragraph[min(end, use.end) : max(start, use.end)])) >= _MIN_WORDS_APART
        for start, end in brackets
    )
