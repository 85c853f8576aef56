"""`--scheduler`, on a real Dask cluster that these tests start on loopback."""

import os
import shutil
import signal
import socket
from pathlib import Path

import pytest

from commands import model, run, tree, write  # isort: skip

distributed = pytest.importorskip("distributed")

from simplify_smt.batch import cluster as on_dask  # noqa: E402
from simplify_smt.batch.work import Task  # noqa: E402
from simplify_smt.engines.setup import Setup  # noqa: E402
from simplify_smt.review.view import SameFormat  # noqa: E402

__all__ = ["model", "run"]


def local_cluster(workers, folder):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=str(folder),
    )


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with local_cluster(2, tmp_path_factory.mktemp("workers")) as cluster:
        yield cluster


def delivered(cluster):
    folders = (Path(worker.local_directory) for worker in cluster.scheduler.workers.values())
    return [path for folder in folders for path in folder.glob("*/model/manifest.json")]


def test_a_cluster_writes_the_same_bytes_with_a_model_that_only_the_client_has(run, cluster, model):
    # The workers started in another folder, so these relative paths mean nothing to them.
    shutil.copytree(model, "mine")
    write("own.rules", "van -> car\n")
    write("in/a.txt", "".join(f"We utilize van {n} on {'wet ' * 40}days.\r\n\r\n" for n in range(900)).encode("utf-16"))
    write("in/b.md", "Go prior *to noon* in the van.")
    write("in/c.jsonl", '{"text": "utilize"}\n{')
    command = "simplify in --model mine --rules own.rules --column text -o"
    here = run(f"{command} here", status=2)
    assert run(f"{command} there --scheduler {cluster.scheduler_address}", status=2) == here
    assert tree("there") == tree("here")
    assert tree("there")["b.md"] == b"Go before *noon* in the car."
    assert run(f"check in/b.md --scheduler {cluster.scheduler_address}", status=1) == run("check in/b.md", status=1)
    assert not delivered(cluster)


def test_order_is_kept_and_work_in_flight_is_bounded_when_a_worker_is_killed(cluster, model):
    read = []

    def chunks():
        for number in range(80):
            read.append(number)
            yield [[f"{'a ' * number}utilize"]]

    starts = []
    for ((paragraph,),) in on_dask.on_cluster(cluster.scheduler_address, Task(Setup(model), SameFormat()), chunks()):
        starts.append(paragraph.edits[0].start)
        assert len(read) - len(starts) < 16
        if len(starts) == 40:
            assert len(delivered(cluster)) == 2
            os.kill(cluster.workers[0].pid, signal.SIGKILL)
    assert starts == list(range(0, 160, 2))


def test_a_scheduler_that_is_not_there_is_named(run, monkeypatch):
    monkeypatch.setattr(on_dask, "CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        assert f"no Dask scheduler answers at {address}" in run(f"simplify -o a --scheduler {address}", status=2)[1]
    assert "no Dask scheduler" in run("simplify -o a --scheduler nonsense://", status=2)[1]
    assert not tree()


def test_a_scheduler_with_no_workers_is_named(run, monkeypatch, tmp_path):
    monkeypatch.setattr(on_dask, "WORKER_SECONDS", 0.3)
    with local_cluster(0, tmp_path) as empty:
        assert "has no workers" in run(f"simplify --scheduler {empty.scheduler_address}", status=2)[1]
