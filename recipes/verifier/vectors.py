"""Makes the small table of word vectors with which `verify` tells a plainer word from a lost one."""

from collections import defaultdict

import numpy as np
import torch
import transformers
from wordfreq import top_n_list

from simplify_smt.english.likeness import TABLE
from simplify_smt.english.phrases import phrases
from simplify_smt.grammar.rule import Kind
from simplify_smt.model import Model
from simplify_smt.system.parallel import batched

TEACHER, WORDS, WIDTH = "sentence-transformers/all-MiniLM-L6-v2", 40_000, 96


def _drawn_together(vectors: np.ndarray, words: list[str]) -> np.ndarray:
    """Moves each word towards the plainer ones that the reviewed rules give for it."""
    index, ranks, plainer = Model().index, {word: rank for rank, word in enumerate(words)}, defaultdict(set)
    for source, target, kind, *_ in map(index.fields, range(len(index))):
        old, new = ([it for it in side if it not in phrases("empty words")] for side in (source, target))
        if kind != Kind.UNREVIEWED and len(old) == 1 and old[0] in ranks and "not" not in target:
            plainer[ranks[old[0]]].update(ranks[word] for word in new if word in ranks)
    moved = vectors.copy()
    for rank, others in plainer.items():
        if others:
            middle = vectors[sorted(others)].sum(0)
            moved[rank] += middle / np.linalg.norm(middle)
    return moved


def main() -> None:
    words = [word for word in top_n_list("en", 2 * WORDS) if word.isascii() and word.isalpha()][:WORDS]
    tokeniser, model = (
        transformers.AutoTokenizer.from_pretrained(TEACHER),
        transformers.AutoModel.from_pretrained(TEACHER),
    )
    rows = []
    with torch.inference_mode():
        for batch in batched(words, 256):
            pieces = tokeniser(list(batch), padding=True, return_tensors="pt")
            rows.append((model(**pieces).last_hidden_state * pieces.attention_mask[..., None]).sum(1).numpy())
    vectors = np.concatenate(rows)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -WIDTH:]
    vectors = _drawn_together(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), words)
    # Five bits a number lose nothing that matters, and compress well.
    vectors = np.round(15 * vectors / np.abs(vectors).max(1, keepdims=True)).astype(np.int8)
    np.savez_compressed(TABLE, words=np.frombuffer(" ".join(words).encode(), np.uint8), vectors=vectors)


if __name__ == "__main__":
    main()
