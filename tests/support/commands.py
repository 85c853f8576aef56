"""A small model with known rules, and a way to run the command on it, for the tests of documents."""

import io
import sys
from pathlib import Path

import pytest
import tiny

from simplify_smt.cli.main import main

RULES = """
[light: a plainer way to say it]
commence -> start | begin
utilize -> use
prior to -> before
in order to -> to
due to the fact that -> because
it should be noted that -> (nothing)
nevertheless -> even so ,
whereupon -> and then
; however , -> . but
"""


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny.model(tmp_path_factory.mktemp("documents"), RULES, name="plain.rules").path


@pytest.fixture
def run(model, tmp_path, monkeypatch, capfdbinary):
    """Runs a command in an empty folder. Gives its output as bytes and its messages as text."""
    monkeypatch.chdir(tmp_path)

    def run(command, *more, stdin=b"", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        name, *rest = command.split()
        try:
            found = main([name, "--model", str(model), *rest, *more])
        except SystemExit as stop:
            found = stop.code
        output, messages = capfdbinary.readouterr()
        assert found == status, messages.decode()
        return output, messages.decode()

    return run


def write(name, content):
    return tiny.write(Path(name), content)


def tree(folder="."):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }
