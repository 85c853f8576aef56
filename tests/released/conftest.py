"""These tests hold release 0.1.0 (d5d1e05) to its word, and took their expected values from it. Add; never loosen."""

import io
import sys

import pytest
import tiny

from simplify_smt.cli.main import main

RULES = """
[light: a commoner word]
commence -> start | begin
[standard: a plainer word]
vessel -> boat
"""


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    return tiny.model(tmp_path_factory.mktemp("released"), RULES, name="small.rules").path


@pytest.fixture
def run(small_model, tmp_path, monkeypatch, capfd):
    """Runs a command in an empty folder, and gives its standard output. MODEL stands for the small model."""
    monkeypatch.chdir(tmp_path)

    def run(command, stdin="", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            found = main([str(small_model) if word == "MODEL" else word for word in command.split()])
        except SystemExit as stop:
            found = stop.code
        output, messages = capfd.readouterr()
        assert found == status, messages
        return output

    return run
