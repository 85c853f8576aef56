"""Turns noisy sentence pairs into examples to learn from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from sys import intern

from simplify_smt.engines.editnts.programs import Change, Step, apply_changes, changes_of, expert_program
from simplify_smt.english import wordlists
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence

MAX_TOKENS = 80
MIN_SHARED = 0.35
MAX_ADDED = 5
MAX_REPLACED = 6
_SMALL_WORDS = wordlists.words("function words") | wordlists.words("small words")


@dataclass(frozen=True)
class Example:
    words: tuple[str, ...]
    tags: Sequence[str]
    program: Sequence[Step]


def content_words(words: Iterable[str]) -> set[str]:
    return {word for word in words if word not in _SMALL_WORDS and word[0].isalnum()}


def _clusters(changes: Iterable[Change]) -> list[list[Change]]:
    """Changes with only one word between them are parts of one rewrite."""
    clusters: list[list[Change]] = []
    for change in changes:
        if clusters and change.start - clusters[-1][-1].end <= 1:
            clusters[-1].append(change)
        else:
            clusters.append([change])
    return clusters


def _is_local(added: list[str], deleted: list[str], unlearnable: set[str]) -> bool:
    """Whether a rewrite is short, and says nothing that the source does not."""
    if not unlearnable.isdisjoint(added + deleted):
        return False
    if content_words(added) and not any(word[0].isalnum() for word in deleted):
        return False
    return not added or (len(added) <= MAX_ADDED and len(deleted) <= MAX_REPLACED)


def filtered_target(source: Sequence[str], simple: Sentence) -> Sequence[str]:
    """The simple side with only those of its rewrites that could be told from the source. The rest are undone."""
    target = simple.words()
    changes = list(changes_of(expert_program(source, target)))
    added = Counter(word for change in changes for word in change.words)
    if len(target) - added.total() < MIN_SHARED * max(len(source), len(target)):
        return source
    moved = content_words(word for change in changes for word in source[change.start : change.end] if word in added)
    facts = content_words(
        word
        for word, tag in zip(target, load_tagger().tags(simple), strict=True)
        if word in added and (tag in ("NAME", "NUM") or any(map(str.isdigit, word)))
    )
    local = []
    for cluster in _clusters(changes):
        new = [word for change in cluster for word in change.words]
        old = [word for change in cluster for word in source[change.start : change.end]]
        if _is_local(new, old, moved | facts):
            local += cluster
    return apply_changes(source, local)


def examples_of(pairs: Iterable[tuple[str, str]], *, filters: bool) -> Iterator[Example]:
    """Leaves out pairs that are too long, that are repeats, or whose sides are the same."""
    tagger, seen = load_tagger(), set()
    for complex_side, simple_side in pairs:
        sentence, simple = Sentence(complex_side), Sentence(simple_side)
        if max(len(sentence), len(simple)) > MAX_TOKENS:
            continue
        source = tuple(map(intern, sentence.words()))
        target = tuple(map(intern, filtered_target(source, simple) if filters else simple.words()))
        if source != target and (source, target) not in seen:
            seen.add((source, target))
            yield Example(source, tagger.tags(sentence), expert_program(source, target))
