"""Makes the blind sheet of an edit audit, and works out harm and yield from its labels (docs/quality.md)."""

import argparse
import re
from pathlib import Path
from random import Random

from scipy.stats import binomtest

from simplify_smt.system.files import read_lines


def _plain(text: str) -> str:
    return "".join(text.lower().split())


def _share(count: int, total: int) -> str:
    if not total:
        return "none"
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count / total:.1%} ({count} of {total}; {low:.0%} to {high:.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("outputs", type=Path, nargs="+", help="one file for each system")
    parser.add_argument("--labels", type=Path, help='such as "12a simpler"; without them the sheet is printed')
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    random, names = Random(given.seed), {path: [] for path in given.outputs}
    for number, (source, *outputs) in enumerate(zip(*map(read_lines, [given.source, *given.outputs]), strict=True), 1):
        changed = sorted({output for output in outputs if _plain(output) != _plain(source)})
        random.shuffle(changed)
        ids = {output: f"{number}{chr(ord('a') + place)}" for place, output in enumerate(changed)}
        for path, output in zip(given.outputs, outputs, strict=True):
            names[path].append(ids.get(output))
        if ids and not given.labels:
            print(f"source: {source}", *(f"{name}: {output}" for output, name in ids.items()), "", sep="\n")
    if given.labels:
        labels = dict(re.findall(r"(\d+[a-z])\W+(harmed|simpler|neutral)", given.labels.read_text().lower()))
        if missing := {name for ids in names.values() for name in ids if name} - set(labels):
            parser.error(f"no label for {', '.join(sorted(missing))}")
        for path, ids in names.items():
            found = [labels[name] for name in ids if name]
            harm, gain = _share(found.count("harmed"), len(found)), _share(found.count("simpler"), len(ids))
            print(f"{path.stem}: harm {harm}, yield {gain}")


if __name__ == "__main__":
    main()
