"""Draws advice for a blind labeller from the formal documents that are set aside, and scores the labels.

`draw` writes findings.tsv and sentences.tsv to fill in, instructions.txt, the documents, and key.json, which the
labeller must not see. It also prints how much advice each field gets. `score` reads the two sheets back.
"""

import argparse
import csv
import json
import re
import sys
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from audit_sample import SHARES, Drawn, draw, is_set_aside

from simplify_smt import InputError, Simplifier
from simplify_smt.corpora.datasets import fetch
from simplify_smt.system.files import read_lines
from simplify_smt.text.findings import ADVICE_KINDS, Finding
from simplify_smt.text.sentences import sentence_spans

PLAIN = "already-plain"
KINDS = [kind for kind in ADVICE_KINDS if kind != "house-style"]
FINDINGS, SENTENCES = 50, 150
_SPELLED = re.compile(r"""\(["“]?(\w*[A-Z]\w*)["”]?[),;]|\b([A-Z]{2,})["”]? (?:means|stands for)""")
Name = tuple[str, str]
INSTRUCTIONS = """\
You are a plain-English editor. The readers are ordinary adults with no special knowledge.

findings.tsv: each row points at the words in [[double brackets]]. Under "agree", write y if they are what the kind says
and the point is worth putting to the writer, and n if not. A message may quote words as they stand after other edits.
  long-sentence  a sentence of over 25 words that could be split
  hard-word      a word, and no name, that many of these readers would not know well
  passive        a verb in the passive, and no participle that only describes, as in "is located" or "are interested"
  hidden-verb    a noun that does the work of a verb, where the verb would be plainer
  noun-string    three or more nouns in a row, which would be clearer apart
  acronym        one that is not well known, and of which the message is true in the whole document (see documents/)

sentences.tsv: separate several answers with semicolons, and leave the cell empty if there are none.
  passives       the participle of each passive with a form of "be" or "get", as written. Leave out participles that
                 only describe, and "is called" or "is known as"
  acronyms       each acronym that these readers may not know, as written
"""


def read_documents(*, set_aside: bool) -> tuple[dict[Name, str], dict[Name, list[Drawn]]]:
    texts, sentences = defaultdict[Name, str](str), defaultdict[Name, list[Drawn]](list)
    for line in read_lines(fetch("text/formal.tsv.xz")):
        field, name, paragraph = line.split("\t", 2)
        if is_set_aside(field, name) == set_aside:
            offset = len(texts[field, name])
            texts[field, name] += f"{paragraph}\n\n"
            for start, end in sentence_spans(paragraph):
                end = start + len(paragraph[start:end].rstrip())
                sentences[field, name].append(Drawn("", (field, name), offset + start, offset + end))
    return texts, sentences


def sentence_at(sentences: Sequence[Drawn], offset: int) -> Drawn:
    return sentences[bisect_right(sentences, offset, key=lambda it: it.start) - 1]


def print_rates(texts: dict[Name, str], sentences: dict[Name, list[Drawn]], found: dict[Name, list[Finding]]) -> None:
    words, counts = Counter[str](), defaultdict[str, Counter[str]](Counter)
    for name, text in texts.items():
        words[name[0]] += len(text.split())
        counts[name[0]].update(it.kind for it in found[name] if it.kind in KINDS)
    print(f"{'in 1,000 words':<18}" + "".join(f"{kind:>15}" for kind in (*KINDS, "all")))
    rates = {field: 1000 * counts[field].total() / words[field] for field in words}
    for field in sorted(words):
        cells = [*(1000 * counts[field][kind] / words[field] for kind in KINDS), rates[field]]
        print(f"{field:<18}" + "".join(f"{cell:>15.1f}" for cell in cells))
    print(f"{PLAIN} gets {rates[PLAIN] / rates['regulation']:.2f} of regulation's advice for each word (target 0.5)")
    plain = [name for name in texts if name[0] == PLAIN]
    changed = {sentence_at(sentences[name], it.start) for name in plain for it in found[name] if it.applied}
    share = len(changed) / sum(len(sentences[name]) for name in plain)
    print(f"standard changes {share:.1%} of its sentences (target 25%)")


def draw_findings(found: dict[Name, list[Finding]], kind: str, random: Random) -> list[tuple[Name, Finding]]:
    """Each field counts by its share while it has findings left. A word or phrase is drawn once."""
    pool = [(name, it) for name in found if name[0] in SHARES for it in found[name] if it.kind == kind]
    sizes = Counter(name[0] for name, _ in pool)
    pool.sort(key=lambda it: random.expovariate(SHARES[it[0][0]] / sizes[it[0][0]]))
    distinct: dict[str, tuple[Name, Finding]] = {}
    for name, finding in pool:
        distinct.setdefault(finding.id if kind == "passive" else finding.original.lower(), (name, finding))
    return list(distinct.values())[:FINDINGS]


def write_sheet(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = ("\t".join(" ".join(str(cell).split()) for cell in row) + "\n" for row in (header, *rows))
    path.write_text("".join(lines), encoding="utf-8")


def read_sheet(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(read_lines(path), delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def key_for(sentence: Drawn, text: str, findings: Sequence[Finding]) -> dict[str, Any]:
    """An acronym is reported once in a document, and not at all if the document spells it out in time."""
    inside = [it for it in findings if sentence.start <= it.start < sentence.end]
    return {
        "passives": [it.original for it in inside if it.kind == "passive"],
        "edited": [it.original for it in inside if it.applied],
        "acronyms": [it.original for it in findings if it.kind == "acronym"],
        "spelled": sorted({found[1] or found[2] for found in _SPELLED.finditer(text, 0, sentence.end)}),
    }


def make_sheets(folder: Path, seed: int, *, set_aside: bool) -> None:
    texts, sentences = read_documents(set_aside=set_aside)
    results = Simplifier.load(advice="all").simplify_many(texts.values())
    found = {name: result.findings for name, result in zip(texts, results, strict=True)}
    print_rates(texts, sentences, found)
    (folder / "documents").mkdir(parents=True, exist_ok=True)
    random, rows = Random(seed), list[tuple[object, ...]]()
    for number, (name, it) in enumerate((one for kind in KINDS for one in draw_findings(found, kind, random)), 1):
        text, sentence = texts[name], sentence_at(sentences[name], it.start)
        shown = f"{text[sentence.start : it.start]}[[{it.original}]]{text[it.end : sentence.end]}"
        document = f"documents/{number}.txt" * (it.kind == "acronym")
        if document:
            (folder / document).write_text(text, encoding="utf-8")
        rows.append((number, it.kind, shown, it.message, document, ""))
    write_sheet(folder / "findings.tsv", ("number", "kind", "sentence", "message", "document", "agree"), rows)
    drawn = draw(texts, [it for its in sentences.values() for it in its], SENTENCES + len(SHARES), seed)[:SENTENCES]
    listed = ((number, texts[it.document][it.start : it.end], "", "") for number, it in enumerate(drawn, 1))
    write_sheet(folder / "sentences.tsv", ("number", "sentence", "passives", "acronyms"), listed)
    key = {number: key_for(it, texts[it.document], found[it.document]) for number, it in enumerate(drawn, 1)}
    (folder / "key.json").write_text(json.dumps(key), encoding="utf-8")
    (folder / "instructions.txt").write_text(INSTRUCTIONS, encoding="utf-8")


def is_among(word: str, phrases: Iterable[str]) -> bool:
    return any(re.search(rf"\b{re.escape(word)}s?\b", phrase, re.IGNORECASE) for phrase in phrases)


def print_share(name: str, outcomes: Sequence[bool]) -> None:
    share = f"{sum(outcomes) / len(outcomes):.0%}" if outcomes else "none"
    print(f"{name:<28}{sum(outcomes):>4} of {len(outcomes):<4}{share:>5} (target 85%)")


def score(folder: Path) -> None:
    agreed = defaultdict[str, list[bool]](list)
    for row in read_sheet(folder / "findings.tsv"):
        if (label := row["agree"].strip().lower()[:1]) not in ("y", "n"):
            raise InputError(f"{folder / 'findings.tsv'}: finding {row['number']} needs y or n under agree")
        agreed[row["kind"]].append(label == "y")
    for kind, outcomes in agreed.items():
        print_share(f"agreed with: {kind}", outcomes)
    key = json.loads((folder / "key.json").read_text(encoding="utf-8"))
    for column, excuse in (("passives", "edited"), ("acronyms", "spelled")):
        outcomes, missed = [], []
        for row in read_sheet(folder / "sentences.tsv"):
            for answer in filter(None, map(str.split, row[column].split(";"))):
                word, its = answer[-1].removesuffix("s"), key[row["number"]]
                if (is_found := is_among(word, its[column])) or not is_among(word, its[excuse]):
                    outcomes.append(is_found)
                    missed += [f"{row['number']} {answer[-1]}"] * (not is_found)
        print_share(f"found: {column}", outcomes)
        print(f"  missed: {', '.join(missed) or 'none'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("draw", "score"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--development", action="store_true", help="draw from the documents that are not set aside")
    given = parser.parse_args()
    if given.step == "draw":
        make_sheets(given.folder, given.seed, set_aside=not given.development)
    else:
        score(given.folder)


if __name__ == "__main__":
    try:
        main()
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
