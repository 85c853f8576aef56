"""Runs a task that has a rewriter. The server sets the pace, so one process does it all and bounds the requests."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, tee

from simplify_smt.batch.work import Done, Failure, Job, Task, Work
from simplify_smt.documents.rewriting import PartRewriter
from simplify_smt.documents.surveying import Draft
from simplify_smt.system.progress import Report


def _drafts(task: Task, jobs: Iterable[Work]) -> Iterator[tuple[Job | Failure, Draft | None]]:
    for job in jobs:
        assert isinstance(job, Job)
        drafted = task.drafted(job)
        yield (drafted, None) if isinstance(drafted, Failure) else (job, drafted)


def _outcomes(task: Task, rewriter: PartRewriter, jobs: Iterable[Work], report: Report) -> Iterator[Done]:
    """Nothing is given out until the server has proved to work, or not to be needed."""
    held: list[Done] = []
    for job, part in rewriter.rewritten(_drafts(task, jobs), report):
        if isinstance(job, Failure):
            held.append(job)
        elif part:
            held.append(task.shown(job, part))
        if rewriter.engine.client.has_answered:
            yield from held
            held.clear()
    yield from held


def with_rewrites(
    task: Task, rewriter: PartRewriter, chunks: Iterable[Sequence[Work]], report: Report
) -> Iterator[Iterable[Done]]:
    """Each file can be written as soon as it is done, while requests for later ones are under way."""
    ahead, behind = tee(chunks)
    outcomes = _outcomes(task, rewriter, chain.from_iterable(ahead), report)
    return (islice(outcomes, len(chunk)) for chunk in behind)
