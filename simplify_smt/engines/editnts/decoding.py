"""Has the network write programs, a step at a time, for a batch of sentences."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import torch
from torch import Tensor

from simplify_smt.engines.editnts.checkpoint import Checkpoint
from simplify_smt.engines.editnts.examples import MAX_TOKENS
from simplify_smt.engines.editnts.network import State, at, sources_of
from simplify_smt.engines.editnts.programs import Action, Change, Step, changes_of
from simplify_smt.engines.editnts.settings import ByAction
from simplify_smt.engines.editnts.vocabulary import DELETED, EDGE, KEPT, RESERVED
from simplify_smt.system.parallel import batched
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence

BATCH = 128
READ_AHEAD = 1024
MAX_RUN = 12
"""The most words that a program can ADD at one place."""
_ACTIONS = list(Action)
Piece = tuple[Sequence[str], Sequence[str]]


class _Run:
    """The state of a batch's programs."""

    def __init__(self, checkpoint: Checkpoint, pieces: Sequence[Piece], biases: ByAction | None) -> None:
        self._network, self._vocabulary = checkpoint.network, checkpoint.vocabulary
        words, tags = zip(*pieces, strict=True)
        self._sources = sources_of(words, tags, self._vocabulary, torch.device("cpu"))
        self._read = self._network.encode(self._sources)
        # Weighting the loss multiplies the odds of each kind of edit by its weight.
        self._skew = torch.tensor(checkpoint.loss_weights.with_stop()).log()
        self._opening = self._skew if biases is None else torch.tensor(biases.with_stop())
        self._inside = self._skew if biases is None else torch.tensor(biases._replace(add=0, delete=0).with_stop())
        self._pointer, self._added = torch.zeros(2, len(pieces), 1, dtype=torch.long)
        self._edit = torch.full((len(pieces), 1), EDGE)
        self._interpreter = self._network.interpret(self._edit)[1]
        self._programmer: State | None = None

    def step(self) -> list[Step]:
        written = self._interpreter[0].transpose(0, 1)
        features, self._programmer = self._network.program(
            at(self._read, self._pointer), self._edit, written, self._programmer
        )
        actions, words = self._choose(features[:, 0])
        self._execute(actions.unsqueeze(1), words.unsqueeze(1))
        return [
            Step(_ACTIONS[action], self._vocabulary.word(word) if action == Action.ADD else "")
            for action, word in zip(actions.tolist(), words.tolist(), strict=True)
        ]

    def _choose(self, features: Tensor) -> tuple[Tensor, Tensor]:
        scores = (self._network.actions(features) - self._skew).log_softmax(1)
        biases = torch.where((self._edit == KEPT) | (self._edit == EDGE), self._opening, self._inside)
        ended = self._pointer[:, 0] == self._sources.lengths
        scores[ended, Action.KEEP : Action.STOP] = -math.inf
        scores[(self._added[:, 0] >= MAX_RUN) | (not self._vocabulary.addable), Action.ADD] = -math.inf
        words = torch.full((len(features),), EDGE)
        # Choosing a word can only lower ADD's score, so the large softmax is needed only where ADD leads.
        if (adds := (scores + biases).argmax(1) == Action.ADD).any():
            best = self._network.additions(features[adds]).log_softmax(1)[:, RESERVED:].max(1)
            scores[adds, Action.ADD] += best.values
            words[adds] = best.indices + RESERVED
        return (scores + biases).argmax(1), words

    def _execute(self, actions: Tensor, words: Tensor) -> None:
        adds, keeps, deletes = (actions == action for action in (Action.ADD, Action.KEEP, Action.DELETE))
        output = torch.where(adds, words, self._sources.words.gather(1, self._pointer))
        new, writes = self._network.interpret(output, self._interpreter)[1], adds | keeps
        self._interpreter = new[0].where(writes, self._interpreter[0]), new[1].where(writes, self._interpreter[1])
        self._pointer = self._pointer + (keeps | deletes)
        self._added = (self._added + adds) * ~(keeps | deletes)
        self._edit = words.masked_fill(keeps, KEPT).masked_fill(deletes, DELETED)


def _programs(checkpoint: Checkpoint, pieces: Sequence[Piece], biases: ByAction | None) -> list[list[Step]]:
    run = _Run(checkpoint, pieces, biases)
    programs: list[list[Step]] = [[] for _ in pieces]
    running = list(range(len(pieces)))
    while running:
        steps = run.step()
        for row in running:
            programs[row].append(steps[row])
        running = [row for row in running if steps[row].action != Action.STOP]
    return programs


@contextmanager
def _one_thread() -> Iterator[None]:
    """Steps are too small to share between threads, and --jobs shares out the sentences."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _cuts(length: int) -> list[int]:
    count = math.ceil(length / MAX_TOKENS)
    return [length * part // count for part in range(count + 1)] if count else []


def propose(checkpoint: Checkpoint, sentences: Sequence[Sentence], biases: ByAction | None) -> list[list[Change]]:
    """The changes that each sentence's program makes. A sentence longer than any in training is read in pieces.

    With no biases, each step is the network's likeliest, as in the paper. With them, the loss's weights are first
    divided out, and the biases are added to log probabilities. Those on ADD and DELETE count only for the step that
    opens a change, or else a change once begun would never end.
    """
    places, pieces = [], []
    for number, sentence in enumerate(sentences):
        words, tags = sentence.words(), load_tagger().tags(sentence)
        for start, end in pairwise(_cuts(len(words))):
            places.append((number, start, end))
            pieces.append((words[start:end], tags[start:end]))
    programs: dict[int, list[Step]] = {}
    with torch.inference_mode(), _one_thread():
        for rows in batched(sorted(range(len(pieces)), key=lambda row: len(pieces[row][0])), BATCH):
            programs.update(zip(rows, _programs(checkpoint, [pieces[row] for row in rows], biases), strict=True))
    changes: list[list[Change]] = [[] for _ in sentences]
    for row, (number, start, end) in enumerate(places):
        # The network takes a cut for the edge of a sentence, so what it does there is not wanted.
        cuts = {start, end} - {0, len(sentences[number])}
        moved = (Change(start + one.start, start + one.end, one.words) for one in changes_of(programs[row]))
        changes[number] += [change for change in moved if cuts.isdisjoint(change[:2])]
    return changes
