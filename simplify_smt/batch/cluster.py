"""Runs a task on a Dask cluster. Importing this needs the cluster extra."""

import logging
import os
import shutil
import warnings
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from simplify_smt.batch.work import Done, Task, Work
from simplify_smt.engines.setup import Setup
from simplify_smt.model import Model
from simplify_smt.system.errors import InputError
from simplify_smt.system.extras import require
from simplify_smt.system.parallel import in_order
from simplify_smt.system.version import VERSION

distributed: Any = require("cluster", "distributed")

CONNECT_SECONDS = 10.0
WORKER_SECONDS = 60.0
"""How long a cluster may have no workers."""
_POLL_SECONDS = 2.0


def _folders(setup: Setup) -> dict[str, Path]:
    """Those that the setup needs, by its field. The built-in model goes too, in case a worker has another."""
    model = setup.model
    if setup.engine == "smt":
        checked = Model(model)
        checked.resolve_objective(setup.objective)
        model = checked.path
    named = {"model": model, "context_model": setup.context_model}
    return {field: Path(path) for field, path in named.items() if path and os.path.isdir(path)}


def _contents(folder: Path) -> dict[str, bytes]:
    files = [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]
    visible = (file for file in files if not any(name.startswith(".") for name in file.parts))
    return {file.as_posix(): (folder / file).read_bytes() for file in visible}


class _Delivery(distributed.WorkerPlugin):  # type: ignore[misc]
    """The scheduler hands a plugin to each worker once, including those that start or restart later."""

    def __init__(self, task: Task) -> None:
        self.name, self.task, self._version = f"simplify-smt-{os.urandom(8).hex()}", task, VERSION
        self._folders = {field: _contents(path) for field, path in _folders(task.setup).items()}

    def setup(self, worker: Any) -> None:
        if self._version != VERSION:
            raise InputError(f"a worker has simplify-smt {VERSION} and this is {self._version}; install the same one")
        home = Path(worker.local_directory, self.name)
        for field, files in self._folders.items():
            for name, data in files.items():
                (home / field / name).parent.mkdir(parents=True, exist_ok=True)
                (home / field / name).write_bytes(data)
        places: dict[str, Any] = {"model": home / "model", "context_model": str(home / "context_model")}
        self.task = replace(self.task, setup=replace(self.task.setup, **{name: places[name] for name in self._folders}))
        self._folders = {}

    def teardown(self, worker: Any) -> None:
        shutil.rmtree(Path(worker.local_directory, self.name), ignore_errors=True)


@dataclass(frozen=True)
class _Order:
    """Dask would take a bare list apart, looking for keys of its own."""

    delivery: str
    chunk: Sequence[Work]

    def carry_out(self) -> list[Done]:
        task: Task = distributed.get_worker().plugins[self.delivery].task
        return task(self.chunk)


def _wait_for_a_worker(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError:
        raise InputError(
            f"the scheduler at {address} has no workers; start some with `dask worker {address}`"
        ) from None


@dataclass(frozen=True)
class _Pending:
    future: Any
    address: str

    def result(self) -> list[Done]:
        while True:
            try:
                done: list[Done] = self.future.result(_POLL_SECONDS)
                return done
            except TimeoutError:
                # Dask would wait for ever for a worker to come back.
                _wait_for_a_worker(self.future.client, self.address)


def _connect(address: str) -> Any:
    # Dask logs a traceback for each failure that is reported here in a sentence.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        # A client whose address cannot be parsed hangs as it closes.
        distributed.comm.get_address_host_port(address)
        return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, NotImplementedError):
        raise InputError(
            f"no Dask scheduler answers at {address}; start one with `dask scheduler`, and give the address it prints"
        ) from None


def on_cluster(address: str, task: Task, chunks: Iterable[Sequence[Work]]) -> Iterator[list[Done]]:
    """Yields task(chunk) for each chunk, in order. Dask gives the work of a worker that dies to another."""
    delivery = _Delivery(task)
    with _connect(address) as client:

        def submit(chunk: Sequence[Work]) -> _Pending:
            with warnings.catch_warnings(action="ignore", category=UserWarning):  # of a large argument
                return _Pending(client.submit(_Order(delivery.name, chunk).carry_out, pure=False), address)

        try:
            _wait_for_a_worker(client, address)
            client.register_plugin(delivery)
            yield from in_order(submit, chunks, max(16, 4 * sum(client.nthreads().values())))
        except ImportError as error:
            raise InputError(f"{address}: {error}; install simplify-smt for the scheduler and every worker") from None
        except distributed.KilledWorker:
            raise InputError(f"workers at {address} keep dying, perhaps for want of memory; give them more") from None
        except (CancelledError, OSError):
            raise InputError(f"the scheduler at {address} has gone; start it again, and run this again") from None
        finally:
            if client.status == "running":
                with suppress(Exception):
                    client.unregister_worker_plugin(delivery.name)
