"""One paragraph under review: what is open in it, what has been accepted, and what a further decision would do."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import attrgetter, itemgetter
from typing import NamedTuple

from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.guards.replies import Refused
from simplify_smt.metrics.readability import Counts, count
from simplify_smt.review.editor import wording
from simplify_smt.review.editor.history import Address, Changes, Decision, History, State
from simplify_smt.review.editor.looking import Looking
from simplify_smt.review.editor.marks import REWRITER, SENTENCE, Mark, key_of
from simplify_smt.review.editor.storage import digest
from simplify_smt.text.edits import OPAQUE, Edit, Span, apply_edits, moved
from simplify_smt.text.findings import REWRITE, Finding, Fix, Paragraph, applied_edits
from simplify_smt.text.lists import list_break

_START = attrgetter("start")


class Proposal(NamedTuple):
    changes: Changes
    made: list[Finding]
    """All that the paragraph would then have."""


class Standing(NamedTuple):
    marks: list[Mark]
    made: list[Finding]
    counts: Counts
    signature: int
    """Stands for the accepted changes. It is 0 for none."""


class Sheet:
    """Offsets are into the paragraph as it was read. Call `forget` when its decisions change."""

    def __init__(
        self, number: int, bare: RevisedPart, index: int, anchors: Sequence[str], history: History, looking: Looking
    ) -> None:
        """`bare` is the part with no findings, and `anchors` name the paragraph's sentences."""
        self.number, self.bare, self.index, self.anchors = number, bare, index, anchors
        self.text, self.sentences, _ = bare.paragraphs[index]
        self._history, self.looking = history, looking
        self._standing: Standing | None = None

    def forget(self) -> None:
        self._standing = None

    @cached_property
    def original_counts(self) -> Counts:
        return count(self.text)

    @cached_property
    def labels(self) -> dict[int, str]:
        """What is shown for the opaque piece at each offset."""
        places = [at for at, it in enumerate(self.text) if it == OPAQUE] if OPAQUE in self.text else []
        texts = self.bare.document.opaque_text(self.index) if places else []
        return {at: wording.flat(text) or "…" for at, text in zip(places, texts, strict=True)}

    @property
    def standing(self) -> Standing:
        if self._standing is None:
            decided = dict(self._decided())
            made = self._placed(it.made for it in decided.values() if it.made)
            edits = applied_edits(made)
            counts = count(apply_edits(self.text, edits)) if made else self.original_counts
            signature = int(digest(self.number, [it[:4] for it in edits]), 16) if made else 0
            self._standing = Standing(self._marks(decided, made), made, counts, signature)
        return self._standing

    def _decided(self) -> Iterator[tuple[Address, Decision]]:
        for anchor, (start, _) in zip(self.anchors, self.sentences, strict=True):
            for key, decision in self._history.of(anchor).items():
                decision = decision.moved(start)
                if not decision.made:
                    yield Address(anchor, key), decision
                elif made := self._as_wrapped_now(decision.made):
                    yield Address(anchor, key), decision._replace(made=made)

    def _as_wrapped_now(self, made: Finding) -> Finding | None:
        """None if the words that it changes are no longer there."""
        fix, original = made.fixes[0], self.text[made.start : made.end]
        if original.replace("\n", " ") != made.original.replace("\n", " "):
            return None
        edits = tuple(edit._replace(original=self.text[edit.start : edit.end]) for edit in fix.edits)
        return made._replace(original=original, fixes=(fix._replace(edits=edits),))

    def _placed(self, made: Iterable[Finding], *, strict: bool = False) -> list[Finding]:
        """Those that the document takes. With `strict`, it must take all."""
        if not (wanted := sorted(made, key=_START)):
            return []
        paragraph = Paragraph(self.text, self.sentences, wording.with_articles(self.text, wanted))
        part = self.bare.with_paragraphs({self.index: paragraph})
        placed = part.paragraphs[self.index].findings
        if strict and part.refused:
            raise part.refused[0].why
        if strict and len(placed) < len(wanted):
            raise Refused("markup", "the file's links, formatting or encoding do not allow it there")
        return placed

    def _mark(self, sentence: int, key: str, finding: Finding, decision: Decision | None = None) -> Mark:
        anchor = self.anchors[sentence]
        return Mark(f"{self.number}-{sentence}-{anchor[:6]}-{key}", Address(anchor, key), sentence, finding, decision)

    def found(self, finding: Finding) -> Mark:
        sentence = bisect_right(self.sentences, finding.start, key=itemgetter(0)) - 1
        before = self.text[self.sentences[sentence][0] : finding.start]
        return self._mark(sentence, key_of(finding, before), finding)

    def span(self, sentence: int) -> Span:
        """With no spaces at its ends."""
        start, end = self.sentences[sentence]
        text = self.text[start:end]
        start = end - len(text.lstrip())
        return start, start + len(text.strip())

    def whole(self, sentence: int) -> Mark:
        """A sentence, whether or not anything was found in it."""
        start, end = self.span(sentence)
        return self._mark(sentence, SENTENCE, Finding(SENTENCE, SENTENCE, start, end, self.text[start:end], ""))

    def _marks(self, decided: dict[Address, Decision], made: Sequence[Finding]) -> list[Mark]:
        """In each sentence the changes come first, since advice is about what they leave."""
        placed = {it.id for it in made}
        marks = {
            address: self._mark(self.anchors.index(address.sentence), address.key, it.finding, it)
            for address, it in decided.items()
            if (it.made.id in placed if it.made else it.finding.rule == REWRITER)
        }
        accepted = _by_sentence(it for it in marks.values() if it.made)

        def add(finding: Finding) -> Mark | None:
            mark = self.found(finding)
            # A sentence that has been split can leave more than one that is long.
            while finding.kind == "long-sentence" and (other := marks.get(mark.address)) and other.finding != finding:
                mark = self._mark(mark.sentence, f"{mark.address.key}-more", finding)
            if mark.address in marks or any(_settles(it, finding) for it in accepted[mark.sentence]):
                return None
            marks[mark.address] = _with_rejection(mark, decided)
            return marks[mark.address]

        waiting, rejected = self.looking.changes(self.index)[::-1], list[Finding]()
        while waiting:
            if (mark := add(waiting.pop())) and mark.decision:
                rejected.append(mark.finding)
                waiting += self.looking.parts_of(self.index, mark.finding)
        unopposed = _unopposed((it for it in marks.values() if not it.decision), accepted)
        planned = sorted([*made, *(it.finding for it in unopposed)], key=_START)
        for finding in self.looking.advice(self.index, planned, rejected):
            add(finding)
        return [it for mark in sorted(marks.values(), key=_turn) for it in (mark, *self._inside(mark, decided))]

    def _inside(self, rewrite: Mark, decided: dict[Address, Decision]) -> Iterator[Mark]:
        if rewrite.made and rewrite.made.kind == REWRITE:
            text = self.result(rewrite.made)
            for finding in sorted(self.looking.again(self.index, text), key=lambda it: not it.applied):
                mark = self._mark(rewrite.sentence, key_of(finding, text[: finding.start]), finding)
                yield _with_rejection(mark._replace(id=f"{mark.id}-again", within=rewrite), decided)

    def result(self, made: Finding) -> str:
        return self.reading((made.start, made.end), [made])[0]

    def reading(self, span: Span, made: Iterable[Finding]) -> tuple[str, list[int]]:
        """A stretch with these changes, and the offsets of its opaque pieces in their new order."""
        start, end = span
        order = [at for at in self.labels if start <= at < end]
        inside = [it for it in made if start <= it.start and it.end <= end]
        for moved_pieces in (it.fixes[0].order for it in inside if it.fixes[0].order):
            first = order.index(min(moved_pieces))
            order[first : first + len(moved_pieces)] = moved_pieces
        return apply_edits(self.text[start:end], (moved(edit, -start) for edit in applied_edits(inside))), order

    def to_type_over(self, sentence: int) -> str:
        """A list is written out as the sentence that it was."""
        made = [it for it in self.standing.made if not any(map(list_break, it.fixes[0].edits))]
        text, order = self.reading(self.span(sentence), made)
        return wording.with_placeholders(text, (self.labels[at] for at in order))

    def accepting(self, mark: Mark, fix: Fix, *, own: bool = False) -> Proposal:
        """An accepted change that is in the way gives way. Raises `Refused` if the document cannot take the fix."""
        if mark.within and (rewrite := mark.within.made):
            text, order = self.reading((rewrite.start, rewrite.end), [rewrite])
            edits = applied_edits(wording.with_articles(text, [_applied(mark, fix, text)]))
            return self.accepting(mark.within, _over(rewrite, apply_edits(text, edits), order), own=True)
        made = _applied(mark, fix, self.text)
        changes: dict[Address, Decision | None] = {}
        others = []
        for other in self.standing.marks:
            if other.made and other.address != mark.address:
                if not wording.clash(made, other.made):
                    others.append(other.made)
                    continue
                changes[other.address] = None
                if not own and made.kind != REWRITE:
                    fix = wording.absorbing(fix, other.finding, other.made)
        made = _applied(mark, fix, self.text)
        changes[mark.address] = self._stored(mark, Decision(State.ACCEPTED, mark.finding, made, own))
        return Proposal(changes, self._placed([*others, made], strict=True))

    def accepting_together(self, changes: Iterable[Mark]) -> Changes:
        """Takes, in one pass, those that stand in the way of nothing."""
        accepted = [it for it in self.standing.marks if it.made]
        marks = list(_unopposed((it for it in changes if not it.within), _by_sentence(accepted)))
        made = [_applied(it, it.finding.fixes[0], self.text) for it in marks]
        try:
            self._placed([*(it.made for it in accepted if it.made), *made], strict=True)
        except Refused:
            return {}
        return {
            it.address: self._stored(it, Decision(State.ACCEPTED, it.finding, its))
            for it, its in zip(marks, made, strict=True)
        }

    def rewording(self, mark: Mark, typed: str) -> Proposal:
        if not mark.words:
            return self.rewriting(mark.sentence, typed)
        text = self.result(mark.within.made) if mark.within and mark.within.made else self.text
        return self.accepting(mark, wording.with_words(text, mark.words, typed), own=True)

    def rewriting(self, sentence: int, typed: str) -> Proposal:
        mark = self.whole(sentence)
        _, order = self.reading(self.span(sentence), self.standing.made)
        prose, moved_order = wording.from_placeholders(typed, [(at, self.labels[at]) for at in order])
        return self.accepting(mark, _over(mark.finding, prose, moved_order), own=True)

    def setting(self, mark: Mark, state: State) -> Changes:
        """Rejects a finding, or opens it again."""
        is_offer = mark.finding.rule == REWRITER
        if mark.finding.kind == SENTENCE or (state is State.OPEN and not is_offer):
            return {mark.address: None}
        return {mark.address: self._stored(mark, Decision(state, mark.finding))}

    def without(self, mark: Mark) -> list[Finding]:
        """What the paragraph would have if this were not accepted."""
        if not mark.made:
            return self.standing.made
        return self._placed(it.made for it in self.standing.marks if it.made and it.address != mark.address)

    def _stored(self, mark: Mark, decision: Decision) -> Decision:
        return decision.moved(-self.sentences[mark.sentence][0])


def _turn(mark: Mark) -> tuple[int, bool, int, int]:
    return mark.sentence, not mark.finding.applied, mark.finding.start, -mark.finding.end


def _by_sentence(marks: Iterable[Mark]) -> defaultdict[int, list[Mark]]:
    groups = defaultdict[int, list[Mark]](list)
    for mark in marks:
        groups[mark.sentence].append(mark)
    return groups


def _unopposed(changes: Iterable[Mark], accepted: Mapping[int, list[Mark]]) -> Iterator[Mark]:
    """Those that can be made beside the accepted ones, and beside each other."""
    taken = {sentence: [it.made for it in marks if it.made] for sentence, marks in accepted.items()}
    for mark in changes:
        if not any(wording.clash(mark.finding, it) for it in taken.setdefault(mark.sentence, [])):
            taken[mark.sentence].append(mark.finding)
            yield mark


def _with_rejection(mark: Mark, decided: dict[Address, Decision]) -> Mark:
    decision = decided.get(mark.address)
    return mark._replace(decision=decision) if decision and decision.state is State.REJECTED else mark


def _over(finding: Finding, text: str, order: Sequence[int]) -> Fix:
    return Fix((Edit(finding.start, finding.end, finding.original, text, wording.REASON),), tuple(order))


def _applied(mark: Mark, fix: Fix, text: str) -> Finding:
    finding, is_rewrite = mark.finding, mark.finding.kind in (REWRITE, SENTENCE)
    start, end = (finding.start, finding.end) if is_rewrite else (fix.edits[0].start, fix.edits[-1].end)
    kind, message = REWRITE if is_rewrite else "edit", finding.message or wording.REASON
    name = f"{mark.address.sentence}-{mark.address.key}"
    return Finding(kind, finding.rule, start, end, text[start:end], message, True, (fix,), name)


def _settles(accepted: Mark, finding: Finding) -> bool:
    """Whether an accepted change has already dealt with the words of another finding."""
    made = accepted.made
    assert made and accepted.decision
    if made.kind == REWRITE:
        return wording.overlap(made, finding)
    if finding.applied:
        return made.start <= finding.start and finding.end <= made.end and wording.clash(made, finding)
    is_as_advised = accepted.finding.applied and not accepted.decision.own
    return not is_as_advised and any(it.start <= finding.start and finding.end <= it.end for it in made.fixes[0].edits)
