"""The arrays of a rule index, as docs/formats.md describes them."""

from simplify_smt.system.arrays import Description

ARRAYS: dict[str, Description] = {
    "phrases": "<u8",
    "continuations": "|u1",
    "rule_ends": "<u4",
    "rules": [
        ("payload", "<u8"),
        ("present", "<u8"),
        ("note", "<i4"),
        ("tags", "<u4"),
        ("source_length", "|u1"),
        ("target_length", "|u1"),
        ("head", "|u1"),
        ("kind", "|u1"),
    ],
    "payload": "<u4",
    "words": [
        ("key", "<u8"),
        ("start", "<u8"),
        ("characters", "|u1"),
        ("syllables", "|u1"),
        ("common", "|u1"),
        ("gap", "|u1"),
    ],
    "word_text": "|u1",
    "note_ends": "<u8",
    "note_text": "|u1",
}
