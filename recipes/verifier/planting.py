"""Changes one number, name, negation or obligation in a text, to see whether `verify` notices."""

import re
from collections.abc import Callable, Iterator
from random import Random

_NAMES = ("Okafor", "Norway", "Lindqvist", "Toronto", "Brown", "Education", "Microsoft", "Northern")
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twelve")
_FORCES = {"must": ("may", "can", "should"), "shall": ("may", "should"), "should": ("must", "may"), "may": ("must",)}
_UNDONE = {"cannot": "can", "can't": "can", "won't": "will", "never": "always", "no": "some", "without": "with"}


def _number(old: str, random: Random) -> str:
    if old.isdigit():
        return str(random.choice([int(old) + 1, int(old) + 10, 2 * int(old) + 2]))
    return random.choice([it for it in _NUMBERS if it != old])


_PLANTS: list[tuple[str, str, Callable[[str, Random], str]]] = [
    ("number", rf"(?<![\w(])\d+(?![\w)])|\b(?:{'|'.join(_NUMBERS)})\b", _number),
    ("name", r"(?<=[a-z,] )[A-Z][a-z]{2,}\b", lambda old, random: random.choice([it for it in _NAMES if it != old])),
    ("negation", rf"\b(?:{'|'.join(_UNDONE)})\b|(?<! or) not\b(?! only)|n't\b", lambda old, _: _UNDONE.get(old, "")),
    ("negation", r"\b(?:is|are|was|were|must|will|should)\b(?! no|n't)", lambda old, _: f"{old} not"),
    ("obligation", rf"\b(?:{'|'.join(_FORCES)})\b(?! not)", lambda old, random: random.choice(_FORCES[old])),
]


def planted(text: str, random: Random) -> Iterator[tuple[str, str]]:
    """Each kind of fault that the text has a place for, with the faulty text."""
    for kind, pattern, change in _PLANTS:
        if places := list(re.finditer(pattern, text)):
            place = random.choice(places)
            yield kind, text[: place.start()] + change(place[0], random) + text[place.end() :]
