"""Finds public data sets, downloading what is missing, and reads sources with their references."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from simplify_smt.system.errors import InputError
from simplify_smt.system.files import PathLike, read_lines

VARIABLE = "SIMPLIFY_SMT_DATA"


def _numbered(source: str, reference: str, numbers: range) -> list[str]:
    return [source, *(f"{reference}{number}" for number in numbers)]


def _turkcorpus(part: str) -> list[str]:
    stem = f"turkcorpus/raw/{part}.truecase.detok"
    return _numbered(f"{stem}.orig", f"{stem}.simp.", range(8))


# Each is a source file and then its reference files.
TEST_SETS = {
    "turkcorpus": _turkcorpus("test"),
    "asset": _numbered("asset/asset.test.orig", "asset/asset.test.simp.", range(10)),
    "hsplit": _numbered("hsplit/hsplit.tok.src", "hsplit/hsplit.tok.", range(1, 5)),
}
TUNING_SETS = {
    "turkcorpus": _turkcorpus("tune"),
    "asset": _numbered("asset/asset.valid.orig", "asset/asset.valid.simp.", range(10)),
}


def fetch(name: str) -> Path:
    """The path of a data file: in $SIMPLIFY_SMT_DATA if it is there, else in the user's cache folder."""
    own = Path(os.environ[VARIABLE], name) if os.environ.get(VARIABLE) else None
    if own and own.is_file():
        return own
    import pooch

    cached = Path(pooch.os_cache("simplify-smt"), name)
    rows = (line.split("\t") for line in read_lines(Path(__file__).with_name("downloads.tsv")))
    sha256, url = next((row[1:] for row in rows if row[0] == name), ("", ""))
    if not url:
        if cached.is_file():
            return cached
        raise InputError(f"{name} is missing and has no download; put it at {own or cached}")
    pooch.get_logger().setLevel("WARNING")
    try:
        return Path(pooch.retrieve(url, f"sha256:{sha256}", cached.name, cached.parent))
    except (OSError, ValueError) as error:
        cause = "it is not the expected file" if isinstance(error, ValueError) else type(error).__name__
        raise InputError(
            f"cannot download {url} ({cause}); save that file as {own or cached}, "
            "or try without it by giving make DATASET=sample"
        ) from None


def read_aligned(path: Path | None, sources: Sequence[str], source_name: object, what: str) -> list[str]:
    """Reads a file that has one line for each source line. Empty lines after the last are dropped."""
    lines = list(read_lines(path))
    while len(lines) > len(sources) and not lines[-1].strip():
        lines.pop()
    if len(lines) != len(sources):
        raise InputError(
            f"{path or 'standard input'} has {len(lines)} lines but {source_name} has {len(sources)}; "
            f"each {what} file needs one line for each source line"
        )
    return lines


@dataclass(frozen=True)
class Corpus:
    sources: list[str]
    references: list[list[str]]
    """One list for each reference file."""
    name: str = "the source"

    @classmethod
    def read(cls, source: PathLike, references: PathLike | Iterable[PathLike]) -> "Corpus":
        references = [references] if isinstance(references, str | os.PathLike) else references
        sources = list(read_lines(Path(source)))
        while sources and not sources[-1].strip():
            sources.pop()
        if not sources:
            raise InputError(f"{source} has no sentences in it")
        return cls(
            sources, [read_aligned(Path(path), sources, source, "reference") for path in references], str(source)
        )

    @classmethod
    def named(cls, name: str, *, tuning: bool = False) -> "Corpus":
        sets = TUNING_SETS if tuning else TEST_SETS
        if name not in sets:
            raise InputError(f'there is no data set "{name}"; choose from {", ".join(sets)}')
        source, *references = map(fetch, sets[name])
        return cls.read(source, references)

    def references_of(self, number: int) -> list[str]:
        return [lines[number] for lines in self.references]

    def examples(self) -> list[tuple[str, list[str]]]:
        return [(source, self.references_of(number)) for number, source in enumerate(self.sources)]

    def subset(self, numbers: Sequence[int]) -> "Corpus":
        sources, *references = ([lines[number] for number in numbers] for lines in (self.sources, *self.references))
        return Corpus(sources, references, self.name)
