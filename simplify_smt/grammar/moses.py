"""Rewrites the rules of a hierarchical Moses table with numbered gaps, as other packs write them.

In `[X][X] of [X][X] [X] ||| [X][X] 's [X][X] [X] ||| 0.5 ||| 0-2 2-0`, each side ends with the rule's own label, and
the alignment says which gap goes where.
"""

import re

_LABEL = re.compile(r"\[[^\s\[\]]+\]")
_GAP = re.compile(r"\[([^\s\[\]]+)\]\[[^\s\[\]]+\]")
_MAX_GAPS = 2


def is_hierarchical(line: str) -> bool:
    sides = [side.split() for side in line.split("|||", 2)[:2]]
    return len(sides) == 2 and all(side and _LABEL.fullmatch(side[-1]) for side in sides)


def with_numbered_gaps(line: str) -> str | None:
    """None if the rule has too many gaps, or does not say where they go."""
    if not is_hierarchical(line):
        return line
    fields = line.split("|||")
    source, target = fields[0].split()[:-1], fields[1].split()[:-1]
    gaps = {place: gap[1] for place, word in enumerate(source) if (gap := _GAP.fullmatch(word))}
    holes = [place for place, word in enumerate(target) if _GAP.fullmatch(word)]
    if len(gaps) > _MAX_GAPS:
        return None
    for number, (place, label) in enumerate(gaps.items(), 1):
        source[place] = f"[{'X' if ',' in label else label},{number}]"
    links = fields[3].split() if len(fields) > 3 else []
    for hole in holes:
        origins = [place for place in gaps if len(gaps) == 1 or f"{place}-{hole}" in links]
        if len(origins) != 1:
            return None
        target[hole] = source[origins[0]]
    return " ||| ".join([" ".join(source), " ".join(target), *fields[2:3]])
