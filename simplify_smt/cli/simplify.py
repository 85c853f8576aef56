"""`simplify`: the product."""

import argparse
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from simplify_smt.cli import arguments, setup
from simplify_smt.engines import Setup
from simplify_smt.files import TextReader, atomic_write, open_text
from simplify_smt.parallel import batched, ordered_map
from simplify_smt.progress import progress_bar
from simplify_smt.simplifier import Simplifier
from simplify_smt.text.edits import apply_edits, locate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=arguments.file_or_dash, metavar="PATH", help="default: standard input")
    parser.add_argument("-o", "--output", type=arguments.file_or_dash, metavar="PATH", help="default: standard output")
    parser.add_argument("--lines", action="store_true", help="take each line alone")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    setup.add_engine_arguments(parser)
    arguments.add_jobs(parser)
    parser.set_defaults(run=run)


@dataclass
class _Task:
    setup: Setup
    as_json: bool

    @cached_property
    def simplifier(self) -> Simplifier:
        return Simplifier(self.setup)

    def __call__(self, chunk: tuple[str, list[tuple[int, str]]]) -> str:
        name, texts = chunk
        output = []
        for (number, text), edits in zip(texts, self.simplifier.paragraph_edits([t for _, t in texts]), strict=True):
            new = apply_edits(text, edits) if edits else text
            if self.as_json:
                records = [edit._asdict() for edit in locate(text, edits, number)]
                new = json.dumps({"path": name, "text": new, "edits": records}, ensure_ascii=False) + "\n"
            output.append(new)
        return "".join(output)


def _chunks(reader: TextReader, options: argparse.Namespace) -> Iterator[tuple[str, list[tuple[int, str]]]]:
    texts = reader.lines() if options.lines else iter([reader.read()])
    if options.lines and options.format == "json":
        texts = (line.rstrip("\r\n") for line in texts)
    return ((reader.name, batch) for batch in batched(enumerate(texts, 1), 500))


def run(options: argparse.Namespace) -> None:
    task = _Task(setup.read_setup(options), options.format == "json")
    paths: list[Path | None] = options.paths or [None]
    arguments.check_not_input(options.output, *paths)
    with atomic_write(options.output) as raw, progress_bar(writes_stdout=not options.output) as report:
        for path in paths:
            with open_text(path) as reader:
                stream = io.TextIOWrapper(raw, "utf-8" if task.as_json else reader.encoding, newline="")
                stream.write("" if task.as_json else reader.bom)
                for done, output in enumerate(ordered_map(task, _chunks(reader, options), options.jobs)):
                    report("lines", 500 * done, None)
                    stream.write(output)
                stream.detach()
