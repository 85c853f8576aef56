"""Takes the hard sentences of documents to a rewriter, and puts its answers in their places."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple, TypeVar

from simplify_smt.documents.definitions import listed_terms
from simplify_smt.documents.explanations import with_explanations
from simplify_smt.documents.formats import TABLES
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.documents.surveying import Draft
from simplify_smt.engines.conventions import Conventions
from simplify_smt.engines.finder import ParagraphFinder
from simplify_smt.engines.rewriter.choosing import HardSentence, Setting, hard_sentences
from simplify_smt.engines.rewriter.engine import RULE, Answer, Rewriter
from simplify_smt.engines.rewriter.settings import Rewriting
from simplify_smt.engines.rewriter.usage import Usage
from simplify_smt.grammar.rule import Rule
from simplify_smt.guards.replies import Refused
from simplify_smt.system.errors import InputError
from simplify_smt.system.progress import Report, silent
from simplify_smt.text.edits import Span, outside
from simplify_smt.text.findings import REWRITE, Finding, Paragraph

T = TypeVar("T")
REFUSED = f"{RULE}.refused"


class _Chosen(NamedTuple):
    paragraph: int
    sentence: HardSentence


class PartRewriter:
    def __init__(self, settings: Rewriting, own_rules: Iterable[Rule], finder: ParagraphFinder) -> None:
        self.engine, self._surveyor = Rewriter(settings, own_rules, finder), finder.surveyor

    def rewritten(
        self, drafts: Iterable[tuple[T, Draft | None]], report: Report = silent
    ) -> Iterator[tuple[T, RevisedPart | None]]:
        """In order, with the requests for many parts under way together. What is no draft just keeps its turn."""
        grade = self.engine.settings.target_grade
        chosen = ((key, draft, self._hard(draft, grade) if draft else []) for key, draft in drafts)
        groups = ((group, [it.sentence for it in group[2]]) for group in chosen)
        for (key, draft, its), answers in self.engine.answers(groups, report):
            yield key, draft and self._explained(self._with_answers(draft.part, its, answers), draft.conventions)

    def _explained(self, part: RevisedPart, conventions: Conventions | None) -> RevisedPart:
        """A rewrite takes the place of its sentence's explanations, and its terms still need them."""
        if not (explainer := self._surveyor.explainer):
            return part
        explained = with_explanations(part, conventions, explainer, self._surveyor, again=True)
        return explained if len(explained.refused) == len(part.refused) else part

    def all_rewritten(self, drafts: Iterable[Draft]) -> list[RevisedPart]:
        sent = self.engine.usage.sent
        parts = [part for _, part in self.rewritten((None, draft) for draft in drafts) if part]
        if self.engine.usage.sent > sent:
            self.engine.usage.warn_if_weak()
        return parts

    def with_sentence_rewritten(self, parts: Sequence[RevisedPart], offset: int) -> list[RevisedPart]:
        """A file's parts, with an answer for the sentence at this offset, whatever its grade."""
        for number, part in enumerate(parts):
            for index, span in _sentences_at(part, offset - part.place.offset):
                if chosen := self._chosen(Draft(part, self._conventions(parts)), index, [span], -math.inf):
                    ((_, answers),) = self.engine.answers([(None, [it.sentence for it in chosen])])
                    return [*parts[:number], self._with_answers(part, chosen, answers), *parts[number + 1 :]]
        raise InputError("there is no sentence to rewrite there: it is a fragment, a quotation, or not English prose")

    def _conventions(self, parts: Sequence[RevisedPart]) -> Conventions | None:
        if parts[0].place.format in TABLES:
            return None
        paragraphs = [text for part in parts for text in part.document.paragraphs]
        return self._surveyor.survey(paragraphs, (term for part in parts for term in listed_terms(part.document)))

    def _hard(self, draft: Draft, grade: float) -> list[_Chosen]:
        paragraphs = enumerate(draft.part.paragraphs) if grade < math.inf else ()
        hard = (it for index, paragraph in paragraphs for it in self._chosen(draft, index, paragraph.sentences, grade))
        return [it for it in hard if _is_wanted(draft.part, it)]

    def _chosen(self, draft: Draft, index: int, spans: Sequence[Span], grade: float) -> list[_Chosen]:
        part, paragraph = draft.part, draft.part.paragraphs[index]
        conventions = draft.conventions or self._surveyor.survey([paragraph.text])
        setting = Setting(paragraph, conventions, partial(part.placeable, index), partial(part.refusal, index))
        return [_Chosen(index, it) for it in hard_sentences(setting, spans, grade, self.engine.style)]

    def _with_answers(self, part: RevisedPart, chosen: Sequence[_Chosen], answers: Sequence[Answer]) -> RevisedPart:
        revised = _placed(part, chosen, answers)
        # Rewrites that each fit may not fit together, and then the rules' edits must come back.
        if late := {(it.paragraph, it.finding.start): it.why for it in revised.refused[len(part.refused) :]}:
            places = ((index, sentence.stretch.start) for index, sentence in chosen)
            answers = [late.get(place, answer) for place, answer in zip(places, answers, strict=True)]
            revised = _placed(part, chosen, answers)
        refused = Counter(it.cause for it in answers if isinstance(it, Refused))
        self.engine.count(Usage(len(answers) - refused.total(), refused))
        return revised


def _is_wanted(part: RevisedPart, chosen: _Chosen) -> bool:
    """A sentence is not sent if any rewrite of it has been ruled out."""
    stretch = chosen.sentence.stretch
    return bool(part.wanted(chosen.paragraph, [Finding(REWRITE, RULE, stretch.start, stretch.end, "", "")]))


def _sentences_at(part: RevisedPart, offset: int) -> Iterator[tuple[int, Span]]:
    for index, paragraph in enumerate(part.paragraphs if 0 <= offset < len(part.document.source) else ()):
        passage = part.document.passage(index)
        for start, end in paragraph.sentences:
            if start < end and passage.offset(start) <= offset < passage.end_offset(end):
                yield index, (start, end)


def _placed(part: RevisedPart, chosen: Sequence[_Chosen], answers: Sequence[Answer]) -> RevisedPart:
    found: dict[int, list[Finding]] = defaultdict(list)
    for (index, sentence), answer in zip(chosen, answers, strict=True):
        if isinstance(answer, Refused):
            span, message = (sentence.stretch.start, sentence.stretch.end), f"its rewrite was refused ({answer})"
            found[index].append(Finding(REWRITE, REFUSED, *span, sentence.text, f"a hard sentence; {message}"))
        else:
            found[index].append(answer)
    return part.with_paragraphs({index: _joined(part.paragraphs[index], new) for index, new in found.items()})


def _joined(paragraph: Paragraph, new: Sequence[Finding]) -> Paragraph:
    """A rewrite takes the place of all else in its sentence, and a refusal only that of an earlier refusal."""
    starts = {it.start for it in new}
    kept = outside([(it.start, it.end) for it in new if it.applied], paragraph.findings)
    kept = [it for it in kept if it.rule != REFUSED or it.start not in starts]
    return paragraph._replace(findings=sorted([*new, *kept], key=attrgetter("start")))
