from simplify_smt.guards._protection import Protection

def judge_words(
    protection: Protection,
    start: int,
    end: int,
    same_before: int,
    same_after: int,
    words: tuple[str, ...],
    traits: int,
    own: bool,
) -> int: ...
