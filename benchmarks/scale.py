"""Measures the memory that indexing takes as packs grow, and how soon a large model gives its first sentence."""

import argparse
import os
import sys
import tempfile
from multiprocessing import Process
from pathlib import Path
from random import Random

from timing import COMMAND, fastest, run

from simplify_smt import InputError
from simplify_smt.corpora.datasets import fetch
from simplify_smt.grammar.features import PPDB

WORDS, BLOCK = 200_000, 10_000


def generate(pipe: Path, lines: int) -> None:
    """Writes PPDB lines with all 33 features, nearly all of them different pairs."""
    random = Random(1)
    words = ["".join(random.choices("abcdefghijklmnopqrstuvwxyz", k=random.randint(3, 9))) for _ in range(WORDS)]
    values = [" ".join(f"{name}={random.random() * 9:.5f}" for name in PPDB) for _ in range(BLOCK)]
    with pipe.open("w") as stream:
        for done in range(0, lines, BLOCK):
            rows = zip(*(random.choices(words, k=BLOCK) for _ in range(4)), values[: lines - done], strict=False)
            stream.write(
                "".join([f"[NP] ||| {a} {b} ||| {c} {d} ||| {rest} ||| 0-0 1-1\n" for a, b, c, d, rest in rows])
            )


def measure(name: str, packs: list[Path], folder: Path) -> None:
    cost = run(*COMMAND, "model", "build", *packs, "-o", folder / "model")
    size = sum(path.stat().st_size for path in (folder / "model" / "index").iterdir())
    sentence = folder / "one.txt"
    sentence.write_text("The committee will commence its examination of the proposal in the near future.\n")
    large, starter = (
        fastest(10, *COMMAND, "decode", sentence, *model) for model in (["--model", folder / "model"], [])
    )
    print(
        f"{name}: built in {cost.seconds:.0f} s with {cost.peak_mib:.0f} MiB (target 2048); "
        f"index {size / 1e6:,.0f} MB; first sentence in {large / starter:.2f} times the starter's time (target 1.5)",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "lines", type=int, nargs="*", help="sizes of generated packs; each million takes 0.4 GB of disk"
    )
    sizes = parser.parse_args().lines
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        try:
            measure(
                "PPDB and METEOR", [fetch("ppdb/ppdb-1.0-m-lexical.gz"), fetch("ppdb/meteor-paraphrase-en.gz")], folder
            )
        except InputError as error:
            print(f"PPDB and METEOR are left out: {error}", file=sys.stderr)
        os.mkfifo(folder / "pack")
        for lines in sizes:
            Process(target=generate, args=(folder / "pack", lines), daemon=True).start()
            measure(f"{lines:,} generated lines", [folder / "pack"], folder)


if __name__ == "__main__":
    main()
