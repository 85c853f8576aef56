"""Trains the network on sentence pairs, in a way that can be interrupted and resumed."""

import hashlib
import json
import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save

from simplify_smt.corpora.pairs import read_pairs
from simplify_smt.engines.editnts.checkpoint import UNFINISHED, Checkpoint, check_replaceable, save_checkpoint
from simplify_smt.engines.editnts.examples import MAX_TOKENS, Example, examples_of
from simplify_smt.engines.editnts.loss import inverse_frequencies, weighted_loss
from simplify_smt.engines.editnts.network import Network, best_device
from simplify_smt.engines.editnts.settings import Hyperparameters
from simplify_smt.engines.editnts.vocabulary import Vocabulary
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import atomic_write
from simplify_smt.system.progress import Report, counted, silent

SAVE_SECONDS = 60.0
WEIGHT_DECAY = 1e-6
MAX_GRADIENT = 1.0


def length_batches(examples: Sequence[Example], size: int, seed: str) -> list[list[Example]]:
    chance = random.Random(seed)
    ordered = sorted(examples, key=lambda example: len(example.program) + 2 * chance.random())
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    chance.shuffle(batches)
    return batches


def _split(path: Path, settings: Hyperparameters, report: Report) -> tuple[list[Example], list[Example]]:
    """Examples to train on and to validate with. No source is in both."""
    examples = list(examples_of(counted(read_pairs(path), "reading pairs", report), filters=settings.filters))
    random.Random(settings.seed).shuffle(examples)
    examples = examples[: settings.max_pairs]
    held = {example.words for example in examples[: math.ceil(settings.validation * len(examples))]}
    training = [example for example in examples if example.words not in held]
    if not training:
        raise InputError(
            f"{path} has too few usable pairs ({len(examples)}): the sides must differ, and have at most "
            f"{MAX_TOKENS} tokens" + "; --no-filter keeps loose rewrites too" * settings.filters
        )
    return training, [example for example in examples if example.words in held]


@contextmanager
def _without_denormals() -> Iterator[None]:
    """Weight decay takes unused weights down to denormal numbers, on which a CPU is many times slower."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


class Trainer:
    def __init__(self, pairs: Path, folder: Path, settings: Hyperparameters, report: Report = silent) -> None:
        check_replaceable(folder)
        self._folder, self._settings, self._report = folder, settings, report
        self.training, self.validation = _split(pairs, settings, report)
        vocabulary = Vocabulary.of(self.training, settings.words, settings.addable)
        torch.manual_seed(settings.seed)
        self._network = Network(settings.sizes, vocabulary, settings.dropout).to(best_device())
        weights = settings.loss_weights or inverse_frequencies(self.training)
        self._checkpoint = Checkpoint(self._network, vocabulary, weights)
        self._optimiser = torch.optim.Adam(self._network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
        self._epoch_steps = math.ceil(len(self.training) / settings.batch)
        self._recipe = {
            "pairs": pairs.name,
            "examples": len(self.training),
            "examples_sha256": _digest(self.training),
            "settings": asdict(settings),
        }
        self.step = 0
        self.losses: list[float] = []
        """The validation loss after each epoch."""
        if (folder / UNFINISHED).exists():
            self._resume()

    def run(self, after_epoch: Callable[[int, float], None] = lambda epoch, loss: None) -> None:
        """Leaves the epoch with the lowest validation loss in the folder."""
        for epoch in range(len(self.losses), self._settings.epochs):
            self._save_progress()
            with _without_denormals():
                self._train_epoch(epoch)
            self.losses.append(self._validate())
            if self.losses[-1] <= min(self.losses):
                save_checkpoint(self._folder, self._checkpoint, {**self._recipe, "validation_losses": self.losses})
            after_epoch(epoch + 1, self.losses[-1])
        (self._folder / UNFINISHED).unlink()

    def _loss(self, batch: Sequence[Example]) -> torch.Tensor:
        return weighted_loss(self._network, self._checkpoint.vocabulary, batch, self._checkpoint.loss_weights)

    def _train_epoch(self, epoch: int) -> None:
        settings, due = self._settings, time.monotonic() + SAVE_SECONDS
        batches = length_batches(self.training, settings.batch, f"{settings.seed} {epoch}")
        self._network.train()
        for batch in batches[self.step - epoch * self._epoch_steps :]:
            self._learn(batch)
            self.step += 1
            if time.monotonic() >= due:
                self._save_progress()
                due = time.monotonic() + SAVE_SECONDS
            self._report(f"epoch {epoch + 1} of {settings.epochs}", self.step - epoch * len(batches), len(batches))

    def _learn(self, batch: Sequence[Example]) -> None:
        settings = self._settings
        # Seeding each step lets a resumed run drop the same units as an unbroken one.
        torch.manual_seed(settings.seed * 1_000_003 + self.step)
        left = 1 - self.step / (settings.epochs * self._epoch_steps)
        self._optimiser.param_groups[0]["lr"] = settings.learning_rate * min(1.0, 2 * left)
        self._optimiser.zero_grad()
        torch.autograd.backward(self._loss(batch))
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), MAX_GRADIENT)
        self._optimiser.step()

    def _validate(self) -> float:
        self._network.eval()
        with torch.no_grad():
            batches = length_batches(self.validation, self._settings.batch, "")
            loss = sum(self._loss(batch).item() * len(batch) for batch in batches) / len(self.validation)
        if not math.isfinite(loss):
            (self._folder / UNFINISHED).unlink()
            raise InputError("training diverged; lower --learning-rate")
        return round(loss, 4)

    def _save_progress(self) -> None:
        tensors = {f"network/{name}": values for name, values in self._network.state_dict().items()}
        for number, state in self._optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{name}": values for name, values in state.items()}
        notes = {"recipe": json.dumps(self._recipe), "progress": json.dumps([self.step, self.losses])}
        with atomic_write(self._folder / UNFINISHED) as stream:
            stream.write(save({name: values.cpu() for name, values in tensors.items()}, notes))

    def _resume(self) -> None:
        path = self._folder / UNFINISHED
        parts: dict[str, dict[str, torch.Tensor]] = {}
        try:
            with safe_open(path, "pt") as saved:
                notes = saved.metadata()
            if notes["recipe"] != json.dumps(self._recipe):
                raise InputError(
                    f"{path} is from a run with other pairs or settings; repeat that command to finish it, "
                    "or delete the file to start afresh"
                )
            self.step, self.losses = json.loads(notes["progress"])
            for key, values in load_file(path).items():
                part, name = key.split("/")
                parts.setdefault(part, {})[name] = values.clone()
            self._network.load_state_dict(parts.pop("network"))
        except (SafetensorError, KeyError, TypeError, RuntimeError):
            raise InputError(f"{path} is damaged; delete it to start afresh") from None
        state = {int(number): values for number, values in parts.items()}
        self._optimiser.load_state_dict({**self._optimiser.state_dict(), "state": state})


def _digest(examples: Sequence[Example]) -> str:
    digest = hashlib.sha256()
    for example in examples:
        digest.update(" ".join([*example.words, *(step.word or str(step.action) for step in example.program)]).encode())
    return digest.hexdigest()
