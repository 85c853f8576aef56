"""Fits wording into a sentence: what an editor types, and fixes that meet each other."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from simplify_smt.english.articles import article_before
from simplify_smt.guards.replies import Refused
from simplify_smt.text.composing import growth
from simplify_smt.text.edits import OPAQUE, Edit, apply_edits
from simplify_smt.text.findings import REWRITE, Finding, Fix, applied_edits

MAX_TYPED = 5000
REASON = "the editor's own wording"
_ARTICLE = re.compile(r"[Aa]n?\s+(?=\w)")
# A capital A inside a sentence is a letter, as in "plan A".
_ARTICLE_AND_WORD = re.compile(r"""(?<![^\s("“‘])(an?|An|(?<![\w,]\s)A)\s+(\w[\w-]*)""")
_UNWRITABLE = re.compile("[\0-\x08\x0e-\x1f\x7f\ud800-\udfff\ufdd0-\ufdef\ufffc-\uffff]")
_PLACEHOLDER = re.compile(r"⟦[^⟦⟧]*⟧")
_OPENS_A_SENTENCE = re.compile(r"""(?:\A|[.!?]["”’)]*\s)\s*["“‘(]*\Z""")


def flat(text: str) -> str:
    return " ".join(text.split())


def _typed(text: str) -> str:
    if len(text) > MAX_TYPED:
        raise Refused("length", f"it has over {MAX_TYPED:,} characters")
    if _UNWRITABLE.search(text):
        raise Refused("character", "it has a control character, which a document cannot hold")
    return flat(text)


def own_words(edit: Edit) -> Edit:
    """The part of an edit that an editor types over. An article that only agrees with it is seen to later."""
    old, new = _ARTICLE.match(edit.original), _ARTICLE.match(edit.replacement)
    if not (old and new):
        return edit
    return Edit(edit.start + old.end(), edit.end, edit.original[old.end() :], edit.replacement[new.end() :])


def opens_a_sentence(text: str, at: int) -> bool:
    return bool(_OPENS_A_SENTENCE.search(text, max(at - 20, 0), at))


def with_words(text: str, edit: Edit, typed: str) -> Fix:
    """The typed words in an edit's place, with the spaces and the capital that they need there."""
    words, start, end, old = _typed(typed), edit.start, edit.end, edit.original
    is_capital = old[:1].isupper() and opens_a_sentence(text, start)
    if words:
        if is_capital and words.split()[0].islower():
            words = words[0].upper() + words[1:]
        before = old[:1].isspace() or (text[start - 1 : start].isalnum() and not old[:1].isalnum())
        after = old[-1:].isspace() or (text[end : end + 1].isalnum() and not old[-1:].isalnum())
        words = " " * (before and words[0] not in ".,;:!?)") + words + " " * after
    else:
        if old == old.strip() and not text[start - 1 : start].strip():
            start, end = (start, end + 1) if text[end : end + 1].isspace() else (max(start - 1, 0), end)
        if is_capital and (following := re.compile(r"[a-z]+\b").match(text, end)):
            end, words = following.end(), following[0].capitalize()
    if flat(words) == flat(text[start:end]):
        raise Refused("empty", "it changes no word")
    return Fix((Edit(start, end, text[start:end], words, REASON),))


def _placeholder(label: str) -> str:
    return f"⟦{re.sub('[⟦⟧]', '', label)}⟧"


def with_placeholders(text: str, labels: Iterable[str]) -> str:
    """A sentence to type over, in which code and the like stand in double brackets."""
    rest = iter(labels)
    return flat(re.sub(OPAQUE, lambda _: _placeholder(next(rest)), text))


def from_placeholders(typed: str, pieces: Sequence[tuple[int, str]]) -> tuple[str, tuple[int, ...]]:
    """The prose, and the offsets of its opaque pieces in their new order. Each piece is an offset and a label."""
    waiting, order = [(_placeholder(label), at) for at, label in pieces], []

    def opaque(found: re.Match[str]) -> str:
        if not (piece := next((it for it in waiting if it[0] == found[0]), None)):
            return found[0]
        waiting.remove(piece)
        order.append(piece[1])
        return OPAQUE

    prose = _PLACEHOLDER.sub(opaque, _typed(typed))
    if waiting:
        raise Refused("markup", f"it must keep {waiting[0][0]} as it is, though that can move")
    return prose, tuple(order)


def overlap(one: Finding | Edit, other: Finding | Edit) -> bool:
    return one.start < other.end and other.start < one.end


def clash(one: Finding, other: Finding) -> bool:
    """Whether their first fixes cannot both be made. A rewrite takes up its whole span."""
    if REWRITE in (one.kind, other.kind):
        return overlap(one, other)
    if one.end < other.start or other.end < one.start:
        return False
    edits = sorted([*one.fixes[0].edits, *other.fixes[0].edits])
    return any(first.end > second.start or first[:2] == second[:2] for first, second in pairwise(edits))


def absorbing(fix: Fix, offered: Finding, made: Finding) -> Fix:
    """A larger fix with the wording that an editor chose for a smaller one, where it plainly has those words."""
    if made.kind == REWRITE or len(made.fixes[0].edits) != 1:
        return fix
    (chosen,) = made.fixes[0].edits
    suggested = [it.edits[0].replacement for it in offered.fixes[:1]]
    for words in filter(str.strip, (chosen.original, *suggested)):
        pattern = re.compile(rf"\b{re.escape(flat(words))}\b")
        places = [(edit, found) for edit in fix.edits for found in pattern.finditer(edit.replacement)]
        if len(places) == 1 and chosen.replacement.strip():
            ((edit, found),) = places
            text = edit.replacement[: found.start()] + chosen.replacement.strip() + edit.replacement[found.end() :]
            return fix._replace(edits=tuple(it._replace(replacement=text) if it is edit else it for it in fix.edits))
    return fix


def with_articles(text: str, findings: Sequence[Finding]) -> list[Finding]:
    """Mends each "a" or "an" that comes from one hand while its next word comes from another."""
    edits = applied_edits(findings)
    output, written, shift = apply_edits(text, edits), [], 0
    for edit in edits:
        written.append((edit.start + shift, edit.start + shift + len(edit.replacement), edit, shift))
        shift += growth(edit)
    mended = {edit: [edit] for edit in edits}
    for found in _ARTICLE_AND_WORD.finditer(output):
        (start, end), word = found.span(1), found.start(2)
        if (article := article_before(found[2], found[1], False)) == found[1]:
            continue
        for low, high, edit, shift in written:
            if low <= start and end <= high <= word:
                new = edit.replacement[: start - low] + article + edit.replacement[end - low :]
                mended[edit][-1] = edit._replace(replacement=new, alternatives=())
            elif end <= low <= word:
                mended[edit].insert(0, Edit(start - shift, end - shift, found[1], article, edit.reason, edit.origin))
            else:
                continue
            break
    return [it if it.kind == REWRITE else _with_edits(it, mended) for it in findings]


def _with_edits(finding: Finding, mended: dict[Edit, list[Edit]]) -> Finding:
    edits = tuple(new for edit in finding.fixes[0].edits for new in mended[edit])
    return finding._replace(start=edits[0].start, end=edits[-1].end, fixes=(Fix(edits),))
