"""A small network that forecasts rates from numbers and from keys, such as words and tags."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

WIDTH = 64
BATCH = 512
LEARNING_RATE = 0.004
LEAST_STEPS = 100


class Inputs(NamedTuple):
    """A row of each for every case. A key means something else in each column."""

    numbers: Floats
    keys: NDArray[np.uint64]


class Examples(NamedTuple):
    """Each output of each case is to be the rate of its `hits` among its `trials`."""

    inputs: Inputs
    hits: NDArray[Any]
    trials: NDArray[Any]


class Network(NamedTuple):
    """Two layers of ReLUs. The first adds a vector for each key that it knows."""

    vocabulary: NDArray[np.uint64]
    vectors: Floats
    """One for each key of the vocabulary, and a last one for all others."""
    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    output: Floats
    output_bias: Floats

    def __call__(self, inputs: Inputs) -> Floats:
        sums = self.vectors[_places(self.vocabulary, inputs.keys).T].sum(axis=0)
        return self._layers(inputs.numbers, sums)[-1]

    def _layers(self, numbers: Floats, sums: Floats, dropout: Floats | float = 1) -> tuple[Floats, Floats, Floats]:
        first: NDArray[Any] = np.maximum(numbers @ self.first + sums + self.first_bias, 0) * dropout
        second = np.maximum(first @ self.second + self.second_bias, 0)
        return first, second, (1 + np.tanh((second @ self.output + self.output_bias) / 2)) / 2


@dataclass(frozen=True)
class Schedule:
    epochs: int
    least_count: int
    """How often a key must occur to get a vector."""
    decay: float
    dropout: float


def _by_column(keys: NDArray[np.uint64]) -> NDArray[np.uint64]:
    return keys * np.uint64(127) + np.arange(keys.shape[1], dtype=np.uint64)


def _places(vocabulary: NDArray[np.uint64], keys: NDArray[np.uint64]) -> NDArray[np.intp]:
    keys = _by_column(keys)
    places = np.searchsorted(vocabulary, keys)
    return np.where(vocabulary.take(places, mode="clip") == keys, places, len(vocabulary))


def train(examples: list[Examples], schedule: Schedule, random: np.random.Generator) -> Network:
    """Fits by cross-entropy and AdamW."""
    from scipy.sparse import csr_array

    inputs = Inputs(*map(np.concatenate, zip(*(part.inputs for part in examples), strict=True)))
    hits = np.concatenate([part.hits for part in examples], dtype=np.float32)
    trials = np.concatenate([part.trials for part in examples], dtype=np.float32)
    keys, counts = np.unique(_by_column(inputs.keys), return_counts=True)
    vocabulary = keys[counts >= min(schedule.least_count, counts.max())]
    places = _places(vocabulary, inputs.keys).astype(np.int32)
    mean, spread = inputs.numbers.mean(axis=0), np.maximum(inputs.numbers.std(axis=0), 0.05)
    usual = (hits.sum(axis=0) + 1) / (trials.sum(axis=0) + 2)

    def noise(rows: int, columns: int, scale: float) -> Floats:
        return random.standard_normal((rows, columns), np.float32) * scale

    network = Network(
        vocabulary,
        noise(len(vocabulary) + 1, WIDTH, 0.02),
        noise(len(mean), WIDTH, len(mean) ** -0.5),
        np.zeros(WIDTH, np.float32),
        noise(WIDTH, WIDTH // 2, WIDTH**-0.5),
        np.zeros(WIDTH // 2, np.float32),
        noise(WIDTH // 2, len(usual), 0.05),
        np.log(usual / (1 - usual)),
    )
    parameters: list[NDArray[Any]] = list(network[1:])
    moments = [np.zeros((2, *parameter.shape), np.float32) for parameter in parameters]
    epochs = max(schedule.epochs, LEAST_STEPS * BATCH // len(hits))
    order = np.concatenate([random.permutation(len(hits)) for _ in range(epochs)])
    batches = np.array_split(order, -(-len(order) // BATCH))
    for step, batch in enumerate(batches, 1):
        numbers, found = (inputs.numbers[batch] - mean) / spread, places[batch]
        chosen = csr_array(
            (np.ones(found.size, np.float32), found.ravel(), np.arange(0, found.size + 1, found.shape[1], dtype="i4")),
            (len(batch), len(network.vectors)),
        )
        dropout: NDArray[Any] = (random.random((len(batch), WIDTH), np.float32) >= schedule.dropout) / np.float32(
            1 - schedule.dropout
        )
        first, second, rates = network._layers(numbers, chosen @ network.vectors, dropout)
        at_output = (rates * trials[batch] - hits[batch]) / len(batch)
        at_second = at_output @ network.output.T * (second > 0)
        at_first = at_second @ network.second.T * (first > 0) * dropout
        gradients = [chosen.T @ at_first]
        for below, error in ((numbers, at_first), (first, at_second), (second, at_output)):
            gradients += [below.T @ error, error.sum(axis=0)]
        rate = LEARNING_RATE * (1 - (step - 1) / len(batches))
        for parameter, gradient, (drift, size) in zip(parameters, gradients, moments, strict=True):
            drift += 0.1 * (gradient - drift)
            size += 0.01 * (gradient * gradient + 1e-12 - size)
            parameter *= 1 - rate * schedule.decay * (parameter.ndim > 1)
            parameter -= rate * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step) * drift / (np.sqrt(size) + 1e-4)
    # The standardising is folded into the first layer.
    return network._replace(
        first=network.first / spread[:, None], first_bias=network.first_bias - (mean / spread) @ network.first
    )
