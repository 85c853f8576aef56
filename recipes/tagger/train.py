"""Trains the built-in tagger on the output of teach.py, and prints its agreement with the teacher on unseen lines."""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import torch

from simplify_smt.text import tags
from simplify_smt.text._tagger import WEIGHTS, Size, Tagger
from simplify_smt.text._tokens import Sentence, Shape, word_key

PENN = {
    "SINGULAR": "NN", "PLURAL": "NNS", "NAME": "NNP NNPS", "PRON": "PRP EX", "DET": "DT PDT PRP$", "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS RP", "PREP": "IN TO", "CONJ": "CC", "WH": "WDT WP WP$ WRB", "NUM": "CD", "INFINITIVE": "VB",
    "PRESENT_BASE": "VBP", "PRESENT_S": "VBZ", "PAST": "VBD", "PARTICIPLE": "VBN", "ING": "VBG", "MODAL": "MD",
    "POSSESSIVE": "POS",
}  # fmt: skip
TAG_OF = {penn: name for name, group in PENN.items() for penn in group.split()}
EPOCHS, BATCH, SCALE = 3, 4096, 80

Example = tuple[Sentence, list[str]]


def read_example(line: str) -> Example:
    text, taught = json.loads(line)
    sentence, penn = Sentence(text), dict(taught)
    labels = []
    for index in range(len(sentence)):
        label = TAG_OF.get(penn.get(sentence.start(index)), "OTHER")
        if sentence.shape(index) & Shape.COMPOUND:
            # The teacher tags each part. The last is the head, and a verb form there makes an adjective.
            last = max((place for place in penn if place < sentence.end(index)), default=0)
            label = TAG_OF.get(penn.get(last), "OTHER")
            label = label if label in ("SINGULAR", "PLURAL", "NAME", "NUM") else "ADJ"
        elif sentence.shape(index) & Shape.MARK and label in ("OTHER", "NAME", "SINGULAR"):
            label = "PUNCT"
        labels.append(label)
    return sentence, labels


def build_lexicon(examples: list[Example]) -> dict[str, np.ndarray]:
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence, labels in examples:
        for word, label in zip(sentence.words(), labels, strict=True):
            seen[word][label] += 1
    rows = {}
    for rank, (word, counts) in enumerate(sorted(seen.items(), key=lambda item: -item[1].total()), 1):
        total = counts.total()
        if total >= 3:
            usual = tags.mask(" ".join(tag for tag, count in counts.most_common(2) if count >= 0.25 * total))
            possible = tags.mask(" ".join(tag for tag, count in counts.items() if count >= 0.02 * total and count > 1))
            rows[word_key(word)] = (usual, possible, rank)
    keys = sorted(rows)
    return {"keys": np.array(keys, np.uint64), "entries": np.array([rows[key] for key in keys], np.uint32)}


def fit(features: torch.Tensor, labels: torch.Tensor) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    embeddings = torch.nn.EmbeddingBag(Size.ROWS, Size.WIDTH, mode="sum")
    torch.nn.init.normal_(embeddings.weight, std=0.01)
    output = torch.nn.Linear(Size.WIDTH, len(tags.NAMES))
    optimiser = torch.optim.AdamW([*embeddings.parameters(), *output.parameters()], weight_decay=0.1, fused=True)
    steps = EPOCHS * -(-len(labels) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=steps, pct_start=0.05)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(labels)).split(BATCH):
            scores = output(embeddings(features[batch].long()).relu())
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(scores, labels[batch]).backward()
            optimiser.step()
            schedule.step()
    return {
        "embeddings": (embeddings.weight.detach() * SCALE).round().clamp(-127, 127).to(torch.int8).numpy(),
        "output": torch.cat([output.weight / SCALE, output.bias[:, None]], 1).detach().numpy(),
    }


def main(path: Path) -> None:
    with path.open() as lines:
        examples = [read_example(line) for line in lines]
    examples, unseen = examples[:-3000], examples[-3000:]
    lexicon = build_lexicon(examples)
    blank = Tagger(
        **lexicon,
        embeddings=np.zeros((Size.ROWS, Size.WIDTH), np.int8),
        output=np.zeros((len(tags.NAMES), Size.WIDTH + 1), np.float32),
    )
    features = torch.from_numpy(np.concatenate([blank.features(sentence) for sentence, _ in examples]))
    weights = fit(features, torch.tensor([tags.NAMES.index(label) for _, labels in examples for label in labels]))
    np.savez(WEIGHTS, **lexicon, **weights)
    tagger = Tagger(**lexicon, **weights)
    same = [a == b for sentence, labels in unseen for a, b in zip(tagger.tags(sentence), labels, strict=True)]
    print(f"agreement with the teacher: {np.mean(same):.1%} of {len(same):,} tokens")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
