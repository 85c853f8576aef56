"""Edit programs: the expert's for a pair of sentences, and what a program does."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple


class Action(IntEnum):
    ADD = 0
    KEEP = 1
    DELETE = 2
    STOP = 3


class Step(NamedTuple):
    action: Action
    word: str = ""


class Change(NamedTuple):
    """An unbroken run of ADD and DELETE: source words start to end become `words`."""

    start: int
    end: int
    words: tuple[str, ...]


KEEP, DELETE, STOP = Step(Action.KEEP), Step(Action.DELETE), Step(Action.STOP)


def _spare_words(source: Sequence[str], target: Sequence[str]) -> list[int]:
    """For each suffix of the source, a bit for each target word, last word lowest, that a shortest path can ADD.

    These are the rows of Hyyrö's bit-parallel longest common subsequence, run from the ends of the sentences.
    """
    places: dict[str, int] = {}
    for bit, word in enumerate(reversed(target)):
        places[word] = places.get(word, 0) | 1 << bit
    rows = [(1 << len(target)) - 1]
    for word in reversed(source):
        matched = rows[-1] & places.get(word, 0)
        rows.append((rows[-1] + matched | rows[-1] - matched) & rows[0])
    return rows[::-1]


def expert_program(source: Sequence[str], target: Sequence[str]) -> list[Step]:
    """The shortest program from source to target. Among equals, ADD comes before DELETE."""
    spare, program, pointer = _spare_words(source, target), [], 0
    for place, word in enumerate(target):
        if not spare[pointer] >> (len(target) - 1 - place) & 1:
            while source[pointer] != word:
                program.append(DELETE)
                pointer += 1
        if pointer < len(source) and source[pointer] == word:
            program.append(KEEP)
            pointer += 1
        else:
            program.append(Step(Action.ADD, word))
    return [*program, *[DELETE] * (len(source) - pointer), STOP]


def changes_of(program: Sequence[Step]) -> Iterator[Change]:
    start = pointer = 0
    words: list[str] = []
    for action, word in [*program, STOP]:
        if action == Action.ADD:
            words.append(word)
        elif action == Action.DELETE:
            pointer += 1
        else:
            if words or pointer > start:
                yield Change(start, pointer, tuple(words))
            if action == Action.STOP:
                return
            start, pointer, words = pointer + 1, pointer + 1, []


def apply_changes(source: Sequence[str], changes: Sequence[Change]) -> list[str]:
    output, done = [], 0
    for change in changes:
        output += [*source[done : change.start], *change.words]
        done = change.end
    return [*output, *source[done:]]


def run_program(source: Sequence[str], program: Sequence[Step]) -> list[str]:
    """STOP copies whatever is left."""
    return apply_changes(source, list(changes_of(program)))
