"""Measures `verify` on labelled rewrites that nothing was fitted to, and on planted faults."""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from planting import planted
from rewrites import Labelled, read_sheet

from simplify_smt import verify
from simplify_smt.guards.verifying import Verifier, model_signs, rule_signs, verdict_from


def _passes_with_saved_odds(rewrite: Labelled) -> bool:
    return verdict_from([*rule_signs(rewrite.pair), *model_signs(rewrite.pair, *rewrite.odds)], True).passed


def _share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes) / len(outcomes):.1%} ({sum(outcomes)} of {len(outcomes)})"


def report(name: str, sheet: list[Labelled], passed: list[bool]) -> None:
    outcomes = defaultdict(list)
    for rewrite, it in zip(sheet, passed, strict=True):
        for group in ("", f", {rewrite.cause if rewrite.harmed else rewrite.writer}"):
            outcomes[("harmed caught" if rewrite.harmed else "sound kept") + group].append(it != rewrite.harmed)
    print(name, *(f"    {group}: {_share(found)}" for group, found in sorted(outcomes.items())), sep="\n")


def report_planted(sheet: list[Labelled]) -> None:
    random, outcomes = Random(1), defaultdict(list)
    faults = [("its source", source, source) for source in dict.fromkeys(it.pair.source for it in sheet)]
    faults += [("a sound rewrite", *it.pair[:2]) for it in sheet if not it.harmed]
    for where, source, text in faults:
        for kind, faulty in planted(text, random):
            outcomes[f"{kind}, in {where}"].append(not verify(source, faulty).passed)
    print("planted faults caught", *(f"    {it}: {_share(found)}" for it, found in sorted(outcomes.items())), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path, nargs="?", default=Path(__file__).with_name("held-out.tsv"))
    parser.add_argument("--verifier", help="runs this model; without it, the sheet's saved odds are used")
    given = parser.parse_args()
    sheet = read_sheet(given.sheet)
    pairs = [it.pair for it in sheet]
    print(dict(Counter(it.writer for it in sheet)))
    report("rules alone", sheet, list(map(bool, Verifier().verdicts(pairs))))
    passed = Verifier(given.verifier).verdicts(pairs) if given.verifier else map(_passes_with_saved_odds, sheet)
    report("with a verifier", sheet, list(map(bool, passed)))
    report_planted(sheet)


if __name__ == "__main__":
    main()
