"""Decodes a file of one sentence a line, on as many cores as are wanted."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap
from pathlib import Path

from simplify_smt.decoder.decoder import Decoder, Weights, tokenised
from simplify_smt.model import Model
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import open_text
from simplify_smt.system.parallel import batched, ordered_map
from simplify_smt.system.progress import Report, silent
from simplify_smt.text._tokens import Sentence

CHUNK_LINES = 500
MAX_NBEST = 100_000


def _tokenised(index: int, line: str) -> Sentence:
    try:
        return tokenised(line)
    except InputError as error:
        raise InputError(f"line {index + 1}: {error}") from None


@dataclass
class _Decoding:
    model: Path
    weights: Weights
    nbest: int | None
    beam: int | None
    forecast: Path | None

    @cached_property
    def decoder(self) -> Decoder:
        return Model(self.model).decoder(weights=self.weights, beam=self.beam)

    @cached_property
    def decode_all(self) -> Callable[[Iterable[Sentence]], Iterator[str]]:
        if self.forecast is None:
            return self.decoder.decode_all
        from simplify_smt.forecast import ForecastDecoder, read_forecast

        return ForecastDecoder(Model(self.model), read_forecast(self.forecast)).decode_all

    def __call__(self, lines: list[tuple[int, str]]) -> tuple[int, str]:
        """The number of lines done so far, and this chunk's output."""
        if (size := self.nbest) is None:
            text = "".join(self.decode_all(starmap(_tokenised, lines)))
        else:
            lists = (
                (index, self.decoder.nbest(_tokenised(index, line).text.rstrip("\r\n"), size)) for index, line in lines
            )
            text = "".join(f"{found.joshua(index)}\n" for index, its_list in lists for found in its_list)
        return lines[-1][0] + 1, text if text.endswith(("\n", "\r")) else f"{text}\n"


def decode_file(
    path: Path | None,
    model: Model,
    weights: Weights,
    nbest: int | None = None,
    beam: int | None = None,
    jobs: int | None = None,
    report: Report = silent,
    forecast: Path | None = None,
) -> Iterator[str]:
    """Yields the output in pieces of whole lines. The best output is that of the `forecast`, if one is given."""
    if nbest is not None and nbest > MAX_NBEST:
        raise InputError(f"an n-best list holds at most {MAX_NBEST:,} outputs")
    with open_text(path, unpack=True) as reader:
        chunks = batched(enumerate(reader.lines()), max(1, CHUNK_LINES * 10 // max(nbest or 1, 10)))
        for done, output in ordered_map(_Decoding(model.path, weights, nbest, beam, forecast), chunks, jobs):
            report("sentences", done, None)
            yield output
