"""The sizes of the network and the settings of its training."""

from dataclasses import dataclass
from typing import NamedTuple


class ByAction(NamedTuple):
    """A number for each kind of edit."""

    add: float
    keep: float
    delete: float

    def with_stop(self) -> list[float]:
        """In the order of `Action`. STOP only copies, so it counts as KEEP."""
        return list(map(float, [*self, self.keep]))


@dataclass(frozen=True)
class Sizes:
    word: int = 100
    tag: int = 30
    hidden: int = 128


@dataclass(frozen=True)
class Hyperparameters:
    sizes: Sizes = Sizes()
    words: int = 20_000
    addable: int = 3_000
    epochs: int = 6
    batch: int = 64
    learning_rate: float = 0.003
    dropout: float = 0.3
    validation: float = 0.02
    loss_weights: ByAction | None = None
    """None weights each kind of edit by its inverse frequency."""
    filters: bool = True
    max_pairs: int | None = None
    seed: int = 1
