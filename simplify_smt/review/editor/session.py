"""One file under review: its paragraphs, the steps that an editor takes, and saving what they accepted."""

import hashlib
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from operator import attrgetter
from typing import NamedTuple

from simplify_smt.documents.document import Marks
from simplify_smt.documents.outline import Block
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.documents.revision import Original, Revision
from simplify_smt.documents.surveying import conventions_of, surveyed
from simplify_smt.engines.setup import Setup
from simplify_smt.guards.replies import Refused
from simplify_smt.metrics.readability import Counts
from simplify_smt.review.deciding import Decider
from simplify_smt.review.editor import lasting
from simplify_smt.review.editor.choices import Accept, Choice
from simplify_smt.review.editor.entry import Entry
from simplify_smt.review.editor.history import Changes, Decision, History, State, Step
from simplify_smt.review.editor.looking import Looking
from simplify_smt.review.editor.marks import SENTENCE, Mark
from simplify_smt.review.editor.sheet import Sheet
from simplify_smt.review.editor.storage import digest
from simplify_smt.review.editor.wording import flat
from simplify_smt.review.editor.workshop import Workshop
from simplify_smt.review.tally import plural
from simplify_smt.system.errors import InputError
from simplify_smt.system.replacing import fingerprint
from simplify_smt.text.findings import Paragraph
from simplify_smt.text.sentences import sentence_spans


class StaleError(InputError):
    """The page asked about something that is no longer there."""


class Outcome(NamedTuple):
    sheets: list[Sheet]
    message: str
    at: str
    """The mark that it was about."""


class Session:
    """Saving never changes what is reviewed: that stays the file as it was, so every decision can still be undone."""

    def __init__(self, entry: Entry, workshop: Workshop, level: str) -> None:
        self.entry, self._workshop = entry, workshop
        self._simplifier_at = partial(workshop.simplifier, entry.folder)
        self._original = Original.before_reading(entry.path)
        saves = [it for it in entry.store.records() if "saved" in it]
        copy = entry.store.copy_of(entry.name)
        is_ours = bool(saves) and (saves[-1]["saved"], saves[-1]["source"]) == (
            self._original.as_read,
            fingerprint(copy),
        )
        path = copy if is_ours else entry.path
        surveyor = self._simplifier_at(level).finder.surveyor
        self._documents = [
            (document := part.read(), place, conventions_of(document, known, surveyor))
            for part, place, known in surveyed(entry.parts(path), lambda: surveyor, lines=entry.reading.lines)
        ]
        self._data = path.read_bytes()
        self._source = hashlib.sha256(self._data).hexdigest()
        self._saved: int = saves[-1]["signature"] if is_ours else 0
        self.tracks_changes: bool = entry.reading.track_changes or (is_ours and saves[-1].get("tracked", False))
        """Whether the page starts with them on, so that a second save never makes them final unasked."""
        if saves and not is_ours and saves[-1]["rejected"]:
            entry.store.add({"inherited": saves[-1]["rejected"]})
            entry.store.add({**saves[-1], "rejected": []})
        self.history = History(entry.store, self._source)
        self.outlines: list[list[Block]] = [document.outline() for document, _, _ in self._documents]
        self.set_level(level)
        self.original_counts = _total(sheet.original_counts for sheet in self.sheets)

    def set_level(self, level: str) -> None:
        self._looking = [Looking(*it, self._simplifier_at, level) for it in self._documents]
        self.level, self.sheets, self.parts = level, list[Sheet](), list[list[Sheet]]()
        seen: Counter[str] = Counter()
        for looking in self._looking:
            part, first = looking.part, len(self.sheets)
            bare = RevisedPart(part.document, part.place, [it._replace(findings=[]) for it in part.paragraphs], {})
            for index, (text, sentences, _) in enumerate(bare.paragraphs):
                anchors = [_anchor(text[start:end], seen) for start, end in sentences]
                self.sheets.append(Sheet(len(self.sheets), bare, index, anchors, self.history, looking))
            self.parts.append(self.sheets[first:])
        self.emphases = {
            sheets[block.paragraph].number: block.emphases
            for outline, sheets in zip(self.outlines, self.parts, strict=True)
            for block in outline
            if block.paragraph is not None and block.emphases
        }
        self._edition = self._workshop.edition
        self._move_on()
        self._by_anchor = {anchor: sheet for sheet in self.sheets for anchor in sheet.anchors}

    def _move_on(self) -> None:
        self.version = secrets.token_hex(4)
        """A page that has another has missed what was done in another tab."""

    @property
    def is_out_of_date(self) -> bool:
        """Whether the project's files have been written since it was looked at."""
        return self._edition != self._workshop.edition

    @property
    def setup(self) -> Setup:
        return self._workshop.settings.setup(self.entry.folder)

    @cached_property
    def decider(self) -> Decider:
        return self._workshop.settings.decider(self.entry.folder)

    @property
    def notices(self) -> list[str]:
        return [it for document, _, _ in self._documents if document.remarks for it in document.remarks.notices]

    @property
    def counts(self) -> Counts:
        return _total(sheet.standing.counts for sheet in self.sheets)

    @property
    def _signature(self) -> int:
        return sum(sheet.standing.signature for sheet in self.sheets)

    @property
    def is_saved(self) -> bool:
        return self._signature == self._saved

    @property
    def has_changed_on_disk(self) -> bool:
        return fingerprint(self.entry.path) not in (self._original.as_read, None)

    def find(self, name: str) -> tuple[Sheet, Mark]:
        """A sentence is named by the numbers of its paragraph and itself alone."""
        with suppress(ValueError, IndexError):
            number, sentence, *key = name.split("-")
            sheet = self.sheets[int(number)]
            marks = [it for it in sheet.standing.marks if it.id == name] if key else [sheet.whole(int(sentence))]
            if marks:
                return sheet, marks[0]
            if (whole := sheet.whole(int(sentence))).id == name:
                return sheet, whole
        raise StaleError("that finding is no longer there")

    def open_marks(self, wanted: Callable[[Mark], bool]) -> list[Mark]:
        return [it for sheet in self.sheets for it in sheet.standing.marks if not it.decision and wanted(it)]

    def others_like(self, mark: Mark) -> list[Mark]:
        likeness, rule = mark.likeness, mark.finding.rule
        return self.open_marks(lambda it: it.finding.rule == rule and it.likeness == likeness and it.id != mark.id)

    def decide(self, name: str, choice: Choice, *, all_like_it: bool = False, scope: str = "") -> Outcome:
        """With a scope, the decision is also written in the project's own files."""
        sheet, mark = self.find(name)
        if scope and scope not in lasting.scopes(mark, has_file=not self.entry.upload):
            raise InputError("that cannot be remembered for this finding")
        others = self.others_like(mark) if scope or all_like_it else []
        if scope:
            others = [it for it in others if lasting.reaches(scope, mark, it)]
        with self._step(choice.label(mark), name) as (step, touched):
            self._change(choice.changes(sheet, mark), touched)
            done = self._each(others, partial(choice.changes_like, mark), touched)
            step.label += f", and {done:,} more like it" * bool(done)
            if scope:
                step.lasting = lasting.record(self.decider, scope, self.parts, *self.find(name))
                self._workshop.forget()
        left = f" Left open: {len(others) - done:,} where that does not fit." * (done < len(others))
        file = self.decider.rules if scope == lasting.ALWAYS else self.decider.path
        return Outcome(list(touched), f"{step.label}.{left}" + f" Remembered in {file.name}." * bool(scope), name)

    def accept_all(self, hidden_kinds: Iterable[str] = ()) -> Outcome:
        """Makes each open change that `simplify` would."""
        hidden = set(hidden_kinds)

        def is_wanted(mark: Mark) -> bool:
            return not mark.decision and mark.finding.applied and mark.finding.kind not in hidden

        first, done = self.open_marks(is_wanted)[:1], 0
        with self._step("", first[0].id if first else "") as (step, touched):
            for sheet in self.sheets:
                self._change(together := sheet.accepting_together(filter(is_wanted, sheet.standing.marks)), touched)
                done += len(together) + self._each(filter(is_wanted, sheet.standing.marks), _as_suggested, touched)
            step.label = f"Accepted {plural(done, 'change')}"
        return Outcome(list(touched), f"{step.label}.", "")

    def ask_rewriter(self, name: str) -> Outcome:
        sheet, mark = self.find(name)
        offer = sheet.found(sheet.looking.rewrite(sheet.index, *sheet.span(mark.sentence)))
        if not any(it.address == offer.address and it.made for it in sheet.standing.marks):
            with self._step("Asked for a rewrite", name) as (_, touched):
                self._change(sheet.setting(offer, State.OPEN), touched)
        return Outcome([sheet], "The rewriter has a suggestion.", offer.id)

    def travel(self, *, back: bool) -> Outcome:
        """Undoes a step, or redoes one."""
        if not (step := self.history.next_step(back=back)):
            return Outcome([], f"There is nothing to {'undo' if back else 'redo'}.", "")
        if step.lasting:
            lasting.restore(self.decider, step.lasting, back=back)
            self._workshop.forget()
            self.set_level(self.level)
        self.history.travel(back=back)
        sheets, message = self._forget(step.after), f"{'Undone' if back else 'Redone'}: {step.label}."
        return Outcome(self.sheets if step.lasting else sheets, message, step.at)

    def _each(
        self, marks: Iterable[Mark], changes: Callable[[Sheet, Mark], Changes], touched: dict[Sheet, None]
    ) -> int:
        """Counts those that were decided. Each is looked up afresh, since the ones before may have settled it."""
        done = 0
        for name in map(attrgetter("id"), marks):
            with suppress(StaleError, Refused):
                self._change(changes(*self.find(name)), touched)
                done += 1
        return done

    @contextmanager
    def _step(self, label: str, at: str) -> Iterator[tuple[Step, dict[Sheet, None]]]:
        touched: dict[Sheet, None] = {}
        try:
            with self.history.step(label, at) as step:
                yield step, touched
        except BaseException:
            for sheet in touched:
                sheet.forget()
            raise

    def _change(self, changes: Changes, touched: dict[Sheet, None]) -> None:
        self.history.change(changes)
        touched.update(dict.fromkeys(self._forget(changes)))

    def _forget(self, changes: Changes) -> list[Sheet]:
        sheets = list(dict.fromkeys(self._by_anchor[it.sentence] for it in changes if it.sentence in self._by_anchor))
        for sheet in sheets:
            sheet.forget()
        self._move_on()
        return sheets

    def revision(self) -> Revision:
        """The file with what has been accepted."""
        parts = [
            RevisedPart.of(document, place, [Paragraph(it.text, it.sentences, it.standing.made) for it in sheets])
            for (document, place, _), sheets in zip(self._documents, self.parts, strict=True)
        ]
        return Revision(parts, self._original)

    def written(self, marks: Marks) -> bytes:
        return b"".join(part.written(marks) for part in self.revision().parts)

    def save(self, marks: Marks) -> None:
        """Raises `ChangedError` if the file is not as it was last read or saved."""
        store = self.entry.store
        store.keep_copy(self.entry.name, self._data)
        self.revision().save(self.entry.path, track_changes=marks.track_changes, comments=marks.comments)
        self._saved, self.tracks_changes = self._signature, marks.track_changes
        record = {"saved": self._original.as_read, "source": self._source, "signature": self._saved}
        store.add({**record, "tracked": self.tracks_changes, "rejected": list(self._rejections_as_saved())})

    def _rejections_as_saved(self) -> Iterator[tuple[str, str, Decision]]:
        """Saving rewords sentences, and their rejections must still hold if someone then edits the file."""
        for sheet in self.sheets:
            made, marks = sheet.standing.made, sheet.standing.marks
            for mark in marks if made else ():
                if mark.decision and mark.state is State.REJECTED and mark.finding.kind != SENTENCE:
                    text, _ = sheet.reading(sheet.span(mark.sentence), made)
                    for start, end in sentence_spans(text):
                        yield _anchor(text[start:end], Counter()), mark.address.key, mark.decision


def _as_suggested(sheet: Sheet, mark: Mark) -> Changes:
    return Accept().changes(sheet, mark)


def _anchor(sentence: str, seen: Counter[str]) -> str:
    """Survives rewrapping, and changes to other sentences."""
    seen[words := flat(sentence)] += 1
    return digest(words, seen[words])


def _total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*((it.words, it.sentences, it.syllables) for it in counts), strict=True)))
