"""Times the language server from a keystroke to its diagnostics in a 100-page file, against opening the file."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from documents import LINES, pieces
from timing import COMMAND

from simplify_smt.corpora.datasets import fetch
from simplify_smt.system.files import read_lines

CHARACTERS = 100 * 3000
TYPED = " We will commence."
LIMIT_MS, MOST_OF_OPENING = 200, 0.35
CASES = [("txt", ""), ("md", ""), ("html", ""), ("md", "--advice all"), ("md", "--level thorough --advice all")]


class Editor:
    def __init__(self, flags: list[str]) -> None:
        self.server = subprocess.Popen([*COMMAND, "lsp", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.send("initialize", {"processId": None, "rootUri": None, "capabilities": {}}, id=1)
        self.receive()
        self.send("initialized", {})

    def send(self, method: str, params: object, **more: int) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> bytes:
        assert self.server.stdout
        headers = dict(line.split(b":", 1) for line in iter(self.server.stdout.readline, b"\r\n"))
        return self.server.stdout.read(int(headers[b"Content-Length"]))

    def show(self, uri: str, text: str, version: int) -> tuple[float, int]:
        """The milliseconds until this version's diagnostics have come, and their number."""
        start, document = time.perf_counter(), {"uri": uri, "version": version}
        if version:
            self.send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        else:
            self.send("textDocument/didOpen", {"textDocument": {**document, "languageId": "", "text": text}})
        while True:
            body, end = self.receive(), time.perf_counter()
            if (params := json.loads(body)["params"]).get("version") == version:
                return 1000 * (end - start), len(params["diagnostics"])


def measure(kind: str, flags: str, lines: list[str], folder: Path) -> bool:
    text, uri = b"".join(pieces(kind, lines, CHARACTERS)).decode(), (folder / f"long.{kind}").as_uri()
    editor, place = Editor(["--no-settings", *flags.split()]), text.index(". ", len(text) // 2) + 1
    opening, findings = editor.show(uri, text, 0)
    times = [editor.show(uri, text[:place] + TYPED[:n] + text[place:], n)[0] for n in range(1, len(TYPED) + 1)]
    editor.server.communicate()
    median = statistics.median(times)
    print(
        f"| {kind} {flags} | {findings:,} | {opening:,.0f} | {median:.0f} | {max(times):.0f} | {median / opening:.2f} |"
    )
    return median / opening <= MOST_OF_OPENING


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", type=Path, help="one sentence a line (default: text/wikipedia.txt.xz)")
    lines = list(islice(filter(None, read_lines(parser.parse_args().text or fetch("text/wikipedia.txt.xz"))), LINES))
    print(f"| file | findings | opening, ms | keystroke, median ms (aim: {LIMIT_MS}) | worst | median / opening |")
    print("|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        met = [measure(kind, flags, lines, Path(folder)) for kind, flags in CASES]
    if not all(met):
        sys.exit(f"a keystroke took more than {MOST_OF_OPENING} of the time to open the file")


if __name__ == "__main__":
    main()
