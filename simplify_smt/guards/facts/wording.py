"""A text as the checks see it: plain words, each with its place and its clause."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from simplify_smt.english.phrases import matches, phrases
from simplify_smt.text.edits import Span
from simplify_smt.text.sentences import sentence_spans

ADDRESS = re.compile(
    r"(?:https?://|www\.)[^\s<>\"”]*[^\s<>\"”.,;:!?)\]'’]"
    r"|\w[\w.+-]{0,63}@\w[\w-]*(?:\.\w[\w-]*)+"
    r"|(?:\w[\w-]{0,62}\.){1,5}(?i:com|org|net|gov|edu|int|io|uk|eu)\b(?:/[\w/.%#?=&-]*\w)?"
    r"|`[^`\n]{1,200}`"
)
_WORD = re.compile(
    rf"(?P<address>{ADDRESS.pattern})"
    r"|(?P<number>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)*|(?<![\w.])\.\d+)(?:(?:st|nd|rd|th)\b)?"
    r"|(?P<initials>(?:[^\W\d_]\.)+[^\W\d_]\b)\.?"
    r"|(?P<stem>(?i:can(?=not\b))|[^\W\d_]+?(?=[nN]['’][tT]\b))|(?P<clitic>(?i:n['’]t|(?<=\w)['’](?:s|re|ve|ll|d|m))\b)"
    r"|[^\W\d_][^\W_]*|[%$£€¥§<>≤≥+½¼¾]|(?P<mark>[,;:()\[\]—–\n])"
)
_WRITTEN_OUT = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'m": "am", "'s": "s"}
_STEMS = {"ca": "can", "wo": "will", "sha": "shall"}


class Word(NamedTuple):
    text: str
    """In lower case, and written out if it is a contraction."""
    start: int
    end: int
    clause: int
    sentence: int
    opens: bool
    """Whether its place would explain a capital."""
    shape: str
    """"address", "number", "initials" or nothing."""


class Wording:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = list(_words(text))
        self.plain = [word.text for word in self.words]
        self._found: dict[str, list[Span]] = {}

    def span(self, start: int, end: int) -> Span:
        return self.words[start].start, self.words[end - 1].end

    def written(self, at: int) -> str:
        return self.text[self.words[at].start : self.words[at].end]

    def between(self, at: int) -> str:
        """What stands before a word, since the last one."""
        return self.text[self.words[at - 1].end if at else 0 : self.words[at].start]

    def word(self, at: int) -> str:
        """Nothing beyond either end."""
        return self.plain[at] if 0 <= at < len(self.plain) else ""

    def find(self, name: str) -> list[Span]:
        """The words of each phrase of a list in english/facts.txt."""
        if name not in self._found:
            self._found[name] = list(matches(name, self.plain))
        return self._found[name]

    @cached_property
    def content(self) -> list[int]:
        empty = phrases("empty words")
        return [at for at, it in enumerate(self.words) if it.text not in empty and it.text[0].isalpha()]

    def fillers(self, other: "Wording", start: int, end: int, longest: int) -> list[Span]:
        """What stands here between the neighbours that some words have in the other text, if those words do not."""
        before, after, found = other.word(start - 1), other.word(end), []
        for left in range(-1, len(self.plain)):
            if self.word(left) == before:
                for right in range(left + 1, min(left + 2 + longest, len(self.plain) + 1)):
                    # One more neighbour must agree, since small words meet by chance.
                    wider = other.word(start - 2) == self.word(left - 1) or other.word(end + 1) == self.word(right + 1)
                    if self.word(right) == after and wider:
                        found.append((left + 1, right))
        return [] if any(self.plain[slice(*span)] == other.plain[start:end] for span in found) else found


def _words(text: str) -> Iterator[Word]:
    clause, links = 0, phrases("clause links")
    for sentence, (start, end) in enumerate(sentence_spans(text)):
        opens, clause = True, clause + 1
        for found in _WORD.finditer(text, start, end):
            group = found.lastgroup or ""
            word = found[group or 0].lower().replace("’", "'")
            if group == "mark":
                clause += word != "\n"
                opens = opens or word in ":("
                continue
            clause += word in links
            word = {"stem": _STEMS, "clitic": _WRITTEN_OUT}.get(group, {}).get(word, word)
            quoted = text[found.start() - 1 : found.start()] in ('"', "“", "‘")
            shape = "" if group in ("stem", "clitic") else group
            yield Word(word, *found.span(), clause, sentence, opens or quoted, shape)
            opens = False
