"""Lets rules see the ordinary words of a heading in Title Case, which would all pass for names."""

import re
from collections.abc import Iterable, Sequence

from simplify_smt.english.wordlists import tag_mask, words
from simplify_smt.system.patterns import deferred
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text.edits import Edit
from simplify_smt.text.findings import REWRITE, Finding, Fix

_MAX_CHARACTERS = 150
_WORD = deferred(r"(?<![\w'’-])[^\W\d_][\w'’-]*")
_CAPITAL_IN_A_SENTENCE = deferred(r"(?:(?<=[a-z,][ \n])|(?<=[\"“‘(]))[A-Z][a-z]+")
_CLAUSE = deferred(r"[^:–—(),]+")
_MINOR, _NAME_TAG = words("minor title words"), tag_mask("name tags")
_SIGNS_OF_A_NAME = words("name endings") | words("titles") | words("in a proper title")


def is_title_case(text: str) -> bool:
    if len(text) > _MAX_CHARACTERS or text.rstrip().endswith("."):
        return False
    main = [word for word in _WORD.findall(text) if word not in _MINOR]
    return len(main) > 1 and all(word[0].isupper() for word in main) and not text.isupper()


def in_sentence_case(titles: Iterable[str], paragraphs: Sequence[str]) -> dict[str, str]:
    """For each title, a copy with capitals only at its start and on what may be a name.

    A word that the other paragraphs write with a capital inside a sentence is a name, or a defined term.
    """
    if not (wanted := set(titles)):
        return {}
    prose = (paragraph for paragraph in paragraphs if not is_title_case(paragraph))
    names = {word.removesuffix("s") for paragraph in prose for word in _CAPITAL_IN_A_SENTENCE.findall(paragraph)}
    copies = {title: _lowered(title, names) for title in wanted}
    return {title: copy for title, copy in copies.items() if copy != title}


def _lowered(title: str, names: set[str]) -> str:
    letters, first = list(title), next(_WORD.finditer(title)).start()
    for clause in _CLAUSE.finditer(title):
        found = list(_WORD.finditer(title, *clause.span()))
        if not _SIGNS_OF_A_NAME.isdisjoint(word[0].lower() for word in found):
            continue
        is_name = [word[0].lower() not in _MINOR and _may_be_a_name(word[0], names) for word in found]
        for place, word in enumerate(found):
            # A name takes in the word after it, as in "Acme Procurement".
            if word.start() != first and not (is_name[place] or (place and is_name[place - 1] and _is_main(word[0]))):
                letters[word.start()] = word[0][0].lower()
    return "".join(letters)


def _is_main(word: str) -> bool:
    return word.lower() not in _MINOR


def _may_be_a_name(word: str, names: set[str]) -> bool:
    if word.removesuffix("s") in names or word == "I" or not word.isascii() or word[1:] != word[1:].lower():
        return True
    is_known = load_tagger().possible_tags(word.lower()) & ~_NAME_TAG
    return not is_known and not word.endswith(tuple(words("ordinary endings")))


def in_title_case(title: str, findings: Iterable[Finding]) -> list[Finding]:
    """Findings about a title's copy, as findings about the title. It stays one phrase, with its words in order."""
    retitled = []
    for finding in findings:
        fixes = tuple(Fix(tuple(_edit(title, edit) for edit in fix.edits)) for fix in finding.fixes)
        if finding.kind != REWRITE and not any("." in edit.replacement for fix in fixes for edit in fix.edits):
            retitled.append(finding._replace(original=title[finding.start : finding.end], fixes=fixes))
    return retitled


def _edit(title: str, edit: Edit) -> Edit:
    minor = [word for word in _WORD.findall(title)[1:-1] if word.lower() in words("function words")]
    raises_all = bool(minor) and all(map(str.istitle, minor))

    def cased(found: re.Match[str]) -> str:
        before = title[: edit.start] + found.string[: found.start()]
        after = found.string[found.end() :] + title[edit.end :]
        is_inside = _WORD.search(before) and _WORD.search(after) and not before.rstrip().endswith(":")
        stays = (found[0] in _MINOR and is_inside and not raises_all) or before.endswith(("'", "’"))
        return found[0] if stays else found[0][0].upper() + found[0][1:]

    replacement, *others = (_WORD.sub(cased, it) for it in (edit.replacement, *edit.alternatives))
    return edit._replace(original=title[edit.start : edit.end], replacement=replacement, alternatives=tuple(others))
