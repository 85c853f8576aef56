"""Makes one finding of anyone's rewrite of a stretch of prose.

    stretch = Stretch(paragraph, start, end)                 # the paragraph's prose, and a sentence's span in it
    reply = write(stretch.shown)                             # "⟦1⟧ is called by the server."
    finding = stretch.rewritten(reply, "rule", "message")    # None if nothing changes; raises Refused

**What a writer sees.** `shown` is one line of plain text. Links and emphasis are just their words, an entity is its
character, and note marks are not there. Each opaque piece (inline code, a field, a picture, a formula, a template tag)
is a numbered placeholder, which the reply must have exactly once, in any order. To build a reply from parts of the
paragraph, take them from `part(start, end)`, and never from the prose, where all opaque pieces look the same. Verify
a reply against `shown`.

**What is refused here,** as `Refused` with a `cause` and a message fit for the writer: a lost or repeated placeholder,
a changed quotation, code or another language, and any new markup, address or list (`guards/replies.py`).

**What happens to the markup.** An engine need not know of it. When the finding is placed, `Document.carry` finds the
words of each link, emphasis and note mark in the rewrite, and cuts the fix again around them. Applied findings within
the stretch become part of it. If the markup cannot follow, the finding is dropped whole, and listed with the reason in
`RevisedPart.refused`. `RevisedPart.refusal(index, finding)` gives that answer beforehand.
"""

import re
from collections.abc import Iterator, Sequence

from simplify_smt.english.differences import Change, changes, plainly_typed
from simplify_smt.guards.prose import screen
from simplify_smt.guards.replies import Refused, check_is_text, check_quotations
from simplify_smt.text.edits import OPAQUE, Edit, Span
from simplify_smt.text.findings import REWRITE, Finding, Fix, Paragraph

__all__ = ["Refused", "Stretch", "typed_like"]

MAX_CHARACTERS = 4000
_OPAQUE = re.compile(OPAQUE)
_SPACE = re.compile(r"[^\S\u00a0\u202f]+")
_OPENING_QUOTE = re.compile(r"(?<![^\s(\[—–])['\"](?=\S)")
_CURLY = str.maketrans("'\"", "’”")


class Stretch:
    def __init__(self, paragraph: str, start: int, end: int, labels: Sequence[str] = ()) -> None:
        """`labels` may say how to show each opaque piece of the paragraph. One that is "" gets its placeholder."""
        text = paragraph[start:end]
        self._paragraph, self.start = paragraph, start + len(text) - len(text.lstrip())
        self.end = self.start + len(text.strip())
        places = [found.start() for found in _OPAQUE.finditer(paragraph, self.start, self.end)]
        given = labels[paragraph.count(OPAQUE, 0, self.start) :] if places and labels else [""] * len(places)
        self._labels = {at: " ".join(given[n].split()) or f"⟦{n + 1}⟧" for n, at in enumerate(places)}
        self.shown = self.part(self.start, self.end)

    def part(self, start: int, end: int) -> str:
        """paragraph[start:end] as it is shown."""
        text = _OPAQUE.sub(lambda found: self._labels[start + found.start()], self._paragraph[start:end])
        return _SPACE.sub(" ", text)

    def rewritten(self, reply: str, rule: str, message: str) -> Finding | None:
        """An applied finding over the whole stretch, whose one fix is the smallest readable set of edits."""
        if max(len(reply), self.end - self.start) > MAX_CHARACTERS:
            raise Refused("length", f"it is over {MAX_CHARACTERS:,} characters")
        if not any(map(str.isalnum, reply)):
            raise Refused("empty", "it has no words")
        check_is_text(self.shown, reply)
        paragraph, start, end = self._paragraph, self.start, self.end
        new, order = self._with_opaque_pieces(_SPACE.sub(" ", reply).strip())
        check_quotations(paragraph, start, end, new)
        new = typed_like(paragraph, new)
        edits = tuple(
            Edit(low, high, paragraph[low:high], new[new_low:new_high], message, rule)
            for low, high, new_low, new_high in self._changes(new, order)
        )
        if not edits:
            return None
        fix = Fix(edits, () if order == sorted(order) else tuple(order))
        finding = Finding(REWRITE, rule, start, end, paragraph[start:end], message, True, (fix,))
        if not screen(Paragraph(paragraph, [(start, end)], [finding])):
            raise Refused("code", "it changes code, a table or words in another language")
        return finding

    def _with_opaque_pieces(self, reply: str) -> tuple[str, list[int]]:
        """The reply as prose, and where each of its opaque pieces is in the paragraph."""
        if not self._labels:
            return reply, []
        labels = sorted(set(self._labels.values()), key=len, reverse=True)
        pattern = re.compile("|".join(map(_as_a_whole, labels)))
        # The same words may also stand in the stretch as prose, so each is known by its turn.
        turns: dict[str, list[int | None]] = {label: [] for label in labels}
        done = self.start
        for at in (*self._labels, self.end):
            for found in pattern.finditer(self.part(done, at)):
                turns[found[0]].append(None)
            if at in self._labels:
                turns[self._labels[at]].append(at)
            done = at + 1
        said = pattern.findall(reply)
        for label, its in turns.items():
            if said.count(label) != len(its):
                times = "once" if len(its) == 1 else f"{len(its)} times"
                raise Refused("placeholder", f'it must have "{label}" exactly {times}')
        places = [turns[label].pop(0) for label in said]
        waiting = iter(places)
        new = pattern.sub(lambda found: found[0] if next(waiting) is None else OPAQUE, reply)
        return new, [at for at in places if at is not None]

    def _changes(self, new: str, order: Sequence[int]) -> Iterator[Change]:
        """The opaque pieces stay where they are, and the words move round them, unless they change places."""
        fixed: list[Span] = []
        for at, found in zip(order, _OPAQUE.finditer(new), strict=True):
            if not fixed or fixed[-1][0] < at:
                fixed.append((at, found.start()))
        start, new_start = self.start, 0
        for end, new_end in (*fixed, (self.end, len(new))):
            yield from changes(self._paragraph, new, Change(start, end, new_start, new_end))
            start, new_start = end + 1, new_end + 1


def _as_a_whole(label: str) -> str:
    return r"(?<!\w)" * label[0].isalnum() + re.escape(label) + r"(?!\w)" * label[-1].isalnum()


def typed_like(paragraph: str, text: str) -> str:
    """With curly or straight quotation marks, if the paragraph has only the one kind."""
    is_curly, is_straight = (any(mark in paragraph for mark in marks) for marks in ("‘’“”", "'\""))
    if is_curly == is_straight:
        return text
    if is_straight:
        return plainly_typed(text)
    return _OPENING_QUOTE.sub(lambda found: "‘" if found[0] == "'" else "“", text).translate(_CURLY)
