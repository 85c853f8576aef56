"""Compares the small words that a claim hangs on: negations, obligations, hedges, conditions and exceptions."""

import functools
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto

from simplify_smt.english.likeness import likeness, rarity, same_stem
from simplify_smt.english.phrases import phrases, rows
from simplify_smt.english.wordlists import words
from simplify_smt.guards.facts.problems import Problem, Sign, difference
from simplify_smt.guards.facts.wording import Wording
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text.edits import Span


class Sure(Enum):
    """When a cue with no partner is surely a problem. Otherwise it is weighed with the other doubts."""

    NEVER = auto()
    IF_NONE_IS_LIKE_IT = auto()
    ALSO_IF_BARE = auto()


MEANINGS = {
    "negation": ("negation", Sure.ALSO_IF_BARE, Sure.ALSO_IF_BARE),
    "duty": ("obligation", Sure.ALSO_IF_BARE, Sure.IF_NONE_IS_LIKE_IT),
    "advice": ("obligation", Sure.IF_NONE_IS_LIKE_IT, Sure.IF_NONE_IS_LIKE_IT),
    "possibility": ("hedge", Sure.IF_NONE_IS_LIKE_IT, Sure.NEVER),
    "doubt": ("hedge", Sure.IF_NONE_IS_LIKE_IT, Sure.NEVER),
    "frequency": ("hedge", Sure.IF_NONE_IS_LIKE_IT, Sure.NEVER),
    "condition": ("condition", Sure.IF_NONE_IS_LIKE_IT, Sure.NEVER),
    "exception": ("exception", Sure.IF_NONE_IS_LIKE_IT, Sure.IF_NONE_IS_LIKE_IT),
    "restriction": ("condition", Sure.NEVER, Sure.NEVER),
}
"""The lists in english/facts.txt, each with its kind of problem, and how sure that is if a cue is lost or added."""
_PREFIXES = (*words("negative prefixes"), *words("doubtful negative prefixes"))
_AFTER_A_VERB = tags.mask("DET PRON PREP WH ADV NUM")
_MODEL_KNOWS = ("negation", "condition")
_REACH = 5
_RELATED, _ALIKE = 0.35, 0.55


@functools.lru_cache(1 << 14)
def _affixed(word: str) -> str:
    """What a word such as "unsafe" or "harmless" denies. "Income" is not like "come", so it denies nothing."""
    stems = [word.removeprefix(prefix) for prefix in sorted(_PREFIXES)] + [word.removesuffix("less")]
    for stem in (it for it in stems if 3 < len(it) < len(word) and rarity(it) < 1):
        if word.startswith(("un", "non")) or rarity(word) == 1 or likeness([word], [stem])[0, 0] > _RELATED:
            return "" if word.startswith(("under", "uni")) else stem
    return ""


class Cues:
    """Those of one meaning in one text."""

    def __init__(self, text: Wording, meaning: str, skipped: set[int]) -> None:
        self.text, self.meaning = text, meaning
        loose = text.find(f"also {meaning}")
        firm = [it for it in text.find(meaning) if it[0] not in skipped and not self._is_numbering(it[0])]
        self.firm = [
            it for it in firm if not any(a <= it[0] and it[1] <= b and b - a > it[1] - it[0] for a, b in loose)
        ]
        self.all = sorted({*firm, *loose, *((at, at + 1) for at in self._unlisted())})

    def _is_numbering(self, at: int) -> bool:
        """As in "No. 5"."""
        return self.text.word(at + 1).isdigit() and self.text.between(at + 1).startswith(".")

    def _unlisted(self) -> Iterator[int]:
        """Cues that show in a word's form or place."""
        plain = self.text.plain
        if self.meaning == "negation":
            yield from (at for at, word in enumerate(plain) if word == "non" or _affixed(word))
        elif self.meaning in ("duty", "advice"):
            yield from filter(self._is_command, range(len(plain)))
        elif self.meaning == "possibility":
            yield from (at for at, word in enumerate(plain) if word.endswith(("able", "ible")))

    def _is_command(self, at: int) -> bool:
        text, tags_of = self.text, load_tagger().possible_tags
        after_opening = text.between(at).strip() == "," and text.word(0) in phrases("opens a command")
        if not (text.words[at].opens or after_opening):
            return False
        has_object = tags_of(text.word(at + 1)) & _AFTER_A_VERB and text.word(at + 1) != "of"
        possible = tags_of(text.word(at))
        return bool(possible & tags.BITS["INFINITIVE"] and (has_object or not possible & tags.NOUN))

    def neighbours(self, cue: Span, before: int = 2, after: int = 3) -> list[str]:
        """The words of content in and around a cue."""
        text, place = self.text, bisect_left(self.text.content, cue[0])
        near = text.content[max(place - before, 0) : place + after]
        return [text.word(at) for at in near if text.words[at].sentence == text.words[cue[0]].sentence]


def _is_cut_out(cue: Span, mine: Cues, theirs: Cues) -> bool:
    """Whether the other text has the same words around a cue, and nothing in its place."""
    start, end = cue
    start -= mine.text.word(start - 1) in ("do", "does", "did")
    neighbours = mine.text.word(start - 1), mine.text.word(end)
    others = [at for at, _ in theirs.all if theirs.text.word(at) not in neighbours]
    # "No fee" may have become "a fee".
    slots = theirs.text.fillers(mine.text, start, end, mine.meaning == "negation")
    return len(theirs.text.find(mine.meaning)) < len(mine.text.find(mine.meaning)) and any(
        not any(left - 1 <= at <= right for at in others) for left, right in slots
    )


def _is_near(cue: Span, mine: Cues, other: Span, theirs: Cues) -> bool:
    """Whether two cues stand among words of the same meaning."""
    return bool(likeness(mine.neighbours(cue), theirs.neighbours(other)).max(initial=0) > _ALIKE)


def _is_shared(cue: Span, mine: Cues, theirs: Cues) -> bool:
    """Whether it repeats a cue that the other text has once for several things, as in "not red or blue"."""
    text, heads = theirs.text, mine.neighbours(cue, before=0, after=2)
    for start, end in theirs.all:
        reach = [at for at in range(end, len(text.words)) if text.words[at].sentence == text.words[start].sentence]
        joints = [at for at in reach if text.word(at) in phrases("joints") or "," in text.between(at)]
        joined = [text.word(at) for at in text.content if joints and joints[0] <= at <= reach[-1]]
        if (start, end) in theirs.firm and likeness(heads, joined).max(initial=0) > _ALIKE:
            return True
    return False


def _is_bare(cue: Span, mine: Cues, theirs: Cues, heads: int = 2) -> bool:
    """Whether the other text says what a cue is about, its next words of content, with no such cue just before it."""
    text, about = theirs.text, mine.neighbours(cue, before=0, after=heads)
    alike = likeness(about, list(map(text.word, text.content))).max(axis=0, initial=0)
    places = [at for at, it in zip(text.content, alike, strict=True) if it > _ALIKE]
    return bool(places) and not any(0 <= at - start <= _REACH for at in places for start, _ in theirs.all)


def _unpartnered(mine: Cues, theirs: Cues) -> list[Span]:
    """The firm cues that are left when each has taken one of the other text's, a near one if it can."""
    # A word that both texts share cannot stand for a cue that only one of them has.
    spare = Counter(theirs.text.word(it[0]) for it in theirs.all if it not in theirs.firm)
    spare -= Counter(mine.text.word(it[0]) for it in mine.all if it not in mine.firm)
    free = [*theirs.firm, *(it for it in theirs.all if it not in theirs.firm and spare[theirs.text.word(it[0])])]
    left = []
    for cue in mine.firm:
        if partner := next((it for it in free if _is_near(cue, mine, it, theirs)), None):
            free.remove(partner)
        else:
            left.append(cue)
    left = [cue for cue in left if not _is_shared(cue, mine, theirs)]
    return left[sum(it in theirs.firm for it in free) :]


def _surplus_denials(mine: Cues, theirs: Cues, unpartnered: list[Span]) -> Iterator[Span]:
    """Where one text has more negations, those that deny a whole clause or a word that the other text affirms."""
    if mine.meaning == "negation" and len(mine.firm) > len(theirs.firm):
        for cue in mine.firm:
            denies_clause = cue in unpartnered and mine.text.word(cue[0] - 1) in phrases("denied with not")
            affirmed = cue[0] not in mine.text.content and _is_bare(cue, mine, theirs, heads=1)
            if denies_clause or (affirmed and not _is_shared(cue, mine, theirs)):
                yield cue


def _only_in(mine: Cues, theirs: Cues, sure: Sure, change: str) -> Iterator[tuple[Span, str, bool]]:
    """Each cue that the other text lacks, with the name of its weight, and whether it is sure with no model."""
    yield from (
        (cue, "", True) for cue in mine.text.find(mine.meaning) if cue in mine.all and _is_cut_out(cue, mine, theirs)
    )
    if change == "added" and mine.meaning == "condition" and not theirs.text.find("like a condition"):
        sure = Sure.IF_NONE_IS_LIKE_IT
    own = {mine.text.word(it[0]) for it in mine.all if it not in mine.firm}
    none_like = not theirs.firm and all(theirs.text.word(it[0]) in own for it in theirs.all)
    unpartnered = _unpartnered(mine, theirs)
    yield from ((cue, f"negation {change}", True) for cue in _surplus_denials(mine, theirs, unpartnered))
    for cue in unpartnered:
        is_sure = (sure is not Sure.NEVER and none_like) or (sure is Sure.ALSO_IF_BARE and _is_bare(cue, mine, theirs))
        yield cue, f"{mine.meaning} {change}" * (not is_sure or mine.meaning in _MODEL_KNOWS), is_sure


def _modals(text: Wording, skipped: set[int]) -> Iterator[tuple[Span, bool]]:
    """Each modal, and whether it is negated."""
    for start, end in text.find("modals"):
        if start not in skipped and (text.word(start) != "need" or text.word(end) in ("to", "not")):
            clause = (it.text for it in text.words[:start] if it.clause == text.words[start].clause)
            denied = not phrases("negation").isdisjoint(clause)
            yield (start, end), denied or text.word(end) in ("not", "never", "no")


def _alike(one: str, other: str, negated: bool) -> bool:
    lines = (row[0].split() for row in rows("negated modals alike" if negated else "modals alike"))
    return any(one in line and other in line for line in lines)


def _changed_modals(source: Wording, rewrite: Wording, skipped: tuple[set[int], set[int]]) -> Iterator[Problem]:
    """Modals that have given way to one of another force: before the same verb, or as the only one in each text."""
    old, new = list(_modals(source, skipped[0])), list(_modals(rewrite, skipped[1]))

    def verb(text: Wording, span: Span) -> str:
        return next((text.word(at) for at in text.content if at >= span[1]), "")

    for span, negated in old:
        word, slots = source.word(span[0]), rewrite.fillers(source, *span, 3)
        rivals = [it for it in new if any(left <= it[0][0] < right for left, right in slots)]
        rivals = rivals or [
            it for it in new if it[1] == negated and same_stem(verb(source, span), verb(rewrite, it[0]))
        ]
        others = [it for it, _ in old if it != span and verb(source, it) == verb(source, span)]
        unsplit = source.words[-1].sentence == rewrite.words[-1].sentence
        if not rivals and len(old) == 1 and word not in ("will", "would") and (unsplit or word == "shall"):
            rivals = [it for it in new if it[1] == negated and (len(new) == 1 or rewrite.word(it[0][0]) != "can")]
        if rivals and (slots or not others) and not any(_alike(word, rewrite.word(it[0]), negated) for it, _ in rivals):
            binding = {word, rewrite.word(rivals[0][0][0])} - {"may", "might", "can", "could", "will", "would"}
            spans = source.span(*span), rewrite.span(*rivals[0][0])
            yield difference("obligation" if binding else "hedge", source.text, spans[0], rewrite.text, spans[1])


def _denies(word: str, other: str) -> bool:
    if not (stem := _affixed(word)) or _affixed(other) or other in phrases("also negation"):
        return False
    to_stem, to_word = likeness([stem, word], [other])[:, 0]
    return stem == other or to_stem > max(_ALIKE, to_word)


def _changed_affixes(source: Wording, rewrite: Wording) -> Iterator[Problem]:
    """Such as "unsafe" for "safe", or "enough" for "insufficient", in the very same place."""
    for at in (at for at in source.content if source.word(at) not in rewrite.plain):
        for start, end in rewrite.fillers(source, at, at + 1, 1):
            old, new = source.word(at), rewrite.word(start)
            if end > start and rewrite.word(start - 1) != "not" and (_denies(old, new) or _denies(new, old)):
                spans = source.span(at, at + 1), rewrite.span(start, end)
                yield difference("negation", source.text, spans[0], rewrite.text, spans[1], "word")


def _changed_joints(source: Wording, rewrite: Wording) -> Iterator[Problem]:
    """ "And" for "or", or the reverse, in the very same place. Under a negation or "may" they can mean the same."""
    if (
        source.find("negation")
        or source.find("possibility")
        or source.find("gives examples")
        or rewrite.find("gives examples")
    ):
        return
    for at, word in enumerate(source.plain):
        if word in ("and", "or") and not {source.word(at - 1), source.word(at + 1)} & {"and", "or"}:
            for start, end in rewrite.fillers(source, at, at + 1, 1):
                if {word, *rewrite.plain[start:end]} == {"and", "or"}:
                    spans = source.span(at, at + 1), rewrite.span(start, end)
                    yield difference("condition", source.text, spans[0], rewrite.text, spans[1], "word")


def _inverted(text: Wording) -> set[int]:
    """Where "should" means "if", as in "Should you wish to"."""
    starts = (at for at, word in enumerate(text.words) if word.opens or word.clause != text.words[at - 1].clause)
    return {at for at in starts if text.word(at) == "should" and not text.text.rstrip().endswith("?")}


def cue_words(text: Wording) -> set[int]:
    """The words that are checked as cues, and so are no content."""
    return {
        at
        for name in (*MEANINGS, "empty phrases", "modals", "lower bound before", "upper bound before")
        for it in text.find(name)
        for at in range(*it)
    }


def compare_cues(source: Wording, rewrite: Wording, skipped: tuple[set[int], set[int]]) -> Iterator[Sign]:
    """`skipped` has the words of each text that are known to be something else, as "May" can be."""
    skipped = skipped[0] | _inverted(source), skipped[1] | _inverted(rewrite)
    changed = [
        *_changed_joints(source, rewrite),
        *_changed_modals(source, rewrite, skipped),
        *_changed_affixes(source, rewrite),
    ]
    yield from map(Sign, changed)
    for meaning, (kind, sure_if_lost, sure_if_added) in MEANINGS.items():
        old, new = Cues(source, meaning, skipped[0]), Cues(rewrite, meaning, skipped[1])
        for cue, evidence, sure in _only_in(old, new, sure_if_lost, "lost"):
            if all(source.span(*cue) != it.source for it in changed):
                yield Sign(difference(kind, source.text, source.span(*cue), rewrite.text, None), evidence, 1, sure)
        for cue, evidence, sure in _only_in(new, old, sure_if_added, "added"):
            if all(rewrite.span(*cue) != it.rewrite for it in changed):
                yield Sign(difference(kind, source.text, None, rewrite.text, rewrite.span(*cue)), evidence, 1, sure)
