"""Counts what a rewriter was asked, and what came of it."""

import warnings
from collections import Counter
from dataclasses import dataclass, field

from simplify_smt.system.errors import InputWarning

_FEWEST_TO_JUDGE = 3
_NOT_THE_MODELS_FAULT = "markup", "encoding"


@dataclass
class Usage:
    accepted: int = 0
    refused: Counter[str] = field(default_factory=Counter)
    """Sentences, by the cause of their last refusal."""
    tokens: int = 0
    cached: int = 0
    """Replies that cost nothing."""

    @property
    def sent(self) -> int:
        return self.accepted + self.refused.total()

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.accepted + other.accepted,
            self.refused + other.refused,
            self.tokens + other.tokens,
            self.cached + other.cached,
        )

    def __str__(self) -> str:
        causes = ", ".join(f"{cause} {number:,}" for cause, number in self.refused.most_common())
        return (
            f"{self.sent:,} sentence{'s' * (self.sent != 1)} sent, {self.accepted:,} accepted, "
            f"{self.refused.total():,} refused{f' ({causes})' * bool(causes)}; {self.tokens:,} tokens used"
            + f"; {self.cached:,} {'reply' if self.cached == 1 else 'replies'} from the cache"
            * bool(self.cached)
        )

    def warn_if_weak(self) -> None:
        failed = self.refused.total() - sum(self.refused[cause] for cause in _NOT_THE_MODELS_FAULT)
        if self.sent >= _FEWEST_TO_JUDGE and 2 * failed > self.sent:
            message = (
                "most of the rewriter's replies failed, so its model is probably too weak for this text; "
                "read the ones that passed with care, or try a larger model"
            )
            warnings.warn(message, InputWarning, stacklevel=3)
