"""Puts the words that an edit writes into the document's spelling, whichever engine wrote them."""

import functools
import re
from collections.abc import Callable, Iterable

from simplify_smt.english.spelling import variants
from simplify_smt.grammar.rule import Rule
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import Edit
from simplify_smt.text.findings import Finding

_WORD = re.compile(r"[^\W\d_]+")
_CONTEXT = 100


def _as_the_user_wrote(rule: Rule, word: str) -> bool:
    """Only the ending of an inflected verb is ours. A rule's name shows its part of speech and its first target."""
    source, _, target = (rule.note.name if rule.note else "").partition(".")
    return variants()[word].kind != "inflection" or "v" not in source.split("-") or word in target.split("-")


@functools.lru_cache(1 << 14)
def _has_variant(replacement: str, alternatives: tuple[str, ...]) -> bool:
    return not variants().keys().isdisjoint(_WORD.findall(" ".join((replacement, *alternatives)).lower()))


def _is_noun(before: str, word: str, after: str) -> bool:
    tag = load_tagger().tags(Sentence(before + word + after))[len(Sentence(before + word)) - 1]
    return not tags.BITS[tag] & tags.VERB


class Respeller:
    def __init__(self, own_rules: Iterable[Rule]) -> None:
        self._users = {
            (rule.note.origin, word)
            for rule in own_rules
            for word in _WORD.findall(" ".join(rule.target))
            if rule.note and word in variants() and _as_the_user_wrote(rule, word)
        }

    def respelt(self, text: str, finding: Finding, spelling: Callable[[], str | None]) -> Finding:
        """Few edits write a word with two spellings, so `spelling` is asked only then."""
        for fix in finding.fixes:
            for edit in fix.edits:
                if _has_variant(edit.replacement, edit.alternatives) and (wanted := spelling()):
                    fixes = (
                        one._replace(edits=tuple(self._edit(text, it, wanted) for it in one.edits))
                        for one in finding.fixes
                    )
                    return finding._replace(fixes=tuple(fixes))
        return finding

    def _edit(self, text: str, edit: Edit, spelling: str) -> Edit:
        carried, origins = set(_WORD.findall(edit.original.lower())), edit.origin.split("; ")

        def spelt(found: re.Match[str]) -> str:
            word = found[0].lower()
            variant = variants().get(word)
            if not variant or word in carried or any((origin, word) in self._users for origin in origins):
                return found[0]
            before = text[max(edit.start - _CONTEXT, 0) : edit.start] + found.string[: found.start()]
            after = found.string[found.end() :] + text[edit.end : edit.end + _CONTEXT]
            new = variant.spelt(spelling, noun=variant.kind == "noun" and _is_noun(before, found[0], after)) or word
            return new.upper() if found[0].isupper() else new.capitalize() if found[0].istitle() else new

        replacement, *others = dict.fromkeys(
            _WORD.sub(spelt, words) for words in (edit.replacement, *edit.alternatives)
        )
        return edit._replace(replacement=replacement, alternatives=tuple(others))
