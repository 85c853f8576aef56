"""Workers give results in order, and neither hang nor linger."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from commands import model, write  # isort: skip

__all__ = ["model"]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

START = """
import os, signal, threading, time, warnings
from simplify_smt.system.errors import InputError, InputWarning
from simplify_smt.system.parallel import ordered_map
forks = []
os.register_at_fork(before=lambda: forks.append(len(os.listdir("/proc/self/task"))))
"""
THREAD = "threading.Thread(target=time.sleep, args=(99,), daemon=True).start()\n"


def script(folder, text):
    """Runs a script that has no main guard."""
    done = subprocess.run(
        [sys.executable, write(folder / "s.py", START + text)], capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


@pytest.mark.parametrize(("before", "forks"), [("", "[1, 1]"), (THREAD, "[]")])
def test_only_a_process_with_no_threads_is_forked(tmp_path, before, forks):
    text = """
def task(data):
    warnings.warn(f"chunk {data[0]}", InputWarning)
    return os.getpid(), data
chunks = [bytes([number]) * 500_000 for number in range(20)]
with warnings.catch_warnings(record=True) as heard:
    workers, results = zip(*ordered_map(task, chunks, 2))
print(list(results) == chunks, len(set(workers) - {os.getpid()}), len(heard), heard[-1].message, forks)
print([worker for worker in workers if os.path.exists(f"/proc/{worker}")])
"""
    assert script(tmp_path, before + text) == [f"True 2 20 chunk 19 {forks}", "[]"]


def test_a_task_that_cannot_be_sent_is_done_here(tmp_path):
    text = """
lock = threading.Lock()
with warnings.catch_warnings(record=True) as heard:
    print(list(ordered_map(lambda number: lock and -number, [1, 2], 2)), heard[0].category.__name__)
"""
    assert script(tmp_path, THREAD + text) == ["[-1, -2] InputWarning"]


def test_failures_reach_the_caller_even_from_a_worker_killed_while_it_sends(tmp_path):
    text = """
def dies(number):
    if number == 1:
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGKILL)).start()
    return bytes(5_000_000)
def slowly():
    yield from (0, 1)
    time.sleep(0.6)
    yield 2
for task in (dies, lambda number: 1 / number):
    try:
        list(ordered_map(task, slowly(), 2))
    except (InputError, ZeroDivisionError) as error:
        print(str(error).split(",")[0])
unfinished = ordered_map(abs, range(99), 2)
next(unfinished)
"""
    assert script(tmp_path, text) == ["a worker process was killed", "division by zero"]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("victim", "name", "status"),
    [("command", "SIGHUP", 129), ("group", "SIGTERM", 143), ("worker", "SIGKILL", 2), ("command", "SIGKILL", -9)],
)
def test_a_signal_leaves_no_worker_and_no_temporary_file(model, tmp_path, victim, name, status):
    output = write(tmp_path / "out.txt", "before")
    command = [sys.executable, "-m", "simplify_smt", "simplify", "--lines", "--jobs=2", "--model", model, "-o", output]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    # Under nohup the command would inherit that a hang-up is ignored, and rightly carry on.
    heed = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with subprocess.Popen(command, **pipes, start_new_session=True, preexec_fn=heed) as process:
        process.stdin.write((b"We use it. " * 10 + b"\n") * 10_000)
        process.stdin.flush()
        wait_until(lambda: len(os.listdir(tmp_path)) == 2)
        workers = list(map(int, Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()))
        os.kill({"command": process.pid, "group": -process.pid, "worker": workers[0]}[victim], getattr(signal, name))
        messages = process.communicate(timeout=60)[1]
    assert (process.returncode, len(workers), output.read_text()) == (status, 2, "before")
    assert messages.startswith(b"error: a worker process was killed") if victim == "worker" else not messages
    if status == -9:
        wait_until(lambda: not any(map(is_running, workers)))
    else:
        assert (os.listdir(tmp_path), list(filter(is_running, workers))) == (["out.txt"], [])
