"""Scores the network on expert programs, with each kind of edit weighted."""

from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from simplify_smt.engines.editnts.examples import Example
from simplify_smt.engines.editnts.network import Network, at, padded, sources_of
from simplify_smt.engines.editnts.programs import Action, run_program
from simplify_smt.engines.editnts.settings import ByAction
from simplify_smt.engines.editnts.vocabulary import DELETED, EDGE, KEPT, UNKNOWN, Vocabulary

_PADDING = -100


def inverse_frequencies(examples: Sequence[Example]) -> ByAction:
    """Scaled so that KEEP has a weight of 1."""
    counts = Counter(step.action for example in examples for step in example.program)
    kinds = (Action.ADD, Action.KEEP, Action.DELETE)
    return ByAction(*(round((counts[Action.KEEP] + 1) / (counts[kind] + 1), 3) for kind in kinds))


def _count_before(steps: Tensor) -> Tensor:
    return steps.cumsum(1) - steps.long()


def weighted_loss(network: Network, vocabulary: Vocabulary, batch: Sequence[Example], weights: ByAction) -> Tensor:
    """The mean over steps. The expert decides every input, so each LSTM runs once over the whole batch."""
    device = network.words.weight.device
    sources = sources_of([one.words for one in batch], [one.tags for one in batch], vocabulary, device)
    actions = padded([[step.action for step in one.program] for one in batch], _PADDING, device)
    added = padded([vocabulary.ids(step.word for step in one.program) for one in batch], UNKNOWN, device)
    output = padded([[EDGE, *vocabulary.ids(run_program(one.words, one.program))] for one in batch], EDGE, device)
    adds, keeps, deletes = (actions == action for action in (Action.ADD, Action.KEEP, Action.DELETE))
    last_edits = added.masked_fill(keeps, KEPT).masked_fill(deletes, DELETED).roll(1, 1)
    last_edits[:, 0] = EDGE
    read = at(network.encode(sources), _count_before(keeps | deletes))
    written = at(network.interpret(output)[0], _count_before(keeps | adds))
    features, _ = network.program(read, last_edits, written)

    scale = torch.tensor(weights.with_stop(), device=device)
    total = cross_entropy(network.actions(features).flatten(0, 1), actions.flatten(), scale, reduction="sum")
    wanted = added[adds].masked_fill(added[adds] >= network.additions.out_features, UNKNOWN)
    total = total + weights.add * cross_entropy(network.additions(features[adds]), wanted, reduction="sum")
    return total / scale[actions[actions != _PADDING]].sum()
