"""Every change of structure that a sentence allows, whether or not any level would make it."""

import re

from simplify_smt.engines.structure import (
    asides,
    brackets,
    examples,
    joins,
    openings,
    participles,
    passives,
    predicates,
    purposes,
    series,
    tails,
)
from simplify_smt.engines.structure.changes import Change
from simplify_smt.engines.structure.lexicon import Trust, listed
from simplify_smt.engines.structure.words import Words

MAX_CHARACTERS = 1200
"""A longer sentence is not looked at: each place to cut costs a reading of the whole."""
_RUN_ON = re.compile(r"\.(?<=[a-z]{3}\.)(?=[A-Z][a-z]*,?\s)")
"""A full stop with no space after it. Only what follows the last one is looked at."""
_MARK = re.compile("[:-]")
_STANDARD = (
    joins.at_conjunctions,
    joins.at_alternatives,
    joins.at_contrasts,
    joins.at_causes,
    joins.at_limits,
    joins.at_relative_links,
    openings.concessions_and_causes,
    predicates.between_verbs,
    predicates.after_kinds,
    tails.relatives,
    tails.results,
    examples.at_the_end,
    tails.phrases_after,
    brackets.last_bracket,
)
_THOROUGH = (
    purposes.at_purposes,
    openings.conditions,
    openings.exceptions,
    predicates.between_reports,
    asides.examples,
    predicates.between_commands,
    tails.object_relatives,
    tails.appositions,
    predicates.at_methods,
    tails.stresses,
    openings.long_phrases,
    openings.aims,
    openings.things_done,
    participles.of_the_subject,
    participles.after_with,
    predicates.between_objects,
    asides.between_commas,
    asides.examples_of_a_class,
)


def statement(text: str, start: int, end: int, least: Trust = Trust.DOUBTFUL) -> Words | None:
    """The words of text[start:end], if it is one sentence, and neither a question nor a heading."""
    if end - start > MAX_CHARACTERS or not text[start:end].rstrip().endswith((".", ":")):
        return None
    for run_on in _RUN_ON.finditer(text, start, end):
        start = run_on.end()
    words = Words(text, start, end, least)
    is_whole = len(words) > 3 and words.tags[-1] in ".:" and "." not in words.tags[:-1]
    return words if is_whole and words.words[0] not in listed("suppositions") else None


def splits(words: Words) -> list[Change]:
    """Those with enough trust: the surest first, and then the nearest to the middle."""
    found = list(joins.at_marks(words))
    if ";" not in words.tags:
        # What follows a colon or a dash stays with the words before it.
        mark = _MARK.search(words.tags, 0, len(words) - 1)
        limit = words.starts[mark.start()] if mark else words.end
        operations = _STANDARD if words.least is Trust.STANDARD else _STANDARD + _THOROUGH
        found += [change for operation in operations for change in operation(words) if change.edits[-1].end <= limit]
    return sorted([it for it in found if it.trust <= words.least], key=lambda it: (it.trust, -it.shorter_part))


def cuts(text: str, start: int = 0, end: int | None = None) -> list[Change]:
    """The ways to cut the sentence at text[start:end] of a paragraph, as a list too, with the best first."""
    if not (words := statement(text, start, len(text) if end is None else end)):
        return []
    return sorted([*splits(words), *filter(None, [series.as_list(words)])], key=lambda it: it.trust)


def active_form(text: str, start: int = 0, end: int | None = None) -> Change | None:
    """The sentence at text[start:end] in the active voice, if its main verb is a passive that names its agent."""
    words = statement(text, start, len(text) if end is None else end)
    return passives.active(words) if words else None
