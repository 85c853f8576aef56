"""Decides which runs are in another language than English."""

import re
from collections import Counter

from simplify_smt.documents.word.formatting import Cascade
from simplify_smt.documents.word.names import Element, Names
from simplify_smt.english.languages import foreign_lead

# The codes for no language, and for one that is not known, are not those of another language.
_NOT_FOREIGN = re.compile(r"$|(?:eng?|x|zxx|und)(?:[-_]|$)|[0-9a-f]{2}09$|0[04]00$", re.IGNORECASE)
_LATIN = re.compile("[A-Za-z]")


def _text(w: Names, element: Element) -> str:
    return "".join(child.text or "" for child in element.iter(w("t")))


class Languages:
    """A language that was put on the text is believed. The document's default often shows only whose computer it was
    written on, so there the words decide: those of the paragraph, or failing that those of the whole body."""

    def __init__(self, w: Names, cascade: Cascade, body: Element) -> None:
        self._w, self._default = w, cascade.of_run(None).language
        self._body_lead = 0
        if not _NOT_FOREIGN.match(self._default):
            self._body_lead = sum(foreign_lead(self._unmarked(paragraph)) for paragraph in body.iter(w("p")))
        self._leads: dict[Element, int] = {}
        self._marked: dict[tuple[Element, str], list[str]] = {}

    def _unmarked(self, paragraph: Element) -> str:
        w = self._w
        runs = (*paragraph.iterchildren(w("r")), *paragraph.iterfind(f"*/{w('r')}"))
        return "".join(_text(w, run) for run in runs if not w.value(w.child(run, "rPr"), "lang"))

    def is_foreign(self, run: Element, language: str, paragraph: Element) -> bool:
        w = self._w
        if _NOT_FOREIGN.match(language):
            return False
        text = _text(w, run)
        if language == self._default and not w.value(w.child(run, "rPr"), "lang"):
            if paragraph not in self._leads:
                self._leads[paragraph] = foreign_lead(self._unmarked(paragraph)) or self._body_lead
            foreign = self._leads[paragraph] >= 0
        else:
            self._marked.setdefault((paragraph, language), []).append(text)
            foreign = True
        # Spaces and commas take the language of whichever keyboard typed them.
        return foreign and bool(_LATIN.search(text))

    def mislabelled(self) -> Counter[str]:
        """For each language, how many of the paragraphs asked about have text in it that reads as English."""
        return Counter(language for (_, language), texts in self._marked.items() if foreign_lead("".join(texts)) < 0)
