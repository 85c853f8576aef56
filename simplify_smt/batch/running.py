"""Runs a batch and writes its results. One bad file does not stop the rest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from simplify_smt.batch.plan import Source
from simplify_smt.batch.sharing import Mapper, outcomes
from simplify_smt.batch.work import Done, Failure, Outcome, Task, Work
from simplify_smt.documents.formats import Reading
from simplify_smt.engines.setup import Setup
from simplify_smt.review.tally import Tally
from simplify_smt.system.errors import ChangedError
from simplify_smt.system.files import atomic_write
from simplify_smt.system.parallel import ordered_map
from simplify_smt.system.progress import Report, silent


class _BadFile(Exception):
    pass


class _NothingToWrite(Exception):
    """Leaves a file that was being replaced as it was."""


def choose_mapper(setup: Setup, jobs: int | None, scheduler: str | None) -> Mapper:
    if scheduler:
        from simplify_smt.batch.cluster import on_cluster

        return lambda task, chunks: on_cluster(scheduler, task, chunks)
    # The context model uses every core itself, and each process would hold its own copy.
    return lambda task, chunks: ordered_map(task, chunks, jobs or (1 if setup.context_model else None))


@dataclass
class Batch:
    sources: Sequence[Source]
    reading: Reading
    task: Task
    complain: Callable[[str], None]
    report: Report = silent
    tallies: dict[str, Tally] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    lines_written: int = 0
    """To the shared output."""

    def run(self, mapper: Mapper, shared_output: Path | None = None) -> None:
        output = self.task.view.whole(self._files(mapper), self.tallies)
        try:
            with atomic_write(shared_output) as stream:
                for piece in output:
                    stream.write(piece)
                    self.lines_written += piece.count(b"\n")
                if self.failures and not self.tallies:
                    raise _NothingToWrite
        except _NothingToWrite:
            pass

    def _mapped(self, mapper: Mapper, task: Task, chunks: Iterable[Sequence[Work]]) -> Iterator[Iterable[Done]]:
        if not task.setup.rewriting or not (rewriter := task.simplifier.rewriter):
            return mapper(task, chunks)
        from simplify_smt.batch.rewriting import with_rewrites

        return with_rewrites(task, rewriter, chunks, self.report)

    def _files(self, mapper: Mapper) -> Iterator[bytes]:
        results = outcomes(self.sources, self.reading, self.task, partial(self._mapped, mapper))
        for source, group in groupby(results, itemgetter(0)):
            tally = Tally()
            pieces = self.task.view.file(self._parts(map(itemgetter(1), group), tally), tally)
            try:
                if source.output:
                    _write(source.output, pieces, tally, source.as_read)
                else:
                    yield from pieces
                self.tallies[source.name] = tally
            except _BadFile as error:
                self.failures[source.name] = str(error)
                self.complain(str(error))

    def _parts(self, results: Iterable[Outcome | Failure], tally: Tally) -> Iterator[Any]:
        for result in results:
            if isinstance(result, Failure):
                raise _BadFile(result.message)
            tally.add(result.tally)
            if len(self.sources) > 1:
                self.report("files", len(self.tallies) + len(self.failures), len(self.sources))
            else:
                self.report("sentences", tally.sentences, None)
            yield result.shown


def _write(path: Path, pieces: Iterator[bytes], tally: Tally, as_read: str | None) -> None:
    # A file that cannot be read should leave no empty folder behind.
    first = next(pieces, b"")
    try:
        with atomic_write(path, as_read=as_read) as stream:
            stream.write(first)
            stream.writelines(pieces)
            if as_read and not tally.edits:
                raise _NothingToWrite
    except _NothingToWrite:
        pass
    except ChangedError as error:
        raise _BadFile(str(error)) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _BadFile(f"{path} cannot be written: {error.strerror or error}") from None
