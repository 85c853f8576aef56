"""Times the starter model's commands as ratios to plain KenLM scoring, and counts search errors."""

import argparse
import filecmp
import sys
import tempfile
import timeit
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

from timing import COMMAND, fastest, run

from simplify_smt import InputError, Model
from simplify_smt.corpora.datasets import fetch
from simplify_smt.system.files import read_lines
from simplify_smt.text._tokens import Sentence

LINES, SEARCHED_LINES, WIDE_BEAM, REPEATS = 60_000, 5000, 1000, 5
ADVICE_REPEATS = 3
TARGET_PASSES, TARGET_SHARE_OF_CEILING, TARGET_COLD_START = 7, 0.9, 2


def time_jobs(name: str, text: Path) -> tuple[float, float, float]:
    """The seconds for one job, for two, and for two one-job commands at once. They take turns, as a machine drifts."""

    def seconds(jobs: str, output: str) -> float:
        return run(*COMMAND, *name.split(), text, "--jobs", jobs, "-o", text.with_name(output)).seconds

    with ThreadPoolExecutor(2) as pool:
        rounds = [(seconds("1", "1"), seconds("2", "2"), max(pool.map(seconds, "11", "ab"))) for _ in range(REPEATS)]
    one, two, both = map(min, zip(*rounds, strict=True))
    return one, two, both


def time_commands(lines: list[str], folder: Path) -> None:
    text = folder / "text.txt"
    text.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    score = Model().scorer.model.score
    tokenised = [" ".join(Sentence(line).words()) for line in lines]
    print(f"{len(lines):,} lines, best of {REPEATS} runs\n")
    print(f"{'':<20}{'sentences/s':>12}{'passes':>8}{'target':>8}{'2 jobs':>9}{'ceiling':>9}{'share':>7}  same bytes")
    unit = min(timeit.repeat(lambda: list(map(score, tokenised)), number=1, repeat=REPEATS))
    print(f"{'kenlm.Model.score':<20}{len(lines) / unit:>12,.0f}{1:>8.1f}")
    for name in ("decode", "simplify --lines"):
        one, two, both = time_jobs(name, text)
        same = "yes" if filecmp.cmp(folder / "1", folder / "2", shallow=False) else "NO"
        print(
            f"{name:<20}{len(lines) / one:>12,.0f}{one / unit:>8.1f}{TARGET_PASSES:>8}"
            f"{one / two:>8.2f}x{2 * one / both:>8.2f}x{both / (2 * two):>7.0%}  {same}"
        )
    print(
        "\nThe ceiling is what this machine gives two separate commands. "
        f"The target for 2 jobs is a share of {TARGET_SHARE_OF_CEILING:.0%} of it."
    )


def time_advice(text: Path) -> None:
    """The lines are read as one document, with a paragraph for each."""
    document = text.with_name("document.txt")
    document.write_text(text.read_text(encoding="utf-8").replace("\n", "\n\n"), encoding="utf-8")
    settings = "--level standard", "--level thorough", "--level thorough --advice all"
    command = *COMMAND, "simplify", document, "--jobs", "1"
    rounds = [[run(*command, *options.split()).seconds for options in settings] for _ in range(ADVICE_REPEATS)]
    standard, thorough, advised = map(min, zip(*rounds, strict=True))
    print(
        f"thorough with all advice: {advised / standard:.1f} times standard (target 5), "
        f"of which advice is {(advised - thorough) / standard:.1f} (target 2.5)"
    )


def time_cold_start(line: str, folder: Path) -> None:
    (folder / "one.txt").write_text(f"{line}\n", encoding="utf-8")
    numpy = fastest(10, sys.executable, "-c", "import numpy")
    for name in ("decode", "simplify"):
        seconds = fastest(10, *COMMAND, name, folder / "one.txt")
        print(
            f"one sentence from cold, {name}: {seconds:.2f} s, "
            f"{seconds / numpy:.1f} times `import numpy` (target {TARGET_COLD_START})"
        )


def count_search_errors(lines: list[str]) -> None:
    model = Model()
    usual, wide = model.decoder(), model.decoder(beam=WIDE_BEAM)
    errors = sum(usual.decode(line) != wide.decode(line) for line in lines)
    print(
        f"search errors against a beam of {WIDE_BEAM} with no other pruning: "
        f"{errors} of {len(lines):,} ({errors / len(lines):.2%}; target 1%)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", type=Path, help="one sentence a line (default: text/wikipedia.txt.xz)")
    try:
        lines = list(islice(read_lines(parser.parse_args().text or fetch("text/wikipedia.txt.xz")), LINES))
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}; or name your own text: make bench TEXT=file")
    if not lines:
        sys.exit("error: the text is empty")
    with tempfile.TemporaryDirectory() as folder:
        time_commands(lines, Path(folder))
        print()
        time_advice(Path(folder, "text.txt"))
        time_cold_start(lines[0], Path(folder))
    count_search_errors(lines[:SEARCHED_LINES])


if __name__ == "__main__":
    main()
