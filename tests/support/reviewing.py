"""Runs `review` in this process, in an empty folder and with a state folder of its own."""

import argparse
import threading

import pytest

from simplify_smt.cli import review
from simplify_smt.review.editor.server import Server


def desk_for(*arguments):
    review.configure(parser := argparse.ArgumentParser())
    return review.open_desk(parser.parse_args(map(str, arguments)))


@pytest.fixture
def folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIMPLIFY_SMT_STATE", str(tmp_path_factory.mktemp("state")))
    return tmp_path


class Command:
    """Starting it again stops the one before."""

    def __init__(self, model):
        self._model, self._thread = model, None

    def start(self, *arguments):
        self.stop()
        self._server = Server(desk_for("--model", self._model, *arguments))
        self._thread = threading.Thread(target=self._server.run)
        self._thread.start()
        return self._server.address

    def stop(self):
        if self._thread:
            self._server.stop()
            self._thread.join()


@pytest.fixture
def command(model, folder):
    yield (made := Command(model))
    made.stop()
