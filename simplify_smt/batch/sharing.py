"""Reads sources as one stream of work, shares it out, and puts the results back in order."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from simplify_smt.batch.plan import Project, Source
from simplify_smt.batch.work import Done, Excerpt, Failure, Job, Outcome, Task, Work
from simplify_smt.documents.anchors import Links
from simplify_smt.documents.document import Document
from simplify_smt.documents.formats import Reading, read_markup, read_parts
from simplify_smt.documents.parts import PART_CHARACTERS
from simplify_smt.documents.surveying import conventions_of, surveyed
from simplify_smt.engines.conventions import Conventions, Surveyor
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import open_text
from simplify_smt.system.parallel import batched_by_size
from simplify_smt.system.replacing import fingerprint
from simplify_smt.text.findings import Paragraph

Mapper = Callable[[Task, Iterable[Sequence[Work]]], Iterator[Iterable[Done]]]
"""Yields task(chunk) for each chunk, in order."""

# These formats cannot be cut. A large file is read here, and only its paragraphs are shared out. Among many files
# there is work enough for every worker without that, so it takes a larger one.
_READ_WHOLE = ("markdown", "html", "docx")
_LARGE, _LARGE_AMONG_MANY, _MANY = 500_000, 8_000_000, 8
_CHUNK_CHARACTERS, _COST_OF_A_STEP = PART_CHARACTERS // 2, 500


class _Held(NamedTuple):
    job: Job
    document: Document
    conventions: Conventions | None


class _Step(NamedTuple):
    source: Source
    size: int = 0
    work: Work | None = None
    local: _Held | Failure | None = None


def links_among(sources: Sequence[Source], reading: Reading) -> Links:
    links = Links()
    if len(sources) == 1 or not any(source.format == "markdown" for source in sources):
        return links
    for source in sources:
        try:
            if source.format in ("markdown", "html") and source.path and source.path.is_file():
                with open_text(source.path, (source.project.reading if source.project else reading).encoding) as reader:
                    links.add(read_markup(reader))
        except (InputError, OSError):
            continue  # It is reported when its turn comes.
    return links


def _jobs(source: Source, reading: Reading, surveyor: Callable[[], Surveyor]) -> Iterator[Job]:
    size = source.path.stat().st_size if source.path else 0
    for part, place, known in surveyed(read_parts(source.path, source.format, reading), surveyor, lines=reading.lines):
        yield Job(part, place, max(size, place.offset + part.size), known)


def _steps(source: Source, reading: Reading, large: float, surveyor: Callable[[], Surveyor]) -> Iterator[_Step]:
    try:
        if source.path and source.output == source.path:
            source = replace(source, as_read=fingerprint(source.path))
        for job in _jobs(source, reading, surveyor):
            if job.part.size < large or not (source.format in _READ_WHOLE or reading.whole):
                yield _Step(source, job.part.size, job)
                continue
            document = job.part.read()
            conventions = conventions_of(document, job.conventions, surveyor())
            for group in batched_by_size(document.paragraphs, len, _CHUNK_CHARACTERS):
                yield _Step(source, PART_CHARACTERS, Excerpt(group, conventions))
            yield _Step(source, job.part.size, local=_Held(job, document, conventions))
    except InputError as error:
        yield _Step(source, local=Failure(str(error)))
    except OSError as error:
        yield _Step(source, local=Failure(f"{source.name}: {error.strerror or error}"))


def _results(steps: Iterable[_Step], task: Task, mapper: Mapper) -> Iterator[tuple[_Step, Done | None]]:
    sent: deque[list[_Step]] = deque()

    def chunks() -> Iterator[list[Work]]:
        for group in batched_by_size(steps, lambda step: step.size + _COST_OF_A_STEP, _CHUNK_CHARACTERS):
            sent.append(group)
            yield [step.work for step in group if step.work is not None]

    for results in map(iter, mapper(task, chunks())):
        for step in sent.popleft():
            yield step, None if step.work is None else next(results)


def outcomes(
    sources: Sequence[Source], reading: Reading, task: Task, mapper: Mapper
) -> Iterator[tuple[Source, Outcome | Failure]]:
    """At least one for each source, in order. `reading` and `task` serve the sources that have no project."""
    links, default = links_among(sources, reading), Project(reading, task)
    for project, neighbours in groupby(sources, lambda source: source.project or default):
        yield from _outcomes(list(neighbours), links, project.reading, project.task, mapper)


def _outcomes(
    sources: Sequence[Source], links: Links, reading: Reading, task: Task, mapper: Mapper
) -> Iterator[tuple[Source, Outcome | Failure]]:
    large = math.inf if task.setup.rewriting else _LARGE if len(sources) < _MANY else _LARGE_AMONG_MANY
    surveyor, reading = cache(partial(Surveyor, task.setup)), replace(reading, whole=task.setup.reads_whole)
    steps = (
        step for one in sources for step in _steps(one, replace(reading, anchors=links.to(one.path)), large, surveyor)
    )
    found: list[Paragraph] = []
    for step, done in _results(steps, task, mapper):
        if isinstance(step.local, _Held):
            job, document, conventions = step.local
            yield step.source, task.held(job, document, found, conventions)
            found = []
        elif isinstance(done, list):
            found += done
        elif result := done or step.local:
            yield step.source, result
