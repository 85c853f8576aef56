"""Times the review page in Chromium on a 300-page file: opening it once it is simplified, and showing a decision."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from documents import LINES, written
from playwright.sync_api import Page, sync_playwright
from timing import COMMAND

from simplify_smt.corpora.datasets import fetch
from simplify_smt.system.files import read_lines

CHARACTERS, DECISIONS = 300 * 3000, 40
OPENING_LIMIT_MS, DECISION_LIMIT_MS = 3000, 100
# The same aims as shares of the time to simplify the file, which hold on a slower or a busy machine.
OPENING_SHARE, DECISION_SHARE = 0.25, 0.01
# Gives the milliseconds until the page has done its work and drawn it: from a key, or else from the navigation.
UNTIL_SHOWN = """async (key) => {
    const start = key ? performance.now() : 0;
    if (key) dispatchEvent(new KeyboardEvent("keydown", { key }));
    while (document.body.dataset.state !== "ready") await new Promise((go) => setTimeout(go));
    await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    return performance.now() - start;
}"""


def decision(page: Page, number: int) -> float:
    """Accepts two changes in three, and dismisses advice."""
    key = "a" if number % 3 and page.locator("#accept").is_visible() else "r"
    took = float(page.evaluate(UNTIL_SHOWN, key))
    if not page.locator("#status").inner_text().startswith(("Accepted", "Rejected", "Dismissed")):
        sys.exit("the page took no decision; the text needs more findings")
    return took


def measure(page: Page, path: Path) -> bool:
    command = [*COMMAND, "review", str(path), "--no-browser", "--no-settings", "--quiet"]
    environment, start = {**os.environ, "SIMPLIFY_SMT_STATE": str(path.parent)}, time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stdout
            address, simplifying = server.stdout.readline().strip(), 1000 * (time.perf_counter() - start)
            page.goto(address)
            opening, findings = page.evaluate(UNTIL_SHOWN, ""), page.locator("#left").inner_text()
            times = [decision(page, number) for number in range(DECISIONS)]
        finally:
            server.terminate()
    median = statistics.median(times)
    print(
        f"| {path.suffix[1:]} | {findings} | {simplifying:,.0f} | {opening:,.0f} | {opening / simplifying:.2f} "
        f"| {median:.0f} | {max(times):.0f} | {median / simplifying:.3f} |",
        flush=True,
    )
    return opening <= OPENING_SHARE * simplifying and median <= DECISION_SHARE * simplifying


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=["txt", "md", "html", "docx"], help="default: txt md html docx")
    parser.add_argument("--text", type=Path, help="one sentence a line (default: text/wikipedia.txt.xz)")
    options = parser.parse_args()
    if not (chromium := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)):
        sys.exit("error: Chromium is not installed")
    lines = list(islice(filter(None, read_lines(options.text or fetch("text/wikipedia.txt.xz"))), LINES))
    print(
        f"| file | findings | simplifying, ms | opening, ms (aim: {OPENING_LIMIT_MS:,}) | / simplifying "
        f"| decision, median ms (aim: {DECISION_LIMIT_MS}) | worst | median / simplifying |"
    )
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        flags = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page()
        met = [measure(page, written(kind, lines, CHARACTERS, Path(folder))) for kind in options.kinds]
    if not all(met):
        sys.exit(f"opening took over {OPENING_SHARE} of the time to simplify, or a decision over {DECISION_SHARE}")


if __name__ == "__main__":
    main()
