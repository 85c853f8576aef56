"""Asks an entailment model whether each of two texts follows from the other."""

import os
from collections.abc import Sequence
from typing import Any

from simplify_smt.system.errors import ModelError
from simplify_smt.system.extras import require
from simplify_smt.system.parallel import batched

SUGGESTED = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_BATCH, _MAX_PIECES = 16, 512


class Entailment:
    def __init__(self, name: str) -> None:
        if (name.startswith(".") or os.path.isabs(name)) and not os.path.isdir(name):
            raise ModelError(f'the verifier "{name}" cannot be loaded: there is no such folder')
        self._torch, transformers = require("verifier", "torch"), require("verifier", "transformers")
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self._tokeniser: Any = transformers.AutoTokenizer.from_pretrained(name)
            self._model = transformers.AutoModelForSequenceClassification.from_pretrained(name).float()
        except Exception as error:  # The hub, the tokeniser and each kind of weights file have errors of their own.
            raise ModelError(f'the verifier "{name}" cannot be loaded: {str(error).splitlines()[0]}') from None
        labels = {label.lower(): number for number, label in self._model.config.id2label.items()}
        if "entailment" not in labels:
            raise ModelError(f'"{name}" is not an entailment model; try {SUGGESTED}')
        self._label = labels["entailment"]

    def log_odds(self, pairs: Sequence[tuple[str, str]]) -> list[float | None]:
        """Of each second text following from its first. A pair that is too long for the model has none."""
        encoded = [self._tokeniser(premise, claim, split_special_tokens=True) for premise, claim in pairs]
        lengths = [len(it["input_ids"]) for it in encoded]
        limit = min(self._tokeniser.model_max_length, _MAX_PIECES)
        found: dict[int, float] = {}
        for batch in batched(
            sorted((n for n, it in enumerate(lengths) if it <= limit), key=lengths.__getitem__), _BATCH
        ):
            with self._torch.inference_mode():
                logits = self._model(**self._tokeniser.pad([encoded[n] for n in batch], return_tensors="pt")).logits
                found.update(zip(batch, logits.double().softmax(-1)[:, self._label].logit(1e-6).tolist(), strict=True))
        return [found.get(number) for number in range(len(pairs))]
