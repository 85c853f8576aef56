"""Chooses the sentences to send: prose that may be edited, and that the rules leave too hard."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from simplify_smt.engines.conventions import Conventions
from simplify_smt.engines.rewriter.house_style import HouseStyle
from simplify_smt.engines.rewrites import Stretch
from simplify_smt.engines.settling import Allow
from simplify_smt.english.readability import count, grade
from simplify_smt.english.wordlists import words
from simplify_smt.guards.prose import not_prose, screen
from simplify_smt.guards.quotations import quotations, quotations_over
from simplify_smt.guards.replies import Refused
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import OPAQUE, Edit, Span, apply_edits, moved, outside
from simplify_smt.text.findings import Finding, Paragraph, edit_finding

MAX_CHARACTERS = 2500
_CONTEXT_CHARACTERS = 1500
_FEWEST_WORDS, _FEWEST_WITHOUT_A_VERB = 3, 10
_LEAST_FREE_SHARE = 1 / 3
_VERB = tags.FINITE | tags.mask("INFINITIVE")
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_START = attrgetter("start")


class Setting(NamedTuple):
    """A paragraph with the rules' findings, and what its document allows there."""

    paragraph: Paragraph
    conventions: Conventions
    allow: Allow
    refusal: Callable[[Finding], Refused | None]


class HardSentence(NamedTuple):
    stretch: Stretch
    text: str
    context: str
    by_rules: str
    by_own_rules: str
    """As it is shown, with the changes that the user demands. A rewrite must keep the facts of this."""
    terms: Sequence[str]
    house_rules: Sequence[tuple[str, str]]
    conventions: Conventions
    refusal: Callable[[Finding], Refused | None]


def _is_fragment(text: str) -> bool:
    """A label, a title or a few words with no verb, whose grade says nothing."""
    found = _WORD.findall(text)
    main = [word for word in found if word.lower() not in words("function words")]
    if len(found) < _FEWEST_WORDS or (not text.isupper() and all(word[0].isupper() for word in main)):
        return True
    has_verb = (tags.BITS[tag] & _VERB for tag in load_tagger().tags(Sentence(text)))
    return len(found) < _FEWEST_WITHOUT_A_VERB and not any(has_verb)


def _within(edits: Sequence[Edit], start: int, end: int) -> Sequence[Edit]:
    return edits[bisect_left(edits, start, key=_START) : bisect_left(edits, end, key=_START)]


def _free_words(setting: Setting) -> list[Edit]:
    """Each format has its own reasons to leave words alone, so each word is tried with a change."""
    text = setting.paragraph.text
    trials = [edit_finding("", Edit(*word.span(), word[0], f"{word[0]}s")) for word in _WORD.finditer(text)]
    trial = setting.paragraph._replace(findings=outside(quotations(text), trials))
    return trial._replace(findings=setting.allow(screen(trial))).edits


def _is_ours(text: str, start: int, end: int, free: Sequence[Edit], foreign: Sequence[Span]) -> bool:
    enough = max(_FEWEST_WORDS, _LEAST_FREE_SHARE * len(_WORD.findall(text, start, end)))
    return (
        len(_within(free, start, end)) >= enough
        and all(start <= low and high <= end for low, high in quotations_over(text, start, end))
        and not any(low < end and start < high for low, high in foreign)
    )


def _context(text: str, start: int, end: int, foreign: Sequence[Span]) -> str:
    low, high = max(start - _CONTEXT_CHARACTERS, 0), end + _CONTEXT_CHARACTERS
    hidden = {at for one, other in foreign for at in range(max(one, low), min(other, high))}
    near = "".join(" " if at in hidden else letter for at, letter in enumerate(text[low:high], low))
    return " ".join(near.replace(OPAQUE, "…").split()[low > 0 : -1 if high < len(text) else None])


def _shown_with(stretch: Stretch, edits: Sequence[Edit]) -> str:
    starts, ends = [stretch.start, *(it.end for it in edits)], [*map(_START, edits), stretch.end]
    added = [*(it.replacement for it in edits), ""]
    return "".join(stretch.part(start, end) + new for start, end, new in zip(starts, ends, added, strict=True))


def hard_sentences(
    setting: Setting, spans: Iterable[Span], target_grade: float, style: HouseStyle
) -> Iterator[HardSentence]:
    """Those of these sentences that are above the grade, and that a rewrite could help."""
    paragraph, conventions = setting.paragraph, setting.conventions
    edits, own = paragraph.edits, style.own_edits(paragraph.findings)
    free, foreign = None, list[Span]()
    for span in spans:
        stretch = Stretch(paragraph.text, *span)
        start, end, text = stretch.start, stretch.end, paragraph.text[stretch.start : stretch.end]
        by_rules = apply_edits(text, [moved(edit, -start) for edit in _within(edits, start, end)])
        if len(text) > MAX_CHARACTERS or grade(count(by_rules)) <= target_grade or _is_fragment(text):
            continue
        if free is None:
            free, foreign = _free_words(setting), not_prose(paragraph)
        if _is_ours(paragraph.text, start, end, free, foreign):
            context, demanded = _context(paragraph.text, start, end, foreign), _within(own, start, end)
            base = _shown_with(stretch, demanded)
            rules = dict.fromkeys((" ".join(it.original.split()), it.replacement.strip()) for it in demanded)
            terms = style.terms(base, conventions)
            yield HardSentence(stretch, text, context, by_rules, base, terms, list(rules), conventions, setting.refusal)
