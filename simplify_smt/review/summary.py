"""Leads with a document's grade against its target, and the few things that would help most."""

from simplify_smt.review.tally import Tally, plural

MOST_TIPS = _MOST_WORDS = 3
# Roughly what one finding costs a reader, with the thing to do about it.
_TIPS = {
    "long-sentence": (3.0, "split {}", "long sentence"),
    "acronym": (2.0, "spell out or drop {}", "acronym"),
    "house-style": (2.0, "act on {}", "house-style warning"),
    "hard-word": (1.5, "replace or explain {}", "hard word"),
    "noun-string": (1.5, "unpack {}", "noun string"),
    "hidden-verb": (1.0, "bring out {}", "hidden verb"),
    "passive": (0.75, "say who acts in {}", "passive"),
}


def against_target(tally: Tally, target: float) -> str:
    """Nothing, if there are no words to grade."""
    before, after = tally.grades
    if not before:
        return ""
    side = "above" if float(after) > target else "within"
    edited = f" with the edits ({before} as written)" if after != before else ""
    return f"reading grade {'about ' * tally.estimated}{after}{edited}, {side} the target of {target:g}"


def tips(tally: Tally) -> list[str]:
    kinds = sorted(
        (kind for kind in _TIPS if tally.advice[kind]), key=lambda kind: -_TIPS[kind][0] * tally.advice[kind]
    )
    return [_tip(tally, kind) for kind in kinds[:MOST_TIPS]]


def _tip(tally: Tally, kind: str) -> str:
    _, action, noun = _TIPS[kind]
    tip = action.format(plural(tally.advice[kind], noun))
    if kind != "hard-word":
        return tip
    commonest = tally.hard_words.most_common(_MOST_WORDS)
    return (
        f"{tip}: "
        + ", ".join(f'"{word}"' + f" ({uses:,} times)" * (uses > 1) for word, uses in commonest)
        + (" and others" * (tally.advice[kind] > len(commonest)))
    )


def summary(name: str, tally: Tally, target: float) -> list[str]:
    """Lines for a terminal."""
    if not (lead := against_target(tally, target)):
        return []
    return [f"{name}: {lead}", *(f"  {number}. {tip}" for number, tip in enumerate(tips(tally), 1))]
