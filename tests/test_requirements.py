"""A requirement that has to be written in two places is the same in both."""

import configparser
import re
import shlex
import tomllib
from pathlib import Path

from simplify_smt.language_model.library import REQUIREMENT

ROOT = Path(__file__).parent.parent


def test_pip_make_and_the_error_message_ask_for_the_same_releases():
    settings = configparser.ConfigParser()
    settings.read(ROOT / "setup.cfg")
    to_run = set(settings["options"]["install_requires"].split())
    to_build = set(tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]["requires"])
    tools = shlex.split(re.search(r"^BUILD_TOOLS := (.*)", (ROOT / "Makefile").read_text(), re.MULTILINE)[1])
    assert to_build - to_run == set(tools)
    assert REQUIREMENT in to_run
