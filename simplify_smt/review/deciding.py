"""Records an editor's lasting decisions about findings, and takes them back."""

import re
import tempfile
import warnings
from collections.abc import Iterable
from pathlib import Path

from simplify_smt.decisions import storing, wordings
from simplify_smt.decisions.homes import RULES_NAME
from simplify_smt.decisions.pattern import Pattern, as_written, describe
from simplify_smt.decisions.refusals import Decisions, Never, read_decisions
from simplify_smt.decisions.wordings import Always
from simplify_smt.documents.revision import Revision
from simplify_smt.simplifier import Simplifier
from simplify_smt.system.errors import InputError, InputWarning
from simplify_smt.system.files import PathLike
from simplify_smt.text.edits import OPAQUE, Span, apply_edits, moved
from simplify_smt.text.findings import EDIT, REWRITE, Finding, applied_edits

Decision = Never | Always
_REFUSED_BY_RULE = REWRITE, "long-sentence", "house-style"
"""Their words say nothing about where else they would be unwelcome."""


class Decider:
    """Each method writes its file at once. A `Simplifier` reads the files when it is loaded."""

    def __init__(self, decisions: PathLike, rules: Iterable[PathLike] = ()) -> None:
        """Wordings go in the first of the project's `rules` that is in its folder, or else beside the decisions."""
        self.path = Path(decisions).absolute()
        inside = (Path(it) for it in rules if Path(it).resolve().is_relative_to(self.path.parent.resolve()))
        self.rules = next(inside, self.path.with_name(RULES_NAME))

    def read(self) -> Decisions:
        return read_decisions(self.path)

    def never_here(self, revision: Revision, finding: Finding) -> Never:
        part, index, found = revision.locate(finding)
        paragraph = part.paragraphs[index]
        others = (edit for it in paragraph.findings if it is not found for fix in it.fixes for edit in fix.edits)
        pattern = describe(paragraph, (found.start, found.end), others)
        before = sum(len(it.paragraphs) for it in revision.parts[: [it is part for it in revision.parts].index(True)])
        texts = [text for it in revision.parts for text in it.document.paragraphs]
        places = Pattern(pattern).places(texts, [text.lower() for text in texts])
        copy = 1 + sum((number, end) < (before + index, found.start) for number, (_, end) in places)
        name = self.read().name_of(part.place.path)
        return self._added(Never(name, found.kind, found.rule, pattern, "", min(copy, len(places)), len(places)))

    def never_in_project(self, revision: Revision, finding: Finding) -> Never:
        found = revision.locate(finding)[2]
        words = "" if found.kind in _REFUSED_BY_RULE else as_written(found.original).strip()
        edits = [moved(it, -found.start) for it in found.fixes[0].edits] if found.kind == EDIT and words else []
        replacement = as_written(apply_edits(found.original, edits)).strip() if edits else ""
        return self._added(Never("", found.kind, found.rule, words, replacement))

    def always(self, revision: Revision, finding: Finding, wording: str) -> Always:
        """`wording` is plain text for all of the finding's words. Raises `InputError` if no rule can write it."""
        part, index, found = revision.locate(finding)
        text, sentences, _ = part.paragraphs[index]
        if OPAQUE in found.original + wording or not found.original.strip():
            raise InputError("only plain words can be given a wording for good")
        start = max(it for it, _ in sentences if it <= found.start)
        low, high = _matched(text, found)
        wording = f"{text[low : found.start]} {wording} {text[found.end : high]}"
        always = Always.of(text[low:high], wording, opens_sentence=not any(map(str.isalnum, text[start:low])))
        _try_out(always, text)
        return wordings.add_wording(self.rules, always)

    def take_back(self, decision: Decision) -> None:
        """Takes what one of the other methods gave, or one of `read().refusals`."""
        if isinstance(decision, Always):
            wordings.remove_wording(self.rules, decision)
        else:
            storing.remove_refusal(self.path, decision)

    def _added(self, never: Never) -> Never:
        storing.add_refusal(self.path, never)
        return never


def _matched(text: str, finding: Finding) -> Span:
    """All the words that its rule matched. "in order to" loses only "in order", which is no rule by itself."""
    source = r"\s+".join(map(re.escape, finding.rule.partition(".")[0].split("-")))
    for found in re.finditer(rf"\b{source}\b", text, re.IGNORECASE):
        if found.start() < finding.end and finding.start < found.end():
            return min(found.start(), finding.start), max(found.end(), finding.end)
    return finding.start, finding.end


def _try_out(always: Always, paragraph: str) -> None:
    """A line that the rules' reader refused would stop every later run, and one that does nothing would mislead."""
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore", category=InputWarning):
        path = Path(folder, RULES_NAME)
        path.write_text(always.line, encoding="utf-8", errors="replace")
        try:
            findings = Simplifier.load(level="light", rules=path).find([paragraph])[0].findings
        except InputError as error:
            raise InputError(f"that wording cannot be a rule: {str(error).partition('line 1: ')[2] or error}") from None
    reach = len(always.source)
    written = [
        paragraph[max(it.start - reach, 0) : it.start] + it.replacement + paragraph[it.end : it.end + reach]
        for it in applied_edits(findings)
        if RULES_NAME in it.origin
    ]
    if always.source != always.target and not any(_plain(always.target) in _plain(it) for it in written):
        raise InputError(f'no rule can write "{always.target}" for "{always.source}" here; change it in the text')


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split())
