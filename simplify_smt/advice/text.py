"""What an adviser is given: a whole document as it stands after its edits, and the user's wishes."""

from collections.abc import Callable, Iterable
from functools import cached_property

from simplify_smt.advice.standing import Standing, Tagged
from simplify_smt.engines.setup import Setup
from simplify_smt.english.spelling import AUTO, spelling_of
from simplify_smt.guards.terms import Terms, defined_terms
from simplify_smt.text.findings import Finding

IsOff = Callable[[int, Finding], bool]
"""Whether a comment switches off a finding in the paragraph at this place."""


class Text:
    def __init__(self, paragraphs: Iterable[Standing], setup: Setup, is_off: IsOff | None = None) -> None:
        self.paragraphs, self.setup, self._is_off = list(paragraphs), setup, is_off

    def is_off(self, kind: str, sentence: Tagged, place: int) -> bool:
        """Advice that is given once must go to a use where it is not switched off."""
        if not self._is_off:
            return False
        return self._is_off(*sentence.paragraph.advice(kind, sentence.span(place, place + 1), ""))

    @cached_property
    def spelling(self) -> str | None:
        return spelling_of(it.text for it in self.paragraphs) if self.setup.spelling == AUTO else self.setup.spelling

    @cached_property
    def sentences(self) -> list[Tagged]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph.sentences()]

    @cached_property
    def defined(self) -> Terms:
        """The terms that the document defines or names."""
        return Terms(term for paragraph in self.paragraphs for term in defined_terms(paragraph.text))

    def keeps(self, sentence: Tagged, first: int, stop: int) -> bool:
        """Whether any of these words is part of a term that the user keeps."""
        return any(
            tuple(sentence.words[place - before : place - before + len(term)]) == term
            for place in range(first, stop)
            for before, term in self.setup.kept_terms.get(sentence.words[place], ())
            if before <= place
        )
