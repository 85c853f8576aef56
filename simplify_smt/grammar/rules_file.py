"""Reads the text format in which people write rules (docs/rules.md)."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from simplify_smt.grammar.inflection import FORMS, Phrase, inflect_pair
from simplify_smt.grammar.patterns import PatternReader
from simplify_smt.grammar.rule import GAP, MAX_PHRASE, Clause, Kind, Note, Pattern, Rule
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import read_lines
from simplify_smt.text._tokens import Sentence, Shape

SUFFIX = ".rules"
MAX_LINE = 5000
MAX_TARGETS = 10
_HEADING = re.compile(r"\[\s*(\w+)\s*(?::(.*))?\]")
_ARROW = re.compile(r"->|→")
_MARKED = re.compile(r"(.+)/(v|n|adj|adv)", re.IGNORECASE)
_SPELT_OUT = re.compile(r".+/(?:verb|noun|adjective|adverb|vb|nn)|/(?:v|n|adj|adv)", re.IGNORECASE)
_FORMS_OF = {"v": FORMS[: FORMS.index("singular")], "n": FORMS[FORMS.index("singular") :]}
_LEVELS = {kind.name.lower(): kind for kind in (Kind.LIGHT, Kind.STANDARD, Kind.STRONG)}


@dataclass
class _Entry:
    """A rule line and the lines indented below it."""

    source: Phrase
    targets: list[Phrase]
    kind: Kind
    reason: str
    origin: str
    spellings: tuple[str, ...]
    forms: frozenset[str] = frozenset(FORMS)
    wanted: list[tuple[Pattern, ...]] = field(default_factory=list)
    wanted_text: list[str] = field(default_factory=list)
    vetoes: list[Clause] = field(default_factory=list)

    def rules(self) -> Iterator[Rule]:
        wanted = [Clause(False, sum(self.wanted, ()), "; ".join(self.wanted_text))] if self.wanted else []
        note = Note(self.reason, self.origin, (*wanted, *self.vetoes), self.spellings)
        for rank, target in enumerate(self.targets):
            for form in inflect_pair(self.source, target, self.forms):
                form_note = note
                if form.agreement:
                    form_note = Note(note.reason, note.origin, (*note.clauses, form.agreement), note.spellings)
                features = {self.kind.name.title(): 1.0, "Rank": float(rank)}
                yield Rule(form.source, form.target, features, self.kind, self.source.head, form.tags, form_note)


def _phrase(text: str, spellings: list[str]) -> Phrase:
    words: list[str] = []
    head, part = 0, ""
    for chunk in text.split():
        if GAP.fullmatch(chunk) or chunk.lower() == "'s":
            words.append(chunk.lower())
            continue
        if _SPELT_OUT.fullmatch(chunk):
            raise InputError(f'a part of speech is marked /v, /n, /adj or /adv, not as in "{chunk}"')
        if marked := _MARKED.fullmatch(chunk):
            if part:
                raise InputError("only one word on each side of a rule can carry a part of speech")
            chunk, head, part = marked[1], len(words), marked[2].lower()
        sentence = Sentence(chunk)
        words += sentence.words()
        spellings += [sentence.written(at) for at in range(len(sentence)) if sentence.shape(at) & Shape.CAPITAL]
    if not 0 < len(words) <= MAX_PHRASE:
        raise InputError(f"each side of a rule needs 1 to {MAX_PHRASE} words; to delete, write -> (nothing)")
    return Phrase(tuple(words), head, part)


def _gaps(phrase: Phrase) -> list[str]:
    return [gap[2] for word in phrase.words if (gap := GAP.fullmatch(word))]


class _Reader:
    def __init__(self, name: str, reason: str) -> None:
        self.entries: list[_Entry] = []
        self._name, self._default_reason = name, reason
        self._kind, self._reason = Kind.LIGHT, reason
        self._patterns = PatternReader()

    def read(self, line: str, number: int) -> None:
        if len(line) > MAX_LINE:
            raise InputError(f"the line is over {MAX_LINE} characters long")
        text = re.sub(r"(^|\s)#.*", "", line).strip()
        if not text:
            return
        if _ARROW.search(text):
            self._rule(text, number)
        elif text.startswith("$"):
            self._patterns.define(text)
        elif heading := _HEADING.fullmatch(text):
            if heading[1].lower() not in _LEVELS:
                raise InputError(f'expected light, standard or strong in the heading, found "{heading[1]}"')
            self._kind = _LEVELS[heading[1].lower()]
            self._reason = (heading[2] or "").strip() or self._default_reason
        else:
            self._condition(text)

    def _rule(self, text: str, number: int) -> None:
        left, *right = _ARROW.split(text)
        if len(right) > 1 or right[0].count("|") >= MAX_TARGETS:
            raise InputError(f'a rule has one arrow, and up to {MAX_TARGETS} targets separated by "|"')
        spellings: list[str] = []
        source = _phrase(left, spellings)
        special = {"(nothing)": Phrase(()), "(keep)": source}
        targets = [special.get(side.strip().lower()) or _phrase(side, spellings) for side in right[0].split("|")]
        if spellings and "(keep)" not in right[0].lower() and source in targets:
            raise InputError("a rule cannot change letter case alone")
        for gaps in map(_gaps, [source, *targets]):
            if len(set(gaps)) < len(gaps) or not set(gaps) <= set(_gaps(source)):
                raise InputError("a gap stands at most once on each side, and a target's gaps come from the source")
        self.entries.append(_Entry(source, targets, self._kind, self._reason, f"{self._name}:{number}", (*spellings,)))

    def _condition(self, text: str) -> None:
        keyword, *rest = text.split()
        keyword = keyword.lower()
        if keyword not in ("if", "unless", "forms") or not self.entries:
            raise InputError(
                f'expected a rule such as "prior to -> before", or a condition below one, found "{text[:60]}"'
            )
        entry = self.entries[-1]
        if keyword == "forms":
            entry.forms = frozenset(word.lower().strip(",") for word in rest)
            possible = _FORMS_OF.get(entry.source.part)
            if possible is None:
                raise InputError("forms needs a source that is marked /v or /n")
            if not entry.forms or not entry.forms <= set(possible):
                raise InputError(f"forms takes some of: {', '.join(possible)}")
        elif keyword == "if":
            entry.wanted.append(self._patterns.read(rest))
            entry.wanted_text.append(text)
        else:
            entry.vetoes.append(Clause(True, self._patterns.read(rest), text))


def read_rules(path: Path, reason: str = "a plainer way to say it") -> Iterator[Rule]:
    """Yields a file's rules, with their inflections. `reason` is for those under no heading that gives one."""
    reader = _Reader(path.name, reason)
    for number, line in enumerate(read_lines(path), 1):
        try:
            reader.read(line, number)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    for entry in reader.entries:
        yield from entry.rules()


def keep_rules(terms: Iterable[str]) -> Iterator[Rule]:
    """A rule whose target is its source keeps every other rule off those words, and off their plurals and tenses."""
    note = Note("on the keep list", "keep list")
    for term in terms:
        words = tuple(Sentence(term).words())
        if len(words) > MAX_PHRASE:
            raise InputError(f'a term to keep has at most {MAX_PHRASE} words, one term a line: "{term[:60]}…"')
        for last in _regular_forms(words[-1]) if words else ():
            yield Rule((*words[:-1], last), (*words[:-1], last), kind=Kind.LIGHT, note=note)


def _regular_forms(word: str) -> list[str]:
    """A form that is no word does no harm, so this needs no dictionary."""
    if len(word) < 4 or not word.isalpha():
        return [word]
    endings = {"e": ("es", "ed", "ing"), "y": ("ys", "ies", "yed", "ied", "ying")}.get(word[-1])
    if endings:
        return [word, *(word[:-1] + ending for ending in endings)]
    return [word, *(word + ending for ending in ("s", "es", "ed", "ing", f"{word[-1]}ed", f"{word[-1]}ing"))]
