"""Compares the small words that a claim hangs on: negations, obligations, hedges, conditions and exceptions."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from simplify_smt.english.likeness import likeness, rarity, same_stem
from simplify_smt.english.phrases import phrases, rows
from simplify_smt.english.wordlists import words
from simplify_smt.guards.facts.problems import Problem, Sign, difference
from simplify_smt.guards.facts.wording import Wording
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text.edits import Span


class Meaning(NamedTuple):
    kind: str
    sure_if_lost: bool
    sure_if_added: bool


MEANINGS = {
    "negation": Meaning("negation", True, True),
    "duty": Meaning("obligation", True, False),
    "advice": Meaning("obligation", True, False),
    "possibility": Meaning("hedge", True, False),
    "doubt": Meaning("hedge", True, False),
    "frequency": Meaning("hedge", True, False),
    "condition": Meaning("condition", True, False),
    "exception": Meaning("exception", True, True),
    "restriction": Meaning("condition", False, False),
}
"""The lists in english/facts.txt. A difference that is not sure is weighed with the others."""
_PREFIXES = (*words("negative prefixes"), *words("doubtful negative prefixes"))
_AFTER_A_VERB = tags.mask("DET PRON PREP WH ADV NUM")
_ALIKE = 0.6


def _affixed(word: str) -> str:
    """What a word such as "unsafe" or "harmless" denies."""
    stems = [word.removeprefix(prefix) for prefix in _PREFIXES] + [word.removesuffix("less")]
    return next((stem for stem in stems if 3 < len(stem) < len(word) and rarity(stem) < 1), "")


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

    def head(self, cue: Span) -> str:
        """The word that a cue is about, if its clause has one."""
        clause = self.text.words[cue[1] - 1].clause
        after = (self.text.words[at] for at in self.text.content if at >= cue[1])
        return next((word.text for word in after if word.clause == clause), "")

    def governs(self, at: int) -> bool:
        """Whether any cue in a word's sentence may be about it."""
        word = self.text.words[at]
        near = (it for it in self.all if self.text.words[it[0]].sentence == word.sentence)
        return any(start <= at or self.text.words[start].clause == word.clause for start, _ in near)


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


def _is_bare(cue: Span, mine: Cues, theirs: Cues) -> bool:
    """Whether the other text says what a cue is about, with no such cue."""
    if not (head := mine.head(cue)):
        return False
    plain = theirs.text.plain
    places = [at for at, word in enumerate(plain) if same_stem(word, head)]
    if not places and theirs.text.content:
        alike = likeness([head], [plain[at] for at in theirs.text.content])[0]
        places = [at for at, it in zip(theirs.text.content, alike, strict=True) if it > _ALIKE]
    return bool(places) and not any(map(theirs.governs, places))


def _only_in(mine: Cues, theirs: Cues, sure: bool, change: str) -> Iterator[tuple[Span, str]]:
    """Each cue that the other text lacks, with the name of its weight if that is not sure."""
    # A word that both texts share cannot stand for a cue that only one of them has.
    spare = Counter(theirs.text.word(it[0]) for it in theirs.all if it not in theirs.firm)
    spare -= Counter(mine.text.word(it[0]) for it in mine.all if it not in mine.firm)
    partners = theirs.firm or spare
    if change == "added" and mine.meaning == "condition":
        sure = not theirs.text.find("like a condition")
    for cue in mine.text.find(mine.meaning):
        if cue in mine.all and _is_cut_out(cue, mine, theirs):
            yield cue, ""
        elif cue not in mine.firm:
            continue
        elif not partners:
            bare = mine.meaning == "negation" and _is_bare(cue, mine, theirs)
            yield cue, "" if sure or bare else f"{mine.meaning} {change}"
        elif len(mine.firm) > len(theirs.firm) and _is_bare(cue, mine, theirs):
            yield cue, f"{mine.meaning} {change} in part"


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
        alone = len(old) == len(new) == 1 and source.words[-1].sentence == rewrite.words[-1].sentence
        if not rivals and alone and new[0][1] == negated and word not in ("will", "would"):
            rivals = new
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


def cue_words(text: Wording) -> set[int]:
    """The words that are checked as cues, and so are no content."""
    return {
        at
        for name in (*MEANINGS, "modals", "lower bound before", "upper bound before")
        for it in text.find(name)
        for at in range(*it)
    }


def compare_cues(source: Wording, rewrite: Wording, skipped: tuple[set[int], set[int]]) -> Iterator[Sign]:
    """`skipped` has the words of each text that are known to be something else, as "May" can be."""
    changed = [*_changed_modals(source, rewrite, skipped), *_changed_affixes(source, rewrite)]
    yield from map(Sign, changed)
    for meaning, (kind, sure_if_lost, sure_if_added) in MEANINGS.items():
        old, new = Cues(source, meaning, skipped[0]), Cues(rewrite, meaning, skipped[1])
        for cue, evidence in _only_in(old, new, sure_if_lost, "lost"):
            if all(source.span(*cue) != it.source for it in changed):
                yield Sign(difference(kind, source.text, source.span(*cue), rewrite.text, None), evidence)
        for cue, evidence in _only_in(new, old, sure_if_added, "added"):
            if all(rewrite.span(*cue) != it.rewrite for it in changed):
                yield Sign(difference(kind, source.text, None, rewrite.text, rewrite.span(*cue)), evidence)
