"""Kneser-Ney estimation agrees with lmplz, and gives proper distributions that KenLM can load."""

import gzip
import io
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

import kenlm
import numpy as np
import pytest

from simplify_smt.language_model.arpa import write_arpa
from simplify_smt.language_model.kneser_ney import FALLBACK_DISCOUNTS, estimate
from simplify_smt.system.errors import InputError


def arpa(sentences: Iterable[Sequence[str]], order: int = 3, prune: Sequence[int] = ()) -> str:
    stream = io.StringIO()
    write_arpa(estimate(sentences, order, prune), stream)
    return stream.getvalue()


def entries(text: str) -> dict[str, list[float]]:
    rows = (line.split("\t") for line in text.split("\n") if "\t" in line)
    return {ngram: [float(probability), *map(float, backoff)] for probability, ngram, *backoff in rows}


def zipfian_sentences() -> list[list[str]]:
    generator = random.Random(0)
    words = [f"w{rank}" for rank in range(300)]
    weights = [(rank + 1) ** -1.5 for rank in range(300)]
    return [generator.choices(words, weights, k=generator.randrange(12)) for _ in range(500)]


def assert_sums_to_one(text: str, folder: Path, history: Sequence[str]) -> None:
    path = folder / "model.arpa"
    path.write_text(text, encoding="utf-8")
    model = kenlm.Model(str(path))
    words = [ngram for ngram in entries(text) if " " not in ngram and ngram != "<s>"]
    state = kenlm.State()
    model.BeginSentenceWrite(state)
    for word in [*history, "never-seen", "</s>"]:
        following = kenlm.State()
        assert sum(10 ** model.BaseScore(state, other, following) for other in words) == pytest.approx(1, abs=1e-5)
        model.BaseScore(state, word, following)
        state = following


@pytest.mark.parametrize(("name", "prune"), [("order3", ()), ("order3-prune-0-1-1", (0, 1, 1))])
def test_model_equals_lmplz(data: Path, name: str, prune: Sequence[int]) -> None:
    folder = data / "lm-reference"
    sentences = [line.decode().split(" ") for line in (folder / "corpus.txt").read_bytes().splitlines()]
    expected = entries(gzip.decompress((folder / f"lmplz-{name}.arpa.gz").read_bytes()).decode())
    found = entries(arpa(sentences, 3, prune))
    assert found.keys() == expected.keys()
    np.testing.assert_allclose(
        [value for ngram in expected for value in found[ngram]],
        [value for values in expected.values() for value in values],
        atol=1e-5,
    )


@pytest.mark.parametrize("order", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("prune", [(), (0, 1), (1, 2)])
def test_probabilities_sum_to_one(tmp_path: Path, order: int, prune: Sequence[int]) -> None:
    sentences = zipfian_sentences()
    assert_sums_to_one(arpa(sentences, order, prune), tmp_path, max(sentences, key=len))


@pytest.mark.parametrize("order", [2, 3, 6])
@pytest.mark.parametrize("prune", [(), (0, 1), (5,)])
def test_a_corpus_of_one_word_still_loads(tmp_path: Path, order: int, prune: Sequence[int]) -> None:
    assert estimate([["hello"]], order, prune).orders[0].discounts == FALLBACK_DISCOUNTS
    assert_sums_to_one(arpa([["hello"]], order, prune), tmp_path, ["hello"])


def test_the_last_threshold_serves_higher_orders() -> None:
    assert arpa(zipfian_sentences(), 4, (0, 1)) == arpa(zipfian_sentences(), 4, (0, 1, 1, 1))


def test_a_unigram_threshold_drops_rare_words() -> None:
    assert entries(arpa([["a", "b"], ["a"]], 2, (1,))).keys() == {"<unk>", "<s>", "</s>", "a", "<s> a"}


def test_reserved_words_in_the_text_are_ignored() -> None:
    assert arpa([["<s>", "a", "</s>", "b", "<unk>"], ["b", "<s>"]]) == arpa([["a", "b"], ["b"]])


@pytest.mark.parametrize(
    ("sentences", "order", "prune", "message"),
    [
        ([], 3, (), "no words"),
        ([[], ["<s>"]], 3, (), "no words"),
        ([["a"]], 1, (), "from 2 to 6"),
        ([["a"]], 7, (), "from 2 to 6"),
        ([["a"]], 2, (0, 1, 1), "at most 2"),
        ([["a"]], 3, (0, 2, 1), "fall as the order rises"),
        ([["a"]], 3, (-1,), "negative"),
        ([["a b"]], 3, (), "cannot be a word"),
        ([[""]], 3, (), "cannot be a word"),
    ],
)
def test_bad_input_is_explained(sentences: list[list[str]], order: int, prune: Sequence[int], message: str) -> None:
    with pytest.raises(InputError, match=message):
        estimate(sentences, order, prune)
