"""Reads the patterns in a rule's `if` and `unless` lines."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from simplify_smt.english.inflection import all_forms
from simplify_smt.grammar import rule
from simplify_smt.grammar.rule import Item, Pattern
from simplify_smt.system.errors import InputError
from simplify_smt.text import tags
from simplify_smt.text._tokens import normalise

MAX_ITEMS = 40
_TAGS = {
    **tags.BITS,
    "NOUN": tags.NOUN,
    "VERB": tags.VERB,
    "FINITE": tags.FINITE,
    "BASE": tags.mask("INFINITIVE PRESENT_BASE"),
    "PRESENT": tags.mask("PRESENT_BASE PRESENT_S"),
    "PUNCT": rule.MARK,
    "YEAR": rule.YEAR,
    "WORD": rule.WORD,
    "ANY": rule.WORD | rule.MARK,
    "START": rule.EDGE,
    "END": rule.EDGE,
}
_CLASSES = {
    "be": "be am is are was were been being isn't aren't wasn't weren't",
    "have": "have has had having haven't hasn't hadn't",
    "do": "do does did done doing don't doesn't didn't",
    "subject": "i you he she it we they",
    "object": "me you him her it us them",
    "month": "january february march april may june july august september october november december",
}
_SHORTHAND = {
    "...": (Item(tags=rule.WORD, repeat="?"),) * 4,
    "MODS": (Item(tags=tags.NOUN | tags.mask("DET ADJ NUM NAME POSSESSIVE"), repeat="*"),),
}
_ANYTHING = Item(tags=_TAGS["ANY"], repeat="*")
_DEFINITION = re.compile(r"\$([\w-]+)(/[nv])?\s*=(.*)")


@dataclass
class WordClass:
    name: str
    item: Item
    line: int = 0
    used: bool = False


class PatternReader:
    """Knows the classes that one file has defined, or taken from another, so far."""

    def __init__(self) -> None:
        self._classes = {name: WordClass(name, Item(tuple(words.split()))) for name, words in _CLASSES.items()}
        self._known_items: dict[str, Item] = {}

    def define(self, line: str, number: int = 0) -> WordClass:
        if not (definition := _DEFINITION.fullmatch(line)):
            raise InputError('expected a class such as "$prize = award medal"')
        name, mark, members = definition.groups("")
        defined = WordClass(name.lower(), self._any_of(members.replace("|", " ").split(), mark), number)
        self.use([defined])
        return defined

    def use(self, classes: Iterable[WordClass]) -> None:
        self._classes.update((found.name, found) for found in classes)
        self._known_items.clear()

    def read(self, chunks: Sequence[str]) -> tuple[Pattern, ...]:
        """A line holds if any of the patterns returned does."""
        if len(chunks) > MAX_ITEMS:
            raise InputError(f"a pattern has at most {MAX_ITEMS} items")
        if len(chunks) > 1 and chunks[0].lower() == "near" and "_" not in chunks:
            items = self._items(chunks[1:])
            return Pattern((), (_ANYTHING, *items)), Pattern((_ANYTHING, *items[::-1]), ())
        if chunks.count("_") != 1:
            raise InputError('a pattern needs one "_" to stand for the source, or "near" and an item')
        middle = chunks.index("_")
        return (Pattern(self._items(chunks[:middle])[::-1], self._items(chunks[middle + 1 :])),)

    def _items(self, chunks: Sequence[str]) -> tuple[Item, ...]:
        return tuple(item for chunk in chunks for item in _SHORTHAND.get(chunk) or [self._item(chunk)])

    def _item(self, chunk: str) -> Item:
        if chunk not in self._known_items:
            self._known_items[chunk] = self._read_item(chunk)
        return self._known_items[chunk]

    def _read_item(self, chunk: str) -> Item:
        # In "!|?" the marks are words, not signs.
        negated = len(chunk) > 1 and chunk[0] == "!" and chunk[1] != "|"
        repeat = chunk[-1] if len(chunk) > 1 + negated and chunk[-1] in "?*" and chunk[-2] != "|" else ""
        names = chunk[negated : len(chunk) - len(repeat)].split("|")
        return self._any_of(names)._replace(negated=negated, repeat=repeat)

    def _any_of(self, names: Sequence[str], mark: str = "") -> Item:
        words: set[str] = set()
        mask = 0
        for name in filter(None, names):
            if name in _TAGS:
                mask |= _TAGS[name]
            elif name.startswith("$") and len(name) > 1:
                if (found := self._classes.get(name[1:].lower())) is None:
                    raise InputError(f"the class {name} is not defined above this line")
                found.used = True
                words.update(found.item.words)
                mask |= found.item.tags
            elif name.isupper() and len(name) > 1:
                raise InputError(f"{name} is not a part of speech here; write words in lower case")
            elif name.endswith(("/n", "/v")) or mark:
                lemma, _, part = (name if name.endswith(("/n", "/v")) else name + mark).rpartition("/")
                words.update(all_forms(normalise(lemma), part))
            else:
                words.add(normalise(name))
        return Item(tuple(sorted(words)), mask)
