"""The metrics reproduce published figures, and agree with sacreBLEU."""

import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sacrebleu.metrics.bleu import BLEU

from simplify_smt.metrics import Bleu, FkBleu, Fkgl, Metric, Sari, Tokeniser, evaluate, sentence_statistics
from simplify_smt.metrics.readability import Counts, count, grade
from simplify_smt.system.errors import InputError

SOURCE = "About 95 species are currently accepted ."
REFERENCES = [
    "About 95 species are currently known .",
    "About 95 species are now accepted .",
    "95 species are now accepted .",
]
WORKED_EXAMPLE = {
    "About 95 you now get in .": 26.8278,
    "About 95 species are now agreed .": 58.9000,
    "About 95 species are currently agreed .": 50.7161,
}

sentences = st.lists(st.sampled_from(["a", "A", "b", "c", "d,"]), max_size=9).map(" ".join)


def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def reference_files(folder: Path, pattern: str) -> list[list[str]]:
    return [lines(path) for path in sorted(folder.glob(pattern))]


def test_sari_matches_the_papers_worked_example() -> None:
    statistics = Sari().prepare(SOURCE, REFERENCES)(list(WORKED_EXAMPLE))
    assert Sari().sentence(statistics) == pytest.approx(list(WORKED_EXAMPLE.values()), abs=1e-4)
    assert Sari().sentence(statistics.sum(axis=0)) == pytest.approx(sum(WORKED_EXAMPLE.values()) / 3, abs=1e-4)


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("turkcorpus/tokenised/test.8turkers.tok.norm", 25.93),
        ("turkcorpus/tokenised/test.8turkers.tok.simp", 38.09),
        ("outputs/tokenised/sari30it.test.output.1best", 37.92),
        ("outputs/tokenised/glbleu30it.test.output.1best", 34.18),
        ("outputs/tokenised/moses.test.output.1rerank", 33.77),
    ],
)
def test_sari_on_the_tokenised_test_set(data: Path, output: str, expected: float) -> None:
    folder = data / "turkcorpus/tokenised"
    references = reference_files(folder, "test.8turkers.tok.turk.*")
    scores = evaluate(lines(folder / "test.8turkers.tok.norm"), lines(data / output), references, tokenize="none")
    assert scores.sari == pytest.approx(expected, abs=0.01)


def test_corpus_sari_parts_match_a_count_on_paper() -> None:
    # Only unigrams overlap for add (x of x, y) and keep (a). Both sides delete "b" and "a b".
    scores = evaluate(["a b"], ["x a y"], [["a x"]])
    parts = scores.sari_corpus_add, scores.sari_corpus_keep, scores.sari_corpus_delete
    assert parts == pytest.approx((100 * (2 / 3) / 4, 100 / 4, 100 * 2 / 4))


@settings(deadline=None)
@given(st.lists(st.sampled_from([*"aZ09.,-'&$ \t\n\u00a0\u03a3", "&amp;", "&quot;", "<skipped>"])).map("".join))
def test_tokenising_word_by_word_equals_13a(text: str) -> None:
    assert Tokeniser()(text) == BLEU().tokenizer(text.lower().rstrip()).split()


@settings(deadline=None)
@given(st.lists(st.tuples(sentences, sentences, sentences), min_size=1, max_size=3), st.booleans(), st.booleans())
def test_bleu_equals_sacrebleu(rows: list[tuple[str, str, str]], lowercase: bool, effective_order: bool) -> None:
    outputs, *references = (list(column) for column in zip(*rows, strict=True))
    expected = BLEU(lowercase=lowercase, effective_order=effective_order).corpus_score(outputs, references).score
    bleu = Bleu(Tokeniser("13a", lowercase), effective_order)
    total = sentence_statistics(bleu, outputs, outputs, references).sum(axis=0)
    assert bleu.score(total) == pytest.approx(expected)
    assert bleu.report(total) == expected


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("metric", [Sari(), Bleu(), Bleu(effective_order=True), FkBleu(), Fkgl()])
def test_candidates_score_the_same_together_as_alone(metric: Metric) -> None:
    candidates = [*WORKED_EXAMPLE, "", SOURCE, "now now now"]
    extract = metric.prepare(SOURCE, REFERENCES)
    alone = [float(metric.score(extract([candidate])[0])) for candidate in candidates]
    together = metric.score(extract(candidates).reshape(2, 3, -1))
    assert np.isfinite(together).all()
    assert together.ravel() == pytest.approx(alone)
    assert metric.score(extract([])).shape == (0,)


def test_fkbleu_of_an_unchanged_source_is_the_root_of_half_its_ibleu() -> None:
    scores = evaluate([SOURCE], [SOURCE], [[reference] for reference in REFERENCES])
    assert scores.ibleu == pytest.approx(0.9 * scores.bleu - 10)
    assert scores.fkbleu == pytest.approx(100 * math.sqrt(scores.ibleu / 100 * 0.5))


def test_fkbleu_rewards_a_lower_grade() -> None:
    scores = evaluate(["Felines generally slumber"], ["Most cats sleep all day"], [["Most cats sleep all day"]])
    fall = 0.39 * (3 - 5) + 11.8 * (8 / 3 - 1)
    assert scores.fkbleu == pytest.approx(100 * math.sqrt(0.9 / (1 + math.exp(-fall))))


@pytest.mark.parametrize(
    ("text", "words", "sentence_count"),
    [
        ("", 0, 0),
        ("... !", 0, 0),
        ("The cat sat", 3, 1),
        ('It sat, "purring." Why? Who knows!', 6, 3),
        ("it sat . it slept .", 4, 2),
        ("Dr. J. K. Lee of the U.S. paid 1,000.50 for No. 5.", 12, 1),
        ("I said no. It was Jo's. We left.", 8, 3),
        ("it is n't jo 's -lrb- well-known -rrb- cat .", 5, 1),
        ("A title\r\n\r\nA wrapped\nline.", 5, 2),
    ],
)
def test_words_and_sentences_are_counted_as_a_reader_would(text: str, words: int, sentence_count: int) -> None:
    counts = count(text)
    assert (counts.words, counts.sentences) == (words, sentence_count)


def test_grade_follows_the_flesch_kincaid_formula() -> None:
    counts = count("The cat sat.") + count("It was happy.")
    assert counts == Counts(words=6, sentences=2, syllables=7)
    assert grade(counts) == pytest.approx(0.39 * 6 / 2 + 11.8 * 7 / 6 - 15.59)
    assert grade(Counts()) == 0


def test_readability_does_not_import_sacrebleu() -> None:
    program = "import sys; from simplify_smt.metrics.readability import *; count('a'); print(*sys.modules)"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "sacrebleu" not in result.stdout.split()


def test_the_signature_names_the_settings() -> None:
    signature = evaluate(["a"], ["a"], [["a"], ["b"]], tokenize="none", lowercase=False).signature
    assert signature.startswith("sari:sentence-mean(xu2016)|sari_corpus:easse|nrefs:2|case:mixed|tok:none|")


@pytest.mark.parametrize(
    ("sources", "outputs", "references", "message"),
    [
        ([], [], [[]], "no sentences"),
        (["a"], ["a"], [], "no references"),
        (["a"], ["a", "b"], [["a"]], "the output has 2 lines but the source has 1"),
        (["a"], ["a"], [["a"], []], "reference 2 has 0 lines but the source has 1"),
    ],
)
def test_bad_input_is_explained(
    sources: list[str], outputs: list[str], references: list[list[str]], message: str
) -> None:
    with pytest.raises(InputError, match=message):
        evaluate(sources, outputs, references)


def test_an_unknown_tokeniser_is_refused() -> None:
    with pytest.raises(InputError, match="choose 13a or none"):
        Tokeniser("moses")


def test_fkbleu_is_a_mean_over_sentences() -> None:
    rows = [("Felines generally slumber", "Most cats sleep", "Most cats sleep"), (SOURCE, SOURCE, REFERENCES[0])]
    alone = [evaluate([source], [output], [[reference]]).fkbleu for source, output, reference in rows]
    sources, outputs, references = zip(*rows, strict=True)
    assert evaluate(sources, outputs, [references]).fkbleu == pytest.approx(sum(alone) / 2)
