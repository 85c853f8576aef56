"""Gives a trailing participle a tense, and so a sentence of its own."""

import re
from collections.abc import Iterator

from simplify_smt.engines.structure.changes import Change, cut, doubting
from simplify_smt.engines.structure.clauses import (
    Clause,
    has_open_clause,
    is_conditional,
    is_past,
    is_plural,
    subject_again,
    verb_is_plural,
)
from simplify_smt.engines.structure.lexicon import Trust, listed
from simplify_smt.engines.structure.tails import clause_before, runs_to_the_end
from simplify_smt.engines.structure.words import Words
from simplify_smt.english.inflection import lemma_of, spellings

_WITH = re.compile(",I(R?D*[J#]*[NS#]+(?:ID*[J#]*[NS]+)?)G(?=[DIJh#t])")


def _in_tense_of(words: Words, left: Clause, participle: int, plural: bool | None) -> str | None:
    if not (lemma := lemma_of(words.words[participle])) or lemma == "be":
        return None
    if words.tags[left.verb] == "X":
        return f"{words.words[left.verb]} {lemma}"
    if is_past(words, left):
        return spellings(lemma, "VBD")[0]
    return None if plural is None else lemma if plural else spellings(lemma, "VBZ")[0]


def _is_doubtful(words: Words, left: Clause, participle: int) -> bool:
    """Whether it may go with another verb, or has a partner that would be left without a tense."""
    return (
        has_open_clause(words, left)
        or is_conditional(words, left)
        or words.is_negative(0, left.end)
        or words.has("have", left.verb, left.verb + 1)
        or words.has_tag("G", left.verb + 2, left.end)
        or bool(re.search("[C,].*G", words.tags[participle:]))
        or not runs_to_the_end(words, participle + 1)
    )


def of_the_subject(words: Words) -> Iterator[Change]:
    """As in "You should write to us, quoting your number"."""
    for found in re.finditer(",G", words.tags):
        end = found.start()
        left = words.has("participles of the subject", end + 1, end + 2) and clause_before(words, end)
        if not left or left.is_command or words.has("be", left.verb, left.verb + 2):
            continue
        subject = subject_again(words, left.subject, len(words.tags[: left.verb].rstrip("R")), left.verb)
        if subject and (verb := _in_tense_of(words, left, end + 1, verb_is_plural(words, left.verb))):
            # "You may appeal, giving reasons" does not leave the reasons to choice.
            doubtful = _is_doubtful(words, left, end + 1) or words.words[left.verb] in listed("modals of purpose")
            trust = doubting(Trust.THOROUGH, doubtful=doubtful)
            yield from cut(words, "split.participle", trust, end, end + 2, f"{subject} {verb}")


def after_with(words: Words) -> Iterator[Change]:
    """As in "The trials were small, with two reporting no results"."""
    for found in _WITH.finditer(words.tags):
        end, participle = found.start(), found.end() - 1
        if words.words[end + 1] != "with" or not words.has("participles after with", participle, participle + 1):
            continue
        left = clause_before(words, end)
        if left and (verb := _in_tense_of(words, left, participle, is_plural(words, end + 2, participle))):
            trust = doubting(Trust.THOROUGH, doubtful=_is_doubtful(words, left, participle) or left.is_command)
            tensed = words.starts[participle], words.ends[participle], verb
            yield from cut(words, "split.participle", trust, end, end + 2, "", tensed)
