from typing import Any

class Scorer:
    model: Any
    order: int
    def __init__(self, model: Any) -> None: ...
    def word_id(self, word: str) -> int: ...
