"""The parts of speech that the tagger tells apart, one bit each."""

NAMES = (
    "SINGULAR PLURAL NAME PRON DET ADJ ADV PREP CONJ WH NUM INFINITIVE PRESENT_BASE PRESENT_S PAST PARTICIPLE ING "
    "MODAL PUNCT POSSESSIVE OTHER"
).split()
BITS = {name: 1 << place for place, name in enumerate(NAMES)}
ALL = (1 << len(NAMES)) - 1


def mask(names: str) -> int:
    return sum(BITS[name] for name in names.split())


NOUN = mask("SINGULAR PLURAL")
VERB = mask("INFINITIVE PRESENT_BASE PRESENT_S PAST PARTICIPLE ING")
FINITE = mask("PRESENT_BASE PRESENT_S PAST MODAL")
