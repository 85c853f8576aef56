"""Reads published systems' outputs for the TurkCorpus test sentences."""

from collections.abc import Mapping

from simplify_smt.corpora.datasets import Corpus, fetch, read_aligned

SOURCE = "Source, unchanged"
_SYSTEMS = ("Hybrid", "Dress-Ls", "EditNTS", "PBMT-R", "SBMT-SARI", "DMASS-DCSS", "ACCESS", "MUSS")
_TOKENISED = "turkcorpus/tokenised/test.8turkers.tok"
_PAPER_SYSTEMS = {
    "Simple Wikipedia": f"{_TOKENISED}.simp",
    "PBMT-R": "outputs/tokenised/moses.test.output.1rerank",
    "PPDB, tuned to FKBLEU": "outputs/tokenised/glbleu30it.test.output.1best",
    "PPDB, tuned to SARI": "outputs/tokenised/sari30it.test.output.1best",
}


def published_systems(corpus: Corpus) -> dict[str, list[str]]:
    """The unchanged source and eight systems' outputs, for one of the named test sets."""
    return _read(corpus, {name: f"outputs/raw/{name}" for name in _SYSTEMS})


def paper_corpus() -> Corpus:
    """The test set as Xu et al. 2016 used it. It is tokenised already, so score it with tokenize="none"."""
    return Corpus.read(fetch(f"{_TOKENISED}.norm"), [fetch(f"{_TOKENISED}.turk.{number}") for number in range(8)])


def paper_systems() -> dict[str, list[str]]:
    """The rows of the paper's table whose outputs were released, for `paper_corpus`."""
    return _read(paper_corpus(), _PAPER_SYSTEMS)


def _read(corpus: Corpus, files: Mapping[str, str]) -> dict[str, list[str]]:
    outputs = {name: read_aligned(fetch(file), corpus.sources, corpus.name, "output") for name, file in files.items()}
    return {SOURCE: corpus.sources, **outputs}
