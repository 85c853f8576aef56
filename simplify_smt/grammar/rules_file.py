"""Reads the text format in which people write rules (docs/rules.md)."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from simplify_smt.english.inflection import FORMS
from simplify_smt.grammar.entries import Entry, Example
from simplify_smt.grammar.inflection import Phrase
from simplify_smt.grammar.patterns import PatternReader, WordClass
from simplify_smt.grammar.rule import GAP, MAX_PHRASE, Clause, Kind, Note, Rule
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import read_lines
from simplify_smt.text._tokens import Sentence, Shape

SUFFIX = ".rules"
DEFAULT_REASON = "a plainer way to say it"
DEFAULT_WARNING = "this is against the house style"
MAX_LINE = 5000
MAX_TARGETS = 10
MAX_USE_DEPTH = 10
_HEADING = re.compile(r"\[\s*(\w+)\s*(?::(.*))?\]")
_OWN_HEADING = re.compile(r"\s\[\s*(light|standard|thorough|strong)\s*:([^\[\]]*)\]$", re.IGNORECASE)
_COMMENT = re.compile(r"(^|\s)#.*")
_EXAMPLE = re.compile(r"(yes|no)(?:\s*:|\s|$)(.*)", re.IGNORECASE)
_ARROW = re.compile(r"->|(?<!\\)→")
_OR = re.compile(r"(?<!\\)\|")
_SYNTAX = re.compile(r"[#|>→/\[(\\]")
_ESCAPED = re.compile(rf"\\({_SYNTAX.pattern})")
_WARN = re.compile(r"\s*\(\s*warn\s*(?::(.*))?\)([^()]*)", re.IGNORECASE)
_MARKED = re.compile(r"(.+)(?<!\\)/(v|n|adj|adv)", re.IGNORECASE)
_SPELT_OUT = re.compile(r".+(?<!\\)/(?:verb|noun|adjective|adverb|vb|nn)|/(?:v|n|adj|adv)", re.IGNORECASE)
_FORMS_OF = {"v": FORMS[: FORMS.index("singular")], "n": FORMS[FORMS.index("singular") :]}
_LEVELS = {kind.name.lower(): kind for kind in Kind if kind != Kind.UNREVIEWED}


@dataclass
class RulesFile:
    path: Path
    entries: list[Entry] = field(default_factory=list)
    classes: list[WordClass] = field(default_factory=list)
    """Those that the file itself defines."""
    offered: dict[str, WordClass] = field(default_factory=dict)
    """The classes in force at its end, which a file that uses it gets."""
    warnings: list[Entry] = field(default_factory=list)
    """The rules that change nothing. No model holds them."""

    def rules(self) -> Iterator[Rule]:
        for entry in self.entries:
            yield from entry.rules


def literal(text: str) -> str:
    """One side of a rule that stands for just these characters."""
    return _SYNTAX.sub(r"\\\g<0>", " ".join(text.split()))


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
        sentence = Sentence(_ESCAPED.sub(r"\1", chunk) if "\\" in chunk else chunk)
        words += sentence.words()
        spellings += [sentence.written(at) for at in range(len(sentence)) if sentence.shape(at) & Shape.CAPITAL]
    if not 0 < len(words) <= MAX_PHRASE:
        raise InputError(f"each side of a rule needs 1 to {MAX_PHRASE} words; to delete, write -> (nothing)")
    return Phrase(tuple(words), head, part)


def _gaps(phrase: Phrase) -> list[str]:
    return [gap[2] for word in phrase.words if (gap := GAP.fullmatch(word))]


def _content(line: str) -> str:
    return (_COMMENT.sub("", line) if "#" in line else line).strip()


def _example(text: str, number: int) -> Example | None:
    if not (found := _EXAMPLE.match(text)):
        return None
    applies = found[1].lower() == "yes"
    sentence, pinned, result = map(str.strip, found[2].partition("=>"))
    if not sentence or (pinned and not (applies and result)):
        raise InputError('an example is "yes SENTENCE", "yes SENTENCE => RESULT" or "no SENTENCE"')
    return Example(number, applies, sentence, result or None)


class _Reader:
    def __init__(self, path: Path, reason: str, open_other: Callable[[Path], RulesFile]) -> None:
        self.file = RulesFile(path)
        self._default_reason, self._open_other = reason, open_other
        self._kind, self._reason = Kind.LIGHT, reason
        self._patterns = PatternReader()
        self._last: Entry | None = None

    def read(self, line: str, number: int) -> None:
        if len(line) > MAX_LINE:
            raise InputError(f"the line is over {MAX_LINE} characters long")
        if not (text := _content(line)):
            return
        if _ARROW.search(text):
            self._rule(text, number)
        elif text.startswith("$"):
            defined = self._patterns.define(text, number)
            self.file.classes.append(defined)
            self.file.offered[defined.name] = defined
        elif heading := _HEADING.fullmatch(text):
            self._kind, self._reason = self._heading(heading)
        elif text[:4].lower() in ("use ", "use\t") and text.lower().endswith(SUFFIX):
            self._use(text[4:].strip())
        elif self._last and (example := _example(text, number)):
            self._last.examples.append(example)
        else:
            self._condition(text, number)

    def _heading(self, heading: re.Match[str]) -> tuple[Kind, str]:
        if heading[1].lower() not in _LEVELS:
            raise InputError(f'expected light, standard, thorough or strong in the heading, found "{heading[1]}"')
        return _LEVELS[heading[1].lower()], (heading[2] or "").strip() or self._default_reason

    def _use(self, name: str) -> None:
        if Path(name).name != name or "\0" in name:
            raise InputError(f'use takes the name of a file in the same folder, not "{name}"')
        if not (path := self.file.path.with_name(name)).is_file():
            raise InputError(f"there is no file {path} to use")
        other = self._open_other(path)
        self._patterns.use(other.offered.values())
        self.file.offered.update(other.offered)

    def _rule(self, text: str, number: int) -> None:
        kind, reason = self._kind, self._reason
        if text.endswith("]") and (own := _OWN_HEADING.search(text)):
            # With no target before it, the bracket is the target.
            after = _ARROW.split(text[: own.start()])[1:]
            if after and _OR.split(after[-1])[-1].strip():
                text, (kind, reason) = text[: own.start()], self._heading(own)
        left, *right = _ARROW.split(text)
        if warning := _WARN.fullmatch(_ARROW.split(text, 1)[1]):
            default = DEFAULT_WARNING if reason == self._default_reason else reason
            reason, right = (warning[1] or "").strip() or default, [warning[2].strip(" \t|") or "(keep)"]
        elif re.match(r"\s*\(\s*warn\b", right[0], re.IGNORECASE):
            raise InputError('a warning is written "words -> (warn: your message)", and then any words to offer')
        if len(right) > 1 or len(_OR.findall(right[0])) >= MAX_TARGETS:
            raise InputError(f'a rule has one arrow, and up to {MAX_TARGETS} targets separated by "|"')
        spellings: list[str] = []
        source = _phrase(left, spellings)
        special = {"(nothing)": Phrase(()), "(keep)": source}
        targets = [special.get(side.strip().lower()) or _phrase(side, spellings) for side in _OR.split(right[0])]
        if warning and (_gaps(source) or any(map(_gaps, targets))):
            raise InputError("a warning has no gaps; give the words around it in an if line")
        if spellings and not warning and "(keep)" not in right[0].lower() and source in targets:
            raise InputError("a rule cannot change letter case alone")
        for gaps in map(_gaps, [source, *targets]):
            if len(set(gaps)) < len(gaps) or not set(gaps) <= set(_gaps(source)):
                raise InputError("a gap stands at most once on each side, and a target's gaps come from the source")
        self._last = Entry(self.file.path, number, source, targets, kind, reason, (*spellings,), warns=bool(warning))
        (self.file.warnings if warning else self.file.entries).append(self._last)

    def _condition(self, text: str, number: int) -> None:
        keyword, *rest = text.split()
        keyword = keyword.lower()
        if keyword not in ("if", "unless", "forms", "feeds") or not (entry := self._last):
            raise InputError(
                'expected a rule such as "prior to -> before", or a condition or an example below one, '
                f'found "{text[:60]}"'
            )
        if keyword == "forms":
            entry.forms = frozenset(word.lower().strip(",") for word in rest)
            possible = _FORMS_OF.get(entry.source.part)
            if possible is None:
                raise InputError("forms needs a source that is marked /v or /n")
            if not entry.forms or not entry.forms <= set(possible):
                raise InputError(f"forms takes some of: {', '.join(possible)}")
        elif keyword == "feeds":
            if not rest:
                raise InputError("feeds takes the names of rules, such as prior-to.before")
            entry.feeds.update((name.lower().strip(","), number) for name in rest)
        elif keyword == "if":
            entry.wanted.append(self._patterns.read(rest))
            entry.wanted_text.append(text)
        else:
            entry.vetoes.append(Clause(True, self._patterns.read(rest), text))


class Shelf:
    """Reads rules files, each only once however many others use it."""

    def __init__(self, reason: str = DEFAULT_REASON) -> None:
        """`reason` is for rules under no heading that gives one."""
        self._reason = reason
        self.files: dict[Path, RulesFile] = {}
        self._open: set[Path] = set()

    def read(self, path: Path) -> RulesFile:
        if path in self._open:
            raise InputError(f"{path.name} uses itself; put the classes in a file that uses no other")
        if len(self._open) >= MAX_USE_DEPTH:
            raise InputError(f"files use each other more than {MAX_USE_DEPTH} deep")
        if path not in self.files:
            self._open.add(path)
            try:
                self.files[path] = self._parse(path)
            finally:
                self._open.remove(path)
        return self.files[path]

    def _parse(self, path: Path) -> RulesFile:
        reader = _Reader(path, self._reason, self.read)
        for number, line in enumerate(read_lines(path), 1):
            try:
                reader.read(line, number)
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from None
        return reader.file


def read_rules(path: Path, reason: str = DEFAULT_REASON) -> Iterator[Rule]:
    """Yields a file's rules, with their inflections. `reason` is for those under no heading that gives one."""
    yield from Shelf(reason).read(path).rules()


def examples_below(lines: Sequence[str], number: int) -> Iterator[Example]:
    """The examples of the rule on a line, without the cost of reading the rest of its file."""
    for place in range(number, len(lines)):
        if _ARROW.search(text := _content(lines[place])):
            return
        if example := _example(text, place + 1):
            yield example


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
