"""Sentences of a source with those that stand for them in its rewrite, and the verdict on them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from simplify_smt.english.differences import is_content
from simplify_smt.guards.facts.problems import Problem
from simplify_smt.guards.verifying import Pair, Verdict
from simplify_smt.text.edits import LINE_END
from simplify_smt.verification.aligning import Aligned, align, words_of
from simplify_smt.verification.pasted import as_prose, chatter
from simplify_smt.verification.sentences import Said

Judge = Callable[[Sequence[Pair]], list[Verdict]]
_CONTEXT_SENTENCES = 3


class Group(NamedTuple):
    change: str
    """One of "unchanged", "reworded", "dropped", "added" and "ignored", which is for a preamble or a new heading."""
    source: str
    rewrite: str
    source_line: int | None
    """In a Word file, the number of the paragraph."""
    rewrite_line: int | None
    problems: tuple[Problem, ...] = ()

    @property
    def passed(self) -> bool:
        return not self.problems


class Text(NamedTuple):
    sentences: Sequence[Said]
    whole: str
    """With what is not read as prose, such as code."""
    is_word_file: bool
    """If so, it has its own headers and notes, and `whole` lacks the addresses of its links."""


def paired(source: Sequence[Said], rewrite: Sequence[Said], judge: Judge) -> list[tuple[Group, list[Said]]]:
    """Each line against the one in its place."""
    lines = list(zip(source, rewrite, strict=True))
    verdicts = judge([Pair(old.text, new.text) for old, new in lines])
    return [
        (Group(_change(old.text, new.text), old.text, new.text, old.line, new.line, verdict.problems), [old])
        for (old, new), verdict in zip(lines, verdicts, strict=True)
    ]


def _change(old: str, new: str) -> str:
    return "unchanged" if old == new else "reworded" if old and new else "dropped" if old else "added"


def aligned(source: Text, rewrite: Text, judge: Judge) -> list[tuple[Group, list[Said]]]:
    """Each group with its sentences of the source, in their order. What was added follows the group before it."""
    return list(_Grouper(source, rewrite, judge).groups())


class _Grouper:
    def __init__(self, source: Text, rewrite: Text, judge: Judge) -> None:
        self._source, self._rewrite, self._judge = source, rewrite, judge
        self._old, self._new = source.sentences, rewrite.sentences
        self._chatter = chatter(self._new, source.whole)
        self._unread = _unread(source), _unread(rewrite)

    def _may_link(self, old: int, new: int) -> bool:
        """A new heading is no part of the sentence under it."""
        return not (self._new[new].is_heading and self._old[old].text.endswith(".") and len(self._new) > 1)

    def _pair(self, group: Aligned) -> Pair:
        olds, news = [self._old[at] for at in group[0]], [self._new[at] for at in group[1]]
        around = self._old[max(group[0][0] - _CONTEXT_SENTENCES, 0) : group[0][-1] + _CONTEXT_SENTENCES + 1]
        return Pair(" ".join(it.text for it in olds), as_prose(news, olds), " ".join(it.text for it in around))

    def _verdicts(self, groups: Sequence[Aligned]) -> list[Verdict]:
        return self._judge([self._pair(group) for group in groups])

    def groups(self) -> Iterator[tuple[Group, list[Said]]]:
        found = align([it.text for it in self._old], [it.text for it in self._new], self._may_link, self._chatter)
        both = [group for group in found if all(group)]
        verdicts = self._verdicts(both)
        lone = {old for olds, news in found if not news for old in olds}, {new[0] for old, new in found if not old}
        self._mend(both, verdicts, lone)
        places = {new: olds[-1] for olds, news in both for new in news}
        ordered = [((group[0][0], -1), group, it.problems) for group, it in zip(both, verdicts, strict=True)]
        ordered += (((old, -1), ([old], []), ()) for old in lone[0])
        after = -1
        for new in range(len(self._new)):
            after = places.get(new, after)
            if new in lone[1]:
                ordered.append(((after, new), ([], [new]), ()))
        for _, (olds, news), problems in sorted(ordered, key=lambda it: it[0]):
            group = self._both(olds, news, problems) if olds and news else self._alone(olds, news)
            yield group, [self._old[at] for at in olds]

    def _mend(self, groups: list[Aligned], verdicts: list[Verdict], lone: tuple[set[int], set[int]]) -> None:
        """A group that fails takes in sentences within or beside it that have no group, if it then passes."""
        trials: list[tuple[int, Aligned, int, set[int]]] = []
        for number, (olds, news) in enumerate(groups):
            for side, mine in enumerate((olds, news)) if not verdicts[number] else ():
                for more in self._extras(mine, lone[side], self._new if side else self._old):
                    wider = sorted([*mine, *more])
                    if not side or all(at not in self._chatter and self._may_link(olds[0], at) for at in more):
                        trials.append((number, (olds, wider) if side else (wider, news), side, more))
        for (number, group, side, more), verdict in zip(trials, self._verdicts([it[1] for it in trials]), strict=True):
            if verdict and not verdicts[number] and more <= lone[side]:
                groups[number], verdicts[number] = group, verdict
                lone[side].difference_update(more)

    @staticmethod
    def _extras(mine: list[int], lone: set[int], sentences: Sequence[Said]) -> Iterator[set[int]]:
        """Each neighbour, and then all the items that its list has besides."""
        yield from ({at} for at in sorted(lone & {mine[0] - 1, mine[-1] + 1}))
        items: set[int] = set()
        for at in mine:
            while (at := at + 1) in lone and sentences[at].is_listed:
                items.add(at)
        if items - {mine[-1] + 1}:
            yield items

    def _both(self, olds: list[int], news: list[int], problems: tuple[Problem, ...]) -> Group:
        old, new, _ = self._pair((olds, news))
        for address in (it for at in news for it in self._new[at].addresses if not self._source.is_word_file):
            if address not in new and address not in self._source.whole:
                problems += (Problem("link", f'a link leads to "{address}", which the source does not have'),)
        return Group(_change(old, new), old, new, self._old[olds[0]].line, self._new[news[0]].line, problems)

    def _alone(self, olds: list[int], news: list[int]) -> Group:
        said = self._old[olds[0]] if olds else self._new[news[0]]
        words = words_of(said.text)
        is_elsewhere = f" {' '.join(words)} " in self._unread[bool(olds)]
        if olds:
            problem = Problem("omission", "the rewrite has nothing for this", (0, len(said.text)))
            group = Group("dropped", said.text, "", said.line, None, (problem,))
            is_harmless = said.is_aside and not self._rewrite.is_word_file
        else:
            problem = Problem("addition", "the source has nothing for this", None, (0, len(said.text)))
            group = Group("added", "", said.text, None, said.line, (problem,))
            is_signpost = said.is_heading or (said.text.endswith(":") and not any(map(is_content, words)))
            is_harmless = news[0] in self._chatter or (is_signpost and not any(map(str.isdigit, said.text)))
        return group._replace(change="ignored", problems=()) if is_elsewhere or is_harmless else group


def _unread(text: Text) -> str:
    """The words of the lines that gave no sentence, such as code, which the other format may read as prose."""
    read = {line for it in text.sentences for line in range(it.line, it.last_line + 1)}
    lines = (line for number, line in enumerate(LINE_END.split(text.whole), 1) if number not in read)
    return f" {' '.join(word for line in lines for word in words_of(line))} "
