"""A sentence's own words, each with a letter for its part of speech. Brackets are left out, and a quotation is a name.

    N S M  singular, plural, name     B Z T X  present, present with -s, past, modal     I t  preposition, "to"
    P D #  pronoun, determiner, number    V E G  infinitive, participle, -ing form         C    conjunction
    J R '  adjective, adverb, "'s"        s h W  subordinator, "that", relative word       O    anything else

Commas, semicolons, colons and full stops stand for themselves, and "-" for a dash.
"""

import functools
import re
from collections.abc import Iterable, Iterator
from itertools import compress, count
from typing import TYPE_CHECKING

from simplify_smt.engines.structure.lexicon import Link, Trust, link_openers, links, listed
from simplify_smt.guards.quotations import quotations_over
from simplify_smt.text import tags
from simplify_smt.text._scanning import has_any
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import Span

if TYPE_CHECKING:
    from simplify_smt.engines.structure.clauses import Clause

NOUNS, FINITE, VERBS = "NSM", "BZTX", "BZTXVEG"
_LETTERS = dict(zip(tags.NAMES, "NSMPDJRICW#VBZTEGXO'O", strict=True))
_MARKS = {",": ",", ";": ";", ":": ":", ".": ".", "?": ".", "!": ".", "—": "-", "–": "-", "-": "-", "--": "-"}
_BRACKET = re.compile(r"[()\[\]]")
_LABEL = re.compile(r"[^BZTX:,-]{1,8}[:-]")
_PAST_WITH_OBJECT = re.compile(r"(?:^|;|,C)[D#JNM]*[SP]E(?=[DNSJM#h])")
_PAST_BEFORE_VERB = re.compile(r"(?:^|,)D?J*[NS]+T(?=[XZB])")
_PLURAL_AFTER_ONE = re.compile(r"(?<=s)DJ*N+S(?=[DIt])")
_UNSETTLED = re.compile(r"s(?=R*(?:[GEtI,]|J[,.It]|D,))|(?<=[BZTVE])R*T")


def _brackets(text: str) -> list[Span] | None:
    """The outermost ones, or None if they do not pair up."""
    spans, depth, start = [], 0, 0
    for mark in _BRACKET.finditer(text) if has_any(text, "()[]") else ():
        if mark[0] in "([":
            start, depth = start if depth else mark.start(), depth + 1
        elif (depth := depth - 1) == 0:
            spans.append((start, mark.end()))
        elif depth < 0:
            return None
    return None if depth else spans


class Words:
    """It has no words if the sentence's brackets do not pair up, or it is in capitals."""

    def __init__(self, text: str, start: int, end: int, least: Trust = Trust.DOUBTFUL) -> None:
        self.least = least
        """A change with less trust is not wanted, so an operation need not work it out."""
        self.text, self.end = text, start + len(text[start:end].rstrip())
        self.words: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.tags = ""
        self.clauses: dict[Span, Clause | None] = {}
        """What `find_clause` has found. Many operations ask about the same words."""
        self._linked: dict[str, list[tuple[int, Link, int]]] = {}
        own = text[start:end]
        for first, last in quotations_over(text, start, end):
            first, last = max(first - start, 0), min(last, self.end) - start
            own = own[:first] + "Q".ljust(last - first, "q") + own[last:]
        brackets = _brackets(own)
        self.brackets = [(first + start, last + start) for first, last in brackets or ()]
        for first, last in brackets or ():
            own = own[:first] + " " * (last - first) + own[last:]
        if brackets is not None and not (sentence := Sentence(own)).shouted:
            self._read(sentence, start)
        self._distinct = set(self.words)

    def _read(self, sentence: Sentence, offset: int) -> None:
        words, (starts, ends) = sentence.words(), sentence.edges(offset)
        tagged = map(_LETTERS.__getitem__, load_tagger().tags(sentence))
        letters = list(map(_fixed_letters().get, words, tagged))
        varying = _varying()
        for at in reversed([at for at, word in enumerate(words) if word in varying or "'" in word]):
            word = words[at]
            if word in varying:
                letters[at] = _letter(word, letters[at], words[at + 1] if at + 1 < len(words) else "")
            elif (cut := word.index("'")) and word[cut:] in listed("contracted verbs"):
                words[at : at + 1], letters[at : at + 1] = (word[:cut], word[cut:]), "PB"
                starts.insert(at + 1, starts[at] + cut)
                ends.insert(at, starts[at] + cut)
        label = _LABEL.match("".join(letters))
        _correct(words, letters)
        first = label.end() if label and label.end() < len(words) and self.text[starts[label.end()]].isupper() else 0
        self.words, self.starts, self.ends = words[first:], starts[first:], ends[first:]
        self.tags = "".join(letters[first:])

    def __len__(self) -> int:
        return len(self.words)

    def written(self, start: int, end: int) -> str:
        """These words as the text has them, with the brackets between them."""
        return self.text[self.starts[start] : self.ends[end - 1]]

    def end_before(self, at: int) -> int:
        """Where the text before a word ends, brackets included."""
        end = self.starts[at]
        while end and self.text[end - 1].isspace():
            end -= 1
        return end

    def has_brackets(self, start: int, end: int) -> bool:
        """Whether any lie between the word at `start` and the word at `end`."""
        return any(self.starts[start] < first < self.starts[end] for first, _ in self.brackets)

    def has(self, name: str, start: int, end: int) -> bool:
        """Whether any of these words is on a list."""
        return not listed(name).isdisjoint(self.words[start:end])

    def has_tag(self, letters: str, start: int, end: int) -> bool:
        return has_any(self.tags[start:end], letters)

    def is_negative(self, start: int, end: int) -> bool:
        return self.has("negatives", start, end) or any(word.endswith("n't") for word in self.words[start:end])

    def past_adverbs(self, at: int) -> int:
        while self.tags[at : at + 1] == "R":
            at += 1
        return at

    def before_comma(self, at: int) -> int:
        """The place of the comma before a word, or else of the word."""
        return at - (self.tags[at - 1] == ",")

    def phrase_at(self, at: int, phrases: tuple[str, ...]) -> int:
        """How many words one of the phrases takes up here."""
        if not (here := " ".join(self.words[at : at + 5]) + " ").startswith(phrases):
            return 0
        return max((phrase.count(" ") + 1 for phrase in phrases if here.startswith(phrase + " ")), default=0)

    def places_of(self, wanted: Iterable[str]) -> Iterable[int]:
        present = self._distinct.intersection(wanted)
        return compress(count(), map(present.__contains__, self.words)) if present else ()

    def link_at(self, at: int, name: str) -> Link | None:
        for link in links(name).get(self.words[at], ()):
            if self.words[at : at + len(link.words)] == link.words:
                return link
        return None

    def linked(self, name: str) -> list[tuple[int, Link, int]]:
        """Each link of a kind inside the sentence, between the end of the left part and the start of the right."""
        if self._distinct.isdisjoint(link_openers(name)):
            return []
        if name not in self._linked:
            self._linked[name] = list(self._find_links(name))
        return self._linked[name]

    def _find_links(self, name: str) -> Iterator[tuple[int, Link, int]]:
        for at in self.places_of(link_openers(name)):
            if at > 1 and (link := self.link_at(at, name)) and link.trust <= self.least:
                end, start = self.before_comma(at), at + len(link.words)
                if (end < at or not link.needs_comma) and start < len(self.words) - 2:
                    yield end, link, start


def _correct(words: list[str], letters: list[str]) -> None:
    """Mends the tagger's commonest mistakes about verbs, where the words around leave no doubt."""
    if "please" in words[:-1] and letters[asked := words.index("please") + 1] in "NB":
        letters[asked] = "V"
    found = "".join(letters)
    for unsettled in _UNSETTLED.finditer(found):
        if unsettled[0] == "s":  # "if needed" and "when using it" have no verb of their own to wait for.
            letters[unsettled.start()] = "I"
        elif words[unsettled.start() - 1] in listed("be", "have"):
            letters[unsettled.end() - 1] = "E"
    for past in _PAST_WITH_OBJECT.finditer(found):
        letters[past.end() - 1] = "T" if words[past.end() - 1].endswith("ed") else "E"
    for participle in _PAST_BEFORE_VERB.finditer(found):
        letters[participle.end() - 1] = "E"
    for plural in _PLURAL_AFTER_ONE.finditer(found):
        verb = plural.end() - 1
        if words[plural.start()] in ("a", "an") and load_tagger().possible_tags(words[verb]) & tags.FINITE:
            letters[verb] = "Z"


@functools.cache
def _fixed_letters() -> dict[str, str]:
    """For the words whose letter depends on neither their tag nor their neighbours."""
    known = dict.fromkeys(listed("verbs as prepositions"), "I") | dict.fromkeys(listed("conjunctions"), "C")
    return {word: letter for word, letter in (known | _MARKS | {"to": "t"}).items() if word not in _varying()}


@functools.cache
def _varying() -> frozenset[str]:
    return listed("subordinators", "prepositions or subordinators") | {"that", "there"}


def _letter(word: str, tagged: str, following: str) -> str:
    if word in listed("subordinators"):
        return "I" if following == "of" else "s"
    if word in listed("prepositions or subordinators"):
        return "s" if following in listed("subject pronouns") else tagged
    if word == "that":
        return "h" if tagged == "I" else tagged
    return "P" if following in listed("be") else tagged
