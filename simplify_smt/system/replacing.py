"""Puts a finished file in the place of another, and loses nothing that the other had."""

import errno
import os
import shutil
import stat
import sys
from pathlib import Path

from simplify_smt.system.errors import ChangedError, InputError
from simplify_smt.system.signals import uninterrupted


def fingerprint(path: Path) -> str | None:
    """Stands for what a file holds now. Take it before reading the file. None if there is no regular file."""
    if not path.is_file():
        return None
    import hashlib

    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def check_unchanged(path: Path, as_read: str) -> None:
    if fingerprint(path) != as_read:
        raise ChangedError(f"{path} has changed since it was read, so it is left as it is; simplify it again")


def check_writable(path: Path) -> None:
    """Renaming over a file would ignore its permissions, and so does the superuser."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return
    if not mode & 0o222 or not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only; make it writable, or name another output", str(path))


def _attributes(path: Path) -> dict[str, bytes]:
    try:
        return {name: os.getxattr(path, name) for name in os.listxattr(path)}
    except OSError as error:
        if error.errno != errno.ENOTSUP:
            raise
        return {}


def _make_alike(fresh: Path, path: Path) -> bool:
    """Whether the fresh file could be given all that belongs to the old one: names, owner, attributes and mode."""
    old = path.stat()
    # Elsewhere Python cannot read a file's attributes.
    if old.st_nlink > 1 or sys.platform != "linux":
        return False
    try:
        os.chown(fresh, old.st_uid, old.st_gid)
        wanted, inherited = _attributes(path), _attributes(fresh)
        for name in inherited.keys() - wanted.keys():
            os.removexattr(fresh, name)
        for name, value in wanted.items() - inherited.items():
            os.setxattr(fresh, name, value)
        fresh.chmod(stat.S_IMODE(old.st_mode))
    except OSError:
        return False
    return True


def _copy_into(fresh: Path, path: Path) -> None:
    """Whatever makes the file longer goes first, so that a full disk shows before any old byte is gone."""
    size, spare = path.stat().st_size, fresh.with_suffix(".saved")
    with uninterrupted(), fresh.open("rb") as new:
        try:
            with path.open("ab") as old:
                new.seek(size)
                shutil.copyfileobj(new, old)
        except OSError:
            os.truncate(path, size)
            raise
        try:
            with path.open("r+b") as old:
                new.seek(0)
                shutil.copyfileobj(new, old)
                old.truncate()
        except OSError as error:
            new.close()
            fresh.rename(spare)
            raise InputError(f"{path} is only partly written ({error.strerror}); the whole of it is {spare}") from None


def replace_file(fresh: Path, path: Path, as_read: str | None = None) -> None:
    """By renaming, which is atomic, unless that would lose something. The caller removes what is left of `fresh`."""
    check_writable(path)
    renames = not path.exists() or _make_alike(fresh, path)
    if as_read is not None:
        check_unchanged(path, as_read)
    if renames:
        fresh.replace(os.path.realpath(path))
    else:
        _copy_into(fresh, path)
