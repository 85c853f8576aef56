"""No way of writing a result loses what was there."""

import errno
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from simplify_smt import Simplifier
from simplify_smt.system.errors import ChangedError
from simplify_smt.system.files import atomic_write

from commands import model, run, tree, write  # isort: skip

__all__ = ["model", "run"]


@pytest.mark.parametrize("deleted", [False, True])
def test_a_save_made_meanwhile_is_kept(run, monkeypatch, deleted):
    mine, find = write("a.txt", "utilize 1"), Simplifier.find
    write("b.txt", "utilize")
    times = mine.stat().st_atime_ns, mine.stat().st_mtime_ns

    def find_while_the_user_saves(self, *arguments):
        os.utime(write(mine, "utilize 2"), ns=times)
        if deleted:
            mine.unlink()
        return find(self, *arguments)

    monkeypatch.setattr(Simplifier, "find", find_while_the_user_saves)
    assert "error: a.txt has changed since it was read" in run("simplify . --in-place", status=2)[1]
    assert tree() == {"b.txt": b"use"} | ({} if deleted else {"a.txt": b"utilize 2"})


def test_a_revision_overwrites_its_own_saves_but_nobody_elses(model, tmp_path):
    path = write(tmp_path / "a.txt", "We utilize it.")
    (tmp_path / "link.txt").symlink_to(path)
    revision = Simplifier.load(model).simplify_file(path)
    revision.only([]).save(path)
    revision.save(path)
    revision.save(path)
    assert path.read_text() == "We use it."
    write(path, "Mine.")
    with pytest.raises(ChangedError):
        revision.only([]).save(tmp_path / "link.txt")
    revision.save(tmp_path / "b.txt")
    assert tree(tmp_path) == {"a.txt": b"Mine.", "link.txt": b"Mine.", "b.txt": b"We use it."}


@pytest.mark.parametrize(("before", "after"), [("We utilize it", b"We use it"), ("the van", b"the motor car")])
def test_hard_links_stay_one_file(run, before, after):
    write("own", "van -> motor car\n")
    os.link(write("d/a.txt", before), "d/b.txt")
    run("simplify d --in-place --rules own")
    assert tree("d") == {"a.txt": after, "b.txt": after}
    assert os.path.samefile("d/a.txt", "d/b.txt")


@pytest.mark.parametrize("may_chown", [True, False])
def test_owner_group_mode_and_attributes_stay(run, monkeypatch, may_chown):
    path = write("a.txt", "utilize")
    owner = (1234, 5678) if os.geteuid() == 0 else (os.getuid(), os.getgroups()[-1])
    os.chown(path, *owner)
    path.chmod(0o664)
    try:
        os.setxattr(path, "user.tag", b"draft")
    except (OSError, AttributeError):
        pytest.skip("this file system has no extended attributes")

    def refuse(*arguments):
        raise PermissionError

    if not may_chown:
        monkeypatch.setattr(os, "chown", refuse)
    run("simplify a.txt --in-place")
    status = path.stat()
    assert (tree(), status.st_uid, status.st_gid, status.st_mode & 0o777) == ({"a.txt": b"use"}, *owner, 0o664)
    assert os.getxattr(path, "user.tag") == b"draft"


def test_a_disk_that_fills_up_leaves_a_linked_file_whole(tmp_path, monkeypatch):
    path = write(tmp_path / "a", "old")
    os.link(path, tmp_path / "b")

    def fill(source, target):
        target.write(source.read(2))
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", fill)
    with pytest.raises(OSError, match="No space left"), atomic_write(path) as stream:
        stream.write(b"new and longer")
    assert tree(tmp_path) == {"a": b"old", "b": b"old"}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("simplify a.txt -o locked.txt", "read-only"),
        ("simplify a.txt --format json -o locked.txt", "locked.txt: it is read-only"),
        ("simplify a.txt --report locked.txt", "read-only"),
        ("simplify locked.txt --in-place", "read-only"),
        ("decode a.txt -o locked.txt", "read-only"),
        ("simplify a.txt -o loop", "symbolic links"),
        ("simplify a.txt -o loop/b.txt", "symbolic links"),
        ("simplify a.txt --format html -o loop", "loop: Too many levels"),
        ("simplify loop --in-place", "loop: Too many levels"),
        ("check a.txt --settings loop", "loop: Too many levels"),
    ],
)
def test_a_read_only_file_or_a_loop_of_links_is_refused(run, command, message):
    write("a.txt", "utilize")
    write("locked.txt", "commence").chmod(0o444)
    Path("loop").symlink_to("loop")
    before = tree()
    assert message in run(command, status=2)[1]
    assert tree() == before and Path("loop").is_symlink()


def test_a_read_only_file_that_needs_no_edit_is_no_failure(run):
    write("a.txt", "use").chmod(0o444)
    assert "1 file" in run("simplify a.txt --in-place")[1]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("line", "log", "error"),
    [
        ("RUN -q a.txt -o /dev/stdout >> log", "utilize use", ""),
        ("RUN -q a.txt -o /dev/fd/3 3>> log", "utilize use", ""),
        ("RUN a.txt >> log 2>&-", "utilize use", ""),
        ("RUN log --in-place 2>/dev/full >&- <&-", "use ", ""),
        ("RUN -o log <&-", "utilize ", "error: standard input: it is closed\n"),
        ("RUN a.txt >&-", "utilize ", "error: standard output: it is closed\n"),
        ("RUN a.txt >/dev/full", "utilize ", "error: standard output: No space left on device\n"),
        ("ulimit -f 0; RUN -q log --in-place", "utilize ", "error: log cannot be written: File too large\n"),
    ],
)
def test_streams_as_a_shell_leaves_them(model, tmp_path, line, log, error):
    write(tmp_path / "a.txt", "utilize")
    write(tmp_path / "log", "utilize ")
    command = shlex.join([sys.executable, "-m", "simplify_smt", "simplify", "--model", str(model)])
    done = subprocess.run(line.replace("RUN", command), shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2 if error else 0, error)
    assert tree(tmp_path) == {"a.txt": b"utilize", "log": log.encode()}
