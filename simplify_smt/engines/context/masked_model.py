"""Asks a masked language model how well a target fits where its source stood."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
import transformers

from simplify_smt.engines.context.proposals import Swap
from simplify_smt.english.articles import takes_an
from simplify_smt.system.errors import ModelError
from simplify_smt.system.parallel import batched

BATCH = 32
MAX_PIECES = 40
"""Of each side's context, and of the source and the target."""
_ARTICLE = re.compile(r"\b([Aa])n?\s+$")


class Evidence(NamedTuple):
    target_log_probability: float
    """Of the target's pieces, on average, when they are masked."""
    source_log_probability: float
    target_log_rank: float
    source_log_rank: float
    similarity: float
    """The cosine of the source's and the target's vectors, each in its place."""
    disturbance: float
    """The logarithm of how far the swap moves the vector that it moves most, among those of the other words."""


class _Input(NamedTuple):
    pieces: tuple[int, ...]
    start: int
    end: int

    def masked(self, mask: int) -> "_Input":
        return self._replace(
            pieces=(*self.pieces[: self.start], *[mask] * (self.end - self.start), *self.pieces[self.end :])
        )


class MaskedModel:
    def __init__(self, name: str) -> None:
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            self._tokeniser: Any = transformers.AutoTokenizer.from_pretrained(name)
            self._model, loading = transformers.AutoModelForMaskedLM.from_pretrained(name, output_loading_info=True)
        except Exception as error:  # The hub, the tokeniser and each kind of weights file have errors of their own.
            raise ModelError(f'the context model "{name}" cannot be loaded: {str(error).splitlines()[0]}') from None
        if loading["missing_keys"] or self._tokeniser.mask_token_id is None:
            raise ModelError(f'"{name}" is not a masked language model; try distilbert/distilbert-base-uncased')
        # Scoring the vocabulary at every place would cost more than the rest of the network.
        self._wanted = torch.zeros(0, 0, dtype=torch.bool)
        self._model.get_output_embeddings().register_forward_pre_hook(lambda _, given: (given[0][self._wanted],))

    def evidence(self, swaps: Sequence[Swap]) -> list[Evidence]:
        pairs = [(self._input(swap, swap.source), self._input(swap, swap.target)) for swap in swaps]
        mask = self._tokeniser.mask_token_id
        plain = [side for pair in pairs for side in pair]
        results = self._run([*plain, *(side.masked(mask) for side in plain)])
        found = []
        for source, target in pairs:
            (old, _), (new, _) = results[source], results[target]
            (source_probability, source_rank), (target_probability, target_rank) = (
                _fit(side, results[side.masked(mask)][1]) for side in (source, target)
            )
            similarity = torch.cosine_similarity(
                old[source.start : source.end].mean(0), new[target.start : target.end].mean(0), 0
            )
            others = torch.cosine_similarity(_around(old, source), _around(new, target))
            disturbance = (1.0001 - others.min()).log()
            values = target_probability, source_probability, target_rank, source_rank, similarity, disturbance
            found.append(Evidence(*map(float, values)))
        return found

    def _input(self, swap: Swap, words: str) -> _Input:
        left = _ARTICLE.sub(r"\1n " if takes_an(words) else r"\1 ", swap.left)
        if swap.source[0].isupper():
            words = words[0].upper() + words[1:]
        # Some tokenisers fold the space before a word into its first piece.
        parts = [left.rstrip(), " " * left[-1:].isspace() + words, swap.right]
        before, middle, after = self._tokeniser(
            [part.encode(errors="replace").decode() for part in parts], add_special_tokens=False
        )["input_ids"]
        before = [self._tokeniser.cls_token_id, *before[-MAX_PIECES:]]
        middle = middle[:MAX_PIECES] or [self._tokeniser.unk_token_id]
        pieces = (*before, *middle, *after[:MAX_PIECES], self._tokeniser.sep_token_id)
        return _Input(pieces, len(before), len(before) + len(middle))

    @torch.inference_mode()
    def _run(self, inputs: Sequence[_Input]) -> dict[_Input, tuple[torch.Tensor, torch.Tensor]]:
        """Each input's last hidden vectors, and the vocabulary's log probabilities at its masks."""
        results = {}
        for batch in batched(sorted(set(inputs), key=lambda it: (len(it.pieces), it)), BATCH):
            given = self._tokeniser.pad({"input_ids": [list(it.pieces) for it in batch]}, return_tensors="pt")
            self._wanted = torch.zeros_like(given["input_ids"], dtype=torch.bool)
            for row, it in zip(self._wanted, batch, strict=True):
                row[it.start : it.end] = it.pieces[it.start] == self._tokeniser.mask_token_id
            output = self._model(**given, output_hidden_states=True)
            scores = output.logits.log_softmax(-1).split(self._wanted.sum(1).tolist())
            for it, vectors, rows in zip(batch, output.hidden_states[-1], scores, strict=True):
                results[it] = vectors[: len(it.pieces)], rows
        return results


def _fit(side: _Input, scores: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    own = scores.gather(1, torch.tensor(side.pieces[side.start : side.end])[:, None])
    return own.mean(), (scores > own).sum(1).log1p().mean()


def _around(vectors: torch.Tensor, side: _Input) -> torch.Tensor:
    """The vectors of the context, but for the word just before, which may be an article that changed."""
    return torch.cat([vectors[:1], vectors[1 : side.start - 1], vectors[side.end : -1]])
