"""Makes the blind sheet of an edit audit, and works out its figures from the labels (docs/quality.md)."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from scipy.stats import binomtest

from simplify_smt import InputError
from simplify_smt.system.files import read_lines

PLANTS_TO_CATCH = 0.85
_LABEL = re.compile(r"^\W*(\d+[a-z]?)\W+(hard|easy|harmed|neutral|simpler|solved)\b", re.MULTILINE)
_PLANTED, _SOURCE = "planted", "source"


def _plain(text: str) -> str:
    return "".join(text.lower().split())


def _share(count: int, total: int) -> str:
    if not total:
        return "none"
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count / total:.1%} ({count} of {total}; {low:.0%} to {high:.0%})"


def _blind(sources: list[str], systems: dict[str, list[str]], seed: int) -> Iterator[dict[str, str]]:
    """For each source, the id of each output that differs from it."""
    random = Random(seed)
    for number, (source, *outputs) in enumerate(zip(sources, *systems.values(), strict=True), 1):
        changed = sorted({output for output in outputs if _plain(output) != _plain(source)})
        random.shuffle(changed)
        yield {output: f"{number}{chr(ord('a') + place)}" for place, output in enumerate(changed)}


def _columns(systems: dict[str, list[str]], ids: list[dict[str, str]], path: Path) -> dict[str, list[str]]:
    """Each sentence's label under each system."""
    labels = dict(_LABEL.findall("\n".join(read_lines(path)).lower()))
    if missing := [name for found in ids for name in found.values() if name not in labels]:
        raise InputError(f"no label for {', '.join(missing)}")
    columns = {_SOURCE: [labels.get(str(number), "") for number in range(1, len(ids) + 1)]}
    for name, outputs in systems.items():
        columns[name] = [labels[found[it]] if it in found else "same" for it, found in zip(outputs, ids, strict=True)]
    return columns


def report(columns: dict[str, list[str]]) -> None:
    hard = [label == "hard" for label in columns[_SOURCE]]
    if plants := [label for label in columns.get(_PLANTED, ()) if label != "same"]:
        print(f"planted faults caught: {plants.count('harmed')} of {len(plants)}")
        if plants.count("harmed") < PLANTS_TO_CATCH * len(plants):
            raise InputError("the labeller missed too many planted faults, so the labels do not count")
    for name, labels in columns.items():
        if name not in (_SOURCE, _PLANTED, "place"):
            harm = _share(labels.count("harmed"), len(labels) - labels.count("same"))
            gain = _share(labels.count("simpler") + labels.count("solved"), len(labels))
            solved = _share(sum(it and label == "solved" for it, label in zip(hard, labels, strict=True)), sum(hard))
            print(f"{name}: harm {harm}, yield {gain}, solve rate {solved}")


def _read_record(path: Path) -> dict[str, list[str]]:
    rows = [line.split("\t") for line in read_lines(path) if not line.startswith("#")]
    return {name: labels for name, *labels in zip(*rows, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="one sentence a line; alone, a record to report on")
    parser.add_argument("outputs", type=Path, nargs="*", help="one file for each system")
    parser.add_argument(
        "--labels", type=Path, help='such as "12 hard" and "12a simpler"; without them, prints the sheet'
    )
    parser.add_argument("--planted", type=Path, help="a line number, a tab and an output with one subtle fault")
    parser.add_argument("--record", type=Path, help="saves the labels, with the places in places.txt beside the source")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if not given.outputs:
        return report(_read_record(given.source))
    sources, systems = list(read_lines(given.source)), {path.stem: list(read_lines(path)) for path in given.outputs}
    if len(systems) < len(given.outputs):
        systems = {str(path): list(read_lines(path)) for path in given.outputs}
    if any(len(outputs) != len(sources) for outputs in systems.values()):
        raise InputError(f"each output needs {len(sources)} lines, as {given.source} has")
    if given.planted:
        plants = dict(line.split("\t", 1) for line in read_lines(given.planted) if line)
        systems[_PLANTED] = [plants.get(str(number), source) for number, source in enumerate(sources, 1)]
    ids = list(_blind(sources, systems, given.seed))
    if not given.labels:
        for number, (source, found) in enumerate(zip(sources, ids, strict=True), 1):
            print(f"{number}: {source}", *(f"{name}: {output}" for output, name in found.items()), "", sep="\n")
        return None
    columns = _columns(systems, ids, given.labels)
    if given.record:
        columns = {"place": list(read_lines(given.source.with_name("places.txt"))), **columns}
        rows = ["\t".join(row) for row in (columns, *zip(*columns.values(), strict=True))]
        given.record.write_text("\n".join([f"# Model-labelled. Seed {given.seed}.", *rows, ""]), encoding="utf-8")
    return report(columns)


if __name__ == "__main__":
    try:
        main()
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")
