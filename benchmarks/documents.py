"""Checks that time and memory grow linearly: each format at a long book and at ten, and one line with no full stop."""

import argparse
import html
import json
import re
import resource
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from timing import COMMAND, run

from simplify_smt import InputError
from simplify_smt.corpora.datasets import fetch
from simplify_smt.system.files import read_lines

GROWTH, LINES, SENTENCES_A_PARAGRAPH = 10, 60_000, 4
OFFICE = "http://schemas.openxmlformats.org"
WORD_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{OFFICE}/package/2006/content-types"><Override PartName="/document.xml" '
    'ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
    "_rels/.rels": f'<Relationships xmlns="{OFFICE}/package/2006/relationships"><Relationship Id="r" '
    f'Type="{OFFICE}/officeDocument/2006/relationships/officeDocument" Target="document.xml"/></Relationships>',
}
# What comes before the paragraphs, how each is written, and what comes after.
LAYOUTS = {
    "txt": ("", lambda text: re.sub(r"(.{60}\S*) ", "\\1\n", text) + "\n\n", ""),
    "md": ("", lambda text: f"*Note:* {text} [More](a.md)\n\n", ""),
    "html": ("", lambda text: f"<p><em>Note:</em> {html.escape(text)} <a href=a>More</a>\n", ""),
    "csv": ("id,text\n", lambda text: '1,"{}"\n'.format(text.replace('"', '""')), ""),
    "jsonl": ("", lambda text: json.dumps({"id": 1, "text": text}) + "\n", ""),
    "docx": (
        f'<w:document xmlns:w="{OFFICE}/wordprocessingml/2006/main"><w:body>',
        lambda text: f"<w:p><w:r><w:t>{html.escape(text)}</w:t></w:r></w:p>",
        "</w:body></w:document>",
    ),
    "line": ("", lambda text: re.sub(r"[.!?]", "", text) + " ", ""),
}


def pieces(kind: str, lines: list[str], characters: int) -> Iterator[bytes]:
    head, write, tail = LAYOUTS[kind]
    sentences = cycle(lines)
    yield head.encode()
    while characters > 0:
        paragraph = " ".join(islice(sentences, SENTENCES_A_PARAGRAPH))
        characters -= len(paragraph)
        yield write(paragraph).encode()
    yield tail.encode()


def written(kind: str, lines: list[str], characters: int, folder: Path) -> Path:
    """It is streamed, since a child's peak memory starts from this process's."""
    path = folder / f"input.{kind}"
    if kind == "docx":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, xml in WORD_PARTS.items():
                archive.writestr(name, xml)
            with archive.open("document.xml", "w") as stream:
                stream.writelines(pieces(kind, lines, characters))
    else:
        with path.open("wb") as stream:
            stream.writelines(pieces(kind, lines, characters))
    return path


def cost(kind: str, lines: list[str], characters: int, folder: Path) -> tuple[float, float]:
    """Processor seconds and peak MiB."""
    path = written(kind, lines, characters, folder)
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    peak = run(*COMMAND, "simplify", path, "--column", "text", "--jobs", "1", "--quiet", "--no-settings").peak_mib
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(LAYOUTS), help=f"some of: {', '.join(LAYOUTS)}")
    parser.add_argument("--text", type=Path, help="one sentence a line (default: text/wikipedia.txt.xz)")
    parser.add_argument("--book", type=int, default=3_000_000, help="characters in a long book")
    options = parser.parse_args()
    try:
        lines = list(islice(filter(None, read_lines(options.text or fetch("text/wikipedia.txt.xz"))), LINES))
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}; or name your own text with --text")
    if not lines:
        sys.exit("error: the text is empty")
    print(f"{'':<7}{'million characters':>20}{'seconds':>16}{'ratio':>7}{'peak MiB':>16}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        for kind in options.kinds:
            size = options.book // 3 if kind == "line" else options.book
            (time, memory), (more_time, more_memory) = (cost(kind, lines, size * n, Path(folder)) for n in (1, GROWTH))
            print(
                f"{kind:<7}{size / 1e6:>14g}{GROWTH * size / 1e6:>6g}"
                f"{time:>9.1f}{more_time:>7.1f}{more_time / time:>7.1f}"
                f"{memory:>9.0f}{more_memory:>7.0f}{more_memory / memory:>7.1f}",
                flush=True,
            )
    print(f"\nThe target for each ratio is about {GROWTH} or less.")


if __name__ == "__main__":
    main()
