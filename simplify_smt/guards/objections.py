"""The one list of what the guards can hold against a change, each with its explanation."""

from enum import IntEnum
from typing import Self


class Objection(IntEnum):
    """Numbered from 1, since the compiled code says 0 where it has no objection."""

    explanation: str

    def __new__(cls, explanation: str) -> Self:
        number = len(cls.__members__) + 1
        objection = int.__new__(cls, number)
        objection._value_, objection.explanation = number, explanation
        return objection

    # To touching a span (_protection.pyx).
    KEPT = "it is on the keep list, or part of a fixed phrase"
    NAME = "it is, or is part of, a name"
    NUMBER = "it is a number, a date or a unit"
    CODE = "it is code, an address or an abbreviation"
    COMPOUND = "it is part of a hyphenated compound"
    QUOTED = "it is inside quotation marks"
    DEFINED = "it is a term that is being defined"
    # To what a change would do (_judgement.pyx).
    MEANING = "it could change a negation, an amount or a claim"
    MODIFIER = "the verb describes a noun here"
    PARTICLE = "its particle would stand before a pronoun"
    GRAMMAR = "it would lose a noun or a verb, or add a stray word or comma"
    REPEAT = "it would repeat a word close by"


def numbered(number: int) -> Objection | None:
    """The objection that the compiled code means by a number."""
    return _BY_NUMBER[number]


_BY_NUMBER = (None, *Objection)
