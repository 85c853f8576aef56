"""Follows words into a rewrite of their sentence, where they may have moved or been reworded."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from simplify_smt.english import wordlists
from simplify_smt.english.differences import Token, is_content, tokens
from simplify_smt.english.likeness import likeness
from simplify_smt.english.stems import stem
from simplify_smt.text.edits import OPAQUE, Span

_ALIKE_IN_PLACE, _ALIKE_ANYWHERE = 0.2, 0.4
"""How alike two words must be for one to stand for the other."""
_MAX_STRANGERS = 1
"""How many words from elsewhere in the sentence may come between those that are followed."""
_STOPS = frozenset(".;!?")


def _keys(found: Sequence[Token], opaque: Iterable[int]) -> list[str]:
    names = iter(opaque)
    return [f"{OPAQUE}{next(names)}" if it.key == OPAQUE else stem(it.key.removesuffix("'s")) for it in found]


def _is_word(token: Token) -> bool:
    return token.key[0].isalnum() or token.key == OPAQUE


def _common_runs(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[range, int]]:
    """Each longest run of old keys that the new ones have too, and how far it has moved."""
    places = defaultdict(list)
    for at, key in enumerate(new):
        places[key].append(at)
    for start, key in enumerate(old):
        for at in places[key]:
            if not (start and at and old[start - 1] == new[at - 1]):
                end, shift = start, at - start
                while end < len(old) and end + shift < len(new) and old[end] == new[end + shift]:
                    end += 1
                yield range(start, end), shift


class Following:
    def __init__(self, old: str, new: str, order: Sequence[int], wanted: Iterable[Span]) -> None:
        """`order` has the old offset of each opaque piece of `new`. `wanted` are the spans that will be asked for."""
        self.old, self.new = tokens(old, 0, len(old)), tokens(new, 0, len(new))
        self._to: dict[int, int] = {}
        self._from: dict[int, int] = {}
        self._telling = {at for at, token in enumerate(self.old) if is_content(token.key)}
        marked = [self._within(*span) for span in wanted]
        small = {at for span in marked if self._telling.isdisjoint(span) for at in span if _is_word(self.old[at])}
        old_keys = _keys(self.old, (it.start for it in self.old if it.key == OPAQUE))
        self._match(old_keys, _keys(self.new, order), self._telling | small, {at for span in marked for at in span})

    def _match(self, old: Sequence[str], new: Sequence[str], telling: set[int], marked: set[int]) -> None:
        """The longest runs first, in any order. Small words alone match only at either end of the text."""

        def rank(found: tuple[range, int]) -> tuple[int, int, bool, float]:
            run, shift = found
            distance = abs(run.start / len(old) - (run.start + shift) / len(new))
            return -len(telling.intersection(run)), -len(run), marked.isdisjoint(run), distance

        for run, shift in sorted(_common_runs(old, new), key=rank):
            free = [at for at in run if at not in self._to and at + shift not in self._from]
            at_an_end = run.start == shift == 0 or (run.stop, run.stop + shift) == (len(old), len(new))
            if at_an_end or not telling.isdisjoint(free):
                self._to.update((at, at + shift) for at in free)
                self._from.update((at + shift, at) for at in free)

    def _within(self, start: int, end: int) -> range:
        found = [at for at, token in enumerate(self.old) if token.start < end and start < token.end]
        return range(found[0], found[-1] + 1) if found else range(0)

    def character(self, offset: int) -> int | None:
        """Where a character is now, if its word is there letter for letter."""
        for at in self._within(offset, offset + 1):
            if at in self._to and (now := self.new[self._to[at]]).key.lower() == self.old[at].key.lower():
                return now.start + offset - self.old[at].start
        return None

    def has_old_words(self, start: int, end: int) -> bool:
        """Whether new[start:end] has any content word of the old text."""
        return any(self._from.get(at) in self._telling for at, it in enumerate(self.new) if start <= it.start < end)

    def span(self, start: int, end: int) -> Span | None:
        """Where the words of old[start:end] are now, or those that stand for them. None if lost or scattered."""
        mine = self._within(start, end)
        telling = [at for at in mine if at in self._telling] or mine
        found = {self._to[at] for at in telling if at in self._to}
        for gap in self._gaps(mine):
            found.update(self._stand_ins(gap, mine, is_found=bool(found)))
        if not found:
            return None
        first, last = min(found), max(found)
        between = (self._from.get(at) for at in range(first, last))
        if sum(at in self._telling and at not in mine for at in between) > _MAX_STRANGERS:
            return None
        while first and self._belongs(first - 1, mine, mine[0], first):
            first -= 1
        while last + 1 < len(self.new) and self._belongs(last + 1, mine, mine[-1], last):
            last += 1
        low = self.new[first].start if start <= self.old[mine[0]].start else self.character(start)
        high = self.new[last].end - 1 if end >= self.old[mine[-1]].end else self.character(end - 1)
        return None if low is None or high is None or high < low else (low, high + 1)

    def _belongs(self, at: int, mine: range, edge: int, beside: int) -> bool:
        """Whether a small word or a mark, next to the words found so far, is one of them."""
        if at in self._from:
            return self._from[at] in mine
        key = self.old[edge].key.lower()
        return edge not in self._telling and self.new[at].key.lower() == key != self.new[beside].key.lower()

    def _gaps(self, mine: range) -> Iterator[range]:
        """The runs of old tokens with no match that reach into these."""
        end = -1
        for at in mine:
            if at > end and at not in self._to:
                start = end = at
                while start and start - 1 not in self._to:
                    start -= 1
                while end < len(self.old) and end not in self._to:
                    end += 1
                yield range(start, end)

    def _beside(self, gap: range) -> tuple[range, range]:
        """The new tokens with no match that follow what came before a gap, and that come before what followed it."""
        start = end = self._to[gap.start - 1] + 1 if gap.start else 0
        while end < len(self.new) and end not in self._from:
            end += 1
        after = range(start, end)
        start = end = self._to.get(gap.stop, len(self.new))
        while start and start - 1 not in self._from:
            start -= 1
        return after, range(start, end)

    def _stand_ins(self, gap: range, mine: range, *, is_found: bool) -> Sequence[int]:
        """The new words that stand for those of mine in a gap."""
        lost = [at for at in gap if at in mine and _is_word(self.old[at])]
        if not lost or (is_found and self._telling.isdisjoint(lost)):
            return ()
        rivals = [at for at in gap if at in self._telling]
        is_all_mine = all(at in mine for at in rivals)
        after, before = self._beside(gap)
        if after and after == before:
            words = self._trimmed(after, gap, mine)
            offered = [at for at in after if is_content(self.new[at].key)]
            # Small words beside a new stop only start the next sentence.
            has_stop = not _STOPS.isdisjoint(self.new[at].key for at in (words if offered else after))
            if is_all_mine and not has_stop and len(words) <= 2 * len(lost) + 2:
                return words
            in_step = zip(rivals, offered, strict=True) if len(rivals) == len(offered) else ()
            alike = self._alike(rivals, offered, mine, _ALIKE_IN_PLACE)
            if offered:
                return alike or [new for old, new in in_step if old in mine]
        unmatched = [at for at in sorted(self._telling) if at not in self._to]
        offered = [at for at, token in enumerate(self.new) if at not in self._from and is_content(token.key)]
        if not is_found and (alike := self._alike(unmatched, offered, lost, _ALIKE_ANYWHERE)):
            return alike
        # With words of mine beside the gap, only what stands beside those can be meant.
        sides = [(after, gap.start - 1), (before, gap.stop)]
        sides = [(run, at) for run, at in sides if (at in mine or not is_found) and set(run) & set(offered)]
        if len(sides) != 1:
            return ()
        if is_all_mine and all(at in mine for at in unmatched):
            words = self._trimmed(sides[0][0], range(gap.start - 1, gap.stop + 1), range(lost[0], lost[-1] + 1))
            return words if len(words) <= len(lost) + 1 else ()
        return self._alike(unmatched, [at for at in offered if at in sides[0][0]], lost, _ALIKE_IN_PLACE)

    def _trimmed(self, run: range, gap: range, mine: range) -> Sequence[int]:
        """Without marks and articles at its ends, nor small words at an end where the gap reaches past mine."""
        words = [at for at in run if _is_word(self.new[at])]
        telling = [at for at in words if is_content(self.new[at].key)] or words
        if not words:
            return ()
        first = telling[0] if gap.start < mine.start else words[0]
        last = telling[-1] if gap.stop > mine.stop else words[-1]
        articles = wordlists.words("articles")
        first += first < last and self.new[first].key.lower() in articles
        last -= first < last and self.new[last].key.lower() in articles
        return range(first, last + 1)

    def _alike(self, old: Sequence[int], new: Sequence[int], mine: Sequence[int], least: float) -> list[int]:
        """Pairs the words off, most alike first, and gives the partners of mine."""
        if not old or not new:
            return []
        scores = likeness([self.old[at].key.lower() for at in old], [self.new[at].key.lower() for at in new])
        partners = []
        while scores.max() >= least:
            row, column = divmod(int(scores.argmax()), len(new))
            partners += [new[column]] * (old[row] in mine)
            scores[row, :] = scores[:, column] = -1
        return partners
