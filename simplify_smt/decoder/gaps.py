"""Says which stretches of words a nonterminal's label can stand for. There is no parser, so this goes by tags."""

import functools
from typing import NamedTuple

from simplify_smt.text import tags

MAX_GAP = 6
MAX_REMARK = 60


class GapShape(NamedTuple):
    """The tags allowed on a gap's first, inner and last words, and those that would show it to be cut short."""

    first: int = tags.ALL
    inner: int = tags.ALL
    last: int = tags.ALL
    not_next: int = 0
    longest: int = MAX_GAP


_NAME, _HEAD = tags.mask("NAME"), tags.NOUN | tags.mask("NAME")
_MODIFIER = _HEAD | tags.mask("DET ADJ NUM POSSESSIVE")
_MORE_NOUN = _HEAD | tags.mask("POSSESSIVE")
_ADJECTIVE, _ADVERB = tags.mask("ADJ"), tags.mask("ADV")
_ONE_WORD = {
    "jj": "ADJ", "jjr": "ADJ", "jjs": "ADJ", "rb": "ADV", "rbr": "ADV", "rbs": "ADV", "rp": "ADV", "cd": "NUM",
    "dt": "DET", "prp$": "DET", "prp": "PRON", "in": "PREP", "to": "PREP", "cc": "CONJ", "md": "MODAL",
    "vb": "INFINITIVE", "vbp": "PRESENT_BASE", "vbz": "PRESENT_S", "vbd": "PAST", "vbn": "PARTICIPLE", "vbg": "ING",
}  # fmt: skip
_SHAPES = {
    **{label: GapShape(last=tags.mask(tag), longest=1) for label, tag in _ONE_WORD.items()},
    "nn": GapShape(last=tags.mask("SINGULAR"), not_next=_MORE_NOUN, longest=1),
    "nns": GapShape(last=tags.mask("PLURAL"), not_next=_MORE_NOUN, longest=1),
    "nnp": GapShape(_NAME, _NAME, _NAME, _MORE_NOUN),
    "nnps": GapShape(_NAME, _NAME, _NAME, _MORE_NOUN),
    "np": GapShape(_MODIFIER | tags.mask("PRON"), _MODIFIER, _HEAD | tags.mask("PRON NUM"), _MORE_NOUN),
    "pp": GapShape(tags.mask("PREP"), _MODIFIER, _HEAD | tags.mask("PRON NUM"), _MORE_NOUN),
    "vp": GapShape(first=tags.VERB | tags.FINITE, not_next=_MORE_NOUN),
    "adjp": GapShape(_ADJECTIVE | _ADVERB, _ADJECTIVE | _ADVERB, _ADJECTIVE),
    "advp": GapShape(_ADVERB, _ADVERB, _ADVERB),
    "remark": GapShape(longest=MAX_REMARK),
}


@functools.lru_cache(4096)
def gap_shape(nonterminal: str) -> GapShape:
    """The shape for a word such as "[np,1]". Clauses, CCG categories and X take any words."""
    return _SHAPES.get(nonterminal[1:].rpartition(",")[0], GapShape())
