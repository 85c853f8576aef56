"""A document's terms: what it defines in one place must keep its wording in all."""

import re
from collections.abc import Iterable, Iterator

from simplify_smt.english.stems import stem
from simplify_smt.english.wordlists import phrases, words
from simplify_smt.system.patterns import deferred
from simplify_smt.text._scanning import Signs
from simplify_smt.text.edits import Edit, Span

MAX_TERMS = 20_000
MAX_TERM_WORDS = 6
_WORD = deferred(r"[^\W_]+")


def _any_of(name: str) -> str:
    return "(?:{})".format("|".join(r"\s+".join(phrase.split()) for phrase in phrases(name)))


_QUOTED = r"""["“‘'](?<!\w.)(\w[^"“”‘’'()]{0,70}?)[,.]?["”’'](?!\w)"""
_BARE = r"[^\W\d][\w-]{0,30}+(?:\s[\w-]{1,30}+){0,5}?"
_DEFINES, _ALSO_DEFINES = _any_of("defining phrases"), _any_of("defining phrases after a quotation")
_QUOTE_MARKS = '"', "“", "‘", "'"
# Looking first for one word of each phrase spares most paragraphs the patterns.
_DEFINING_SIGNS, _NAMING_SIGNS = words("defining signs"), {phrase.split()[0] for phrase in phrases("naming phrases")}
TERM_SIGNS = *_QUOTE_MARKS, *_DEFINING_SIGNS, *_NAMING_SIGNS
"""A paragraph with none of these has no `defined_terms`."""
_QUOTED_TERM = deferred(_QUOTED)
_MAY_NAME = Signs([*_NAMING_SIGNS, "term", "expression"])
_BEFORE_QUOTED = deferred(
    rf"\b{_any_of('naming phrases')}\s+(?:(?:the|an?)\s+)?\Z|\b(?:terms?|expressions?)\s+\Z", re.IGNORECASE
)
_OPENS_BRACKET = deferred(rf"[(,]\s*(?:{_any_of('before a short name')},?\s+){{0,6}}\Z", re.IGNORECASE)
_OTHERS = rf"(?:,?\s+(?:(?:or|and)\s+)?{_QUOTED}){{0,5}}"
_AFTER_QUOTED = deferred(rf"{_OTHERS}(?:\s+\([^()]{{1,80}}\))?[,:]?\s+(?:{_DEFINES}|{_ALSO_DEFINES})\b", re.I)
_CLOSES_BRACKET = deferred(r"[^()]{0,80}\)")
_DEFINED = deferred(rf"(?:^|[.;:)]\s+)(?:[Tt]he\s+term\s+)?({_BARE})\s+{_DEFINES}(?:[:—]|\s+(?!that\b|of\b|to\b))")
_NAMED = deferred(rf"\b{_any_of('naming phrases')}\s+(?:(?:the|an?)\s+)?([^\W\d][\w-]*+(?:\s[\w-]++){{0,3}})")


class Terms:
    """Words and phrases, each in any letter case and inflection."""

    def __init__(self, terms: Iterable[str] = ()) -> None:
        self._written: dict[tuple[str, ...], str] = {}
        self._stems: set[str] = set()
        self.update(terms)

    def update(self, terms: Iterable[str]) -> None:
        for term in terms:
            key = tuple(map(stem, _WORD.findall(term)))
            if 0 < len(key) <= MAX_TERM_WORDS and len(self._written) < MAX_TERMS:
                self._written.setdefault(key, " ".join(term.split()))
                self._stems.update(key)

    def __iter__(self) -> Iterator[str]:
        """Each as it was first written."""
        return iter(self._written.values())

    def __len__(self) -> int:
        return len(self._written)

    def spans(self, text: str, start: int = 0, end: int | None = None) -> Iterator[Span]:
        """Each use of a term in text[start:end], by its start."""
        found = list(_WORD.finditer(text, start, len(text) if end is None else end))
        stems = tuple(stem(word[0]) for word in found)
        for first in range(len(found)):
            for last in range(first, min(first + MAX_TERM_WORDS, len(found))):
                if stems[last] not in self._stems:
                    break
                if stems[first : last + 1] in self._written:
                    yield found[first].start(), found[last].end()

    def around(self, text: str, edit: Edit) -> Iterator[Span]:
        """The uses of terms close enough for an edit to touch them."""
        if self._stems.isdisjoint(map(stem, _WORD.findall(edit.original))) and _WORD.search(edit.original):
            return iter(())
        return self.spans(text, max(edit.start - 120, 0), edit.end + 120)

    def harmed_by(self, text: str, edit: Edit) -> bool:
        """An edit may carry a term along, whole."""
        return any(
            start < edit.start or edit.end < end or text[start:end].lower() not in edit.replacement.lower()
            for start, end in self.around(text, edit)
            if start < edit.end and edit.start < end
        )


def defined_terms(paragraph: str) -> Iterator[str]:
    """What a paragraph defines or names: `"Vehicle" means`, `(the "Premises")`, `known as hypertension`."""
    for signs, find in (_QUOTE_MARKS, _quoted), (_DEFINING_SIGNS, _defined), (_NAMING_SIGNS, _named):
        if any(map(paragraph.__contains__, signs)):
            yield from find(paragraph)


def _quoted(paragraph: str) -> Iterator[str]:
    for quoted in _QUOTED_TERM.finditer(paragraph):
        before = max(quoted.start() - 80, 0), quoted.start()
        if (
            _AFTER_QUOTED.match(paragraph, quoted.end())
            or (_MAY_NAME.found_in(paragraph[slice(*before)]) and _BEFORE_QUOTED.search(paragraph, *before))
            or (_CLOSES_BRACKET.match(paragraph, quoted.end()) and _OPENS_BRACKET.search(paragraph, *before))
        ):
            yield quoted[1]


def _defined(paragraph: str) -> Iterator[str]:
    for defined in _DEFINED.finditer(paragraph):
        for term in defined[1].split(" or "):
            term = re.sub(r"(?i)^(?:the|an?)\s", "", term)
            if words("in no term").isdisjoint(term.lower().split()):
                yield term


def _named(paragraph: str) -> Iterator[str]:
    for named in _NAMED.finditer(paragraph):
        found = named[1].split()
        stops = (place for place, word in enumerate(found) if word in words("function words") | words("in no term"))
        if term := " ".join(found[: next(stops, None)]):
            yield term
