"""The forms of English nouns and verbs."""

import functools

from simplify_smt.english.wordlists import words
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger

SLOTS = {
    "v": [
        ("base", "VB", "INFINITIVE"),
        ("base", "VBP", "PRESENT_BASE"),
        ("s", "VBZ", "PRESENT_S"),
        ("past", "VBD", "PAST"),
        ("participle", "VBN", "PARTICIPLE"),
        ("ing", "VBG", "ING"),
    ],
    "n": [("singular", "NN", "SINGULAR"), ("plural", "NNS", "PLURAL")],
}
"""Each form's everyday name, its Penn Treebank tag, and the tagger's name for it."""
FORMS = tuple(dict.fromkeys(form for slots in SLOTS.values() for form, _, _ in slots))
PARTS = {
    "v": ("VERB", tags.VERB),
    "n": ("NOUN", tags.NOUN),
    "adj": ("ADJ", tags.mask("ADJ")),
    "adv": ("ADV", tags.mask("ADV")),
}
"""The dictionary's name for each part of speech, and its tags."""

_ENDINGS = ("VBD", "ed"), ("VBN", "ed"), ("VBG", "ing")
# Where lemminflect's first choice is not today's usual form. An empty one has no form that suits every reader.
_USUAL = {
    ("get", "VBN"): "",
    ("be", "VBP"): "are",
    ("person", "NNS"): "people",
    **{(stem, penn): f"{stem}{stem[-1]}{ending}" for stem in words("doubling verbs") for penn, ending in _ENDINGS},
}


@functools.cache
def spellings(lemma: str, penn: str) -> tuple[str, ...]:
    """Every spelling of a form, the usual one first."""
    if penn in ("VB", "NN") or (penn == "VBP" and lemma != "be") or not lemma:
        return (lemma,)
    import lemminflect

    found = [word for word in lemminflect.getInflection(lemma, penn) if " " not in word]
    if penn == "NNS":
        found = found[:1] + [word for word in found[1:] if word != lemma]
    return tuple(dict.fromkeys([_USUAL.get((lemma, penn), found[0] if found else ""), *found]))


def all_forms(lemma: str, part: str) -> set[str]:
    return {word for _, penn, _ in SLOTS[part] for word in spellings(lemma, penn) if word}


@functools.lru_cache(1 << 16)
def parts_of_speech(word: str) -> frozenset[str]:
    """What the dictionary knows a word as. It has no names."""
    import lemminflect

    return frozenset(lemminflect.getAllLemmas(word))


def is_only(word: str, part: str) -> bool:
    """Whether both the dictionary and the tagger's lexicon know the word only as this part of speech."""
    name, mask = PARTS[part]
    # Names have a guard of their own.
    return not load_tagger().possible_tags(word) & ~mask & ~tags.mask("NAME") and parts_of_speech(word) == {name}


def lemma_of(participle: str) -> str | None:
    """The plain form of a verb that the dictionary knows."""
    import lemminflect

    return next(iter(lemminflect.getAllLemmas(participle, "VERB").get("VERB", ())), None)
