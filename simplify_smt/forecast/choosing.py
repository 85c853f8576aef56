"""Finds the set of changes with the highest total score. The search is exact."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Candidate(NamedTuple):
    start: int
    end: int
    scores: Sequence[float]
    """With 0, 1, … tokens between it and the change before. The last is for any more, or for no such change."""
    least_distance: int
    label: int


class _Path(NamedTuple):
    score: float
    label: int
    before: "_Path | None"


def choose(candidates: Iterable[Candidate]) -> list[int]:
    """The labels of the best candidates that do not overlap, from left to right."""
    ending: dict[int, _Path] = {}
    # The best of the paths that end before `reached`, which is too far back to affect a score.
    settled, reached = _Path(0, -1, None), 0
    for start, end, scores, least_distance, label in sorted(candidates):
        far = len(scores) - 1
        while reached <= start - far:
            settled, reached = max(settled, ending.pop(reached, settled), key=_score), reached + 1
        paths = [_Path(settled.score + scores[far], label, settled)]
        for distance in range(least_distance, far):
            if near := ending.get(start - distance):
                paths.append(_Path(near.score + scores[distance], label, near))
        ending[end] = max(ending.get(end, paths[0]), *paths, key=_score)
    best, labels = max([settled, *ending.values()], key=_score), []
    while best.before:
        labels.append(best.label)
        best = best.before
    return labels[::-1]


def _score(path: _Path) -> float:
    return path.score
