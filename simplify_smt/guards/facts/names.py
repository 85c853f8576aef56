"""Compares names, abbreviations and the terms that must be kept."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from simplify_smt.english.likeness import likeness, rarity
from simplify_smt.english.phrases import phrases
from simplify_smt.guards.facts.problems import Sign, difference
from simplify_smt.guards.facts.wording import Wording
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text.edits import Span

_PLAIN_TAGS = tags.ALL & ~tags.mask("NAME")
_KIN = 0.7
_ENDING = re.compile(r"(?<=...)(?:ies|y|e?s|e)$|\.")


def _key(word: str) -> str:
    return _ENDING.sub("", word)


def _is_ordinary(word: str) -> bool:
    """Whether it is also a word without its capital."""
    return bool(load_tagger().possible_tags(word) & _PLAIN_TAGS)


class Names:
    def __init__(self, text: Wording, skipped: set[int]) -> None:
        self.text, self.keys = text, {_key(word) for word in text.plain}
        self._shouted = text.text.isupper() and len(text.words) > 3
        self.places = [at for at in range(len(text.words)) if at not in skipped and self._is_name(at)]

    def _is_name(self, at: int) -> bool:
        word, written = self.text.words[at], self.text.written(at)
        if written.islower() or not written[0].isalpha() or word.text in phrases("titles"):
            return False
        if self._shouted or (word.opens and written.istitle() and word.shape != "initials"):
            possible = load_tagger().possible_tags(word.text)
            return possible == tags.BITS["NAME"] or not (possible or rarity(word.text) < 1 or word.text.endswith("s"))
        return word.text not in phrases("empty words") or written.isupper()

    def has(self, name: str) -> bool:
        """Also as "Paris" is in "Parisian", and "Wales" in "Welsh"."""
        forms = (sorted((_key(name), _key(self.text.word(at))), key=len) for at in self.places)
        kin = [
            word
            for word in map(self.text.word, self.places)
            if word[0] == name[0] and word.endswith(("sh", "ch")) != name.endswith(("sh", "ch"))
        ]
        return (
            _key(name) in self.keys
            or likeness([name], kin).max(initial=0) > _KIN
            or any(
                len(short) > 3 and long.startswith(short) and long[len(short) :] in phrases("name endings")
                for short, long in forms
            )
        )

    def letters(self, at: int) -> str:
        """Those of an abbreviation, if the word is one."""
        written = self.text.written(at).replace(".", "").removesuffix("s")
        return written.lower() if sum(map(str.isupper, written)) > 1 and len(written) <= 8 else ""

    def spelling_out(self, letters: str) -> set[int]:
        """The words that an abbreviation could stand for."""
        plain, found = self.text.plain, set[int]()
        for start in (at for at, word in enumerate(plain) if word[0] == letters[0]):
            left, end = letters, start
            while left and end < min(len(plain), start + 2 * len(letters)):
                if plain[end][0] == left[0]:
                    left = left[1:]
                elif plain[end] not in phrases("empty words"):
                    break
                end += 1
            if not left:
                found.update(range(start, end + 2 * (self.text.word(end) == "of")))
        return found

    def shortened_in(self, other: "Names") -> set[int]:
        """The words for which the other text has an abbreviation."""
        found = set[int]().union(*map(self.spelling_out, filter(None, map(other.letters, other.places))))
        return {at for at in found if _key(self.text.word(at)) not in other.keys}

    def missing_from(self, other: "Names") -> list[int]:
        shortened = self.shortened_in(other)
        return [
            at
            for at in self.places
            if not other.has(self.text.word(at))
            and at not in shortened
            and not (self.letters(at) and other.spelling_out(self.letters(at)))
        ]

    def runs(self, places: Iterable[int]) -> list[Span]:
        found: list[Span] = []
        for at in places:
            if found and found[-1][1] == at and self.text.words[at].clause == self.text.words[at - 1].clause:
                found[-1] = found[-1][0], at + 1
            else:
                found.append((at, at + 1))
        return found

    def is_proper(self, run: Span) -> bool:
        """Whether it is surely a name, which no other words can say."""
        return any(not self.letters(at) and not _is_ordinary(self.text.word(at)) for at in range(*run))

    def is_in_a_longer_name(self, run: Span) -> bool:
        return run[0] - 1 in self.places or run[1] in self.places


def _replaced(source: Names, rewrite: Names) -> Iterator[tuple[Span, Span]]:
    """Names in whose very place another stands."""
    for run in source.runs(source.places):
        for start, end in dict.fromkeys([run, *((at, at + 1) for at in range(*run))]):
            for slot in rewrite.text.fillers(source.text, start, end, 3):
                new = range(*slot)
                named = [at in rewrite.places or (at == 0 and not _is_ordinary(rewrite.text.word(0))) for at in new]
                old_keys = {_key(word) for word in source.text.plain[start:end]}
                shortened = any(map(rewrite.letters, new)) != any(map(source.letters, range(start, end)))
                if (
                    new
                    and all(named)
                    and not shortened
                    and old_keys.isdisjoint(_key(rewrite.text.word(at)) for at in new)
                ):
                    yield (start, end), slot


def compare_names(source: Names, rewrite: Names, context: str) -> Iterator[Sign]:
    """A rewrite may bring in a name from the text around its source."""
    texts, around = (source.text.text, rewrite.text.text), set(map(_key, re.findall(r"\w+", context.lower())))
    changes = list(_replaced(source, rewrite))
    first = source.text.word(changes[0][0][0]) if changes else ""
    # A name that is as frequent as before has only moved, unless it changed places with another.
    if len({source.text.word(old[1] - 1) for old, _ in changes}) > 1 or rewrite.text.plain.count(
        first
    ) < source.text.plain.count(first):
        replaced = changes[0]
        yield Sign(
            difference("name", texts[0], source.text.span(*replaced[0]), texts[1], rewrite.text.span(*replaced[1]))
        )
        return
    lost = source.runs(source.missing_from(rewrite))
    added = rewrite.runs(at for at in rewrite.missing_from(source) if lost or _key(rewrite.text.word(at)) not in around)
    lost.sort(key=source.is_proper, reverse=True)
    for old, new in zip_longest(lost, sorted(added, key=rewrite.is_proper, reverse=True)):
        problem = difference(
            "name", texts[0], old and source.text.span(*old), texts[1], new and rewrite.text.span(*new)
        )
        if old and new:
            yield Sign(problem, "name changed" * bool(source.letters(old[0]) and not rewrite.letters(new[0])))
        elif old:
            sure = source.is_proper(old) and not source.is_in_a_longer_name(old)
            yield Sign(problem, "" if sure else "name lost")
        else:
            yield Sign(problem, "" if rewrite.is_proper(new) else "name added")


def _place_of(term: list[str], text: Wording) -> Span | None:
    keys = list(map(_key, text.plain))
    starts = (at for at in range(len(keys)) if keys[at : at + len(term)] == term)
    return next((text.span(at, at + len(term)) for at in starts), None)


def compare_terms(source: Wording, rewrite: Wording, terms: Iterable[str]) -> Iterator[Sign]:
    """The terms to keep, and any that the source puts in quotation marks."""
    quoted = re.findall(r"[\"“]([^\"“”]{2,60}?)[,.]?[\"”]", source.text)
    lowered = source.text.lower()
    for term in dict.fromkeys([*(it for it in terms if it[:3].lower() in lowered), *quoted]):
        keys = list(map(_key, Wording(term).plain))
        if keys and (span := _place_of(keys, source)) and not _place_of(keys, rewrite):
            yield Sign(difference("term", source.text, span, rewrite.text, None))
