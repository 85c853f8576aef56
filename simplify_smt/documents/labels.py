"""Tells a label or a title in bold or italics, which readers must find by its very words, from ordinary emphasis."""

from collections.abc import Iterable, Sequence

from simplify_smt.documents.passage import Passage
from simplify_smt.english import wordlists
from simplify_smt.system.patterns import deferred
from simplify_smt.text.edits import OPAQUE, Edit, near_edits, outside

_CONTEXT = 60
_WORD = deferred(r"[^\W_]+(?:['’-][^\W_]+)*")
_SENTENCE_BREAK = deferred(rf"(?:^[\W\d]*|(?<!\be\.g)(?<!\bi\.e)[.!?][\"'”’)\]{OPAQUE}]*\s[\W\d]*)\Z")
_SENTENCE_END = deferred(r"[.!?][\"'”’)]*\s*\Z")
_LAST_WORD = deferred(r"(\w+):?\s+(?:(?:on|the)\s+)*\Z")
_NEXT_WORD = deferred(r"\s+([\w-]+)")
_MENU_ARROWS = tuple(">→›»▸")
_RUN_IN = deferred(r"\s*(?::|[-–—]+\s|\()")


def label_spans(prose: str, emphasised: Iterable[tuple[int, int]], *, listed: bool = False) -> list[tuple[int, int]]:
    """Those of a paragraph's emphasised spans that name something. Join neighbouring runs of one emphasis first.

    `listed` says that the paragraph is a list item or a table cell, where a phrase that stands alone is a name.
    """
    return [(start, end) for start, end in emphasised if _is_label(prose, start, end, listed)]


def outside_labels(passage: Passage, edits: Sequence[Edit]) -> Sequence[Edit]:
    if not edits or not passage.emphasised:
        return edits
    return outside(label_spans(passage.prose, near_edits(passage.emphasised, edits), listed=passage.listed), edits)


def _is_label(prose: str, start: int, end: int, listed: bool) -> bool:
    marked = prose[start:end]
    text = marked.strip()
    start += len(marked) - len(marked.lstrip())
    end = start + len(text)
    before, after = prose[max(start - _CONTEXT, 0) : start], prose[end : end + _CONTEXT]
    if not (words := _WORD.findall(text)):
        return False
    if _is_announced(before, after):
        return True
    if not words[0][0].isupper() or words[0] == "I":
        return False
    is_sentence = _SENTENCE_END.search(text) or _SENTENCE_END.match(after[:1])
    if not _SENTENCE_BREAK.search(before):
        # Only a name has a capital within a sentence, but a colon may bring in a whole sentence.
        return not (before.rstrip().endswith(":") and _SENTENCE_END.search(text))
    if _is_title_case(words):
        return True
    if is_sentence:
        return False
    if text.endswith(":") or _RUN_IN.match(after):
        return True
    if not _WORD.search(after):
        return listed
    return len(words) > 1 and _next_word(after) in wordlists.words("label verbs")


def _next_word(after: str) -> str:
    return found[1].lower() if (found := _NEXT_WORD.match(after)) else ""


def _is_announced(before: str, after: str) -> bool:
    last = _LAST_WORD.search(before)
    return (
        bool(last and last[1].lower() in wordlists.words("before a label"))
        or _next_word(after) in wordlists.words("after a label")
        or before.rstrip().endswith(_MENU_ARROWS)
        or after.lstrip().startswith(_MENU_ARROWS)
    )


def _is_title_case(words: list[str]) -> bool:
    main = [word for word in words[1:] if word.lower() not in wordlists.words("function words")]
    return bool(main) and all(word[0].isupper() for word in main) and not all(map(str.isupper, main))
