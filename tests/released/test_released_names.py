"""Every public name of release 0.1.0 still imports from where it was, and takes the arguments that it took."""

import inspect
import subprocess
import sys
from functools import partial, reduce
from importlib import import_module
from pathlib import Path

import pytest

from simplify_smt import adapters, released

EXTRAS = {"torch", "safetensors", "transformers", "distributed", "dask", "matplotlib"}


def read_names():
    modules = {}
    for line in Path(__file__).with_name("names.txt").read_text().splitlines():
        if line.startswith("simplify_smt"):
            names = modules[line] = []
        elif line.startswith(" "):
            names.append(line.strip())
    return modules


NAMES = read_names()


def imported(module):
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        if error.name in EXTRAS:
            pytest.skip(f"{error.name} is not installed")
        raise


def is_adapted(value):
    return inspect.isfunction(value) and value.__code__.co_filename == released.__file__


def check_call(function, parameters):
    """Binds the fullest and the barest calls that the release took, by position and by name."""
    signature = inspect.signature(function)
    star = next((index for index, name in enumerate(parameters) if name.startswith("*")), len(parameters))
    positional = [name.rstrip("=") for name in parameters[:star]]
    keywords = {name.rstrip("="): None for name in parameters[star:] if not name.startswith("*")}
    rest = [None for name in parameters[star : star + 1] if name[1:].isidentifier()]
    bound = signature.bind(*positional, *rest, **keywords).arguments
    assert [bound.get(name) for name in positional] == positional
    signature.bind(**{name: None for name in parameters if name.isidentifier()})


@pytest.mark.parametrize("module", NAMES)
def test_a_modules_names_resolve_and_take_their_parameters(module):
    found, faults = imported(module), []
    for entry in NAMES[module]:
        name, bracket, parameters = entry.removesuffix(")").partition("(")
        try:
            value = reduce(getattr, name.split("."), found)
            if is_adapted(value):
                value = partial(getattr(adapters, name.rpartition(".")[2]), None)
            if bracket:
                check_call(value, parameters.split(", ") if parameters else [])
        except (AttributeError, TypeError, AssertionError) as error:
            faults.append(f"{entry}: {error}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(("old", "new"), released.MODULES.items())
def test_an_old_path_gives_todays_module_unchanged(old, new):
    module = imported(f"simplify_smt.{old}")
    assert module is import_module(f"simplify_smt.{new}")
    assert module.__name__ == module.__spec__.name == f"simplify_smt.{new}"


def test_what_never_existed_is_still_an_error():
    for module in ("simplify_smt.nothing", "simplify_smt.editnts.nothing", "simplify_smt.errors.nothing"):
        with pytest.raises(ModuleNotFoundError):
            import_module(module)
    for module in ("simplify_smt", "simplify_smt.engines", "simplify_smt.text"):
        assert not hasattr(import_module(module), "nothing")


FRESH_START = """
import sys
import simplify_smt

loaded = {name.split(".")[1] for name in sys.modules if name.startswith("simplify_smt.")}
assert loaded == {"released", "system"}, loaded
assert simplify_smt.errors.InputError is simplify_smt.InputError

import simplify_smt.editnts.settings
from simplify_smt import datasets
from simplify_smt.editnts.settings import *
from simplify_smt.engines.editnts.settings import Hyperparameters
from simplify_smt.text import syllables
import simplify_smt.cli.check

assert "simplify_smt.adapters" not in sys.modules
assert simplify_smt.editnts.settings.Settings is Settings is Hyperparameters
assert datasets.Corpus is simplify_smt.Corpus
modules = {module for name, module in sys.modules.items() if name.startswith("simplify_smt")}
assert len({module.__file__ for module in modules}) == len(modules)
"""


def test_each_form_of_import_works_in_a_fresh_process_and_runs_no_module_twice():
    done = subprocess.run([sys.executable, "-c", FRESH_START], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
