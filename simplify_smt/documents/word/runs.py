"""Makes cuts in runs: in place, or by splitting them so that a change can be tracked or commented on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from operator import attrgetter

from simplify_smt.documents.word.names import Element, Names, parent_of, set_text
from simplify_smt.documents.word.paragraph import Cut
from simplify_smt.text.edits import apply_edits

AUTHOR = "simplify-smt"
_SPAN = attrgetter("start", "end")


def _by_element(changes: Iterable[Sequence[Cut]]) -> dict[Element, list[Cut]]:
    grouped = defaultdict(list)
    for cuts in changes:
        for cut in cuts:
            grouped[cut.element].append(cut)
    for cuts in grouped.values():
        cuts.sort(key=lambda cut: (cut.start, cut.end))
    return grouped


def _drop_if_empty(w: Names, run: Element) -> None:
    if all(w.of(child) == "rPr" for child in run):
        parent_of(run).remove(run)


def rewrite(w: Names, changes: Iterable[Sequence[Cut]]) -> None:
    """Changes the text, and adds no markup."""
    for element, cuts in _by_element(changes).items():
        if text := apply_edits(element.text or "", cuts):
            set_text(element, text)
        else:
            run = parent_of(element)
            run.remove(element)
            _drop_if_empty(w, run)


class Splitter:
    """Gives each change elements of its own. With `ids` they are revisions, which have no date."""

    def __init__(self, w: Names, ids: Iterator[str] | None) -> None:
        self._w, self._ids, self.tracks = w, ids, ids is not None

    def split(self, changes: Sequence[Sequence[Cut]]) -> list[list[Element]]:
        """Makes one paragraph's changes, and gives the elements of each in order."""
        # Comments may overlap, and share their ends.
        cuts_in = {it: sorted(dict.fromkeys(cuts), key=_SPAN) for it, cuts in _by_element(changes).items()}
        made: dict[Cut, list[Element]] = {}
        for run in dict.fromkeys(map(parent_of, cuts_in)):
            for element in list(self._pieces(run, cuts_in, made)):
                run.addprevious(element)
            parent_of(run).remove(run)
        return [self._insertions_last([element for cut in cuts for element in made[cut]]) for cuts in changes]

    def _blank(self, run: Element) -> Element:
        blank = self._w.new("r", *map(deepcopy, run.iterchildren(self._w("rPr"))))
        blank.attrib.update(run.attrib)
        return blank

    def _pieces(
        self, run: Element, cuts_in: dict[Element, list[Cut]], made: dict[Cut, list[Element]]
    ) -> Iterator[Element]:
        w, kept = self._w, []
        blank = self._blank(run)
        for child in list(run):
            if child not in cuts_in:
                kept += [child] if w.of(child) != "rPr" else []
                continue
            text, done = child.text or "", 0
            for cut in cuts_in[child]:
                if done < cut.start:
                    kept.append(w.text(text[done : cut.start]))
                if kept:
                    yield _filled(blank, *kept)
                made[cut] = list(self._changed(blank, cut, text[cut.start : cut.end]))
                yield from made[cut]
                kept, done = [], max(done, cut.end)
            if done < len(text):
                kept.append(w.text(text[done:]))
        if kept:
            yield _filled(blank, *kept)

    def _changed(self, blank: Element, cut: Cut, old: str) -> Iterator[Element]:
        w = self._w
        parts = cut.runs or ((cut.replacement, None),)
        runs = [_filled(blank if like is None else self._blank(like), w.text(text)) for text, like in parts]
        # A cut that changes nothing is the place for the end of a comment.
        if self._ids is None or not (old or cut.replacement or w.of(cut.element) != "t"):
            yield from runs
            return
        if old or w.of(cut.element) != "t":
            gone = w.text(old, "delText") if old else deepcopy(cut.element)
            yield w.new("del", _filled(blank, gone), id=next(self._ids), author=AUTHOR)
        if cut.replacement:
            yield w.new("ins", *runs, id=next(self._ids), author=AUTHOR)

    def _insertions_last(self, elements: list[Element]) -> list[Element]:
        """New words should follow all of the old ones, and not stand in the middle of them."""
        w = self._w
        for place in range(len(elements) - 1):
            one, other = elements[place : place + 2]
            if (w.of(one), w.of(other)) == ("ins", "del"):
                following = (sibling for sibling in one.itersiblings() if w.of(sibling) != "proofErr")
                if next(following, None) is other:
                    other.addnext(one)
                    elements[place : place + 2] = other, one
        return elements


def _filled(blank: Element, *children: Element) -> Element:
    run = deepcopy(blank)
    run.extend(children)
    return run
