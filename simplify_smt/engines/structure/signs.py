"""A cheap test of whether `standard` may be able to cut a sentence, which spares most sentences the tagger."""

import functools
import re

from simplify_smt.engines.structure.lexicon import lines


def _any_of(name: str) -> str:
    return "(?:{})".format("|".join(lines(name)))


@functools.cache
def _patterns() -> list[re.Pattern[str]]:
    """Those that are searched for start with plain characters, which the search can skip to."""
    sources = (
        f"[,;:]_{_any_of('signs after a mark')}",
        f"_{_any_of('signs after a space')}",
        _any_of("signs at the start"),
        "CLAUSE",
    )
    return [re.compile(it.replace("CLAUSE", _any_of("signs of a clause")).replace("_", " ")) for it in sources]


def has_sign(sentence: str) -> bool:
    """`sentence` has single spaces between its words."""
    after_mark, after_space, at_start, clause = _patterns()
    if after_mark.search(sentence) or after_space.search(sentence) or at_start.match(sentence):
        return True
    return sentence.endswith(").") and bool(clause.match(sentence, sentence.rfind("(") + 1))
