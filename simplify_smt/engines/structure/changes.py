"""A change to a sentence's structure, and the edits that most changes are made of."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from simplify_smt.engines.structure.lexicon import Trust, listed, phrases, reasons
from simplify_smt.engines.structure.words import Words
from simplify_smt.text._scanning import count_words
from simplify_smt.text.edits import Edit, Span
from simplify_smt.text.findings import Finding, Fix

ORIGIN = "sentence structure"
FEWEST_WORDS = 5
"""In each sentence that a cut leaves."""
_TAKES_A_CAPITAL = re.compile(r"[a-z][a-z'’/-]*|[A-Z].*")
_ENDS_IN_A_MARK = re.compile(r"""[.,;:!?]["”'’]?\Z""")
_WORD = re.compile(r"[a-z]+")
Step = tuple[int, int, str]


class Change(NamedTuple):
    """One operation on a sentence. Its edits are to the paragraph, and go together."""

    rule: str
    trust: Trust
    edits: tuple[Edit, ...]
    shorter_part: int
    """The words in the shorter of the sentences that it leaves."""

    def finding(self, text: str, *, applied: bool) -> Finding:
        start, end = self.edits[0].start, self.edits[-1].end
        return Finding(
            "edit", self.rule, start, end, text[start:end], reasons()[self.rule], applied, (Fix(self.edits),)
        )


def change(words: Words, rule: str, trust: Trust, steps: list[Step], shorter_part: int) -> Change:
    edits = (Edit(start, end, words.text[start:end], new, reasons()[rule], ORIGIN) for start, end, new in sorted(steps))
    return Change(rule, trust, tuple(edits), shorter_part)


def doubting(trust: Trust, *, thorough: object = False, doubtful: object = False) -> Trust:
    """Lowers the trust in a change, for whichever reason holds."""
    return Trust.DOUBTFUL if doubtful else max(trust, Trust.THOROUGH) if thorough else trust


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def starting(words: Words, at: int) -> str | None:
    """A word as it starts a sentence. "pH", a figure or a quotation cannot be made to."""
    word = words.written(at, at + 1)
    return capitalised(word) if _TAKES_A_CAPITAL.fullmatch(word) else None


def following(words: Words) -> str:
    """The first words of the next sentence, in lower case, each with a space after it."""
    return "".join(f"{word} " for word in _WORD.findall(words.text[words.end : words.end + 40].lower()))


def is_pointed_at(words: Words) -> bool:
    """Whether the next sentence starts with a word that points back into this one."""
    return following(words).partition(" ")[0] in listed("pointers")


def can_end(words: Words, end: int) -> bool:
    return not _ENDS_IN_A_MARK.search(words.text, max(end - 2, 0), end)


def cut(
    words: Words, rule: str, trust: Trust, end: int, start: int, opening: str = "", *others: Step
) -> Iterator[Change]:
    """Ends a sentence before the word at `end`, and goes on with `opening` and the word at `start`, if that can be."""
    if trust > words.least:
        return
    stop = words.end_before(end)
    parts = count_words(words.text, words.starts[0], stop), count_words(words.text, words.starts[start], words.end)
    shorter = min(parts[0], parts[1] + len(opening.split()))
    if shorter < FEWEST_WORDS or words.has_brackets(end, start) or not can_end(words, stop):
        return
    if opening:
        step = stop, words.end_before(start), f". {capitalised(opening)}"
    elif first := starting(words, start):
        step = stop, words.ends[start], f". {first}"
    else:
        return
    after = following(words)
    contrasts = listed("contrasts")
    neighbours = {after.partition(" ")[0], "" if others else words.words[0]}
    doubled = opening.lower().strip(",") in contrasts and neighbours & contrasts
    parted = after.startswith(tuple(f"{phrase} " for phrase in phrases("clause pointers")))
    yield change(words, rule, doubting(trust, doubtful=doubled or parted), [step, *others], shorter)


def move(words: Words, rule: str, trust: Trust, taken: Step, part: Span, lead: str) -> Iterator[Change]:
    """Makes the step `taken`, and puts a `part` of what it takes out in a new sentence after this one."""
    size = count_words(words.text, *part)
    rest = count_words(words.text, words.starts[0], words.end) - size
    if min(size + len(lead.split()), rest) >= FEWEST_WORDS and words.tags[-1] == "." and can_end(words, part[1]):
        added = words.starts[-1], words.end, f". {lead} {' '.join(words.text[slice(*part)].split())}."
        yield change(words, rule, doubting(trust, doubtful=is_pointed_at(words)), [taken, added], min(size, rest))
