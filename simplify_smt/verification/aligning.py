"""Finds which sentences of a rewrite stand for which of its source, through splits, merges and reordering.

Sentences are linked a pair at a time, surest first, and linked sentences make a group. A link must account for words
that no earlier link has. Only sentences that share a rare word, or whose neighbours are linked, are ever compared, so
the time grows in step with the length.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from simplify_smt.english.differences import is_content, tokens
from simplify_smt.english.likeness import likeness, rarity
from simplify_smt.english.stems import stem

Aligned = tuple[list[int], list[int]]
"""Sentences of the source, and those of the rewrite that stand for them. Either may be empty."""

_MAX_USES = 40
"""A word in more sentences than this says too little about which is meant."""
_MAX_WORDS = 200
_CANDIDATES, _NEAR, _MAX_UNMATCHED_RUN = 3, 2, 3
_SURE = 0.45
"""The cosine at which two sentences that are each other's best match are linked, wherever they are."""
_ENOUGH_IN_PLACE, _ENOUGH_NEAR, _ENOUGH_FAR = 0.12, 0.2, 0.45
"""The share of an unlinked sentence that a link must account for."""
_MIN_MOVED_WORDS = 1.2
"""The weight of the words that must have gone from one group to the next for them to be joined: two or three."""
_UNLIKE, _ALIKE, _AT_MOST = 0.25, 0.65, 0.9
"""Between these cosines, one word stands ever better for another, but never as well as its own stem does."""


def words_of(text: str) -> list[str]:
    return [token.key.lower() for token in tokens(text, 0, len(text)) if token.key[0].isalnum()]


class _Side:
    def __init__(self, texts: Sequence[str]) -> None:
        self.keys = [tuple(words_of(text)) for text in texts]
        self.is_title = [text.rstrip()[-1:] not in ".!" for text in texts]
        self.words = [list(dict.fromkeys([*filter(is_content, key)] or key))[:_MAX_WORDS] for key in self.keys]
        self.weights = [np.array([rarity(word) for word in words]) + 0.05 for words in self.words]
        self.unexplained = [weights.copy() for weights in self.weights]
        self.links: list[set[int]] = [set() for _ in texts]
        self.unchanged: set[int] = set()

    def __len__(self) -> int:
        return len(self.keys)


def _is_figure(text: str) -> bool:
    return not any(map(str.isalpha, text))


def align(
    source: Sequence[str], rewrite: Sequence[str], may_link: Callable[[int, int], bool], doubtful: Collection[int]
) -> list[Aligned]:
    """Every sentence is in one group. Those of the rewrite that are `doubtful` are linked only on sure evidence."""
    aligner = _Aligner(source, rewrite, may_link)
    figures = [at for at, text in enumerate(rewrite) if _is_figure(text)]
    aligner.closed.update(figures)
    aligner.link_unchanged()
    aligner.link_sure()
    aligner.closed.update(doubtful)
    aligner.link_likely()
    aligner.closed.difference_update(figures)
    aligner.link_figures({at for at, text in enumerate(source) if _is_figure(text)}, figures)
    aligner.link_by_place()
    aligner.link_moved_words()
    return list(aligner.groups())


class _Aligner:
    def __init__(self, source: Sequence[str], rewrite: Sequence[str], may_link: Callable[[int, int], bool]) -> None:
        self._old, self._new, self._may_link = _Side(source), _Side(rewrite), may_link
        self.closed: set[int] = set()
        self._similar: list[tuple[int, int]] = []
        self._matches: dict[tuple[int, int], tuple[NDArray[np.float32], NDArray[np.float32]]] = {}

    def _match(self, old: int, new: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """How far each word of either sentence is found in the other, from 0 to 1."""
        if (old, new) not in self._matches:
            alike = likeness(self._old.words[old], self._new.words[new])
            alike = np.where(alike < 1, np.clip((alike - _UNLIKE) / (_ALIKE - _UNLIKE), 0, _AT_MOST), 1)
            self._matches[old, new] = alike.max(axis=1, initial=0), alike.max(axis=0, initial=0)
        return self._matches[old, new]

    def _link(self, old: int, new: int) -> None:
        self._old.links[old].add(new)
        self._new.links[new].add(old)
        if self._old.keys[old] == self._new.keys[new]:
            self._old.unchanged.add(old)
            self._new.unchanged.add(new)
        else:
            in_new, in_old = self._match(old, new)
            for unexplained, found in ((self._old.unexplained[old], in_new), (self._new.unexplained[new], in_old)):
                # A word that only has one like it here may yet be found itself in another sentence.
                unexplained *= np.where(found < 1, 1 - found / 2, 0)

    def _is_open(self, old: int, new: int) -> bool:
        return (
            0 <= old < len(self._old)
            and 0 <= new < len(self._new)
            and not (old in self._old.unchanged or new in self._new.unchanged or new in self.closed)
            and new not in self._old.links[old]
            and self._may_link(old, new)
        )

    def link_unchanged(self) -> None:
        """A sentence that is repeated is linked in turn, if the rewrite has it as often."""
        places: defaultdict[tuple[str, ...], Aligned] = defaultdict(lambda: ([], []))
        for number, side in enumerate((self._old, self._new)):
            for at, key in enumerate(side.keys):
                if not side.links[at] and not (number and at in self.closed):
                    places[key][number].append(at)
        for olds, news in places.values():
            for old, new in zip(olds, news, strict=True) if len(olds) == len(news) else ():
                self._link(old, new)

    def link_sure(self) -> None:
        bags = [
            {at: set(map(stem, words)) for at, words in enumerate(side.words) if not side.links[at]}
            for side in (self._old, self._new)
        ]
        uses = defaultdict(list)
        for old, bag in bags[0].items():
            for word in bag:
                uses[word].append(old)
        weight = defaultdict(lambda: 1.0, {word: 1 / math.log2(1 + len(its)) for word, its in uses.items()})
        scored = []
        for new, bag in bags[1].items():
            shared = Counter(old for word in sorted(bag) if len(its := uses.get(word, ())) <= _MAX_USES for old in its)
            drift = {old: abs(old / len(self._old) - new / len(self._new)) for old in shared}
            for old in heapq.nlargest(_CANDIDATES, shared, key=lambda it: shared[it] - drift[it]):
                sizes = [math.fsum(weight[it] for it in words) for words in (bag & bags[0][old], bag, bags[0][old])]
                scored.append((sizes[0] / math.sqrt(sizes[1] * sizes[2]) - drift[old] / 10, old, new))
        best_of_old, best_of_new = set[int](), set[int]()
        for score, old, new in sorted(scored, reverse=True):
            if self._is_open(old, new):
                if score >= _SURE and old not in best_of_old and new not in best_of_new:
                    self._link(old, new)
                best_of_old.add(old)
                best_of_new.add(new)
                self._similar.append((old, new))

    def _around(self, old: int, new: int) -> Iterator[tuple[int, int]]:
        """The pairs that a link makes likely."""
        steps = range(-_NEAR, _NEAR + 1)
        return ((old + one, new + other) for one in steps for other in steps if self._is_open(old + one, new + other))

    def _gains(self, old: int, new: int) -> tuple[float, float]:
        in_new, in_old = self._match(old, new)
        return float(self._old.unexplained[old] @ in_new), float(self._new.unexplained[new] @ in_old)

    def _share(self, old: int, new: int) -> float:
        """How much a link would account for, of whichever sentences have none yet."""
        sizes = [side.weights[at].sum() for side, at in ((self._old, old), (self._new, new)) if not side.links[at]]
        return min(self._gains(old, new)) / max(float(np.mean(sizes)), 1e-6) if sizes else 0.0

    def link_likely(self) -> None:
        """Spreads out from the links that there are, best first."""
        waiting: list[tuple[float, int, int, float]] = []

        def offer(old: int, new: int, enough: float) -> None:
            if (margin := self._share(old, new) - enough) > 0:
                heapq.heappush(waiting, (-margin, old, new, enough))

        ends = (-1, -1), (len(self._old), len(self._new))
        links = [(old, new) for old, news in enumerate(self._old.links) for new in news]
        for pair in {pair for link in (*ends, *links) for pair in self._around(*link)}:
            offer(*pair, _ENOUGH_NEAR)
        for pair in self._similar:
            if self._is_open(*pair):
                offer(*pair, _ENOUGH_FAR)
        while waiting:
            margin, old, new, enough = heapq.heappop(waiting)
            if not self._is_open(old, new):
                continue
            if self._share(old, new) - enough < -margin:
                offer(old, new, enough)
                continue
            self._link(old, new)
            for pair in self._around(old, new):
                offer(*pair, _ENOUGH_NEAR)

    def link_figures(self, olds: Collection[int], news: Sequence[int]) -> None:
        """A figure in a table belongs to its row, so it goes with the cell before it, wherever else it may be found."""
        for new in news:
            old = max(self._new.links[new - 1], default=len(self._old)) + 1 if new else 0
            if old in olds and not self._old.links[old]:
                self._link(old, new)
        if news:
            self.link_unchanged()

    def link_by_place(self) -> None:
        """Titles, and sentences with little in common, are linked if they lie between the same two links."""
        news = [new for new in range(len(self._new)) if self._new.links[new] or new not in self.closed]
        start, run = 0, list[int]()
        for new in (*news, None):
            if new is not None and not self._new.links[new]:
                run.append(new)
                continue
            end = len(self._old) if new is None else min(self._new.links[new])
            if run and 0 < end - start <= max(len(run), _MAX_UNMATCHED_RUN):
                self._link_runs(range(start, end), run)
            start, run = max(self._new.links[new]) + 1 if new is not None else 0, []

    def _link_runs(self, olds: range, news: Sequence[int]) -> None:
        if any(self._old.links[old] for old in olds):
            return
        if len(olds) == len(news):
            pairs = list(zip(olds, news, strict=True))
        else:
            pairs = [(old, new) for old in olds for new in news] if len(news) <= _MAX_UNMATCHED_RUN else []
        pairs = [pair for pair in pairs if self._is_open(*pair)]
        for pair in [it for it in pairs if self._old.is_title[it[0]] or self._share(*it) >= _ENOUGH_IN_PLACE]:
            self._link(*pair)

    def link_moved_words(self) -> None:
        """A clause may have gone from one sentence to its neighbour."""
        for old, new in [(old, new) for old, news in enumerate(self._old.links) for new in sorted(news)]:
            for pair in ((old, new - 1), (old, new + 1)):
                if self._is_open(*pair) and min(self._gains(*pair)) >= _MIN_MOVED_WORDS:
                    self._link(*pair)

    def groups(self) -> Iterator[Aligned]:
        done: set[int] = set()
        for first in range(len(self._old)):
            olds, news = [first] * (first not in done), set[int]()
            done.add(first)
            for old in olds:
                for new in self._old.links[old] - news:
                    news.add(new)
                    olds += self._new.links[new] - done
                    done |= self._new.links[new]
            if olds:
                yield sorted(olds), sorted(news)
        yield from (([], [new]) for new, links in enumerate(self._new.links) if not links)
