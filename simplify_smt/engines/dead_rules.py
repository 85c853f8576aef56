"""Says why a written rule can never apply, whatever the text."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from simplify_smt.english.inflection import parts_of_speech
from simplify_smt.grammar.entries import Entry
from simplify_smt.grammar.house_style import HouseStyle
from simplify_smt.grammar.rule import GAP, Rule
from simplify_smt.grammar.rules_file import Shelf
from simplify_smt.guards._protection import Protection
from simplify_smt.guards.changes import objection_to
from simplify_smt.system.errors import InputWarning
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence

OWN_REASON = "your own rule"
MAX_WARNINGS = 10
Kept = dict[tuple[str, ...], Rule]

# Nonsense words keep a source from the start of the sentence, and can be in no list of the guards'.
_LEAD = ("blick",) * 5
_VOWEL = re.compile("[aeiouy]")


def kept_phrases(rules: Iterable[Rule]) -> Kept:
    """The phrases that a `(keep)` rule protects wherever they stand, each with its most trusted such rule."""
    keeps = [rule for rule in rules if rule.source == rule.target and rule.note and not rule.note.clauses]
    return {rule.source: rule for rule in sorted(keeps, key=lambda rule: -rule.kind.risk)}


def why_dead(entry: Entry, kept: Kept, *, own: bool) -> str | None:
    """Why no form of a rule can apply, or None. `kept` is from the user's files if the rule is their `own`."""
    if not entry.rules:
        return "its target has none of the forms that it asks for"
    vetoed = {pattern for veto in entry.vetoes for pattern in veto.patterns}
    if entry.wanted and all(vetoed.issuperset(patterns) for patterns in entry.wanted):
        return "each of its if lines is also an unless line"
    if entry.keeps:
        return None
    reasons = (_why_refused(rule, kept, own) for rule in entry.rules)
    first = next(reasons)
    if first and all(reasons):
        return first
    return _needs_capitals(entry) if own else None


def _why_refused(rule: Rule, kept: Kept, own: bool) -> str | None:
    sentence = Sentence(" ".join((*_LEAD, *rule.source)))
    start, end = len(_LEAD), len(sentence)
    if any(map(GAP.fullmatch, rule.source)) or tuple(sentence.words()[start:]) != rule.source:
        return None
    protection = Protection(sentence, rule.kind.trusted)
    if objection := objection_to(protection, start, end, rule.target, rule.kind, own=own):
        return objection.explanation
    for first, last in spans(len(rule.source)):
        if (keep := kept.get(rule.source[first:last])) and keep.note and keep.kind.risk <= rule.kind.risk:
            protection.keep(start + first, start + last, own)
            if objection_to(protection, start, end, rule.target, rule.kind, own=own):
                return f'{keep.note.origin} keeps "{" ".join(keep.source)}"'
    return None


def spans(length: int) -> Iterator[tuple[int, int]]:
    """Every stretch of a phrase with so many words."""
    return ((first, last) for first in range(length) for last in range(first + 1, length + 1))


def _needs_capitals(entry: Entry) -> str | None:
    """A word in capitals is protected as a name, unless the rule too writes a capital in its source."""
    if any(word.lower() in entry.source.words for word in entry.spellings):
        return None
    initials = {"".join(word[0] for word in target.words) for target in entry.targets}
    shown = {word for example in entry.examples if example.applies for word in re.findall(r"\w+", example.sentence)}
    for word in entry.source.words:
        if len(word) < 2 or not (word.isascii() and word.isalpha()) or word in shown:
            continue
        seen = load_tagger().possible_tags(word)
        is_name = seen == tags.BITS["NAME"] and len(entry.source.words) == 1 and entry.source.part in ("", "n")
        is_acronym = not seen & ~tags.BITS["NAME"] and (word in initials or not _VOWEL.search(word))
        changes = all(word not in target.words for target in entry.targets)
        if (is_name or is_acronym) and changes and not parts_of_speech(word):
            return f'"{word}" looks like an acronym or a name, so write it with its capitals, as the text does'
    return None


def read_own_rules(paths: Sequence[Path]) -> tuple[list[Rule], HouseStyle]:
    """Reads a user's files, and warns of the rules in them that can never apply."""
    shelf = Shelf(OWN_REASON)
    entries = [entry for path in paths for entry in shelf.read(path).entries]
    rules = [rule for entry in entries for rule in entry.rules]
    kept = kept_phrases(rules)
    messages = [
        f"{entry.path}, line {entry.line}: this rule will not apply: {reason}"
        for entry in entries
        if (reason := why_dead(entry, kept, own=True))
    ]
    if len(messages) > MAX_WARNINGS:
        more = len(messages) - MAX_WARNINGS
        messages[MAX_WARNINGS:] = [f"nor will {more:,} more; `simplify-smt rules lint FILE` lists them all"]
    for message in messages:
        warnings.warn(message, InputWarning, stacklevel=2)
    return rules, HouseStyle(tuple(rule for path in paths for it in shelf.read(path).warnings for rule in it.rules))
