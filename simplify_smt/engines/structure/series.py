"""Sets out as a list the series that ends a sentence."""

import re
from itertools import pairwise

from simplify_smt.engines.structure.changes import Change, Step, change, doubting
from simplify_smt.engines.structure.items import FEWEST_WITH_A_PAIR, LONG_ITEM, NUMBER, find_items
from simplify_smt.engines.structure.lexicon import Trust
from simplify_smt.engines.structure.words import Words
from simplify_smt.text._scanning import count_words
from simplify_smt.text.lists import FIRST_ITEM, LIST_END, NEXT_ITEM

FEWEST_WORDS, _MANY_ITEMS = 12, 5
_LONG_SENTENCE, _FEWEST_IF_LONG = 25, 7
_SPACE = re.compile(r"\s+")


def has_sign(sentence: str) -> bool:
    """Whether a sentence is worth tagging."""
    marks = sentence.count(",") + sentence.count(";")
    is_joined = " and " in sentence or " or " in sentence
    return marks > 1 or (is_joined and (marks == 1 or len(sentence.split()) >= FEWEST_WITH_A_PAIR))


def as_list(words: Words) -> Change | None:
    if words.tags[-1] != "." or "-" in words.tags or not (found := find_items(words)):
        return None
    (starts, sure), text = found, words.text
    if any(end - start < 2 for start, end in pairwise([*starts, len(words)])):
        return None
    size = count_words(text, words.starts[starts[0]], words.end)
    is_short = size < FEWEST_WORDS or (size <= LONG_ITEM * len(starts) and len(starts) < _MANY_ITEMS)
    is_worth_it = size >= _FEWEST_IF_LONG and count_words(text, words.starts[0], words.end) > _LONG_SENTENCE
    # A few names may be one title.
    if is_short and not (is_worth_it and words.has_tag("NSG", starts[0], len(words))):
        return None
    # Each break takes the first space after the word or mark before its item, so that "(a)" goes with the item.
    gaps = [_SPACE.search(text, _end_of_item(words, at), words.starts[at]) for at in starts]
    if words.tags[starts[0] - 1] == "," or not all(gaps):
        return None
    breaks = [":" * (words.tags[starts[0] - 1] != ":") + FIRST_ITEM, *[NEXT_ITEM] * (len(starts) - 1)]
    steps: list[Step] = [(*gap.span(), new) for gap, new in zip(filter(None, gaps), breaks, strict=True)]
    after = _SPACE.match(text, words.end)
    steps.append((words.end, after.end() if after else words.end, LIST_END))
    lead = count_words(text, words.starts[0], words.starts[starts[0]])
    return change(words, "series.list", doubting(Trust.THOROUGH, doubtful=not sure), steps, lead)


def _end_of_item(words: Words, at: int) -> int:
    """Where the text before an item ends: with its brackets, unless the last is the item's number."""
    end = words.end_before(at)
    number = next(
        (start for start, last in words.brackets if last == end and NUMBER.fullmatch(words.text, start, end)), None
    )
    return end if number is None else words.ends[at - 1]
