"""Draws an audit's sentences from the formal documents that are set aside, and simplifies them in their documents."""

import argparse
import hashlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from simplify_smt import InputError, Simplifier
from simplify_smt.corpora.datasets import fetch
from simplify_smt.metrics.readability import count, grade
from simplify_smt.system.files import read_lines
from simplify_smt.text.edits import Edit, apply_edits, moved
from simplify_smt.text.sentences import sentence_spans

SHARES = {"regulation": 0.25, "health-advice": 0.25, "terms": 0.2, "medical-research": 0.2, "uk-government": 0.1}
FEWEST_WORDS, MOST_WORDS, LONG = 8, 60, 25
_WORD = re.compile(r"[^\W_]\S*")
_ITEM = re.compile(r"\n+\s*[-*•] ")


class Drawn(NamedTuple):
    place: str
    """Its line in the data file, and its offsets in that paragraph."""
    document: tuple[str, str]
    start: int
    end: int


def is_set_aside(field: str, document: str) -> bool:
    """A quarter of the documents. No rule, guard or weight is written or tuned on them."""
    return hashlib.sha256(f"{field}\t{document}".encode()).digest()[0] % 4 == 0


def read_documents() -> tuple[dict[tuple[str, str], str], list[Drawn]]:
    """The text of each document that is set aside, and all their sentences."""
    texts, sentences = defaultdict(str), []
    for number, line in enumerate(read_lines(fetch("text/formal.tsv.xz")), 1):
        field, name, paragraph = line.split("\t", 2)
        if field in SHARES and is_set_aside(field, name):
            offset = len(texts[field, name])
            texts[field, name] += f"{paragraph}\n\n"
            for start, end in sentence_spans(paragraph):
                end = start + len(paragraph[start:end].rstrip())
                sentences.append(Drawn(f"{number}:{start}-{end}", (field, name), offset + start, offset + end))
    return texts, sentences


def draw(texts: dict[tuple[str, str], str], sentences: list[Drawn], size: int, seed: int) -> list[Drawn]:
    random, pools = Random(seed), defaultdict(dict)
    for sentence in sentences:
        text = texts[sentence.document][sentence.start : sentence.end]
        if FEWEST_WORDS <= len(_WORD.findall(text)) <= MOST_WORDS and text[0].isupper() and text.endswith("."):
            pools[sentence.document[0]].setdefault(text, sentence)
    drawn = [
        it for field, share in SHARES.items() for it in random.sample([*pools[field].values()], round(size * share))
    ]
    random.shuffle(drawn)
    return drawn


def revised(text: str, edits: list[Edit], sentence: Drawn) -> str:
    inside = (moved(it, -sentence.start) for it in edits if sentence.start <= it.start <= it.end <= sentence.end)
    return apply_edits(text[sentence.start : sentence.end], inside)


def lengths(text: str) -> Iterator[int]:
    """The words in each sentence or list item."""
    for piece in _ITEM.split(text):
        yield from (len(_WORD.findall(piece, start, end)) for start, end in sentence_spans(piece))


def measure(name: str, pairs: dict[str, list[tuple[str, str]]]) -> None:
    """Each field counts by its share, as in the sample. A long sentence is cut if it has become more than one."""
    cut = lost = 0.0
    for field, share in SHARES.items():
        long = [after for before, after in pairs[field] if max(lengths(before), default=0) > LONG]
        cut += share * sum(len(list(lengths(after))) > 1 for after in long) / len(long)
        before, after = (grade(count(_ITEM.sub("\n\n", "\n\n".join(side)))) for side in zip(*pairs[field], strict=True))
        lost += share * (before - after)
    print(f"{name}: cuts {cut:.1%} of the sentences of over {LONG} words, and lowers the grade by {lost:.2f}")


def write(path: Path, lines: list[str]) -> None:
    path.write_text("".join(line.replace("\n", " ⏎ ") + "\n" for line in lines), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="+")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a folder for the sources, places and outputs")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--spent", type=Path, nargs="*", default=[], help="places or records of earlier samples")
    parser.add_argument("--context-model", help="also runs standard with this context check, on each sentence alone")
    given = parser.parse_args()
    texts, sentences = read_documents()
    spent = {line.partition("\t")[0] for path in given.spent for line in read_lines(path)}
    drawn = draw(texts, [it for it in sentences if it.place not in spent], given.size, given.seed)
    sources = [texts[it.document][it.start : it.end] for it in drawn]
    given.output.mkdir(parents=True, exist_ok=True)
    write(given.output / "places.txt", [it.place for it in drawn])
    write(given.output / "source.txt", sources)
    for level in given.levels:
        results = Simplifier.load(level=level).simplify_many(texts.values())
        edits, pairs = {name: result.edits for name, result in zip(texts, results, strict=True)}, defaultdict(list)
        write(given.output / f"{level}.txt", [revised(texts[it.document], edits[it.document], it) for it in drawn])
        for it in sentences:
            text = texts[it.document]
            pairs[it.document[0]].append((text[it.start : it.end], revised(text, edits[it.document], it)))
        measure(level, pairs)
    if given.context_model:
        results = Simplifier.load(context_model=given.context_model).simplify_many(sources)
        write(given.output / "context.txt", [result.text for result in results])


if __name__ == "__main__":
    try:
        main()
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
