"""The encoder, the programmer and the interpreter."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from simplify_smt.engines.editnts.programs import Action
from simplify_smt.engines.editnts.settings import Sizes
from simplify_smt.engines.editnts.vocabulary import EDGE, EDGE_TAG, RESERVED, TAG_IDS, Vocabulary

State = tuple[Tensor, Tensor]


class Sources(NamedTuple):
    """A batch of sentences, each closed by EDGE. `lengths` do not count it."""

    words: Tensor
    tags: Tensor
    lengths: Tensor


def padded(rows: Sequence[Sequence[int]], filler: int, device: torch.device) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=device)


def sources_of(
    words: Sequence[Sequence[str]], tags: Sequence[Sequence[str]], vocabulary: Vocabulary, device: torch.device
) -> Sources:
    return Sources(
        padded([[*vocabulary.ids(row), EDGE] for row in words], EDGE, device),
        padded([[*map(TAG_IDS.__getitem__, row), EDGE_TAG] for row in tags], EDGE_TAG, device),
        torch.tensor(list(map(len, words)), device=device),
    )


def at(states: Tensor, places: Tensor) -> Tensor:
    """For each row of a batch, its states at that row's places."""
    return states.gather(1, places.unsqueeze(2).expand(-1, -1, states.size(2)))


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Network(nn.Module):
    def __init__(self, sizes: Sizes, vocabulary: Vocabulary, dropout: float = 0.0) -> None:
        super().__init__()
        word, hidden = sizes.word, sizes.hidden
        self.sizes, self.dropout = sizes, dropout
        self.words = nn.Embedding(RESERVED + len(vocabulary.words), word)
        self.tags = nn.Embedding(EDGE_TAG + 1, sizes.tag)
        # The two directions are separate because packed sequences miss PyTorch's fast path on the CPU.
        self.rightward = nn.LSTM(word + sizes.tag, hidden, batch_first=True)
        self.leftward = nn.LSTM(word + sizes.tag, hidden, batch_first=True)
        self.merge = nn.Linear(2 * hidden + word, hidden)
        self.query = nn.Linear(hidden, hidden, bias=False)
        self.interpreter = nn.LSTM(word, hidden, batch_first=True)
        self.programmer = nn.LSTM(3 * hidden + word, hidden, batch_first=True)
        self.inner = nn.Linear(2 * hidden, hidden)
        self.actions = nn.Linear(hidden, len(Action))
        self.additions = nn.Linear(hidden, RESERVED + vocabulary.addable)
        for embedding in (self.words, self.tags):
            nn.init.normal_(embedding.weight, std=0.1)

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout with one mask for a whole sentence, which costs a fraction of one for each step."""
        if not self.training:
            return values
        return values * nn.functional.dropout(torch.ones_like(values[:, :1]), self.dropout)

    def encode(self, sources: Sources) -> Tensor:
        """For each word, its state joined to the attention context that this state queries."""
        words = self._drop(self.words(sources.words))
        inputs = torch.cat([words, self.tags(sources.tags)], 2)
        places = torch.arange(inputs.size(1), device=inputs.device)
        from_end = sources.lengths.unsqueeze(1) - places
        mirror = from_end.clamp(min=0)
        leftward = at(self.leftward(at(inputs, mirror))[0], mirror)
        states = self.merge(torch.cat([self.rightward(inputs)[0], leftward, words], 2))
        scores = self.query(states) @ states.transpose(1, 2) / self.sizes.hidden**0.5
        attention = scores.masked_fill(from_end.unsqueeze(1) < 0, -torch.inf).softmax(2)
        return self._drop(torch.cat([states, attention @ states], 2))

    def interpret(self, output: Tensor, state: State | None = None) -> tuple[Tensor, State]:
        """Reads the words written so far."""
        states, last = self.interpreter(self._drop(self.words(output)), state)
        return states, last

    def program(self, read: Tensor, edits: Tensor, written: Tensor, state: State | None = None) -> tuple[Tensor, State]:
        """From what is under the pointer, the last edit and the interpreter's state, the next edit's features.

        `actions` turns them into the scores of the kinds of edit, and `additions` into those of the word to ADD.
        """
        states, last = self.programmer(torch.cat([read, self.words(edits), written], 2), state)
        return self.inner(torch.cat([self._drop(states), read[..., : self.sizes.hidden]], 2)).tanh(), last
